// A file input, and a form for the file's label, features and classes. Python decides what it holds.

import { findAll, make } from "../../dom.js";

/**
 * @typedef {{name: string, on: boolean}} Choice
 * @typedef {Choice & {usable: boolean, cells: string[]}} Column
 * @typedef {{names: string[], candidates: string[], label: string | null, columns: Column[],
 *   caption: string, classes: (Choice & {rows: number})[]}} Form
 * @typedef {{form?: Form | null, report?: string[], problem?: string, answers?: string[]}} Reply
 * @typedef {{request: (message: object, content?: ArrayBuffer) => Promise<Reply>}} Host
 */

const placeholder = () => make("option", { disabled: true, selected: true }, "Choose…");

/** @type {(form: Form, choose: (click: object) => void) => HTMLElement[]} */
function formParts({ names, candidates, label, columns, caption, classes }, choose) {
  /** @type {(kind: string, choice: Choice, text: string, disabled?: boolean) => HTMLElement} */
  function box(kind, { name, on }, text, disabled = false) {
    const input = make("input", {
      type: "checkbox",
      name: `${kind} ${name}`,
      checked: on,
      disabled,
    });
    input.onchange = () => choose({ [kind]: name, on: input.checked });
    return make("label", {}, input, text);
  }
  const list = make("select", { name: "label", ariaLabel: "label column" });
  if (label === null) list.append(placeholder());
  const likely = new Set(candidates);
  const groups = {
    "could be the label": candidates,
    "other columns": names.filter((name) => !likely.has(name)),
  };
  for (const [title, group] of Object.entries(groups)) {
    const options = group.map((name) => new Option(name, name, false, name === label));
    if (options.length) list.append(make("optgroup", { label: title }, ...options));
  }
  list.onchange = () => choose({ label: list.value });

  /** @type {(tag: "th" | "td", column: Column, content: Node | string) => HTMLElement} */
  const cell = (tag, { name, on }, content) =>
    make(tag, { className: name === label ? "svm-label" : on ? "" : "svm-unused" }, content);
  /** @param {Column} c */
  const heading = (c) => (c.name === label ? c.name : box("feature", c, c.name, !c.usable));
  /** @param {HTMLElement[]} cells */
  const row = (cells) => make("tr", {}, ...cells);
  const table = make(
    "table",
    {},
    row(columns.map((c) => cell("th", c, heading(c)))),
    ...columns[0].cells.map((_, i) => row(columns.map((c) => cell("td", c, c.cells[i])))),
  );
  const boxes = classes.map((c) => box("class", c, `${c.name} (${c.rows.toLocaleString("en")})`));
  return [
    make("p", {}, make("b", {}, "label column"), list),
    make(
      "p",
      { className: "svm-classes", hidden: !boxes.length },
      make("b", {}, "classes"),
      ...boxes,
    ),
    make("p", {}, caption),
    make("div", { className: "svm-first-rows" }, table),
  ];
}

/** @type {(reply: Reply, choose: (click: object) => void) => HTMLElement[]} */
function replyParts({ form, report = [], problem, answers = [] }, choose) {
  const parts = [];
  if (problem) parts.push(make("p", { role: "alert" }, problem));
  if (answers.length) {
    const menu = make("select", { name: "answer", ariaLabel: "what to do" }, placeholder());
    for (const answer of answers) menu.add(new Option(answer, answer));
    menu.onchange = () => choose({ answer: menu.value });
    parts.push(make("p", {}, make("b", {}, "what to do"), menu));
  }
  if (form) parts.push(...formParts(form, choose));
  const [title, ...notes] = report;
  if (title) {
    parts.push(make("p", {}, make("b", {}, title)));
    parts.push(make("ul", {}, ...notes.map((note) => make("li", {}, note))));
  }
  return parts;
}

/**
 * @param {HTMLElement} element
 * @param {{limit: number, formats: string, reply?: Reply, ifStuck?: string}} description
 * @param {Host} host
 */
export function mount(element, { limit, formats, reply = {}, ifStuck = "" }, host) {
  const input = make("input", { type: "file" });
  const status = make("span", { role: "status" });
  const shown = make("div", {});
  element.classList.add("svm-picker", "tex2jax_ignore", "mathjax_ignore");
  element.append(make("label", {}, "Your table: ", input), status, make("p", {}, formats), shown);

  /** @param {Reply} latest */
  function draw(latest) {
    const focused =
      shown.contains(document.activeElement) && document.activeElement?.getAttribute("name");
    const scrolled = shown.querySelector(".svm-first-rows")?.scrollLeft ?? 0;
    shown.replaceChildren(...replyParts(latest, (click) => ask("Working", click)));
    shown.querySelector(".svm-first-rows")?.scrollTo(scrolled, 0);
    findAll("[name]", shown)
      .find((control) => control.getAttribute("name") === focused)
      ?.focus({ preventScroll: true });
  }

  let asked = 0;
  /** @type {(doing: string, message: object, content?: ArrayBuffer) => Promise<void>} */
  async function ask(doing, message, content) {
    asked += 1;
    const turn = asked;
    status.textContent = `${doing}… ${ifStuck}`;
    const latest = await host.request(message, content).catch((e) => ({ problem: e.message }));
    if (turn < asked) return; // this reply would undo a later click
    status.textContent = "";
    draw(latest);
  }

  input.addEventListener("change", async () => {
    const file = input.files?.[0];
    if (!file) return;
    const { name, size } = file;
    try {
      ask(`Reading ${name}`, { name, size }, size > limit ? undefined : await file.arrayBuffer());
    } catch {
      status.textContent = `The browser could not open ${name}. Choose it again.`;
    }
    input.value = ""; // or a corrected file of the same name would count as no change
  });
  draw(reply);
}
