// A live figure: HTML controls and the course's own drawing, with Python behind them.

/** @import { Gesture } from "../../../lessonkit/drawing/render/types.js" */
/** @import { Control, Setting, Show } from "./controls.js" */
import { add, find } from "../../../lessonkit/dom.js";
import { createDrawing } from "../../../lessonkit/drawing/render/drawing.js";
import { KINDS } from "./controls.js";
import { python } from "./python.js";
import { answersSoFar, savedGestures, saveGestures } from "./work.js";

/**
 * @typedef {{cell: number, figure: number, controls: Record<string, Control>, presets: string[],
 *   settings: Record<string, Setting>, frame?: string}} Live From lessonkit/page/showing.py.
 */

/** @type {Set<{box: Element, revive(): void}>} */
const figures = new Set();

// Python can be stopped, so each figure keeps the gestures that lead to what it shows.
/** @type {(log: Gesture[], gesture: Gesture) => void} */
function remember(log, { id, ...gesture }) {
  const { kind, target } = gesture;
  if (kind === "finish") return;
  const isRepeat = log.at(-1)?.kind === kind && log.at(-1)?.target === target;
  if (kind === "reset" || kind === "preset") log.length = 0;
  else if (isRepeat && (kind === "move" || kind === "set")) log.pop();
  log.push(gesture);
}

// `replay` has the frames that the build stored, if any.
/** @type {(box: HTMLElement, live: Live, replay?: import("./replay.js").Replay) => void} */
export function liveFigure(box, live, replay) {
  const { cell, figure } = live;
  const log = savedGestures(cell, figure);
  /** @type {Record<string, number>} */
  const positions = {};
  let isKnown = false; // whether this Python has had the log
  let isReplaying = Boolean(replay) && !log.length;

  box.replaceChildren();
  box.classList.add("svm-live");
  const bars = {
    sliders: add(box, "div", { className: "svm-replay-controls svm-controls" }),
    others: add(box, "div", { className: "svm-replay-controls svm-controls svm-others" }),
  };
  const drawing = createDrawing(box, (gesture) => gesture.kind === "ping" || send(gesture));
  /** @type {Record<string, Show>} */
  const shows = {};
  for (const [name, control] of Object.entries(live.controls)) {
    /** @param {number} position */
    const set = (position) => {
      positions[name] = position;
      drawing.post({ kind: "set", target: name, position });
      if (isReplaying) replayNearest(name);
    };
    shows[name] = KINDS[control.kind](bars, control, set, drawing.isIdle);
    shows[name](live.settings[name]);
  }
  /** @type {(text: string, className: string, gesture: Gesture) => void} */
  function addButton(textContent, className, gesture) {
    add(bars.others, "button", { textContent, className }).onclick = () => {
      box.dispatchEvent(new Event("svm-reset"));
      isReplaying = false;
      drawing.post(gesture);
    };
  }
  for (const target of live.presets) addButton(target, "svm-preset", { kind: "preset", target });
  addButton("Reset", "svm-reset", { kind: "reset" });

  // Until Python is here, the main controls show the nearest stored picture, and its values.
  /** @param {string} [changed] */
  function replayNearest(changed) {
    if (!replay) return;
    isReplaying = !changed || replay.controls.some(({ name }) => name === changed);
    if (!isReplaying) return;
    let index = 0;
    for (const { name, places, texts, start } of replay.controls) {
      const gaps = places.map((place) => Math.abs(place - positions[name]));
      const stop = name in positions ? gaps.indexOf(Math.min(...gaps)) : start;
      index = index * places.length + stop;
      if (name in positions) shows[name]({ text: texts[stop], disabled: false });
    }
    drawing.draw(replay.frames[index]);
  }

  /** @param {Gesture} [gesture] */
  async function send(gesture) {
    if (gesture && gesture.kind !== "set") isReplaying = false;
    /** @type {{frame?: string, error?: string, settings?: Record<string, Setting>}} */
    let reply;
    try {
      reply = await python.ask(() => {
        const before = isKnown || !(log.length || live.frame) ? [] : [{ kind: "reset" }, ...log];
        const gestures = gesture ? [...before, gesture] : before;
        return { cell, figure, gestures, ...answersSoFar() };
      });
    } catch (error) {
      reply = { error: /** @type {Error} */ (error).message };
    }
    isReplaying = false;
    if (reply.frame) {
      isKnown = true;
      if (gesture && box.isConnected) {
        remember(log, gesture);
        saveGestures(cell, figure, log);
      }
      drawing.draw(JSON.parse(reply.frame));
    } else if (box.contains(bars.sliders)) {
      find(".svm-notice", box).textContent = reply.error ?? "";
    }
    if (gesture) drawing.answered(gesture.id);
    // A control that the hand has moved on since must not jump back.
    for (const [name, setting] of Object.entries(reply.settings ?? {})) {
      shows[name]?.(drawing.isIdle() ? setting : { ...setting, position: undefined });
    }
  }

  if (live.frame) drawing.draw(JSON.parse(live.frame));
  else replayNearest();
  // A finger that only scrolls past a figure does not start a download.
  box.addEventListener("focusin", () => python.start());
  figures.add({
    box,
    revive() {
      isKnown = false;
      if (log.length) send();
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
