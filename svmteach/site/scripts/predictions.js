// The choices that the reader has made in predictions are open again at the next visit.

import { findAll, targetOf } from "../../../lessonkit/dom.js";
import { markPrediction, notePrediction } from "../../../lessonkit/record/predictions.js";
import { ready, record } from "./record.js";

/** @param {string} key */
const choicesOf = (key) => findAll(`details[data-prediction="${CSS.escape(key)}"]`);
const keys = new Set(findAll("[data-prediction]").map(({ dataset }) => dataset.prediction ?? ""));

document.addEventListener("click", (event) => {
  const choice = targetOf(event).closest("[data-prediction] > summary")?.parentElement;
  const key = choice?.dataset.prediction;
  if (choice && key) ready.then(() => notePrediction(record, key, choicesOf(key).indexOf(choice)));
});

ready.then(() => {
  const mark = () => [...keys].map((key) => markPrediction(record, key, choicesOf(key)));
  for (const choice of mark()) choice?.toggleAttribute("open", true);
  record.onChange(mark);
});
