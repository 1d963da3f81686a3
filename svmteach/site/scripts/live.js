// A live figure on the web: its gestures go to the page's Python, and are kept.

/** @import { Description, Gesture, View, Wish } from "../../../lessonkit/drawing/render/types.js" */
import { find } from "../../../lessonkit/dom.js";
import { createFigure } from "../../../lessonkit/drawing/render/figure.js";
import { python } from "./python.js";
import { answersSoFar, savedGestures, saveGestures } from "./work.js";

/** @typedef {{cell: number, figure: number} & Description & View} Live From showing.py. */

/** @type {Set<{box: Element, revive(): void}>} */
const figures = new Set();

// Python can be stopped, so each figure keeps the gestures that lead to what it shows.
/** @type {(log: Gesture[], gesture: Gesture) => void} */
function remember(log, { id, isShown, ...gesture }) {
  const { kind, target, stroke } = gesture;
  if (kind === "finish") return;
  const last = log.at(-1);
  const isRepeat = last?.kind === kind && last.target === target && last.stroke === stroke;
  if (kind === "reset" || kind === "preset") log.length = 0;
  else if (isRepeat && (kind === "move" || kind === "set")) log.pop();
  log.push(gesture);
}

// `recording` has the frames that the build stored, if any.
/** @type {(box: HTMLElement, live: Live, recording?: import("./replay.js").Recording) => void} */
export function liveFigure(box, live, recording) {
  const { cell, figure } = live;
  const log = savedGestures(cell, figure);
  let isKnown = false; // whether this Python has had the log
  const catchingUp = () =>
    isKnown || !(log.length || live.frame) ? [] : [{ kind: "reset" }, ...log];

  box.replaceChildren();
  box.classList.add("svm-live");
  const first = { settings: live.settings, frame: live.frame ?? recording?.first.frame };
  const shown = createFigure(box, live, first, { send, ahead, waiting: "Waiting for Python." });
  if (recording && !log.length) shown.stock(recording.views, recording.names);
  const notice = find(".svm-notice", box);

  /** @param {Gesture} [gesture] */
  async function send(gesture) {
    if (gesture?.kind === "repeat") return; // nothing is lost on the way to a worker
    /** @type {View & {error?: string}} */
    const reply = await python
      .ask(() => {
        const gestures = [...catchingUp(), ...(gesture ? [gesture] : [])];
        return { cell, figure, gestures, ...answersSoFar() };
      })
      .catch((error) => ({ error: error.message }));
    if (!reply.settings) {
      notice.textContent = reply.error ?? "";
      return shown.giveUp(gesture?.id);
    }
    isKnown = true;
    if (gesture && box.isConnected) {
      remember(log, gesture);
      saveGestures(cell, figure, log);
    }
    shown.answer(reply, gesture?.id);
  }

  /** @type {(wish: Wish) => Promise<View[]>} */
  async function ahead(wish) {
    if (!python.isReady) return [];
    const reply = await python
      .ask(() => ({ cell, figure, gestures: catchingUp(), ahead: wish, ...answersSoFar() }))
      .catch(() => ({}));
    isKnown ||= Boolean(reply.views);
    return reply.views ?? [];
  }

  // A finger that only scrolls past a figure does not start a download.
  box.addEventListener("focusin", () => python.start());
  figures.add({
    box,
    revive() {
      isKnown = false;
      if (log.length) send();
      else shown.look();
    },
  });
  if (log.length) {
    const onSight = new IntersectionObserver(([{ isIntersecting }]) => {
      if (!isIntersecting) return;
      onSight.disconnect();
      if (!isKnown) send();
    });
    onSight.observe(box);
  }
}

python.addEventListener("ready", () => {
  for (const one of figures) {
    if (one.box.isConnected) one.revive();
    else figures.delete(one);
  }
});
