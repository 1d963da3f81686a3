// A question's steps. Each appears when the one before has been answered, rightly or not.

/** @import { Field, Mark, Values } from "../forms/types.js" */
/** @import { Host } from "../views/types.js" */
import { add, make } from "../dom.js";
import { addFields, isSame, spoken } from "../forms/fields.js";
import { createKeypad } from "../forms/keypad.js";

/** @param {Mark} mark */
const isJudged = ({ state }) => ["correct", "carried", "wrong"].includes(state);

/** @type {(marks: Mark[], told: number) => string} */
function summary(marks, told) {
  const right = marks.filter(({ state }) => state !== "wrong").length - told;
  const count = `You got ${right} of ${marks.length} steps.`;
  if (marks.every(({ state }) => state === "correct")) return `${count} You have the answer.`;
  const first = marks.findIndex(({ state }) => state === "wrong") + 1;
  return `${count} A mistake costs only once. Mend step ${first} to reach the true answer.`;
}

/**
 * @param {HTMLElement} box
 * @param {{prompt: string, field: Field, reason: string}[]} steps
 * @param {Host} host
 * @param {{key: string, topic: string}} about
 * @param {(values: Values, marks: Mark[]) => void} onFinish It is called when every step has a mark.
 */
export function addSteps(box, steps, host, about, onFinish) {
  const { record } = host;
  const key = `${about.key}/steps`;
  const list = add(box, "div");
  const actions = add(box, "div", { className: "svm-actions" });
  add(actions, "button", { className: "svm-check-step", textContent: "Check step" }).onclick =
    check;
  const teller = add(actions, "button", { textContent: "Tell me this step", onclick: tell });
  const outcome = add(box, "p", { className: "svm-summary mathjax_ignore", role: "status" });
  const speech = add(box, "p", { className: "svm-spoken mathjax_ignore", role: "status" });
  /** @type {ReturnType<typeof addFields>[]} */
  const shown = [];
  /** @type {{values: Values, marks: Mark[]}} */
  let judged = { values: [], marks: [] };
  /** @type {Set<number>} */
  const told = new Set();
  const offerKeys = createKeypad();
  const values = () => shown.map((fields) => fields.values()[0]);

  function save() {
    record.add({ kind: "draft", key, values: values(), judged, told: [...told] });
  }

  function addStep() {
    const { prompt, field } = steps[shown.length];
    const step = add(list, "div", { className: "svm-step" });
    const count = make("strong", {}, `Step ${shown.length + 1} of ${steps.length}. `);
    add(step, "p").append(count, prompt);
    const onChange = () => {
      outcome.textContent = "";
      save();
    };
    shown.push(addFields(step, [field], host, { onChange, onEnter: check, offerKeys }));
    host.typeset(step);
    return step;
  }

  function showMarks() {
    const { marks } = judged;
    for (const [i, mark] of marks.entries()) {
      const wasTold = told.has(i) && mark.state === "correct";
      const message = steps[i]?.reason && `How to find it: ${steps[i].reason}`;
      shown[i]?.show([wasTold ? { ...mark, state: "told", message } : mark], [judged.values[i]]);
    }
    const isFinished = marks.length === steps.length && marks.every(isJudged);
    const toldRight = [...told].filter((i) => marks[i]?.state === "correct").length;
    outcome.textContent = isFinished ? summary(marks, toldRight) : "";
    teller.hidden = isFinished && marks.every(({ state }) => state === "correct");
    return isFinished;
  }

  /** @param {Mark[]} marks */
  function rememberSlips(marks) {
    const earlier = record.events().filter((event) => event.key === about.key);
    for (const mark of marks.filter(({ mistake }) => mistake)) {
      const isNew = !earlier.some(({ parts }) => isSame(parts, [mark]));
      if (isNew) record.add({ kind: "slip", ...about, parts: [mark] });
    }
  }

  /** @type {(request: object) => Promise<any>} Nothing, if it fails. */
  function ask(request) {
    outcome.textContent = "Checking…";
    return host.request(request).catch((error) => {
      outcome.textContent = error.message;
    });
  }

  async function check() {
    const asked = values();
    /** @type {{parts: Mark[]} | undefined} */
    const reply = await ask({ kind: "check-steps", values: asked });
    if (!reply || asked.length !== shown.length) return;
    judged = { values: asked, marks: reply.parts };
    speech.textContent = reply.parts.map(spoken).join(" ");
    rememberSlips(reply.parts);
    if (showMarks()) onFinish(asked, reply.parts);
    else if (reply.parts.every(isJudged)) addStep().querySelector("input")?.focus();
    save();
  }

  // The step in hand or, when all are answered, the first that is not right.
  async function tell() {
    const open = shown.findIndex((_, i) => !judged.marks[i] || !isJudged(judged.marks[i]));
    const step = open >= 0 ? open : judged.marks.findIndex(({ state }) => state !== "correct");
    const reply = await ask({ kind: "tell", step });
    if (!reply) return;
    told.add(step);
    shown[step].fill([reply.texts]);
    await check();
  }

  const draft = record.newest("draft", key);
  addStep();
  for (const [i, texts] of (Array.isArray(draft?.values) ? draft.values : []).entries()) {
    if (i === shown.length && i < steps.length) addStep();
    if (shown[i]?.fits([texts])) shown[i].fill([texts]);
  }
  if (Array.isArray(draft?.judged?.marks) && Array.isArray(draft.told)) {
    judged = draft.judged;
    for (const step of draft.told) told.add(step);
    showMarks();
  }
}
