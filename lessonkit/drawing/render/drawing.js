// Draws the frames of svg.py as SVG, and reports gestures in pixels. No mathematics lives here.

/** @import { Frame, Gesture } from "./types.js" */
import { add } from "../../dom.js";
import { keepFitted } from "./fitting.js";
import { watchGestures } from "./gestures.js";
import { hasTooltip } from "./marks.js";
import { set, write } from "./nodes.js";
import { drawLegend, drawReadouts, drawRows, isMovable } from "./paint.js";

/** @type {(parent: Element, names: string[]) => HTMLElement[]} */
const addParts = (parent, names) =>
  names.map((name) => add(parent, "div", { className: `svm-${name}` }));

/** @type {(frame: Frame, isLive: boolean) => {words: string, canMove: boolean}} */
function forFingers({ rows }, isLive) {
  const items = rows.flat().flatMap((panel) => panel.contents);
  const canMove = isLive && items.some(isMovable);
  const sentences = canMove ? ["To move a point, hold it until it lights up, then drag."] : [];
  // Where a point can move, a tap may edit it.
  if (items.some(hasTooltip)) sentences.push(`${canMove ? "Hold" : "Tap"} a mark to read it.`);
  return { words: sentences.join(" "), canMove };
}

/**
 * @param {Element} element
 * @param {{post(gesture: Gesture): void, isIdle(): boolean}} [outbox] Without it there are
 *   tooltips, and nothing to drag.
 */
export function createDrawing(element, outbox) {
  const [root] = addParts(element, ["figure"]);
  const [readouts, stage, legend] = addParts(root, ["readouts", "stage", "legend"]);
  const [remarks, touch] = addParts(root, ["remarks", "touch"]);
  const [rows, tip, slow] = addParts(stage, ["rows", "tip", "slow"]);
  const [hint, notice] = addParts(remarks, ["hint", "notice"]);
  const touchHint = add(touch, "span");
  const undo = add(touch, "button", { type: "button", textContent: "Undo", disabled: true });
  undo.onclick = () => outbox?.post({ kind: "undo" });
  const fit = keepFitted(element, stage);
  set(root, { role: "group" });
  for (const message of [notice, slow]) set(message, { role: "status" });
  set(tip, { "aria-live": "polite" });
  /** @type {Parameters<typeof watchGestures>[0]} */
  const view = { stage, rows, tip, panels: [] };
  const isLive = Boolean(outbox);
  const overlay = watchGestures(view, outbox ?? { post() {}, isIdle: () => true }, isLive);
  let frames = 0;

  return {
    /** @type {(frame: Frame, points?: number[] | null) => void} */
    draw(frame, points) {
      set(root, { "aria-label": frame.description });
      set(stage, { style: `--width:${frame.size[0]};--height:${frame.size[1]}` });
      drawReadouts(readouts, frame.readouts);
      Object.assign(view, { panels: drawRows(rows, frame.rows, isLive), points });
      drawLegend(legend, frame.legend);
      write(notice, frame.notice);
      write(hint, frame.hint);
      const { words, canMove } = forFingers(frame, isLive);
      write(touchHint, words);
      undo.toggleAttribute("hidden", !canMove);
      fit(frame);
      overlay();
      frames += 1;
      root.dataset.frame = String(frames);
    },
    overlay,
    /** @param {boolean} canUndo */
    offerUndo: (canUndo) => undo.toggleAttribute("disabled", !canUndo),
    /** @param {boolean} isBusy Whether Python has yet to draw or confirm what was asked for. */
    setBusy: (isBusy) => set(root, { "aria-busy": isBusy }),
    /** @param {string} words */
    sayOfWaiting: (words) => write(slow, words),
  };
}
