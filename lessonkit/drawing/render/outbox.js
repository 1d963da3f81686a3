// The one queue in which all of a figure's gestures go to Python, in order and at its pace.

/** @import { Gesture } from "./types.js" */

const MOMENT = 400; // milliseconds before the figure says that it is working
const PATIENCE = 2000; // and more before it says that Python has not answered
const SHORTEST_GAP = 20; // milliseconds between gestures that are on their way together
const SHOWN_GAP = 80; // and before one whose frame the page shows already
const MOST_ON_THEIR_WAY = 8;
const REPLACEABLE = ["move", "set", "finish"];
const FRESH_STARTS = ["reset", "preset"];

// Of the moves that wait only the newest is kept. Several are on their way at once only as far as
// the connection, not Python, is what takes the time, so that none queues up in the kernel.
// A gesture or its answer can be lost with the connection, so a long wait ends in a repeat.
/** @param {(gesture: Gesture) => unknown} send
 * @param {(state: "working" | "waiting" | "") => void} say */
export function createOutbox(send, say) {
  /** @type {Gesture[]} */
  const waiting = [];
  /** @type {{gesture: Gesture, time: number}[]} */
  const sent = [];
  let [gap, roundTrip, lastSent, timer, pause] = [Infinity, Infinity, 0, 0, 0];
  /** @param {number} time */
  function wait(time) {
    timer = setTimeout(() => {
      say(time < PATIENCE ? "working" : "waiting");
      wait(Math.max(PATIENCE, 2 * time));
      if (time >= PATIENCE) send({ kind: "repeat", gestures: sent.map((one) => one.gesture) });
    }, time);
  }
  function next() {
    clearTimeout(pause);
    if (!waiting.length) return;
    if (sent.length && !(sent.length + 1 <= Math.min(MOST_ON_THEIR_WAY, roundTrip / gap))) return;
    const canWait = waiting.length === 1 && waiting[0].isShown;
    const rest = lastSent + (canWait ? SHOWN_GAP : sent.length ? gap : 0) - performance.now();
    if (rest > 0) {
      pause = setTimeout(next, rest);
      return;
    }
    if (!sent.length) wait(MOMENT);
    const [gesture] = waiting.splice(0, 1);
    lastSent = performance.now();
    sent.push({ gesture, time: lastSent });
    send(gesture);
    next();
  }
  return {
    isIdle: () => !sent.length && !waiting.length,
    /** The gestures that have no answer yet, oldest first. */
    unanswered: () => [...sent.map((one) => one.gesture), ...waiting],
    // `work` is the milliseconds that Python spent on the newest frame.
    /** @type {(id?: string, work?: number) => void} */
    answered(id, work = Infinity) {
      const done = sent.splice(0, sent.findIndex((one) => one.gesture.id === id) + 1).at(-1);
      if (!done) return;
      roundTrip = Math.min(roundTrip, performance.now() - done.time);
      gap = Math.max(SHORTEST_GAP, 2 * work);
      clearTimeout(timer);
      say("");
      if (sent.length) wait(MOMENT);
      next();
    },
    /** @param {Gesture} gesture */
    post(gesture) {
      const last = waiting.at(-1);
      const isSameMove = last?.kind === gesture.kind && REPLACEABLE.includes(gesture.kind);
      const isSameHand = last?.target === gesture.target && last?.stroke === gesture.stroke;
      if (isSameMove && isSameHand) waiting.pop();
      if (FRESH_STARTS.includes(gesture.kind)) waiting.length = 0;
      waiting.push({ ...gesture, id: Math.random().toString(36) });
      next();
    },
  };
}
