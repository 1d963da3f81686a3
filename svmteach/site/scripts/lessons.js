// Code that is the lesson. It can be folded, and it becomes an editor when it is edited or run.

import { add, find, findAll, make } from "../../../lessonkit/dom.js";
import { makeEditable, OUTDATED } from "./cells.js";
import { page } from "./page.js";
import { python } from "./python.js";
import { ready, record } from "./record.js";
import { isEdited, saved } from "./work.js";

/** @type {(box: HTMLElement, isFolded: boolean) => void} */
export function foldCode(box, isFolded) {
  box.classList.toggle("svm-folded", isFolded);
  const button = find(".svm-fold-code", box);
  button.ariaExpanded = String(!isFolded);
  button.textContent = isFolded ? "Show the code" : "Hide the code";
}

export const lessons = findAll(".tag_svm-lesson");
for (const box of lessons) {
  const onclick = () => foldCode(box, !box.classList.contains("svm-folded"));
  box.prepend(make("button", { className: "svm-fold-code", onclick }));
  foldCode(box, false);
}

/** @type {(index: number, editor: import("./page.js").Editor) => void} */
function offerEditor(index, editor) {
  const box = find(`.tag_svm-cell-${index}`);
  if (editor.lacks) {
    const textContent = `This code needs ${editor.lacks}, so it runs only in Jupyter.`;
    find(".cell_input", box).after(make("p", { className: "svm-note svm-lacks", textContent }));
    return;
  }
  const bar = make("div", { className: "svm-actions" });
  find(".cell_input", box).after(bar);
  const open = () => {
    bar.remove();
    return makeEditable(index, editor);
  };
  add(bar, "button", { textContent: "Run", onclick: () => open().run() });
  add(bar, "button", { textContent: "Edit", onclick: () => open().focus() });
  const status = add(bar, "span", { className: "svm-status" });

  function follow() {
    if (!bar.isConnected) return;
    const original = page.sources[index];
    if (isEdited(index) || (saved(index).source ?? original) !== original) open();
    else status.textContent = editor.uses.some(isEdited) ? OUTDATED : "";
  }
  record.onChange(follow);
  follow();
}

ready.then(() => {
  if (python.failure) return;
  for (const [index, editor] of Object.entries(page.editors)) {
    if (editor.is_lesson) offerEditor(Number(index), editor);
  }
});
