// Paces the gestures that go to Python.

/** @import { Gesture } from "./types.js" */

const MOMENT = 400; // milliseconds before the figure says that it is working
const PATIENCE = 2000; // and more before it says that Python has not answered
const SHORTEST_GAP = 20; // milliseconds between gestures that are on their way together
const MOST_ON_THEIR_WAY = 8;
const REPLACEABLE = ["move", "set", "ping"];

// Of the moves that wait only the newest is kept. Several are on their way at once only as far as
// the connection, not Python, is what takes the time, so that none queues up in the kernel.
// A gesture or its answer can be lost with the connection, so a long wait ends in a ping.
/** @param {(gesture: Gesture) => unknown} send
 * @param {(state: "working" | "waiting" | "") => void} say */
export function createOutbox(send, say) {
  /** @type {Gesture[]} */
  const waiting = [];
  /** @type {{id?: string, time: number}[]} */
  const sent = [];
  let [gap, roundTrip, lastSent, timer, pause] = [Infinity, Infinity, 0, 0, 0];
  /** @param {number} time */
  function wait(time) {
    timer = setTimeout(() => {
      say(time < PATIENCE ? "working" : "waiting");
      wait(Math.max(PATIENCE, 2 * time));
      if (time >= PATIENCE) send({ kind: "ping", id: sent.at(-1)?.id, isRepeat: true });
    }, time);
  }
  function next() {
    clearTimeout(pause);
    if (!waiting.length) return;
    if (sent.length) {
      if (!(sent.length + 1 <= Math.min(MOST_ON_THEIR_WAY, roundTrip / gap))) return;
      const rest = lastSent + gap - performance.now();
      if (rest > 0) {
        pause = setTimeout(next, rest);
        return;
      }
    } else wait(MOMENT);
    const [gesture] = waiting.splice(0, 1);
    lastSent = performance.now();
    sent.push({ id: gesture.id, time: lastSent });
    send(gesture);
    next();
  }
  return {
    isIdle: () => !sent.length,
    // `work` is the milliseconds that Python spent on the newest frame.
    /** @type {(id?: string, work?: number) => void} */
    answered(id, work = Infinity) {
      const done = sent.splice(0, sent.findIndex((gesture) => gesture.id === id) + 1).at(-1);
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
      if (isSameMove && last.target === gesture.target) waiting.pop();
      waiting.push({ ...gesture, id: Math.random().toString(36) });
      next();
    },
  };
}
