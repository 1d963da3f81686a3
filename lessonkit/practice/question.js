// One practice question: alone in a cell, on the study page, or in an exam with no verdict.

/** @import { NewEvent } from "../record/events.js" */
/** @import { Derivation, Field, Mark, Values } from "../forms/types.js" */
/** @import { Host } from "../views/types.js" */
import { add, make } from "../dom.js";
import { createDrawing } from "../drawing/render/drawing.js";
import { addFields, isSame, spoken } from "../forms/fields.js";
import { addWorking } from "../forms/working.js";
import { whenInSight } from "./progress.js";
import { addSteps } from "./steps.js";

/**
 * @typedef {object} Question What `Sheet.describe` gives.
 * @property {string} key
 * @property {string} topic
 * @property {string} title
 * @property {boolean} exam
 * @property {string} html
 * @property {any} frame
 * @property {Field[]} fields
 * @property {number} stepCount
 * @property {Derivation | null} working
 */

const SLOW = 400; // milliseconds, after which the question says that it is at work

/**
 * @param {HTMLElement} parent
 * @param {Question} question
 * @param {Host} outer Its requests get the question's key, as `question`.
 * @param {{onAttempt?: (attempt: NewEvent) => void}} [listeners]
 */
export function addQuestion(parent, question, outer, { onAttempt } = {}) {
  const { key, topic, title, exam } = question;
  const { record } = outer;
  /** @type {Host} */
  const host = { ...outer, request: (request) => outer.request({ ...request, question: key }) };
  const element = add(parent, "div", { className: "svm-ask svm-question", role: "group" });
  element.ariaLabel = title || "Question";
  Object.assign(element.dataset, { question: key, state: "unchecked" });
  if (title) add(element, "p", { className: "svm-title mathjax_ignore", textContent: title });
  addProse(element, question);
  const answer = add(element, "div", { className: "svm-answer" });
  const fields = addFields(answer, question.fields, host, {
    onChange,
    onEnter: exam ? undefined : check,
  });
  const actions = add(element, "div", { className: "svm-actions" });
  const waiting = add(element, "p", { className: "svm-waiting", role: "status" });
  const speech = add(element, "p", { className: "svm-spoken mathjax_ignore", role: "status" });
  const panels = add(element, "div");
  const solution = add(element, "div", { className: "svm-solution", hidden: true });
  const ours = () => record.events().filter((event) => event.key === key);
  /** @type {{marks: Mark[], values: Values} | undefined} */
  let shown;

  /** @type {(box: HTMLElement, content: {html: string, frame: any}) => void} */
  function addProse(box, { html, frame }) {
    host.typeset(add(box, "div", { className: "svm-prose", innerHTML: html }));
    if (frame) createDrawing(add(box, "div")).draw(frame);
  }

  function setState() {
    const states = shown && isSame(shown.values, fields.values()) ? shown.marks : [];
    const isWrong = states.some(({ state }) => ["wrong", "unreadable"].includes(state));
    const isRight = states.length && states.every(({ state }) => state === "correct");
    element.dataset.state = isRight ? "correct" : isWrong ? "wrong" : "unchecked";
  }

  /** @type {(marks: Mark[], values: Values) => void} */
  function showMarks(marks, values) {
    shown = { marks, values };
    fields.show(marks, values);
    setState();
  }

  /** @param {{html: string, frame: any}} content */
  function showSolution(content) {
    solution.replaceChildren(make("p", { className: "svm-title" }, "Worked solution"));
    solution.hidden = false;
    addProse(solution, content);
  }

  function onChange() {
    setState();
    record.add({ kind: "draft", key, values: fields.values() });
  }

  /** @type {(request: object) => Promise<any>} Nothing, if it fails. */
  async function ask(request) {
    const slow = setTimeout(() => (waiting.textContent = "One moment…"), SLOW);
    let trouble = "";
    const reply = await host.request(request).catch((error) => {
      trouble = error.message;
    });
    clearTimeout(slow);
    waiting.textContent = trouble;
    return reply;
  }

  /** @type {(values: Values, parts: Mark[], more?: object) => void} */
  function saveAttempt(values, parts, more) {
    const events = ours();
    const last = events.findLast(({ kind }) => kind === "attempt");
    if (isSame([last?.values, last?.parts], [values, parts])) return;
    const correct = parts.every(({ state }) => state === "correct");
    const helped = events.some(({ kind }) => kind === "hint");
    const attempt = { kind: "attempt", key, topic, values, correct, helped, parts, ...more };
    record.add(attempt);
    onAttempt?.(attempt);
  }

  async function check() {
    const values = fields.values();
    /** @type {{parts: Mark[]} | undefined} */
    const reply = await ask({ kind: "check", values });
    if (!reply) return;
    showMarks(reply.parts, values);
    speech.textContent = reply.parts.map(spoken).join(" ");
    const states = reply.parts.map(({ state }) => state);
    // Right parts beside blank ones are work in progress, and no failed attempt.
    if (states.includes("wrong") || states.every((state) => state === "correct")) {
      saveAttempt(values, reply.parts);
    }
  }

  /** @type {(which: string, label: string, box: HTMLElement, fill: (reply: any) => void) => () => Promise<void>} It gives a function that opens the box. */
  function addHelp(which, textContent, box, fill) {
    const button = add(actions, "button", { textContent, ariaExpanded: "false" });
    async function open() {
      if (box.childElementCount) return;
      const reply = await ask({ kind: which });
      if (!reply || box.childElementCount) return;
      if (!ours().some((event) => event.which === which)) {
        record.add({ kind: "hint", key, topic, which });
      }
      box.hidden = false;
      button.ariaExpanded = "true";
      fill(reply);
    }
    button.addEventListener("click", async () => {
      if (box.childElementCount) box.hidden = !box.hidden;
      else await open();
      button.ariaExpanded = String(!box.hidden);
      if (!box.hidden) box.scrollIntoView({ block: "nearest" });
    });
    return open;
  }

  function addButtons() {
    add(actions, "button", { className: "svm-check", textContent: "Check", onclick: check });
    if (question.stepCount) {
      const box = add(panels, "div", { className: "svm-steps", hidden: true });
      const open = addHelp("steps", "Show steps", box, ({ steps }) =>
        addSteps(box, steps, host, { key, topic }, (values, marks) => {
          // Their known mistakes are in the record already, as slips.
          const parts = marks.map((mark) => ({ ...mark, mistake: "" }));
          saveAttempt(values, parts, { inSteps: true });
        }),
      );
      if (record.newest("draft", `${key}/steps`)) whenInSight(element, open);
    }
    if (question.working)
      actions.append(addWorking(panels, question.working, host, { key, topic }));
    addHelp("solution", "Solution", solution, showSolution);
  }

  function restore() {
    const values = record.newest("draft", key)?.values;
    if (!fields.fits(values) || isSame(values, fields.values())) return;
    fields.fill(values);
    setState();
  }

  restore();
  if (!exam) {
    addButtons();
    const last = ours().findLast(({ kind, inSteps }) => kind === "attempt" && !inSteps);
    if (fields.fits(last?.values) && last?.parts?.length === question.fields.length) {
      showMarks(last.parts, last.values);
    }
  }
  const stop = record.onChange(restore);
  return {
    element,
    actions,
    values: fields.values,
    lock: fields.lock,
    showMarks,
    showSolution,
    remove() {
      stop();
      element.remove();
    },
  };
}

/** @type {(element: HTMLElement, description: Question, host: Host) => void} */
export function mount(element, description, host) {
  addQuestion(element, description, host);
}
