// A file input, and a form for the file's label, features and classes. Python decides what it holds.

/** @import { Model } from "./connection.js" */
import { findAll, make } from "../../dom.js";
import { connect } from "./connection.js";
import "./keys.js";

/**
 * @typedef {{name: string, on: boolean}} Choice
 * @typedef {Choice & {usable: boolean, cells: string[]}} Column
 * @typedef {{names: string[], label: string, question: string, columns: Column[], caption: string,
 *   classes: (Choice & {rows: number})[]}} Form
 */

/** @type {(form: Form, choose: (click: object) => void) => HTMLElement[]} */
function formParts({ names, label, question, columns, caption, classes }, choose) {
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
  for (const name of names) list.add(new Option(name, name));
  list.selectedIndex = names.indexOf(label);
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
  const asking = make("span", { className: "svm-question" }, question);
  return [
    make("p", {}, make("b", {}, "label column"), list, asking),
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

/** @param {{model: Model, el: HTMLElement}} widget */
async function render({ model, el }) {
  const { channel, send, close } = await connect(model, el);
  const input = make("input", { type: "file" });
  const status = make("span", { role: "status" });
  const form = make("div", {});
  el.classList.add("svm-picker", "tex2jax_ignore", "mathjax_ignore");
  el.append(
    make("label", {}, "Your table: ", input),
    status,
    make("p", {}, model.get("formats")),
    form,
  );

  let unanswered = 0;
  /** @type {typeof send} */
  function ask(message, buffers) {
    unanswered += 1;
    send(message, buffers);
  }
  /** @param {object} click */
  function choose(click) {
    status.textContent = "Working… If this stays, choose Run ▸ Run All Cells.";
    ask(click);
  }

  input.addEventListener("change", async () => {
    const file = input.files?.[0];
    if (!file) return;
    const { name, size } = file;
    status.textContent = `Reading ${name}… If this stays, choose Run ▸ Run All Cells.`;
    try {
      ask({ name, size }, size > model.get("limit") ? [] : [await file.arrayBuffer()]);
    } catch {
      status.textContent = `The browser could not open ${name}. Choose it again.`;
    }
    input.value = ""; // or a corrected file of the same name would count as no change
  });

  function draw() {
    if (unanswered > 1) return; // this answer would undo a later click
    const shown = channel.get("form");
    const focused =
      form.contains(document.activeElement) && document.activeElement?.getAttribute("name");
    const scrolled = form.lastElementChild?.scrollLeft ?? 0;
    form.replaceChildren(...(shown.columns ? formParts(shown, choose) : []));
    form.lastElementChild?.scrollTo(scrolled, 0);
    findAll("[name]", form)
      .find((input) => input.getAttribute("name") === focused)
      ?.focus({ preventScroll: true });
  }
  function done() {
    unanswered = Math.max(unanswered - 1, 0);
    if (unanswered) return;
    status.textContent = "";
    draw();
  }
  draw();
  channel.on("change:form", draw);
  channel.on("msg:custom", done);
  return () => {
    channel.off("change:form", draw);
    channel.off("msg:custom", done);
    close();
  };
}

export default { render };
