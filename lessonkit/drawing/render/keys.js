// While a figure has the focus, its keys are its own. In Jupyter, X would cut the cell.

import { targetOf } from "../../dom.js";

const BOXES = ".svm-live, .svm-upload";
/** @type {Record<string, string>} */
const LONG_STEPS = {
  ArrowRight: "PageUp",
  ArrowUp: "PageUp",
  ArrowLeft: "PageDown",
  ArrowDown: "PageDown",
};

/** @param {KeyboardEvent} event */
function isForJupyter({ key, shiftKey, ctrlKey, metaKey }) {
  const isCommand = ctrlKey || metaKey;
  if (key === "Enter") return shiftKey || isCommand;
  return key === "Tab" || key === "Escape" || (isCommand && key.toLowerCase() === "s");
}

/** @param {KeyboardEvent} event */
function keepKey(event) {
  if (!isForJupyter(event)) event.stopPropagation();
  else if (event.key === "Escape")
    /** @type {HTMLElement | null} */ (targetOf(event).closest(".jp-Cell"))?.focus({
      preventScroll: true,
    });
}

// A slider knows long steps by the page keys alone.
/** @param {KeyboardEvent} event */
function lengthenStep(event) {
  const key = event.shiftKey && LONG_STEPS[event.key];
  if (!key || !targetOf(event).matches(".noUi-handle")) return;
  event.preventDefault();
  event.stopPropagation();
  targetOf(event).dispatchEvent(new KeyboardEvent("keydown", { key, cancelable: true }));
}

// A click anywhere on the figure focuses it. Jupyter would give the focus to the cell.
/** @param {Event} event */
function takeFocus(event) {
  const box = /** @type {HTMLElement} */ (event.currentTarget);
  if (!box.contains(document.activeElement)) {
    /** @type {HTMLElement} */ (targetOf(event).closest(".noUi-handle") ?? box).focus({
      preventScroll: true,
    });
  }
}

// The box does not exist when its drawing is made, but it does by the time that it is used.
/** @param {Event} event */
function guardBox(event) {
  /** @type {(HTMLElement & {isGuarded?: boolean}) | null} */
  const box = targetOf(event).closest?.(BOXES);
  if (!box || box.isGuarded) return;
  Object.assign(box, { isGuarded: true, tabIndex: -1 });
  box.addEventListener("keydown", lengthenStep, true);
  box.addEventListener("keydown", keepKey);
  box.addEventListener("pointerdown", takeFocus);
}

// Each widget has its own copy of this module.
if (!("svmGuardsKeys" in document.body.dataset)) {
  document.body.dataset.svmGuardsKeys = "";
  for (const type of ["focusin", "pointerdown"]) document.addEventListener(type, guardBox, true);
}
