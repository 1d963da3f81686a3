// What jupyterlab-slideshow needs in a lecture hall: a clicker's keys, and a clean way out.

/** @import { Lab } from "./stills.js" */

const SETTINGS = "jupyterlab-slideshow:plugin";
const ACTIVE = /("active"\s*:\s*)true/;
const NEXT = { direction: "down", alternate: "forward" };
const PREVIOUS = { direction: "up", alternate: "back" };
/** @type {Record<string, object | undefined>} */
const PAGE_KEYS = { PageDown: NEXT, PageUp: PREVIOUS };
/** @type {Record<string, object | undefined>} */
const ARROW_KEYS = { ArrowRight: NEXT, ArrowDown: NEXT, ArrowLeft: PREVIOUS, ArrowUp: PREVIOUS };
const LAST_COLLAPSE = 1500; // milliseconds: a deck hides the side bars again after a second

const isPresenting = () => Boolean(document.body.dataset.jpDeckMode);

// An open deck is saved as a setting. This runs before that is read, and says whether it was set.
/** @param {Lab} settings */
export async function closeOldDeck(settings) {
  const saved = await settings.fetch(SETTINGS).catch(() => null); // null with no slide show
  if (!saved?.settings.active) return false;
  await settings.save(SETTINGS, saved.raw.replace(ACTIVE, "$1false"));
  return true;
}

/** @type {(app: Lab, wasLeftOpen: boolean) => void} */
function restoreLayout(app, wasLeftOpen) {
  const { shell } = app;
  const showFiles = () => isPresenting() || shell.expandLeft?.();
  if (wasLeftOpen) {
    app.restored.then(() => {
      if ("mode" in shell) shell.mode = "multiple-document";
      showFiles();
    });
  }
  let [hadFiles, started] = [false, 0];
  new MutationObserver(() => {
    if (isPresenting()) [hadFiles, started] = [shell.leftCollapsed === false, Date.now()];
    else if (hadFiles) setTimeout(showFiles, started + LAST_COLLAPSE - Date.now());
  }).observe(document.body, { attributeFilter: ["data-jp-deck-mode"] });
}

// Run All leaves the last cell active, and a deck opens at the active cell.
/** @param {Lab} app */
function openAtTheStart(app) {
  let wasPresenting = false;
  new MutationObserver(() => {
    const isOpening = isPresenting() && !wasPresenting;
    wasPresenting = isPresenting();
    const notebook = app.shell.currentWidget?.content;
    if (!isOpening || !notebook?.activeCell) return;
    const first = notebook.widgets.findIndex(
      (/** @type {Lab} */ { model }) =>
        !["skip", "notes"].includes(model.getMetadata("slideshow")?.slide_type),
    );
    const index = notebook.activeCellIndex;
    if (index < first || index === notebook.widgets.length - 1) notebook.activeCellIndex = first;
  }).observe(document.body, { attributeFilter: ["data-jp-deck-mode"] });
}

// The page keys always turn the slide. So do the arrows, unless Tab brought the focus to a figure.
/** @param {Lab} app */
function followClicker(app) {
  let usesKeyboard = false;
  document.addEventListener("pointerdown", () => (usesKeyboard = false), true);

  /** @param {KeyboardEvent} event */
  async function onKey(event) {
    const { key } = event;
    const target = /** @type {HTMLElement} */ (event.target);
    const notebook = document.querySelector(".jp-Deck") && app.shell.currentWidget?.content;
    const isInDialogue = target.closest?.(".jp-Dialog, .lm-CommandPalette, .lm-Menu");
    if (!notebook?.activeCell || isInDialogue || !event.isTrusted) return;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (key === "Tab") usesKeyboard = true;

    const isInFigure = target.closest?.(".svm-live");
    const ownsKeys = target.isContentEditable || target.matches?.("textarea, [type=text]");
    let step = PAGE_KEYS[key];
    if (!ownsKeys && !(usesKeyboard && target.closest?.(".jp-OutputArea"))) {
      if (key === " ") step = event.shiftKey ? PREVIOUS : NEXT;
      else if (!event.shiftKey) step ??= ARROW_KEYS[key];
    }
    // A clicker's "blank screen" button sends B, which would insert a cell.
    if (!step && (ownsKeys || isInFigure || key.length > 1)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    if (!step) return;
    usesKeyboard = false;
    notebook.mode = "command";
    await app.commands.execute("deck:go", step);
    notebook.activeCell.node.focus({ preventScroll: true });
  }
  window.addEventListener("keydown", onKey, true);
}

/** @type {(app: Lab, wasLeftOpen: boolean) => void} */
export function activate(app, wasLeftOpen) {
  restoreLayout(app, wasLeftOpen);
  openAtTheStart(app);
  followClicker(app);
}
