// Sets formulas, and sets a displayed one again, clause by clause, when its room is too small.

import { findAll, make } from "../../../lessonkit/dom.js";
import { formulasIn } from "../../../lessonkit/views/formulas.js";
import { inClauses } from "./clauses.js";

/** @type {WeakMap<Element, {tex: string, room: number}>} With the width that it was set for. */
const displayed = new WeakMap();

async function started() {
  if (document.readyState !== "complete") {
    await new Promise((resolve) => addEventListener("load", resolve));
  }
  const mathJax = Reflect.get(window, "MathJax");
  await mathJax?.startup?.promise;
  return mathJax?.typesetPromise ? mathJax : null;
}

/** @param {Element} formula */
const isCramped = (formula) =>
  formula.scrollWidth > formula.clientWidth + 1 ||
  formula.querySelector("mjx-linebox, .svm-clauses") !== null;

/** @type {(mathJax: any, formula: Element) => void} */
function writeWhole(mathJax, formula) {
  mathJax.typesetClear([formula]);
  formula.classList.remove("svm-boxed");
  formula.textContent = `\\[${displayed.get(formula)?.tex}\\]`;
}

// Each clause is set with a whole line to itself. Then the short ones move up beside one another.
/** @type {(mathJax: any, formula: Element) => void} */
function writeClauses(mathJax, formula) {
  const { isBoxed, rows } = inClauses(displayed.get(formula)?.tex ?? "");
  if (!rows.length || rows.flat().some((tex) => tex.includes("\\tag"))) return;
  mathJax.typesetClear([formula]);
  formula.classList.toggle("svm-boxed", isBoxed);
  /** @param {string} tex */
  const clause = (tex) => make("span", {}, `\\[${tex}\\]`);
  formula.replaceChildren(
    ...rows.map((row) => make("span", { className: "svm-clauses" }, ...row.map(clause))),
  );
}

/** @type {(mathJax: any, formulas: Element[]) => Promise<void>} */
async function fit(mathJax, formulas) {
  const stale = [];
  for (const formula of formulas) {
    const [state, room] = [displayed.get(formula), formula.getBoundingClientRect().width];
    if (!state || room === state.room) continue;
    // While it was hidden, MathJax had no room and no font to measure.
    if (room && (!state.room || isCramped(formula))) stale.push(formula);
    state.room = room;
  }
  for (const formula of stale) writeWhole(mathJax, formula);
  if (stale.length) await mathJax.typesetPromise(stale);
  const cramped = formulas.filter(
    (one) => one.clientWidth && !one.querySelector(".svm-clauses") && isCramped(one),
  );
  for (const formula of cramped) writeClauses(mathJax, formula);
  if (cramped.length) await mathJax.typesetPromise(cramped);
  for (const formula of cramped) {
    for (const row of findAll(".svm-clauses", formula)) row.classList.add("svm-set");
  }
}

let fitting = Promise.resolve(); // one at a time
const resized = new ResizeObserver((entries) => {
  const formulas = entries.map(({ target }) => target);
  fitting = fitting.then(async () => fit(await started(), formulas));
});

// A browser would start a new line with the full stop that follows a formula.
/** @param {Element} formula */
function keepWithPunctuation(formula) {
  const next = formula.nextSibling;
  if (!(next instanceof Text)) return;
  const [marks] = next.data.match(/^[.,;:?)]+/) ?? [];
  if (!marks) return;
  formula.append(marks);
  next.deleteData(0, marks.length);
}

/** @type {(mathJax: any, parent: Element) => void} */
function watch(mathJax, parent) {
  for (const { math: tex, display, typesetRoot } of mathJax.startup.document.math) {
    const formula = parent.contains(typesetRoot) && typesetRoot.closest(".math");
    if (!formula || displayed.has(formula)) continue;
    if (display) {
      displayed.set(formula, { tex, room: formula.getBoundingClientRect().width });
      resized.observe(formula, { box: "border-box" });
    } else keepWithPunctuation(formula);
  }
}

/** @type {(parent: Element, formulas: Element[]) => Promise<void>} */
export async function setFormulas(parent, formulas) {
  const mathJax = formulas.length ? await started() : null;
  if (!mathJax) return;
  await mathJax.typesetPromise(formulas.filter((formula) => formula.isConnected));
  watch(mathJax, parent);
}

/** @type {(element: Element) => Promise<void>} For the $TeX$ in a view's text. */
export const typeset = (element) => setFormulas(element, formulasIn(element));

started().then((mathJax) => mathJax && watch(mathJax, document.body));
