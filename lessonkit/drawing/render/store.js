// Frames that are ready before they are asked for, by the places of the controls.
// Python fills it ahead of the hand, and the web edition's build fills it before Python loads.

/** @import { Places, View } from "./types.js" */

export const TOOL = "(tool)"; // what a click does, which no frame depends on
export const MOST_FRAMES = 300;
export const MOST_LETTERS = 8e6;

/** @type {(view: View) => Places} */
export const placesOf = ({ settings }) =>
  Object.fromEntries(Object.entries(settings).map(([name, { place }]) => [name, place]));

/** @param {string[]} controls Their names. */
export function createStore(controls) {
  const names = controls.filter((name) => name !== TOOL);
  /** @type {Map<string, View>} */
  const views = new Map();
  let letters = 0;
  /** @param {Places} places */
  const keyOf = (places) => names.map((name) => places[name]).join();

  /** @param {string} key */
  function drop(key) {
    letters -= views.get(key)?.frame?.length ?? 0;
    views.delete(key);
  }

  /** @param {View} view */
  function put(view) {
    const key = keyOf(placesOf(view));
    drop(key);
    views.set(key, view);
    letters += view.frame?.length ?? 0;
  }

  /** @type {(view: View, places: Places, among?: string[]) => number} */
  const distance = ({ settings }, places, among = names) =>
    among.reduce((sum, name) => sum + Math.abs(settings[name].place - places[name]), 0);

  return {
    keyOf,
    put,
    /** @param {Places} places */
    get: (places) => views.get(keyOf(places)),
    clear() {
      views.clear();
      letters = 0;
    },
    // Keeps to the limits. First to go are the views that `slider` does not lead to.
    /** @type {(places: Places, slider: string) => void} */
    trim(places, slider) {
      const isFull = () => views.size > MOST_FRAMES || letters > MOST_LETTERS;
      if (!isFull()) return;
      const others = names.filter((name) => name !== slider);
      /** @param {View} view */
      const far = (view) => (distance(view, places, others) ? 1e9 : 0) + distance(view, places);
      const farthestFirst = [...views].sort(([, one], [, other]) => far(other) - far(one));
      for (const [key] of farthestFirst) if (isFull()) drop(key);
    },
    // The closest of the views that differ only in the controls named `free`.
    /** @type {(places: Places, free: string[]) => View | undefined} */
    nearest(places, free) {
      const fixed = names.filter((name) => !free.includes(name));
      return [...views.values()]
        .filter((view) => !distance(view, places, fixed))
        .sort((one, other) => distance(one, places) - distance(other, places))[0];
    },
  };
}
