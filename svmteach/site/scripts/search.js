// The search page. It runs before MathJax does, which then sets the formulas in what was found.

/** @typedef {{page: string, heading: string, link: string, passages: string[]}} Section */

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @type {Section[]} */
const sections = JSON.parse(byId("svm-sections").textContent);

const FORMULA = /(\\\(.*?\\\))/;
const MOST = 40;
const query = new URLSearchParams(location.search).get("q")?.trim() ?? "";
for (const box of document.querySelectorAll("input[name=q]")) box.setAttribute("value", query);

// A word finds the words that begin with it, in British or American spelling, and its singular.
const stems = (query.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).map((word) =>
  word.replace(/(?<=.{3}[^s])s$/, "").replace(/(?<=..i)[sz](?=[aei])/g, "[sz]"),
);
/** @param {string} pattern */
const words = (pattern) => new RegExp(`(?<![\\p{L}\\p{N}])(${pattern})`, "giu");
/** @type {(text: string, pattern: string) => number} */
const count = (text, pattern) => text.replace(/\\[a-z]+/g, " ").match(words(pattern))?.length ?? 0;
/** @param {string} text */
const hasAll = (text, end = "") => stems.every((stem) => count(text, stem + end));
const any = stems.join("|");

// First headings with the very words, the shortest first; then other headings; then the text.
/** @param {Section} section */
function rank({ heading, passages }) {
  if (hasAll(heading, "s?(?!\\p{L})")) return 3 + 1 / heading.length;
  const often = count(passages.join(" "), any);
  return (hasAll(heading) ? 2 : 1) + often / (often + 1);
}

/** @param {string[]} passages */
function quotation(passages) {
  const sentences = passages.flatMap((text) => text.split(/(?<=[.?!]) (?=\p{Lu})(?![^(]*\\\))/u));
  const best = sentences.find((text) => hasAll(text)) ?? sentences.find((s) => count(s, any));
  return best ?? sentences[0] ?? "";
}

/** @type {(tag: string, ...parts: (Node | string)[]) => HTMLElement} */
function element(tag, ...parts) {
  const node = document.createElement(tag);
  node.append(...parts);
  return node;
}
/** @param {string} text */
const markWords = (text) =>
  text.split(words(any)).map((piece, i) => (i % 2 ? element("mark", piece) : piece));
/** @param {string} text */
const marked = (text) => text.split(FORMULA).flatMap((part, i) => (i % 2 ? part : markWords(part)));

const found = sections
  .filter(({ heading, passages }) => stems.length && hasAll([heading, ...passages].join(" ")))
  .sort((one, other) => rank(other) - rank(one));
for (const { page, heading, link, passages } of found.slice(0, MOST)) {
  const title = Object.assign(element("a", heading), { href: link });
  const place = element("small", page === heading ? "" : page);
  const entry = element("li", title, " ", place, element("p", ...marked(quotation(passages))));
  byId("svm-found").append(entry);
}

const status = byId("svm-searched");
status.className = "mathjax_ignore";
status.textContent = !stems.length
  ? "Type a word in the search box."
  : `Sections with “${query}”: ${found.length}.` +
    (found.length > MOST ? ` These are the first ${MOST}.` : "");
