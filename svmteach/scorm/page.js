// The package's page: the study view, with a record that only the LMS keeps.

import { findAll } from "../../lessonkit/dom.js";
import { mount } from "../../lessonkit/practice/study.js";
import { createRecord } from "../../lessonkit/record/record.js";
import { mountIn, replyOf } from "../../lessonkit/views/hosting.js";
import { typeset } from "../site/scripts/formulas.js";
import { page } from "../site/scripts/page.js";
import { python } from "../site/scripts/python.js";
import { unsentOf } from "../site/scripts/unsent.js";
import { connect } from "./lms.js";
import { createLmsStore } from "./store.js";

const description = Reflect.get(page, "description");
const [[box], [line]] = [findAll(".svm-view"), findAll(".svm-score")];

const store = createLmsStore(connect(), description);
const record = createRecord(store);
const unsent = unsentOf(record);

/** @param {object} request */
const request = async (request) =>
  replyOf(await python.ask(() => ({ cell: 0, view: 0, request, events: unsent() })));

function showScore() {
  const text = `Your score: ${store.score()} of 100.`;
  if (line.textContent !== text) line.textContent = text;
}

python.addEventListener("failure", () => {
  python.words.textContent = `${python.failure} Open this activity again.`;
});
// The session has ended, and the next person to press Back may be another student.
addEventListener("pagehide", () => document.body.replaceChildren());
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

record.ready.then(() => {
  record.onChange(showScore);
  showScore();
  if (python.failure) return;
  mountIn(box, mount, description, { request, typeset, record });
  python.start();
});
