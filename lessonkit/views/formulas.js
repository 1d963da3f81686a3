// Marks the $TeX$ in an element's text, so that a typesetter is given the formulas and nothing else.

import { make } from "../dom.js";

const FORMULA = /(\$\$.+?\$\$|(?<!\\)\$.+?(?<!\\)\$)/s;
const LEFT_ALONE = ".mathjax_ignore, .math, mjx-container, math, code, pre, textarea, option";

/** @param {string} formula */
function marked(formula) {
  const text = formula.startsWith("$$")
    ? `\\[${formula.slice(2, -2)}\\]`
    : `\\(${formula.slice(1, -1)}\\)`;
  return make("span", { className: "math" }, text);
}

/** @param {Element} element */
function mark(element) {
  for (const node of [...element.childNodes]) {
    if (node instanceof Element) {
      if (!node.matches(LEFT_ALONE)) mark(node);
    } else if (node instanceof Text && FORMULA.test(node.data)) {
      node.replaceWith(...node.data.split(FORMULA).map((text, i) => (i % 2 ? marked(text) : text)));
    }
  }
}

/** @type {(element: Element) => Element[]} Those that are not set yet. */
export function formulasIn(element) {
  mark(element);
  return [...element.querySelectorAll(".math")].filter((formula) => !formula.firstElementChild);
}
