// Stored answers that the form's fields cannot hold stay visible, as text.

/** @import { Event } from "../record/events.js" */
import { add, make } from "../dom.js";

/** @type {(events: Event[]) => string[]} The code cells of version 1, the latest last. */
export const oldSources = (events) =>
  events
    .filter(({ kind }) => kind === "old-cell")
    .flatMap(({ earlier, source }) => [earlier, source])
    .filter((text) => typeof text === "string" && text.trim());

/** @param {HTMLElement} parent */
export function addEarlier(parent) {
  const box = add(parent, "div", { className: "svm-earlier mathjax_ignore" });
  /** @param {string[]} texts */
  return (texts) => {
    const blocks = [...new Set(texts)].map((text) => make("pre", {}, text));
    box.replaceChildren(...blocks);
    if (blocks.length) box.prepend(make("p", {}, "You wrote this in an earlier edition:"));
  };
}
