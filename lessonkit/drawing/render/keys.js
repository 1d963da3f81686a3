// While a figure has the focus, its keys are its own. In Jupyter, X would cut the cell.

const BOXES = ".svm-live, .svm-upload";
const LONG_STEPS = {
  ArrowRight: "PageUp",
  ArrowUp: "PageUp",
  ArrowLeft: "PageDown",
  ArrowDown: "PageDown",
};

function isForJupyter({ key, shiftKey, ctrlKey, metaKey }) {
  const isCommand = ctrlKey || metaKey;
  if (key === "Enter") return shiftKey || isCommand;
  return key === "Tab" || key === "Escape" || (isCommand && key.toLowerCase() === "s");
}

function keepKey(event) {
  if (!isForJupyter(event)) event.stopPropagation();
  else if (event.key === "Escape") event.target.closest(".jp-Cell")?.focus({ preventScroll: true });
}

// A slider knows long steps by the page keys alone.
function lengthenStep(event) {
  const key = event.shiftKey && LONG_STEPS[event.key];
  if (!key || !event.target.matches(".noUi-handle")) return;
  event.preventDefault();
  event.stopPropagation();
  event.target.dispatchEvent(new KeyboardEvent("keydown", { key, cancelable: true }));
}

// A click anywhere on the figure focuses it. Jupyter would give the focus to the cell.
function takeFocus({ currentTarget: box, target }) {
  if (!box.contains(document.activeElement)) {
    (target.closest(".noUi-handle") ?? box).focus({ preventScroll: true });
  }
}

// The box does not exist when its drawing is made, but it does by the time that it is used.
function guardBox({ target }) {
  const box = target.closest?.(BOXES);
  if (!box || box.isGuarded) return;
  Object.assign(box, { isGuarded: true, tabIndex: -1 });
  box.addEventListener("keydown", lengthenStep, true);
  box.addEventListener("keydown", keepKey);
  box.addEventListener("pointerdown", takeFocus);
}

if (!document.svmGuardsKeys) {
  document.svmGuardsKeys = true;
  for (const type of ["focusin", "pointerdown"]) document.addEventListener(type, guardBox, true);
}
