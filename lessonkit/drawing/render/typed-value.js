// The number beside a slider, which can be typed over.

/** @import { Control, Setting } from "./types.js" */
import { add } from "../../dom.js";
import { write } from "./nodes.js";

const NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
const TWO_READINGS = /^[+-]?[1-9]\d{0,2},\d{3}$/; // 1,000 is one or a thousand

/** @param {string} text */
function numberIn(text) {
  const plain = text.replaceAll("−", "-").replace(",", ".");
  return NUMBER.test(plain) && !TWO_READINGS.test(text) ? Number(plain) : Number.NaN;
}

// The stop that has this text, or else the nearest number. It is -1 if there is neither.
/** @type {(texts: string[], text: string) => number} */
function stopFor(texts, text) {
  if (texts.includes(text)) return texts.indexOf(text);
  const gaps = texts.map((one) => Math.abs(numberIn(one) - numberIn(text)));
  return gaps.indexOf(Math.min(...gaps.filter(Number.isFinite)));
}

/**
 * @param {HTMLElement} box
 * @param {Control} control
 * @param {{stop(position: number): void, number(value: number): void}} choose
 * @returns {(setting: Omit<Setting, "place">) => void} Shows a value.
 */
export function addTypedValue(box, { label, texts }, choose) {
  const value = add(box, "span", { className: "svm-value", role: "textbox", spellcheck: false });
  Object.assign(value, { ariaLabel: `Value of ${label}`, enterKeyHint: "done" });
  const problem = add(box, "span", { className: "svm-refusal", role: "alert" });
  let [shown, isEdited] = ["", false];

  function restore() {
    isEdited = false;
    value.textContent = shown;
  }

  function accept() {
    if (!isEdited) return;
    const text = (value.textContent ?? "").trim();
    restore();
    if (!text) return;
    const [stop, number] = [stopFor(texts, text), numberIn(text)];
    if (stop >= 0) choose.stop(stop);
    else if (!texts.length && Number.isFinite(number)) choose.number(number);
    else if (TWO_READINGS.test(text)) write(problem, `Type ${text} without the comma.`);
    else write(problem, `Type a value such as ${shown}.`);
  }

  const selectAll = () => getSelection()?.selectAllChildren(value);
  value.addEventListener("focus", selectAll);
  value.addEventListener("click", (event) => {
    event.preventDefault(); // the label would pass the focus to the slider
    if (value.isContentEditable && !isEdited) selectAll();
  });
  value.addEventListener("input", () => {
    isEdited = true;
    write(problem, "");
  });
  value.addEventListener("blur", accept);
  value.addEventListener("keydown", (event) => {
    if (event.key === "Escape") restore();
    if (event.key !== "Enter") return;
    event.preventDefault();
    accept();
    // Leaving the box puts a phone's keyboard away.
    box.querySelector("input")?.focus({ preventScroll: true });
    getSelection()?.removeAllRanges();
  });

  return ({ text, disabled }) => {
    if (text !== shown) write(problem, "");
    shown = text;
    if (!isEdited) write(value, text);
    if (value.contentEditable === String(!disabled)) return;
    Object.assign(value, { contentEditable: String(!disabled), ariaDisabled: String(disabled) });
  };
}
