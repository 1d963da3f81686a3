// What is too wide for the screen. A table of text becomes a list. Anything else says that it scrolls.

import { findAll, make } from "../../../lessonkit/dom.js";

const MAY_SCROLL = "article :is(pre, .math, .table-wrapper, .output.text_html, .svm-editor)";
const LONGEST_NUMBER = 12; // letters
const MOST_COLUMNS = 5; // a table with more is a grid of values
/** @type {Map<HTMLElement, HTMLElement>} */
const signs = new Map();

/** @param {HTMLElement} box */
const overflows = (box) =>
  box.scrollWidth > box.clientWidth + 1 && getComputedStyle(box).overflowX !== "visible";

// Each cell gets its column's heading, which shows only while the rows are stacked.
/** @param {HTMLElement} box */
function stackIfWide(box) {
  const [headings, cells] = [findAll("thead th", box), findAll("td", box)];
  if (headings.length > MOST_COLUMNS) return;
  // A copy of a formula that is not yet set would stay as TeX.
  if (box.querySelector("thead .math:not(:has(mjx-container))")) return;
  if (!cells.some((cell) => cell.textContent.trim().length > LONGEST_NUMBER)) return;
  box.classList.remove("svm-stacked");
  if (!overflows(box)) return;
  box.classList.add("svm-stacked");
  // A heading with only blanks beside it is the title of the table, and not of its column.
  const named = headings.slice(1).filter((heading) => heading.textContent.trim());
  const isTitled = named.length < Math.min(2, headings.length - 1);
  box.classList.toggle("svm-titled", isTitled);
  for (const cell of /** @type {HTMLTableCellElement[]} */ (cells)) {
    const [heading, text] = [headings[cell.cellIndex]?.firstElementChild, cell.textContent.trim()];
    const isClear = cell.cellIndex ? isTitled : !/^\d/.test(text); // a row's name needs no heading
    if (isClear || !heading || !text || cell.querySelector(".svm-column")) continue;
    const copies = [...heading.childNodes].map((node) => node.cloneNode(true));
    cell.prepend(make("span", { className: "svm-column" }, ...copies));
  }
}

/** @param {HTMLElement} box */
function signIfWide(box) {
  if (overflows(box) === signs.has(box)) return;
  if (signs.has(box)) {
    signs.get(box)?.remove();
    signs.delete(box);
    box.removeAttribute("tabindex");
    return;
  }
  const sign = make("span", { className: "svm-scrolls" }, "Scroll sideways for the rest →");
  signs.set(box, sign);
  box.tabIndex = 0; // so that the arrow keys scroll it
  box.after(sign);
}

function look() {
  findAll("article .table-wrapper").forEach(stackIfWide);
  const boxes = findAll(MAY_SCROLL);
  boxes.filter((box) => overflows(box) !== signs.has(box)).forEach(signIfWide);
  for (const box of signs.keys()) if (!box.isConnected) signIfWide(box);
}

// The article's size changes whenever a fold opens, formulas are set, or the phone is turned.
let timer = 0;
function lookSoon() {
  clearTimeout(timer);
  timer = setTimeout(look, 100);
}
new ResizeObserver(lookSoon).observe(document.querySelector("article") ?? document.body);
document.fonts.addEventListener("loadingdone", lookSoon);
document.addEventListener("input", (event) => {
  if (event.target instanceof HTMLTextAreaElement) lookSoon();
});
