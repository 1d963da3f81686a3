// One switch for all of a page's hints and solutions, since only open ones are printed.

import { add, find, findAll } from "../../../lessonkit/dom.js";

const folds = findAll("article details");
if (folds.length) {
  const label = add(find("article"), "label", { className: "svm-unfold" });
  const input = add(label, "input", { type: "checkbox" });
  label.append(" Unfold all hints and solutions, to read or to print");
  input.addEventListener("change", () => {
    for (const fold of folds) fold.toggleAttribute("open", input.checked);
  });
}
