// A mock exam: Start, a page of forms with a clock, Hand in, and the marked paper.

/** @import { Mark, Values } from "../forms/types.js" */
/** @import { Host } from "../views/types.js" */
/** @import { Section } from "./progress.js" */
/** @import { Question } from "./question.js" */
import { add, make } from "../dom.js";
import { createAsker, sectionLink, whenInSight } from "./progress.js";
import { addQuestion } from "./question.js";

/**
 * @typedef {{key: string, title: string, size: string, minutes: number, questions: Question[]}} Paper
 * @typedef {{values: Values, parts: Mark[], earned: number, worth: number, solution: any}} Marked
 * @typedef {{mark: number, total: number, questions: Marked[], reread: Section[]}} Result
 */

const MINUTE = 60_000;

/** @param {number} left Milliseconds. */
function clockText(left) {
  const seconds = Math.floor(Math.abs(left) / 1000);
  const time = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  return left < 0 ? `Time is up: ${time} over` : `${time} left`;
}

// Jupyter prints only what is on the screen, so for a moment the paper is all that the page has.
/** @param {HTMLElement} sheet */
function printAlone(sheet) {
  const place = make("div", { style: /** @type {any} */ (`height: ${sheet.offsetHeight}px`) });
  sheet.replaceWith(place);
  const page = add(document.body, "div", { className: "svm-view svm-exam svm-printed" });
  page.append(sheet);
  function restore() {
    place.replaceWith(sheet);
    page.remove();
  }
  addEventListener("afterprint", restore, { once: true });
  print();
}

/** @type {(parent: HTMLElement, result: Result, minutes: number, host: Host) => void} */
function addSummary(parent, { mark, total, questions, reread }, minutes, host) {
  const box = add(parent, "div", { className: "svm-result" });
  const words = `Your mark: ${mark} of ${total} (${Math.round((100 * mark) / total)}%).`;
  add(box, "p", { className: "svm-heading", textContent: words });
  const lost = questions.flatMap(({ earned, worth }, i) => (earned < worth ? [i + 1] : []));
  const time = `You took ${minutes} ${minutes === 1 ? "minute" : "minutes"}.`;
  const where = `You lost marks in ${lost.length > 1 ? "questions" : "question"} ${lost.join(", ")}.`;
  add(box, "p", { textContent: lost.length ? `${time} ${where} Sections to reread:` : time });
  add(box, "ul").append(...reread.map((section) => make("li", {}, sectionLink(section, host))));
  host.typeset(box);
}

// It shows what was handed in, whatever another tab has typed since.
/** @type {(parent: HTMLElement, question: Question, marked: Marked, host: Host) => ReturnType<typeof addQuestion>} */
function addMarked(parent, question, { values, parts, earned, worth, solution }, host) {
  const handedIn = { id: "", time: 0, kind: "draft", key: question.key, values };
  const record = { ...host.record, newest: () => handedIn, add() {} };
  const title = question.title.replace(/\(.*\)$/, `(${earned} of ${worth} marks)`);
  const form = addQuestion(parent, { ...question, title }, { ...host, record });
  form.lock();
  form.showMarks(parts, values);
  form.showSolution(solution);
  return form;
}

