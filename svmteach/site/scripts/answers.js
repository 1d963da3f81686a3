// The reader's answers, kept in this browser: one item for each cell, so that tabs do not collide.
//
// source    the text in the cell        ran       the text when it last ran to its end
// solved    it has been right once      verdict   the last verdict, without its picture
// earlier   a text that was replaced    figures   the gestures made on each of its figures

/** @import { Gesture } from "../../../lessonkit/drawing/render/types.js" */
import { root } from "./page.js";

/**
 * @typedef {{state: string, heading: string, text: string, title?: string, frame?: string}} Verdict
 * @typedef {{source?: string, ran?: string, earlier?: string, solved?: boolean, verdict?: Verdict,
 *   figures?: Record<number, Gesture[]>}} Answer
 * @typedef {(value: any) => boolean} Test Of anything that a file may hold.
 */

const FORMAT = "svmcore-answers";
const VERSION = 1;
const PREFIX = `svm-answer ${root.pathname} `; // one host may serve several books
const unsaved = new Map(); // what the browser refused to keep
/** @type {Test} */
const isText = (value) => typeof value === "string";
/** @type {Test} */
const isObject = (value) => value?.constructor === Object;
/** @type {Record<string, Test>} */
const FIELDS = {
  source: isText,
  ran: isText,
  earlier: isText,
  solved: (value) => typeof value === "boolean",
  verdict: (value) => isObject(value) && [value.state, value.heading, value.text].every(isText),
  figures: (value) =>
    isObject(value) && Object.values(value).every((log) => log?.every?.(isObject)),
};
/** @type {Test} */
const isAnswer = (answer) =>
  isObject(answer) &&
  Object.entries(FIELDS).every(([name, fits]) => answer[name] === undefined || fits(answer[name]));

/** @returns {Record<string, string>} */
function stored() {
  try {
    return localStorage;
  } catch {
    return {}; // the browser's settings forbid it, and `update` will say so
  }
}

/** @type {(key: string) => Answer} */
export function get(key) {
  try {
    const answer = unsaved.get(key) ?? JSON.parse(stored()[PREFIX + key] ?? "{}");
    return isAnswer(answer) ? answer : {};
  } catch {
    return {};
  }
}

// False if the answer will be gone when the page is closed.
/** @type {(key: string, changes: Answer) => boolean} */
export function update(key, changes) {
  const answer = { ...get(key), ...changes };
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify(answer));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, answer);
  }
  return !unsaved.has(key);
}

export function download() {
  const names = Object.keys(stored()).filter((name) => name.startsWith(PREFIX));
  const keys = [...names.map((name) => name.slice(PREFIX.length)), ...unsaved.keys()].sort();
  const answers = Object.fromEntries(keys.map((key) => [key, get(key)]));
  const text = JSON.stringify({ format: FORMAT, version: VERSION, answers }, null, 1);
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href, download: "svm-answers.json" }).click();
}

/** @type {(file: File) => Promise<[string, Answer][]>} */
async function read(file) {
  const other = `${file.name} is not a file of answers from this course.`;
  if (file.size > 5e6) throw new Error(`${other} It is larger than 5 MB.`);
  const saved = await file
    .text()
    .then(JSON.parse)
    .catch(() => null);
  if (saved?.format !== FORMAT) throw new Error(other);
  if (saved.version > VERSION) {
    throw new Error(
      `${file.name} has format ${saved.version}, from a newer edition of the course.`,
    );
  }
  const isWhole = isObject(saved.answers) && Object.values(saved.answers).every(isAnswer);
  if (saved.version !== VERSION || !isWhole) throw new Error(`${file.name} is damaged.`);
  return Object.entries(saved.answers);
}

// Where both have a text, the file's is shown, and the cell offers the one that was here.
/** @param {File} file */
export async function restore(file) {
  const answers = await read(file);
  let replaced = 0;
  for (const [key, theirs] of answers) {
    const ours = get(key);
    const differs = ours.source && theirs.source && ours.source !== theirs.source;
    const kept = differs ? { earlier: ours.source, ran: theirs.ran, verdict: theirs.verdict } : {};
    if (!update(key, { ...theirs, ...kept, solved: Boolean(ours.solved || theirs.solved) })) {
      throw new Error("This browser's storage is full or switched off.");
    }
    if (differs) replaced += 1;
  }
  return { count: answers.length, replaced };
}

/** @param {() => void} listener */
export function onChange(listener) {
  addEventListener("storage", listener);
  addEventListener("pageshow", (event) => event.persisted && listener());
}
