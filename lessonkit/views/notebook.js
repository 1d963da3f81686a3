// Remembers the predictions in the Markdown cells of a notebook, from when its first view has run.
//
// A choice is marked and not opened, since the same notebook may be a lecture's slides.

/** @import { LearnerRecord } from "../record/record.js" */
/** @import { Model } from "../drawing/render/connection.js" */
import { findAll, targetOf } from "../dom.js";
import { markPrediction, notePrediction } from "../record/predictions.js";

/** @type {(view: Element, context: Model, record: LearnerRecord) => void} */
export function watchPredictions(view, context, record) {
  /** @type {HTMLElement | null} */
  const notebook = view.closest(".jp-Notebook");
  if (!notebook || !context || "svmPredictions" in notebook.dataset) return;
  notebook.dataset.svmPredictions = "";

  /** @param {HTMLElement} cell */
  function keyOf(cell) {
    const name = context.path
      .split("/")
      .at(-1)
      .replace(/\.ipynb$/, "");
    return `${name}/${context.model.cells.get(Number(cell.dataset.windowedListIndex))?.id}`;
  }
  const cells = () => findAll(".jp-MarkdownCell:has(.svm-choice)", notebook);
  function mark() {
    for (const cell of cells()) markPrediction(record, keyOf(cell), findAll(".svm-choice", cell));
  }
  /** @param {HTMLElement} choice */
  function note(choice) {
    const cell = cells().find((cell) => cell.contains(choice));
    if (cell) notePrediction(record, keyOf(cell), findAll(".svm-choice", cell).indexOf(choice));
  }

  notebook.addEventListener("click", (event) => {
    const choice = targetOf(event).closest(".svm-choice > summary")?.parentElement;
    if (choice) note(choice);
  });
  findAll(".svm-choice[open]", notebook).forEach(note);
  notebook.addEventListener("scrollend", mark, true); // Jupyter draws a cell when it comes into sight
  record.onChange(mark);
  mark();
}
