// Draws the frames of svg.py as SVG, and reports gestures in pixels. No mathematics lives here.

/** @import { Frame, Gesture, PanelNode } from "./types.js" */
import { add } from "../../dom.js";
import { watchGestures } from "./gestures.js";
import { set, write } from "./nodes.js";
import { createOutbox } from "./outbox.js";
import { drawLegend, drawReadouts, drawRows } from "./paint.js";

const REST = 300; // milliseconds without a gesture, after which a draft is made exact

/** @type {(parent: Element, names: string[]) => HTMLElement[]} */
const addParts = (parent, names) =>
  names.map((name) => add(parent, "div", { className: `svm-${name}` }));

/**
 * @param {Element} element
 * @param {(gesture: Gesture) => unknown} [send] Without it there are tooltips, and nothing to drag.
 */
export function createDrawing(element, send, waiting = "Waiting for Python.") {
  const [root] = addParts(element, ["figure"]);
  const [readouts, stage, legend, hint] = addParts(root, ["readouts", "stage", "legend", "hint"]);
  const [rows, notice, tip, slow] = addParts(stage, ["rows", "notice", "tip", "slow"]);
  set(root, { role: "group" });
  for (const message of [notice, slow]) set(message, { role: "status" });
  set(tip, { "aria-live": "polite" });
  const words = { working: "Working…", waiting, "": "" };
  const outbox = createOutbox(
    (gesture) => send?.(gesture),
    (state) => write(slow, words[state]),
  );
  const view = { stage, rows, tip, panels: /** @type {PanelNode[]} */ ([]) };
  const overlay = watchGestures(view, outbox, Boolean(send));
  let frames = 0;
  let finishing = 0;

  function finishAtRest() {
    const finish = () => (outbox.isIdle() ? outbox.post({ kind: "finish" }) : finishAtRest());
    finishing = setTimeout(finish, REST);
  }

  return {
    /** @param {Frame} frame */
    draw(frame) {
      set(root, { "aria-label": frame.description });
      set(stage, { style: `--width:${frame.size[0]};--height:${frame.size[1]}` });
      drawReadouts(readouts, frame.readouts);
      view.panels = drawRows(rows, frame.rows, Boolean(send));
      drawLegend(legend, frame.legend);
      write(notice, frame.notice);
      write(hint, frame.hint);
      overlay();
      clearTimeout(finishing);
      if (frame.isDraft) finishAtRest();
      frames += 1;
      root.dataset.frame = String(frames);
    },
    post: outbox.post,
    isIdle: outbox.isIdle,
    /** @type {typeof outbox.answered} */
    answered(id, work) {
      outbox.answered(id, work);
      overlay();
    },
  };
}
