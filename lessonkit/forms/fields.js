// A list of fields in, a list of their texts out. It asks for no verdict, and shows those it is given.

/** @import { Host } from "../views/types.js" */
/** @import { Field, Inputs, Mark, Values } from "./types.js" */
import { add, make } from "../dom.js";
import { addBoxes } from "./boxes.js";
import { createKeypad } from "./keypad.js";
import { addOptions } from "./options.js";

/** @type {Record<string, string>} */
const HEADINGS = {
  correct: "✓ Right.",
  carried: "✓ Right, from your own earlier value.",
  told: "This value was given to you.",
  wrong: "✗ Not yet right.",
  unreadable: "? Not understood.",
  blank: "○ Not answered yet.",
  unchecked: "○",
};
/** @type {Record<string, string>} */
const LOCKED_HEADINGS = { ...HEADINGS, wrong: "✗ Not right.", blank: "○ Not answered." };

/** @type {(a: unknown, b: unknown) => boolean} */
export const isSame = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/** @param {Mark} mark */
export const spoken = ({ name, state, message }) => `${name}: ${HEADINGS[state]} ${message}`;

/** @type {(parent: HTMLElement, field: Field, host: Host, offerKeys: ReturnType<typeof createKeypad>) => Inputs & {box: HTMLElement}} */
function addField(parent, field, host, offerKeys) {
  const box = add(parent, "fieldset", { className: "svm-field" });
  add(box, "legend", { textContent: field.label });
  if (field.options.length) return { box, ...addOptions(box, field) };
  if (!field.members.length) return { box, ...addBoxes(box, field, host, offerKeys) };
  box.classList.add("svm-group");
  const members = field.members.map((member) => addField(box, member, host, offerKeys));
  return {
    box,
    size: members.reduce((sum, { size }) => sum + size, 0),
    texts: () => members.flatMap((member) => member.texts()),
    fill(texts) {
      const left = [...texts];
      for (const member of members) member.fill(left.splice(0, member.size));
    },
  };
}

/**
 * The view's `respond` must pass requests of the kind "preview" to `reading.previews`.
 *
 * @param {HTMLElement} parent
 * @param {Field[]} fields
 * @param {Host} host
 * @param {{onChange?: () => void, onEnter?: () => void, offerKeys?: ReturnType<typeof createKeypad>}} options
 *   Lists of fields that share `offerKeys` have one row of keys between them.
 */
export function addFields(parent, fields, host, { onChange, onEnter, offerKeys = createKeypad() }) {
  const root = add(parent, "div", { className: "svm-fields" });
  const parts = fields.map((field) => {
    const inputs = addField(root, field, host, offerKeys);
    const verdict = add(inputs.box, "p", { className: "svm-mark mathjax_ignore" });
    verdict.id = `svm-mark-${Math.random()}`;
    inputs.box.setAttribute("aria-describedby", verdict.id);
    return { ...inputs, verdict };
  });
  host.typeset(root);
  /** @type {Values} */
  let judged = [];
  let headings = HEADINGS;

  function fade() {
    for (const [i, { box, verdict, texts }] of parts.entries()) {
      const isStale = !isSame(texts(), judged[i]);
      const state = isStale ? "unchecked" : (verdict.dataset.state ?? "unchecked");
      verdict.classList.toggle("svm-faded", isStale);
      verdict.ariaHidden = String(isStale);
      box.dataset.state = state;
      for (const input of box.querySelectorAll("input")) {
        input.ariaInvalid = String(["wrong", "unreadable"].includes(state));
      }
    }
  }

  root.addEventListener("input", () => {
    fade();
    onChange?.();
  });
  root.addEventListener("keydown", (event) => {
    const isInInput = event.target instanceof HTMLInputElement;
    if (event.key !== "Enter" || event.isComposing || !isInInput) return;
    event.preventDefault();
    event.stopPropagation(); // Shift+Enter would run the cell
    onEnter?.();
  });

  /** @type {(values: any) => boolean} Of anything that a record may hold. */
  const fits = (values) =>
    Array.isArray(values) &&
    values.length === parts.length &&
    parts.every(({ size }, i) => Array.isArray(values[i]) && values[i].length === size) &&
    values.flat().every((text) => typeof text === "string");

  return {
    fits,
    /** @returns {Values} */
    values: () => parts.map((part) => part.texts()),
    /** @param {Values} values They must fit. */
    fill(values) {
      for (const [i, part] of parts.entries()) part.fill(values[i]);
      fade();
    },
    /** @type {(marks: Mark[], values: Values) => void} Each fades while its field holds other texts. */
    show(marks, values) {
      judged = values;
      for (const [i, { verdict }] of parts.entries()) {
        const { state, message } = marks[i];
        verdict.dataset.state = state;
        verdict.replaceChildren(make("strong", {}, headings[state] ?? ""), ` ${message}`);
      }
      fade();
    },
    // As after an exam is handed in: there is no further try.
    lock() {
      headings = LOCKED_HEADINGS;
      for (const { box } of parts) box.toggleAttribute("disabled", true);
    },
  };
}
