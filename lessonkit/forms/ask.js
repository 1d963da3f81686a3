// An exercise's form: its fields, Check, and their place in the learner's record.

/** @import { Event } from "../record/events.js" */
/** @import { Host } from "../views/types.js" */
/** @import { Derivation, Field, Mark, Values } from "./types.js" */
import { add, make } from "../dom.js";
import { createDrawing } from "../drawing/render/drawing.js";
import { addEarlier } from "./earlier.js";
import { addFields, isSame, spoken } from "./fields.js";
import { addFoldButtons } from "./folds.js";
import { addWorking } from "./working.js";

/** @typedef {{values: Values, correct: boolean, message?: string, parts: Mark[], frame?: any}} Result */

const SLOW = 400; // milliseconds, after which the form says that it is checking
const REST = 300; // milliseconds without a key, after which a draft is stored

/** @param {Result} result */
function stateOf({ correct, message, parts }) {
  if (correct) return "correct";
  const isWrong = message || parts.some(({ state }) => ["wrong", "unreadable"].includes(state));
  return isWrong ? "wrong" : "unchecked";
}

/** @param {Result} result */
function headingOf({ correct, message, parts }) {
  if (correct) return "✓ Correct.";
  if (message) return "✗ Not yet right.";
  const right = parts.filter(({ state }) => state === "correct").length;
  return right ? `${right} of ${parts.length} parts ${right > 1 ? "are" : "is"} right.` : "";
}

/** @type {(element: HTMLElement, description: {exercise: string, title: string, fields: Field[], working?: Derivation | null}, host: Host) => void} */
export function mount(element, { exercise: key, title, fields: described, working }, host) {
  const { record } = host;
  const form = add(element, "div", { className: "svm-ask", role: "group", ariaLabel: title });
  Object.assign(form.dataset, { exercise: key, state: "unchecked" });
  const fields = addFields(form, described, host, { onChange, onEnter: check });
  const showEarlier = addEarlier(form, fields, host);
  const actions = add(form, "div", { className: "svm-actions" });
  const button = add(actions, "button", { className: "svm-check", textContent: "Check" });
  const folds = add(actions, "span", { className: "svm-folds" });
  const waiting = add(form, "p", { className: "svm-waiting", role: "status" });
  const outcome = add(form, "div", { className: "svm-outcome mathjax_ignore" });
  const speech = add(form, "p", { className: "svm-spoken mathjax_ignore", role: "status" });
  if (working) {
    const opener = addWorking(form, working, host, { key });
    button.after(opener);
  }
  const ours = () => record.events().filter((event) => event.key === key);
  /** @type {Result | undefined} */
  let shown;
  /** @type {Event[]} */
  let known = [];
  let [resting, checks] = [0, 0];

  function fade() {
    const isCurrent = shown && isSame(shown.values, fields.values());
    form.dataset.state = shown && isCurrent ? stateOf(shown) : "unchecked";
    outcome.classList.toggle("svm-faded", !isCurrent);
    outcome.ariaHidden = String(!isCurrent);
  }

  /** @param {Result} result */
  function show(result) {
    shown = result;
    fields.show(result.parts, result.values);
    outcome.replaceChildren();
    const heading = headingOf(result);
    if (heading) {
      const line = add(outcome, "p", { className: "svm-mark" });
      line.dataset.state = result.correct || result.message ? stateOf(result) : "unchecked";
      line.append(make("strong", {}, heading), ` ${result.message ?? ""}`);
    }
    if (result.frame) createDrawing(outcome).draw(result.frame);
    fade();
  }

  function saveDraft() {
    if (!resting) return;
    clearTimeout(resting);
    resting = 0;
    record.add({ kind: "draft", key, values: fields.values() });
  }

  function onChange() {
    fade();
    clearTimeout(resting);
    resting = setTimeout(saveDraft, REST);
  }

  /** @param {Result} result */
  function saveAttempt({ values, correct, message, parts }) {
    const isJudged = message || parts.some(({ state }) => ["correct", "wrong"].includes(state));
    const last = ours().findLast(({ kind }) => kind === "attempt");
    const isRepeat = isSame([last?.values, last?.parts], [values, parts]);
    if (!isJudged || isRepeat) return;
    record.add({ kind: "attempt", key, values, correct, message, parts });
    // What was typed during the check must stay the newest.
    if (!isSame(values, fields.values()))
      record.add({ kind: "draft", key, values: fields.values() });
  }

  async function check() {
    saveDraft();
    checks += 1;
    const [number, values] = [checks, fields.values()];
    form.ariaBusy = "true";
    speech.textContent = "";
    const slow = setTimeout(() => (waiting.textContent = "Checking…"), SLOW);
    let trouble = "";
    try {
      const result = { ...(await host.request({ kind: "check", values })), values };
      if (number === checks) show(result);
      saveAttempt(result);
      speech.textContent = [...result.parts.map(spoken), headingOf(result), result.message].join(
        " ",
      );
    } catch (error) {
      trouble = /** @type {Error} */ (error).message;
    }
    clearTimeout(slow);
    if (number !== checks) return;
    waiting.textContent = trouble;
    form.ariaBusy = "false";
  }

  function restore() {
    const events = ours();
    // Every form on the page hears of every change to the record.
    if (events.length === known.length && events.every((event, i) => event === known[i])) return;
    known = events;
    const stored = events.filter(({ values }) => fields.fits(values));
    const latest = stored.at(-1);
    if (latest && !resting) fields.fill(latest.values);
    /** @type {any} */
    const attempt = stored.findLast(({ parts }) => parts?.length === described.length);
    const isNews = attempt && !isSame(attempt.values, shown?.values);
    if (isNews && (!shown || isSame(attempt.values, fields.values()))) show(attempt);
    showEarlier(events);
    fade();
  }

  button.addEventListener("click", check);
  form.addEventListener("focusout", saveDraft);
  addEventListener("pagehide", saveDraft);
  addFoldButtons(form, folds, (which) => record.add({ kind: "hint", key, which }));
  record.onChange(restore);
  restore();
}
