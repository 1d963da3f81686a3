// Answers from an earlier edition fill the form if they can, and otherwise stay visible as text.

/** @import { Event } from "../record/events.js" */
/** @import { Host } from "../views/types.js" */
/** @import { addFields } from "./fields.js" */
/** @import { Values } from "./types.js" */
import { add, make } from "../dom.js";

/** @type {(events: Event[]) => string[]} The code cells of version 1, the latest last. */
const oldSources = (events) =>
  events
    .filter(({ kind }) => kind === "old-cell")
    .flatMap(({ earlier, source }) => [earlier, source])
    .filter((text) => typeof text === "string" && text.trim());

/** @type {(form: HTMLElement, fields: ReturnType<typeof addFields>, host: Host) => (events: Event[]) => void} */
export function addEarlier(form, fields, host) {
  const box = make("details", { className: "svm-earlier mathjax_ignore", hidden: true });
  add(box, "summary", { textContent: "What you wrote in an earlier edition" });
  const blocks = add(box, "div");
  form.prepend(box);
  /** @type {Event[]} */
  let events = [];
  let [asked, placed, isOnScreen] = ["", "", false];
  const isUntouched = () =>
    !events.some(({ values }) => fields.fits(values)) && !fields.values().flat().some(Boolean);

  // Only Python can read an old cell, and on the web that is a download. So it waits until seen.
  async function place() {
    const source = oldSources(events).at(-1);
    if (!source || source === asked || !isOnScreen || !isUntouched()) return;
    asked = source;
    /** @type {{values?: Values}} */
    const { values } = await host.request({ kind: "old-cell", source }).catch(() => ({}));
    if (!values || !isUntouched()) return;
    fields.fill(values);
    placed = source;
    show();
  }

  function show() {
    const texts = new Set(oldSources(events).filter((source) => source !== placed));
    const draft = events.findLast(({ kind }) => kind === "draft");
    if (draft && !fields.fits(draft.values)) texts.add([draft.values].flat(2).join(", "));
    blocks.replaceChildren(...[...texts].map((text) => make("pre", {}, text)));
    if (box.hidden) box.open = isUntouched();
    box.hidden = !texts.size;
  }

  new IntersectionObserver((entries) => {
    isOnScreen = Boolean(entries.at(-1)?.isIntersecting);
    place();
  }).observe(form);
  return (ours) => {
    events = ours;
    show();
    place();
  };
}
