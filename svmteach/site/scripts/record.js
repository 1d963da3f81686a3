// The reader's record on the web: where it is kept, and what version 1 left in localStorage.

import { createBrowserStore } from "../../../lessonkit/record/browser.js";
import { fromVersion1, isOldAnswer } from "../../../lessonkit/record/files.js";
import { createRecord } from "../../../lessonkit/record/record.js";
import { root } from "./page.js";
import { forgetPlace } from "./place.js";

const BOOK = root.pathname; // one host may serve several books
const OLD = `svm-answer ${BOOK} `;

const store = createBrowserStore(`svm-record ${BOOK}`);
export const record = createRecord(store);

function oldNames() {
  try {
    return Object.keys(localStorage).filter((name) => name.startsWith(OLD));
  } catch {
    return []; // the browser's settings forbid storage, and the store says so
  }
}

/** @param {string} name */
function oldEvents(name) {
  try {
    const answer = JSON.parse(localStorage[name]);
    return isOldAnswer(answer) ? fromVersion1(name.slice(OLD.length), answer) : [];
  } catch {
    return [];
  }
}

export const ready = record.ready.then(() => record.merge(oldNames().flatMap(oldEvents)));

// For a computer that another student will use next.
export async function forget() {
  for (const name of oldNames()) localStorage.removeItem(name);
  forgetPlace();
  await store.clear();
  location.reload();
}