/** @type {(element: HTMLElement, description: {series: string, summary: string, noun: string, isFixed: boolean}, host: Host) => void} */
export function mount(element, { series, summary, noun, isFixed }, host) {
  const { record } = host;
  const root = add(element, "div", { className: "svm-exam" });
  const bar = add(root, "div", { className: "svm-actions svm-exam-bar" });
  const sheet = add(root, "div", { className: "svm-stage", tabIndex: -1 });
  const foot = add(root, "div", { className: "svm-actions" });
  const { ask, isBusy } = createAsker(root, host, show);
  const earlier = add(root, "div", { className: "svm-actions svm-earlier-exams" });
  /** @type {ReturnType<typeof addQuestion>[]} */
  let forms = [];
  let [shown, newsShown, isInSight, ticking] = ["", "", false, 0];

  const starts = () =>
    record.events().filter((e) => e.kind === "exam-start" && [e.series, e.key].includes(series));
  /** @type {(kind: string, key: string) => any} */
  const first = (kind, key) => record.events().find((e) => e.kind === kind && e.key === key);
  const news = () => String(starts().map(({ key }) => [key, Boolean(first("exam-end", key))]));

  /** @type {(parent: HTMLElement, text: string, request: object, className?: string) => void} */
  function addButton(parent, textContent, request, className = "") {
    add(parent, "button", { textContent, className }).onclick = async () => {
      if (isBusy() || !(await ask(request))) return;
      sheet.focus({ preventScroll: true });
      root.scrollIntoView({ block: "start", behavior: "instant" });
    };
  }

  /** @type {(parent: HTMLElement, paper: Paper) => void} */
  function addHandIn(parent, { key }) {
    const box = add(parent, "div", { className: "svm-actions" });
    const button = make("button", { className: "svm-next" }, "Hand in");
    box.append(button);
    button.onclick = async () => {
      const isOpen = (/** @type {Values} */ values) => values.flat().some((text) => !text.trim());
      const open = forms.flatMap((form, i) => (isOpen(form.values()) ? [i + 1] : []));
      const gaps = open.length ? `Not fully answered: ${open.join(", ")}. ` : "";
      const words = `${gaps}After you hand in, your answers cannot change.`;
      const warning = make("p", { role: "alert" }, words);
      box.replaceChildren(warning);
      const back = add(box, "button", { textContent: "Go on working" });
      back.focus();
      back.onclick = () => {
        box.replaceChildren(button);
        button.focus();
      };
      const reply = await host.request({ kind: "proofread", sitting: key }).catch(() => null);
      if (!box.contains(warning)) return;
      const unread = reply?.unreadable?.join(", ");
      if (unread) warning.prepend(`Questions with an answer that cannot be read: ${unread}. `);
      addButton(box, "Yes, hand in", { kind: "hand-in", sitting: key }, "svm-next");
    };
  }

  /** @param {Paper} paper */
  function showSitting(paper) {
    const clock = add(bar, "span", { className: "svm-clock", role: "timer" });
    const end = first("exam-start", paper.key).time + paper.minutes * MINUTE;
    function tick() {
      clock.textContent = clockText(end - Date.now());
      clock.classList.toggle("svm-late", end < Date.now());
    }
    tick();
    ticking = setInterval(tick, 1000);
    forms = paper.questions.map((question) => addQuestion(sheet, question, host));
    for (const parent of [bar, foot]) addHandIn(parent, paper);
  }

  /** @type {(paper: Paper, result: Result) => void} */
  function showMarked({ key, questions }, result) {
    const time = first("exam-end", key).time - first("exam-start", key).time;
    addSummary(sheet, result, Math.max(1, Math.round(time / MINUTE)), host);
    forms = questions.map((question, i) => addMarked(sheet, question, result.questions[i], host));
    if (!isFixed) addButton(bar, `Start a new ${noun}`, { kind: "start" }, "svm-next");
  }

  /** @param {string} [except] */
  function listOthers(except) {
    earlier.replaceChildren();
    for (const { key, time } of starts().filter((start) => start.key !== except)) {
      const end = first("exam-end", key);
      const state = end ? `${end.mark} of ${end.total}` : "not handed in";
      const words = `Your ${noun} of ${new Date(time).toLocaleDateString()}: ${state}`;
      addButton(earlier, words, { kind: "show", sitting: key }, "mathjax_ignore");
    }
  }

  /** @param {{paper?: Paper, result?: Result}} reply */
  function show({ paper, result }) {
    const state = result ? "marked" : paper ? "sitting" : "ready";
    listOthers(paper?.key);
    if (shown !== `${state} ${paper?.key}`) {
      shown = `${state} ${paper?.key}`;
      root.dataset.state = state;
      clearInterval(ticking);
      for (const form of forms.splice(0)) form.remove();
      for (const box of [bar, sheet, foot]) box.replaceChildren();
      const textContent = paper ? `${paper.title}: ${paper.size}.` : summary;
      add(sheet, "p", { className: "svm-heading", textContent });
      const isUnderWay = starts().some(({ key }) => !first("exam-end", key));
      const action = `${isUnderWay ? "Go on with" : "Start"} the ${noun}`;
      if (!paper) addButton(foot, action, { kind: "start" }, "svm-next");
      else if (result) showMarked(paper, result);
      else showSitting(paper);
      if (paper) add(bar, "button", { textContent: "Print", onclick: () => printAlone(sheet) });
    }
    if (paper) newsShown = news();
  }

  // Another tab may start an exam, or hand this one in.
  function refresh() {
    if (!isInSight || isBusy() || news() === newsShown) return;
    newsShown = news();
    ask({ kind: "show" });
  }

  show({});
  record.onChange(refresh);
  whenInSight(root, () => {
    isInSight = true;
    refresh();
  });
}
