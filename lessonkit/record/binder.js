// Binder keeps no files, so there the browser keeps a copy of each session's record.
//
// A copy is only ever offered. The next person at this browser may be another student.

/** @import { LearnerRecord } from "./record.js" */
import { add } from "../dom.js";
import { createBrowserStore } from "./browser.js";
import { createRecord } from "./record.js";

/**
 * @typedef {{session: string, name: string, time: number}} Note
 * @typedef {{earlier(): Note[], bringBack(note: Note): Promise<void>, decline(): void}} Copy
 */

const OFFERED = 3;
const QUESTION = "This browser has answers from an earlier session. Are they yours?";

/** @type {(record: LearnerRecord, repository: string) => Copy} */
export function keepCopy(record, repository) {
  // Each Binder session has an address of its own.
  const config = JSON.parse(document.getElementById("jupyter-config-data")?.textContent ?? "{}");
  const session = String(config.baseUrl);
  /** @param {string} name */
  const open = (name) => createRecord(createBrowserStore(`svm-binder ${repository} ${name}`));
  const declined = `declined in ${session}`;
  const [notes, copy] = [open("sessions"), open(session)];
  /** @type {(key?: string, fields?: {name: string, isGone?: boolean}) => void} */
  const note = (key = session, fields = { name: record.name() }) =>
    notes.add({ kind: "draft", key, ...fields });
  record.onChange(() => copy.merge(record.events()) && note());
  notes.ready.then(() => dispatchEvent(new Event("svm-copies")));
  notes.onChange(() => dispatchEvent(new Event("svm-copies")));

  return {
    earlier: () =>
      notes
        .events()
        .filter(({ key, isGone }) => key !== session && !isGone && !notes.newest("draft", declined))
        .map(({ key, name, time }) => ({ session: key, name, time }))
        .slice(-OFFERED)
        .reverse(),
    decline: () => note(declined, { name: "", isGone: true }),
    async bringBack({ session, name }) {
      const old = open(session);
      await old.ready;
      record.merge(old.events());
      note(session, { name, isGone: true });
    },
  };
}

/** @type {(box: HTMLElement, copy: Copy) => void} */
export function offerCopy(box, copy) {
  const offer = add(box, "div", { className: "svm-record-notice svm-copies mathjax_ignore" });
  function show() {
    offer.replaceChildren();
    for (const note of copy.earlier()) {
      if (!offer.firstChild) add(offer, "div", { textContent: QUESTION });
      const when = new Date(note.time).toLocaleString([], {
        dateStyle: "medium",
        timeStyle: "short",
      });
      const textContent = `Bring back ${note.name ? `${note.name}'s answers` : "the answers"} of ${when}`;
      add(offer, "button", { textContent, onclick: () => copy.bringBack(note) });
    }
    if (offer.firstChild) add(offer, "button", { textContent: "Not mine", onclick: copy.decline });
  }
  addEventListener("svm-copies", show);
  show();
}
