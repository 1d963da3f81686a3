// Inputs for typed mathematics: one alone, a row, or a grid.

/** @import { Host } from "../views/types.js" */
/** @import { createKeypad } from "./keypad.js" */
/** @import { Field, Inputs, Plane, Preview } from "./types.js" */
import { add, make } from "../dom.js";
import { addPlane } from "./plane.js";
import { addPreview } from "./previews.js";

const LONGEST = 10_000; // as in limits.py

/** @type {(field: Pick<Field, "kind">, name: string) => HTMLInputElement} */
export function makeInput(field, ariaLabel) {
  const input = make("input", { type: "text", ariaLabel, maxLength: LONGEST, spellcheck: false });
  input.inputMode = ["formula", "anything", "line"].includes(field.kind) ? "text" : "decimal";
  input.enterKeyHint = "go";
  for (const help of ["autocomplete", "autocapitalize", "autocorrect"]) {
    input.setAttribute(help, "off");
  }
  if (field.kind === "numbers") input.placeholder = "as many as you need, such as 1; 2/3";
  return input;
}

/** @type {(grid: HTMLElement, field: Field) => HTMLInputElement[]} */
function addGrid(grid, field) {
  const { label, rows, columns } = field;
  grid.style.setProperty("--columns", String(columns.length));
  if (!rows.length) {
    grid.classList.add("svm-vector");
    return columns.map((name) => {
      const input = makeInput(field, `${label}: ${name}`);
      add(grid, "label").append(make("span", {}, name), input);
      return input;
    });
  }
  grid.classList.add("svm-grid");
  for (const name of ["", ...columns]) add(grid, "span", { textContent: name, ariaHidden: "true" });
  return rows.flatMap((row) => {
    add(grid, "span", { textContent: row, ariaHidden: "true", className: "svm-row-name" });
    return columns.map((name) => grid.appendChild(makeInput(field, `${label}: ${row}, ${name}`)));
  });
}

// A tap places the point whose inputs were used last, and then goes on to the next.
/** @type {(grid: HTMLElement, field: Field, plane: Plane, inputs: HTMLInputElement[]) => (previews: Preview[]) => void} */
function addPlacing(grid, field, plane, inputs) {
  const above = make("div");
  grid.before(above);
  let next = 0;
  /** @type {(number | undefined)[]} */
  let values = [];
  const mark = addPlane(above, plane, (at) => {
    for (const [axis, value] of at.entries()) {
      inputs[2 * next + axis].value = String(value).replace("-", "−");
      values[2 * next + axis] = value;
    }
    inputs[2 * next].dispatchEvent(new Event("input", { bubbles: true }));
    choose((next + 1) % field.rows.length);
    redraw();
  });
  const advice = add(above, "p", { className: "svm-advice" });

  /** @param {number} row */
  function choose(row) {
    next = row;
    advice.textContent = `Tap the picture to place ${field.rows[row]}, or type below.`;
  }
  function redraw() {
    const points = field.rows.map((_, row) => ({
      at: [values[2 * row] ?? NaN, values[2 * row + 1] ?? NaN],
      name: field.rows.length > 1 ? String(row + 1) : "+",
    }));
    mark(points);
  }
  choose(0);
  for (const [i, input] of inputs.entries()) {
    input.addEventListener("focus", () => choose(Math.floor(i / 2)));
  }
  return (previews) => {
    values = previews.map(({ value }) => value);
    redraw();
  };
}

/** @type {(parent: HTMLElement, field: Field, host: Host, offerKeys: ReturnType<typeof createKeypad>) => Inputs} */
export function addBoxes(parent, field, host, offerKeys) {
  const grid = add(parent, "div", { className: "svm-boxes" });
  grid.dataset.kind = field.kind;
  const inputs = field.columns.length
    ? addGrid(grid, field)
    : [grid.appendChild(makeInput(field, field.label))];
  const onRead = field.plane ? addPlacing(grid, field, field.plane, inputs) : undefined;
  const request = { kind: "preview", field: field.kind, symbols: field.symbols };
  /** @param {string[]} texts */
  const read = async (texts) => (await host.request({ ...request, texts })).previews;
  const forget = addPreview(parent, inputs, read, { columns: field.columns.length, onRead });
  for (const input of inputs) input.addEventListener("focus", () => offerKeys(input, field, grid));
  return {
    size: inputs.length,
    texts: () => inputs.map((input) => input.value),
    fill(texts) {
      if (texts.every((text, i) => text === inputs[i].value)) return;
      for (const [i, input] of inputs.entries()) input.value = texts[i];
      forget();
      const numbers = texts.map((text) => Number(text.replace("−", "-") || NaN));
      onRead?.(numbers.map((value) => ({ mathml: "", problem: "", note: "", value })));
    },
  };
}
