// On the contents page: what is solved, and the answers as a file.

import { add, findAll } from "../../../lessonkit/dom.js";
import * as answers from "./answers.js";

/** @param {HTMLElement} box */
function showProgress(box) {
  const links = findAll("[data-key]", box);
  const [summary, bar, status] = [add(box, "p"), add(box, "p"), add(box, "p")];
  box.prepend(summary, bar, status);
  Object.assign(status, { role: "status", className: "mathjax_ignore" });
  bar.className = "svm-actions";

  function show() {
    for (const link of links) {
      const { solved, source } = answers.get(link.dataset.key ?? "");
      link.dataset.state = solved ? "solved" : source ? "begun" : "not begun";
      link.title = link.ariaLabel = `Exercise ${link.textContent}: ${link.dataset.state}`;
    }
    const solved = links.filter((link) => link.dataset.state === "solved").length;
    summary.textContent =
      `You have solved ${solved} of ${links.length} exercises. Your answers are kept only in ` +
      "this browser. Download them to keep a copy, or to continue on another device.";
  }

  add(bar, "button", { textContent: "Download my answers", onclick: answers.download });
  const input = add(bar, "input", { type: "file", hidden: true });
  add(bar, "button", { textContent: "Restore from a file", onclick: () => input.click() });
  input.addEventListener("change", async () => {
    if (!input.files?.length) return;
    try {
      const { count, replaced } = await answers.restore(input.files[0]);
      const kept = ` Different from yours here: ${replaced}. Those cells offer the earlier answer.`;
      status.textContent = `Answers restored: ${count}.${replaced ? kept : ""}`;
    } catch (error) {
      status.textContent = `${/** @type {Error} */ (error).message} Your answers here are kept.`;
    }
    input.value = "";
    show();
  });
  answers.onChange(show);
  show();
}

findAll(".svm-progress").forEach(showProgress);
