// One learner's record in the page. Where it is kept is the business of a store.

/** @import { Event, NewEvent } from "./events.js" */
import { make } from "../dom.js";
import { Events } from "./events.js";
import { asText, NAME, read } from "./files.js";

/**
 * @typedef {object} Listener
 * @property {(events: Event[]) => void} receive Takes what is stored, at the start or later.
 * @property {(words: string) => void} report Takes a sentence for the student, or "" if all is well.
 *
 * @typedef {object} Store
 * @property {(listener: Listener) => Promise<void>} open Done when all that is stored is received.
 * @property {(added: Event[], dropped: Event[]) => Promise<void>} save
 *
 * @typedef {ReturnType<typeof createRecord>} LearnerRecord
 */

/** @param {Store} store */
export function createRecord(store) {
  const events = new Events();
  /** @type {Set<() => void>} */
  const listeners = new Set();
  let saving = Promise.resolve();
  let [trouble, isTelling] = ["", false];

  // After the code that made the change, so that a listener never interrupts it.
  function tell() {
    if (isTelling) return;
    isTelling = true;
    queueMicrotask(() => {
      isTelling = false;
    });
    for (const listener of listeners) queueMicrotask(listener);
  }

  /** @param {Event[]} more */
  function merge(more) {
    const { added, dropped } = events.merge(more);
    if (added.length) {
      saving = store.save(added, dropped);
      tell();
    }
    return added.length;
  }

  // Where two devices have different code in one cell, the older text stays within reach.
  /** @type {(theirs: Event) => Event[]} */
  function olderText(theirs) {
    const ours = theirs.kind === "cell" && events.newest("cell", theirs.key);
    if (!ours || ours.source === theirs.source) return [];
    const older = ours.time < theirs.time ? ours : theirs;
    return older.source ? [{ ...older, kind: "old-cell", id: `old ${older.id}` }] : [];
  }

  const ready = store.open({
    receive(stored) {
      const { added, dropped } = events.merge(stored);
      if (dropped.length) store.save([], dropped);
      if (added.length) tell();
    },
    report(words) {
      if (words !== trouble) tell();
      trouble = words;
    },
  });
  const name = () => String(events.newest("name", "")?.name ?? "");

  return {
    ready,
    merge,
    name,
    trouble: () => trouble,
    events: () => events.all(),
    /** @type {(kind: "draft" | "cell", key: string) => Event | undefined} */
    newest: (kind, key) => events.newest(kind, key),
    /** @param {NewEvent} event */
    add(event) {
      merge([events.stamped(event)]);
    },
    /** @type {(listener: () => void) => () => void} It gives a function that stops the calls. */
    onChange(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
    download() {
      const href = URL.createObjectURL(
        new Blob([asText(events.all())], { type: "application/json" }),
      );
      make("a", { href, download: NAME }).click();
      dispatchEvent(new CustomEvent("svm-downloaded"));
    },
    /** @type {(file: File) => Promise<number>} It gives the number of events that were new. */
    async load(file) {
      const theirs = await read(file);
      const other = theirs.findLast((event) => event.kind === "name")?.name;
      const question = `These are the answers of ${other}. Add them to those of ${name()}?`;
      if (other && name() && other !== name() && !confirm(question)) {
        throw new Error(`${file.name} was not loaded.`);
      }
      const wanted = theirs.filter(({ kind }) => kind !== "name" || !name());
      const count = merge([...theirs.flatMap(olderText), ...wanted]);
      await saving;
      return count;
    },
  };
}
