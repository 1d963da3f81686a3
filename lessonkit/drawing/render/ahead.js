// Asks Python for the frames near a slider's place, while the slider is in the reader's hand.

/** @import { Places, View, Wish } from "./types.js" */
import { MOST_FRAMES, MOST_LETTERS } from "./store.js";

const TURN = 30; // milliseconds of work in one request, which a gesture may have to wait for
const SLOWEST = 200; // milliseconds: a slower frame would be in the way too long
const EFFORT = 2500; // milliseconds of work on each side of the slider's place
const MOST_ON_THEIR_WAY = 8;
const LOST = 5000; // milliseconds, after which a request no longer counts as on its way
const BEHIND = 4; // a stop that the hand is moving away from counts as this much further

/**
 * @param {ReturnType<import("./store.js").createStore>} store
 * @param {(wish: Wish) => Promise<View[]>} ask No views come back if Python has no time.
 * @param {() => {places: Places, target: string, last: number, direction: number} | null} hand
 *   The slider to draw for, or null if there is none or a real request is waiting.
 * @param {(view: View) => void} keep
 */
export function createLookout(store, ask, hand, keep) {
  /** @type {Set<{keys: string[], time: number}>} */
  const asked = new Set();
  let [work, size, line, lastAsked, timer] = [TURN, 1, Infinity, 0, 0];

  /** @param {NonNullable<ReturnType<typeof hand>>} slider */
  function missing({ places, target, last, direction }) {
    const room = Math.min(MOST_FRAMES, MOST_LETTERS / size) / 2 - 2;
    const reach = Math.floor(Math.min(EFFORT / work, room));
    const here = Math.round(places[target]);
    const coming = new Set([...asked].flatMap(({ keys }) => keys));
    const positions = [];
    for (let at = Math.max(0, here - reach); at <= Math.min(last, here + reach); at++) {
      const there = { ...places, [target]: at };
      const isKnown = store.get(there) || coming.has(store.keyOf(there));
      if (!isKnown && at !== places[target]) positions.push(at);
    }
    /** @param {number} at */
    const far = (at) => Math.abs(at - here) * ((at - here) * direction < 0 ? BEHIND : 1);
    return positions.sort((one, other) => far(one) - far(other));
  }

  async function look() {
    clearTimeout(timer);
    const [slider, now] = [hand(), performance.now()];
    if (!slider || work > SLOWEST || document.hidden) return;
    for (const one of asked) if (now - one.time > LOST) asked.delete(one);
    const count = Math.min(8, Math.max(1, Math.floor(TURN / work)));
    // Several travel together only as far as the line takes the time, so none queues in Python.
    const gap = Math.max(count * work, TURN / 2);
    const most = line < Infinity ? Math.min(MOST_ON_THEIR_WAY, 1 + Math.round(line / gap)) : 1;
    if (asked.size >= most) return;
    if (asked.size && now < lastAsked + gap) {
      timer = setTimeout(look, lastAsked + gap - now);
      return;
    }
    const { places, target } = slider;
    const positions = missing(slider).slice(0, count);
    if (!positions.length) return;
    const keys = positions.map((at) => store.keyOf({ ...places, [target]: at }));
    const request = { keys, time: now };
    asked.add(request);
    lastAsked = now;
    timer = setTimeout(look, gap);
    const views = await ask({ target, positions });
    asked.delete(request);
    if (!views.length) return clearTimeout(timer);
    const spent = views.reduce((sum, view) => sum + (view.milliseconds ?? 0), 0);
    line = Math.min(line, performance.now() - now - spent);
    for (const view of views) keep(view);
    look();
  }

  return {
    // After the frame in hand is on the screen.
    look() {
      clearTimeout(timer);
      timer = setTimeout(look);
    },
    // A request that was lost with the connection must not hold up the next slider.
    forget: () => asked.clear(),
    /** Notes what a frame costs.
     * @param {View} view */
    measure({ frame, milliseconds }) {
      if (!frame || milliseconds === undefined) return;
      work = Math.max(milliseconds, 1);
      size = Math.max(frame.length, size);
    },
  };
}
