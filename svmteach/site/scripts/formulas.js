// Sets formulas, and sets them again when their room changes, since MathJax breaks lines only once.

import { findAll } from "../../../lessonkit/dom.js";
import { formulasIn } from "../../../lessonkit/views/formulas.js";

/** @type {WeakMap<Element, number>} The room that each displayed formula was set for. */
const widths = new WeakMap();

async function started() {
  if (document.readyState !== "complete") {
    await new Promise((resolve) => addEventListener("load", resolve));
  }
  const mathJax = Reflect.get(window, "MathJax");
  await mathJax?.startup?.promise;
  return mathJax?.typesetPromise ? mathJax : null;
}

/** @param {Element} formula */
function needsNewLines(formula) {
  const room = formula.clientWidth;
  if (!room || room === widths.get(formula)) return false;
  const wasHidden = !widths.get(formula); // so MathJax had no font to measure either
  widths.set(formula, room);
  return wasHidden || formula.scrollWidth > room || formula.querySelector("mjx-linebox") !== null;
}

const resized = new ResizeObserver(async (entries) => {
  const formulas = entries.map(({ target }) => target).filter(needsNewLines);
  if (!formulas.length) return;
  const mathJax = await started();
  mathJax.whenReady(() => {
    for (const formula of formulas) {
      const [item] = mathJax.startup.document.getMathItemsWithin([formula]);
      if (!item) continue;
      mathJax.typesetClear([formula]);
      formula.textContent = `\\[${item.math}\\]`;
    }
  });
  mathJax.typesetPromise(formulas);
});

/** @param {Element} parent */
function watch(parent) {
  for (const formula of findAll(".math:has(> mjx-container[display])", parent)) {
    if (widths.has(formula)) continue;
    widths.set(formula, formula.clientWidth);
    resized.observe(formula);
  }
}

/** @type {(parent: Element, formulas: Element[]) => Promise<void>} */
export async function setFormulas(parent, formulas) {
  const mathJax = formulas.length ? await started() : null;
  await mathJax?.typesetPromise(formulas.filter((formula) => formula.isConnected));
  watch(parent);
}

/** @type {(element: Element) => Promise<void>} For the $TeX$ in a view's text. */
export const typeset = (element) => setFormulas(element, formulasIn(element));

started().then(() => watch(document.body));
