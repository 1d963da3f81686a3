// "Check my working": an input for each line, each with its preview, and the first false line.

/** @import { Host } from "../views/types.js" */
/** @import { Derivation } from "./types.js" */
import { add, make } from "../dom.js";
import { makeInput } from "./boxes.js";
import { isSame } from "./fields.js";
import { createKeypad } from "./keypad.js";
import { addPreview } from "./previews.js";

/** @typedef {{state: string, message: string, known: boolean}} Verdict */
/** @typedef {{lines: Verdict[], reached: boolean}} Report */

const MOST_LINES = 40;
/** @type {Record<string, [state: string, heading: string]>} */
const MARKS = {
  true: ["correct", "✓ True."],
  false: ["wrong", "✗ This is the first false line."],
  unreadable: ["unreadable", "? Not understood."],
};

/** @param {Report} report */
function summary({ lines, reached }) {
  /** @param {string} wanted */
  const first = (wanted) => lines.findIndex(({ state }) => state === wanted) + 1;
  if (first("false")) return `Line ${first("false")} is false. Mend it, and check again.`;
  if (first("unreadable")) return `Line ${first("unreadable")} could not be read.`;
  if (!first("true")) return "Write an equation, and check again.";
  return reached
    ? "Every line is true, and you have reached the result. Put it in the answer above."
    : "Every line is true so far. Go on.";
}

/**
 * The view's `respond` must pass requests of the kinds "line" and "working" to its `Derivation`.
 *
 * @param {HTMLElement} parent
 * @param {Derivation} derivation
 * @param {Host} host
 * @param {{key: string, topic?: string}} about What its events in the record have.
 * @returns {HTMLButtonElement} It opens the working. Put it in the page.
 */
