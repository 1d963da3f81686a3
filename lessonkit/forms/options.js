// Radio buttons and ticks, which may stand for points in a picture.

/** @import { Field, Inputs } from "./types.js" */
import { add, make } from "../dom.js";
import { addPlane } from "./plane.js";

const NONE = "none"; // as in fields.py

/** @type {(parent: HTMLElement, field: Field) => Inputs} */
export function addOptions(parent, field) {
  const { plane } = field;
  const type = field.kind === "choice" ? "radio" : "checkbox";
  const name = `svm-options-${Math.random()}`;
  const mark = plane && addPlane(parent, plane, (_, nearest) => inputs[nearest]?.click());
  const list = add(parent, "div", { className: `svm-options${plane ? " svm-short" : ""}` });
  const options = type === "radio" ? field.options : [...field.options, [NONE, "None of these"]];
  const inputs = options.map(([value, text]) => {
    const input = make("input", { type, name, value });
    add(list, "label").append(input, make("span", {}, text));
    return input;
  });
  const chosen = () => inputs.filter((input) => input.checked).map((input) => input.value);
  const redraw = () =>
    mark?.(plane?.places.filter((_, i) => inputs[i].checked).map((at) => ({ at })) ?? []);

  for (const input of inputs) {
    input.addEventListener("input", () => {
      for (const other of inputs) {
        if (other !== input && [input.value, other.value].includes(NONE)) other.checked = false;
      }
      redraw();
    });
  }
  return {
    size: 1,
    texts: () => [chosen().join(", ")],
    fill([text]) {
      const names = type === "radio" ? [text] : text.split(/\s*,\s*/);
      for (const input of inputs) input.checked = names.includes(input.value);
      redraw();
    },
  };
}
