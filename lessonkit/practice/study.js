// The study page: one question, the mistakes that repeat, and the map of topics.

/** @import { Host } from "../views/types.js" */
/** @import { Section } from "./progress.js" */
import { add, make } from "../dom.js";
import { createAsker, sectionLink, topicStates, whenInSight } from "./progress.js";
import { addQuestion } from "./question.js";

/**
 * @typedef {{title: string, topics: {name: string, title: string}[]}} Chapter
 * @typedef {{reason: string, count: number, topic: string, section: Section}} Mistake
 */

/** @type {Record<string, string>} */
const SIGNS = { mastered: "✓", improving: "↗", weak: "✗", new: "○" };
const EVIDENCE = ["attempt", "hint", "slip", "asked"];

/** @type {(parent: HTMLElement, chapters: Chapter[], host: Host, practise: (topic: string) => void) => (current?: string) => void} */
function addMap(parent, chapters, host, practise) {
  const map = add(parent, "div", { className: "svm-map", role: "group", ariaLabel: "Your topics" });
  add(map, "p", { className: "svm-heading", textContent: "Your topics" });
  const tally = add(map, "p", { className: "svm-tally" });
  const tiles = chapters.flatMap(({ title, topics }) => {
    if (chapters.length > 1) add(map, "p", { className: "svm-chapter", textContent: title });
    const row = add(map, "div", { className: "svm-topics" });
    return topics.map(({ name, title }) => {
      const button = add(row, "button", { onclick: () => practise(name) });
      button.dataset.topic = name;
      add(button, "span", { textContent: title });
      return { name, title, button, word: add(button, "small") };
    });
  });
  return (current) => {
    const states = topicStates(host.record.events());
    for (const { name, button, word } of tiles) {
      const state = Object.keys(SIGNS).find((known) => known === states.get(name)) ?? "new";
      button.dataset.state = state;
      button.ariaCurrent = String(name === current);
      word.textContent = `${SIGNS[state]} ${state}`;
    }
    const counts = Object.keys(SIGNS).map(
      (state) => `${tiles.filter(({ button }) => button.dataset.state === state).length} ${state}`,
    );
    const weak = tiles.filter(({ button }) => button.dataset.state === "weak");
    const named =
      weak.length && weak.length <= 3 ? weak.map(({ title }) => `Weak: ${title}. `) : [];
    tally.textContent = `${counts.join(", ")}. ${named.join("")}Choose a topic to practise it.`;
  };
}

/** @type {(box: HTMLElement, mistakes: Mistake[], host: Host) => void} */
function showMistakes(box, mistakes, host) {
  box.hidden = !mistakes.length;
  const items = mistakes.map(({ reason, count, section }) =>
    make(
      "li",
      {},
      `In ${count} questions: `,
      make("q", { className: "mathjax_ignore" }, reason),
      " Reread ",
      sectionLink(section, host),
      ".",
    ),
  );
  const heading = make("p", { className: "svm-heading" }, "Mistakes that you repeat");
  box.replaceChildren(heading, make("ul", {}, ...items));
  host.typeset(box);
}

/** @type {(element: HTMLElement, description: {name: string, chapters: Chapter[]}, host: Host) => void} */
export function mount(element, { name, chapters }, host) {
  const { record } = host;
  const root = add(element, "div", { className: "svm-study" });
  const stage = add(root, "div", { className: "svm-stage", tabIndex: -1 });
  const advice = add(root, "p", { className: "svm-study-advice", role: "status" });
  const actions = add(root, "div", { className: "svm-actions" });
  const next = add(actions, "button", { className: "svm-next" });
  const again = add(actions, "button", { textContent: "Same topic again", hidden: true });
  const { ask, isBusy } = createAsker(root, host, show);
  const mistakes = add(root, "div", { className: "svm-mistakes", hidden: true });
  const showMap = addMap(root, chapters, host, practise);
  /** @type {{key: string, topic: string, remove: () => void} | undefined} */
  let current;
  let [isInSight, isMoving, evidenceShown] = [false, false, 0];

  const evidence = () =>
    record.events().filter(({ kind, topic }) => topic && EVIDENCE.includes(kind)).length;
  const isBegun = () => record.events().some((e) => e.kind === "asked" && e.study === name);

  /** @param {any} reply */
  function show({ question, section, ...reply }) {
    if (question?.key !== current?.key) {
      current?.remove();
      current = question && { ...question, remove: addQuestion(stage, question, host).remove };
    }
    advice.replaceChildren(
      ...(question ? [`${reply.advice} See `, sectionLink(section, host), "."] : []),
    );
    host.typeset(advice);
    next.textContent = question ? "Next" : "Start practising";
    again.hidden = !question;
    showMistakes(mistakes, reply.mistakes, host);
    refresh();
  }

  /** @param {string} [topic] */
  async function practise(topic) {
    if (isMoving) return; // a double tap must not skip a question
    isMoving = true;
    actions.scrollIntoView({ block: "nearest", behavior: "instant" });
    evidenceShown += 1;
    if (await ask({ kind: "next", topic })) {
      stage.focus({ preventScroll: true });
      stage.scrollIntoView({ block: "start", behavior: "instant" });
    }
    isMoving = false;
  }

  // Attempts also come from an exam, another tab or a loaded file.
  function refresh() {
    showMap(current?.topic);
    if (!isInSight || isBusy() || evidence() === evidenceShown) return;
    evidenceShown = evidence();
    ask({ kind: "show" });
  }

  next.textContent = isBegun() ? "Show my question" : "Start practising";
  next.onclick = async () => {
    if (!current && isBegun() && (!(await ask({ kind: "show" })) || current)) return;
    practise();
  };
  again.onclick = () => practise(current?.topic);
  record.onChange(refresh);
  refresh();
  whenInSight(root, () => {
    isInSight = true;
    // The map needs no Python, so one who has not begun here does not wait for it.
    if (!isBegun()) evidenceShown = evidence();
    refresh();
  });
}
