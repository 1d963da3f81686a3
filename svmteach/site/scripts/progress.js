// On the contents page: what is solved, and the answers as a file.

import { add, findAll, make } from "../../../lessonkit/dom.js";
import { topicStates } from "../../../lessonkit/practice/progress.js";
import { showBox, showTrouble } from "../../../lessonkit/record/box.js";
import { forget, ready, record } from "./record.js";

const WHERE =
  "Your answers are kept only in this browser, and Safari removes them after seven days with no visit.";
const FORGET = "Remove all your answers from this browser? Download them first, to keep them.";

function states() {
  const byKey = new Map();
  for (const { kind, key, correct } of record.events()) {
    if (kind === "attempt" && correct) byKey.set(key, "solved");
    else if (!byKey.has(key)) byKey.set(key, "begun");
  }
  return byKey;
}

// An exercise shows its own old answer. A cell of practice may have left the book since.
/** @type {(fold: HTMLElement, exercises: Set<unknown>) => void} */
function showOldCells(fold, exercises) {
  const old = record
    .events()
    .filter(({ kind, key, source }) => kind === "old-cell" && source && !exercises.has(key));
  fold.hidden = !old.length;
  fold.replaceChildren(
    make("summary", {}, "What you typed earlier in other cells"),
    ...old.map(({ key, source, earlier = "" }) =>
      make("pre", {}, `# ${key.split("/")[0]}\n${source}\n\n${earlier}`.trim()),
    ),
  );
}

/** @param {HTMLElement} box */
function showProgress(box) {
  const links = findAll("[data-key]", box);
  /** @type {string[]} */
  const topics = JSON.parse(box.dataset.topics ?? "[]");
  const [top, fold] = [make("div"), add(box, "details", { className: "mathjax_ignore" })];
  box.prepend(top);
  const summary = add(top, "p");
  showTrouble(top, record);
  add(showBox(top, record, WHERE), "button", {
    textContent: "Remove from this browser",
    onclick: () => confirm(FORGET) && forget(),
  });

  function show() {
    const byKey = states();
    for (const link of links) {
      link.dataset.state = byKey.get(link.dataset.key) ?? "not begun";
      link.title = link.ariaLabel = `Exercise ${link.textContent}: ${link.dataset.state}`;
    }
    const solved = links.filter((link) => link.dataset.state === "solved").length;
    const byTopic = topicStates(record.events());
    const mastered = topics.filter((topic) => byTopic.get(topic) === "mastered").length;
    summary.textContent = `You have solved ${solved} of ${links.length} exercises.`;
    if (topics.length) summary.append(` You have mastered ${mastered} of ${topics.length} topics.`);
    showOldCells(fold, new Set(links.map((link) => link.dataset.key)));
  }
  record.onChange(show);
  show();
}

ready.then(() => findAll(".svm-progress").forEach(showProgress));