export function addWorking(parent, { names, hasFormulas, advice }, host, about) {
  const { record } = host;
  const draftKey = `${about.key}/working`;
  const opener = make("button", { textContent: "Check my working", ariaExpanded: "false" });
  const box = add(parent, "div", { className: "svm-working", hidden: true });
  const how = "Write your working, one equation in each line. Any right route passes.";
  add(box, "p", { className: "svm-advice" }).append(
    `${how} You can use ${names.join(", ")}. ${advice}`,
  );
  const list = add(box, "ol");
  const actions = add(box, "div", { className: "svm-actions" });
  add(actions, "button", { className: "svm-check-lines", textContent: "Check the lines" }).onclick =
    check;
  add(actions, "button", { textContent: "Add a line" }).onclick = () => insert(rows.length);
  const outcome = add(box, "p", { className: "svm-summary mathjax_ignore", role: "status" });
  const offerKeys = createKeypad();
  const keys = hasFormulas ? [...names, "∂"] : names;
  /** @type {{row: HTMLElement, input: HTMLInputElement, mark: HTMLElement}[]} */
  const rows = [];
  const lines = () => rows.map(({ input }) => input.value);

  /** @param {number} index The verdicts from this line on no longer hold. */
  function changed(index) {
    for (const { input, mark } of rows.slice(index)) {
      mark.replaceChildren();
      input.ariaInvalid = "false";
    }
    outcome.textContent = "";
    record.add({ kind: "draft", key: draftKey, lines: lines() });
  }

  /** @type {(index: number, value: string) => HTMLInputElement} */
  function addRow(index, value) {
    const row = make("li", { className: "mathjax_ignore" });
    list.insertBefore(row, rows[index]?.row ?? null);
    const line = add(row, "div", { className: "svm-boxes" });
    const kind = { kind: "line", keys };
    const input = line.appendChild(makeInput(kind, ""));
    Object.assign(input, { value, maxLength: 1000, enterKeyHint: "next" });
    addPreview(row, [input], async ([text]) => [await host.request({ kind: "line", text })]);
    const entry = { row, input, mark: add(row, "p", { className: "svm-mark" }) };
    input.addEventListener("focus", () => offerKeys(input, kind, line));
    input.addEventListener("input", () => changed(rows.indexOf(entry)));
    input.addEventListener("keydown", (event) => onKey(event, rows.indexOf(entry)));
    input.addEventListener("paste", (event) => onPaste(event, rows.indexOf(entry)));
    rows.splice(index, 0, entry);
    renumber();
    return input;
  }

  function renumber() {
    for (const [i, { input }] of rows.entries()) input.ariaLabel = `Line ${i + 1} of your working`;
  }

  /** @type {(index: number, text?: string) => void} */
  function insert(index, text = "") {
    if (rows.length < MOST_LINES) addRow(index, text).focus();
    else outcome.textContent = `The working can have ${MOST_LINES} lines at most.`;
  }

  /** @type {(event: KeyboardEvent, index: number) => void} */
  function onKey(event, index) {
    const isEmpty = !rows[index].input.value;
    if (event.key === "Enter" && !event.isComposing) {
      event.stopPropagation(); // Shift+Enter would run the cell
      if (isEmpty) check();
      else if (rows[index + 1]?.input.value === "") rows[index + 1].input.focus();
      else insert(index + 1);
    } else if (event.key === "Backspace" && isEmpty && index > 0) {
      rows[index - 1].input.focus();
      rows.splice(index, 1)[0].row.remove();
      renumber();
      changed(index);
    } else return;
    event.preventDefault();
  }

  // An input would join pasted lines into one.
  /** @type {(event: ClipboardEvent, index: number) => void} */
  function onPaste(event, index) {
    const [first, ...more] = (event.clipboardData?.getData("text") ?? "").trim().split(/\s*\n\s*/);
    if (!more.length) return;
    event.preventDefault();
    const { input } = rows[index];
    input.setRangeText(first, input.selectionStart ?? 0, input.selectionEnd ?? 0, "end");
    input.dispatchEvent(new Event("input"));
    for (const [i, text] of more.entries()) insert(index + 1 + i, text);
    record.add({ kind: "draft", key: draftKey, lines: lines() });
  }

  /** @param {Verdict[]} verdicts */
  function remember(verdicts) {
    const earlier = record.events().filter(({ key }) => key === about.key);
    const isJudged = verdicts.some(({ state }) => ["true", "false"].includes(state));
    if (isJudged && !earlier.some(({ which }) => which === "working")) {
      record.add({ kind: "hint", ...about, which: "working" });
    }
    const mistake = verdicts.find(({ known }) => known)?.message;
    const parts = [{ name: "Your working", state: "wrong", message: mistake, mistake }];
    if (mistake && !earlier.some((event) => isSame(event.parts, parts))) {
      record.add({ kind: "slip", ...about, parts });
    }
  }

  /** @param {Report} report */
  function showReport(report) {
    for (const [i, { state, message }] of report.lines.entries()) {
      const [look, heading] = MARKS[state] ?? [];
      rows[i].mark.dataset.state = look ?? "unchecked";
      rows[i].input.ariaInvalid = String(["false", "unreadable"].includes(state));
      rows[i].mark.replaceChildren(
        ...(heading ? [make("strong", {}, heading), ` ${message}`] : []),
      );
    }
    outcome.textContent = summary(report);
  }

  async function check() {
    const asked = lines();
    outcome.textContent = "Checking…";
    try {
      /** @type {Report} */
      const report = await host.request({ kind: "working", lines: asked });
      if (!isSame(asked, lines())) return;
      showReport(report);
      record.add({ kind: "draft", key: draftKey, lines: asked, report });
      remember(report.lines);
    } catch (error) {
      outcome.textContent = /** @type {Error} */ (error).message;
    }
  }

  function storedLines() {
    const stored = record.newest("draft", draftKey)?.lines;
    return Array.isArray(stored) && stored.length ? stored.slice(0, MOST_LINES).map(String) : [""];
  }

  function toggle() {
    box.hidden = !box.hidden;
    opener.ariaExpanded = String(!box.hidden);
    if (box.hidden) return;
    if (!isSame(storedLines(), lines())) {
      for (const { row } of rows.splice(0)) row.remove();
      for (const [i, text] of storedLines().entries()) addRow(i, text);
      const report = record.newest("draft", draftKey)?.report;
      if (Array.isArray(report?.lines) && report.lines.length === rows.length) showReport(report);
    }
    host.typeset(box);
  }

  opener.addEventListener("click", () => {
    toggle();
    if (!box.hidden) rows.at(-1)?.input.focus();
  });
  if (storedLines().some((text) => text.trim())) toggle();
  return opener;
}
