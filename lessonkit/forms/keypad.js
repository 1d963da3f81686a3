// A short row of keys under the input in use, for what a phone's keyboard hides.

/** @import { Field } from "./types.js" */
import { add, make } from "../dom.js";

const SIGNS = {
  "/": "divided by",
  "^": "to the power",
  "√": "square root",
  "(": "open bracket",
  ")": "close bracket",
  "−": "minus",
  "+": "plus",
};

export function createKeypad() {
  const row = make("div", { className: "svm-keys", role: "group", ariaLabel: "Keys for signs" });
  /** @type {HTMLInputElement} */
  let input;
  /** @type {object | undefined} */
  let shownFor;
  // The input keeps the focus, so that the phone's own keyboard stays open.
  row.addEventListener("mousedown", (event) => event.preventDefault());

  /** @param {string} text */
  function type(text) {
    input.focus({ preventScroll: true });
    input.setRangeText(text, input.selectionStart ?? 0, input.selectionEnd ?? 0, "end");
    input.dispatchEvent(new Event("input", { bubbles: true }));
  }

  function switchKeyboard() {
    input.inputMode = input.inputMode === "decimal" ? "text" : "decimal";
    input.blur(); // a phone changes its keyboard only for a new focus
    input.focus({ preventScroll: true });
  }

  /** @type {(text: string, name: string, onclick: () => void, parent?: Element) => void} */
  function addKey(textContent, ariaLabel, onclick, parent = row) {
    add(parent, "button", { type: "button", tabIndex: -1, textContent, ariaLabel, onclick });
  }

  // The row stays when the focus leaves, or Check would move from under the finger.
  /** @type {(target: HTMLInputElement, field: Pick<Field, "kind" | "keys">, after: Element) => void} */
  return (target, field, after) => {
    input = target;
    if (field === shownFor) return;
    shownFor = field;
    row.replaceChildren();
    row.classList.toggle("svm-has-symbols", field.keys.length > 0);
    for (const [sign, name] of Object.entries(SIGNS)) addKey(sign, name, () => type(sign));
    if (field.kind === "line") addKey("=", "equals", () => type(" = "));
    if (field.kind === "numbers") addKey(";", "next entry", () => type("; "));
    if (input.inputMode === "decimal") addKey("abc", "letters or digits", switchKeyboard);
    const symbols = field.keys.length ? add(row, "span") : row;
    for (const symbol of field.keys) addKey(symbol, symbol, () => type(symbol), symbols);
    after.after(row);
  };
}
