// While a figure has the focus, its keys are its own. In Jupyter, X would cut the cell.

import { targetOf } from "../../dom.js";

const BOXES = ".svm-live, .svm-upload";

/** @param {KeyboardEvent} event */
function isForJupyter({ key, shiftKey, ctrlKey, metaKey }) {
  const isCommand = ctrlKey || metaKey;
  if (key === "Enter") return shiftKey || isCommand;
  return key === "Tab" || key === "Escape" || (isCommand && key.toLowerCase() === "s");
}

/** @param {KeyboardEvent} event */
function keepKey(event) {
  const isSelectAll = (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "a";
  // The browser would select the whole notebook.
  if (isSelectAll && !targetOf(event).matches(":read-write")) event.preventDefault();
  if (!isForJupyter(event)) event.stopPropagation();
  else if (event.key === "Escape")
    /** @type {HTMLElement | null} */ (targetOf(event).closest(".jp-Cell"))?.focus({
      preventScroll: true,
    });
}

// A click anywhere on the figure focuses it. Jupyter would give the focus to the cell.
/** @param {Event} event */
function takeFocus(event) {
  const box = /** @type {HTMLElement} */ (event.currentTarget);
  if (!box.contains(document.activeElement)) box.focus({ preventScroll: true });
}

// The box does not exist when its drawing is made, but it does by the time that it is used.
/** @param {Event} event */
function guardBox(event) {
  /** @type {(HTMLElement & {isGuarded?: boolean}) | null} */
  const box = targetOf(event).closest?.(BOXES);
  if (!box || box.isGuarded) return;
  Object.assign(box, { isGuarded: true, tabIndex: -1 });
  box.addEventListener("keydown", keepKey);
  box.addEventListener("pointerdown", takeFocus);
}

// Each widget has its own copy of this module.
if (!("svmGuardsKeys" in document.body.dataset)) {
  document.body.dataset.svmGuardsKeys = "";
  for (const type of ["focusin", "pointerdown"]) document.addEventListener(type, guardBox, true);
}
