// Buttons for the hints and the solution, which are the <details> that follow the form's cell.

import { add } from "../dom.js";

/** @type {(form: Element) => HTMLDetailsElement[]} */
function foldsAfter(form) {
  const cell = form.closest(".jp-Cell, .cell");
  let next = cell?.nextElementSibling;
  if (cell instanceof HTMLElement && next instanceof HTMLElement && cell.matches(".jp-Cell")) {
    // Jupyter leaves cells that are far from the screen out of the page.
    const gap = Number(next.dataset.windowedListIndex) - Number(cell.dataset.windowedListIndex);
    return gap > 1 || !next.matches(".jp-MarkdownCell")
      ? []
      : [...next.querySelectorAll("details")];
  }
  const folds = [];
  for (; next instanceof HTMLDetailsElement; next = next.nextElementSibling) folds.push(next);
  return folds;
}

/** @type {WeakMap<HTMLDetailsElement, AbortController>} */
const listening = new WeakMap();

/** @type {(form: HTMLElement, row: HTMLElement, onOpen: (which: string) => void) => void} */
export function addFoldButtons(form, row, onOpen) {
  /** @type {HTMLDetailsElement[]} */
  let known = [];

  /** @param {HTMLDetailsElement} fold */
  function addButton(fold) {
    const summary = fold.querySelector("summary");
    const which = summary?.textContent?.trim() ?? "";
    const button = add(row, "button", { type: "button", textContent: which });
    listening.get(fold)?.abort(); // the cell was run again, and this form replaces another
    const stop = new AbortController();
    listening.set(fold, stop);
    const follow = () => button.setAttribute("aria-expanded", String(fold.open));
    follow();
    fold.classList.add("svm-fold");
    fold.addEventListener("toggle", follow, { signal: stop.signal });
    button.addEventListener("click", () => {
      fold.open = !fold.open;
      if (!fold.open) return;
      onOpen(which);
      summary?.focus({ preventScroll: true });
      fold.scrollIntoView({ block: "nearest" });
    });
    // A closed fold is hidden, so it must hand the focus back.
    summary?.addEventListener("click", () => fold.open && button.focus(), { signal: stop.signal });
  }

  function look() {
    const folds = foldsAfter(form).filter((fold) => !fold.matches(".svm-choice")); // a prediction
    if (folds.length === known.length && folds.every((fold, i) => fold === known[i])) return;
    known = folds;
    row.replaceChildren();
    folds.forEach(addButton);
  }

  // Jupyter draws the next cell in its own time, and again whenever that is edited.
  let timer = 0;
  new IntersectionObserver((entries) => {
    clearInterval(timer);
    if (!entries.at(-1)?.isIntersecting) return;
    look();
    timer = setInterval(() => (form.isConnected ? look() : clearInterval(timer)), 500);
  }).observe(form);
  look();
}
