// Where the reader is in the book: the route, the parts of it that are read, and the last section.

import { root } from "./page.js";

/** @typedef {{route?: string, read?: string[], last?: {link: string, title: string}}} Place */

const KEY = `svm-place ${root.pathname}`;
/** @type {Place} It lasts for this page, if the browser's settings forbid storage. */
let known = {};

/** @returns {Place} */
export function place() {
  try {
    known = JSON.parse(localStorage[KEY] ?? "{}");
  } catch {}
  return known;
}

/** @param {Place} changes */
export function keepPlace(changes) {
  known = { ...place(), ...changes };
  try {
    localStorage[KEY] = JSON.stringify(known);
  } catch {}
}

export const forgetPlace = () => keepPlace({ route: undefined, read: undefined, last: undefined });
