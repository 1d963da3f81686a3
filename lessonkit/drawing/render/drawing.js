// Draws the frames of svg.py as SVG, and reports gestures in pixels. No mathematics lives here.

/** @import { Frame, Gesture } from "./types.js" */
import { add } from "../../dom.js";
import { watchGestures } from "./gestures.js";
import { set, write } from "./nodes.js";
import { drawLegend, drawReadouts, drawRows } from "./paint.js";

/** @type {(parent: Element, names: string[]) => HTMLElement[]} */
const addParts = (parent, names) =>
  names.map((name) => add(parent, "div", { className: `svm-${name}` }));

/**
 * @param {Element} element
 * @param {{post(gesture: Gesture): void, isIdle(): boolean}} [outbox] Without it there are
 *   tooltips, and nothing to drag.
 */
export function createDrawing(element, outbox) {
  const [root] = addParts(element, ["figure"]);
  const [readouts, stage, legend, hint] = addParts(root, ["readouts", "stage", "legend", "hint"]);
  const [rows, notice, tip, slow] = addParts(stage, ["rows", "notice", "tip", "slow"]);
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
      overlay();
      frames += 1;
      root.dataset.frame = String(frames);
    },
    overlay,
    /** @param {boolean} isBusy Whether Python has yet to draw or confirm what was asked for. */
    setBusy: (isBusy) => set(root, { "aria-busy": isBusy }),
    /** @param {string} words */
    sayOfWaiting: (words) => write(slow, words),
  };
}
