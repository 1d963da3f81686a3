// A wide formula as clauses, between which a line may end. Left to itself, MathJax would sooner
// break "b = 3" than the gap before it, would squeeze a table's columns, and never breaks a box.

const TOKEN = /\\[a-zA-Z]+|\\.|&&|./gs;
const OPENS = ["{", "\\left", "\\begin"];
const CLOSES = ["}", "\\right", "\\end"];
const SPACES = /^(\s|\\[ ,;])+|(\\[ ,;]|\s)+$/g;
const IN_A_PRODUCT = /(?<![_^])\\(sum|cdot|max|[Bb]igl?(?=[([]))(?![a-z])/g;
const THIN_SPACE = /(?<![\\,])\\,/g;
// "subject to" or an arrow stays with what follows it.
const LEADS_ON = /^(\\text\{[^{}]*\}|\\(Longrightarrow|Rightarrow|iff|implies))$/;

/** @type {(tex: string, marks: string[]) => string[]} At the marks that are outside any group. */
function split(tex, marks) {
  const pieces = [""];
  let depth = 0;
  for (const token of tex.match(TOKEN) ?? []) {
    if (OPENS.includes(token)) depth += 1;
    if (CLOSES.includes(token)) depth -= 1;
    if (depth < 0) return [];
    if (depth === 0 && marks.includes(token)) pieces.push("");
    else pieces[pieces.length - 1] += token;
  }
  return pieces;
}

/** @type {(tex: string, wrapping: RegExp) => string | undefined} If it wraps the whole formula. */
function inside(tex, wrapping) {
  const [, inner, stop] = tex.replace(SPACES, "").match(wrapping) ?? [];
  return inner && split(inner, []).length ? inner + stop : undefined;
}

/** @param {string} tex MathJax ends no line at a space that has a height. */
const withProductsWhole = (tex) =>
  tex.replace(IN_A_PRODUCT, "\\nobreak $&").replace(THIN_SPACE, "\\Space{0.167em}{0em}{0em}");

/** @param {string} row */
function clausesOf(row) {
  const pieces = split(split(row, ["&"]).join(" "), ["\\quad", "\\qquad", "&&"]);
  const clauses = [""];
  for (const piece of pieces.map((text) => text.replace(SPACES, "")).filter(Boolean)) {
    if (/^[.,;]$/.test(piece) && clauses.length > 1) clauses[clauses.length - 2] += piece;
    else if (LEADS_ON.test(piece)) clauses[clauses.length - 1] += `${piece} \\;\\; `;
    else clauses.push(`${clauses.pop()}${piece}`, "");
  }
  return clauses.filter(Boolean).map(withProductsWhole);
}

/** @type {(tex: string) => {isBoxed: boolean, rows: string[][]}} */
export function inClauses(tex) {
  const boxed = inside(tex, /^\\boxed\{(.*)\}([\s.,]*)$/s);
  const aligned = inside(boxed ?? tex, /^\\begin\{aligned\}(.*)\\end\{aligned\}([\s.,]*)$/s);
  const rows = split((aligned ?? boxed ?? tex).replace(/\\\\\[[^\]]*\]/g, "\\\\"), ["\\\\"]);
  return { isBoxed: Boolean(boxed), rows: rows.map(clausesOf).filter((row) => row.length) };
}
