// The host of a view in Jupyter: requests go to the kernel, and the record is the kernel's file.

/** @import { Mount } from "./types.js" */
/** @import { Model } from "../drawing/render/connection.js" */
import { add } from "../dom.js";
import { keepCopy, offerCopy } from "../record/binder.js";
import { showBox } from "../record/box.js";
import { createRecord } from "../record/record.js";
import { formulasIn } from "./formulas.js";
import { mountIn, replyOf } from "./hosting.js";
import { createKernelStore, openLine } from "./kernel.js";
import { watchPredictions } from "./notebook.js";

const WAITING = "Waiting for Python. If it is not busy, choose Run ▸ Run All Cells.";
const ON_BINDER = "Binder keeps no files. Download your answers before you leave.";

/** @param {Model} model */
function createShared(model) {
  const store = createKernelStore();
  const record = createRecord(store);
  addEventListener("focus", store.refresh); // another tab's kernel may have added to the file
  const copy = model.get("binder") ? keepCopy(record, model.get("binder")) : undefined;
  return { store, record, copy };
}

// Each widget has its own copy of this module, and all must share one record.
/** @type {(model: Model) => ReturnType<typeof createShared>} */
function sharedFor(model) {
  const name = Symbol.for(`svm-record ${model.get("place")}`);
  if (!(name in window)) Reflect.set(window, name, createShared(model));
  return Reflect.get(window, name);
}

// With the focus on a button, Jupyter would take X to mean "cut this cell".
/** @param {KeyboardEvent} event */
function keepKey(event) {
  const { key, shiftKey, ctrlKey, metaKey } = event;
  const isCommand = ctrlKey || metaKey;
  const runsCell = key === "Enter" && (shiftKey || isCommand);
  if (!runsCell && key !== "Escape" && !(isCommand && key === "s")) event.stopPropagation();
}

/** @type {(mount: Mount, model: Model, el: HTMLElement) => Promise<() => void>} */
export async function render(mount, model, el) {
  const box = add(el, "div", { className: "svm-view", onkeydown: keepKey });
  const status = add(box, "p", { className: "svm-view-status", role: "status" });
  status.textContent = WAITING;
  const { store, record, copy } = sharedFor(model);
  const line = await openLine(model, (words) => {
    status.textContent = words;
    add(status, "button", { className: "svm-run-all", textContent: "Run all cells" });
  });
  store.use(line);

  /** @param {Element} element */
  function typeset(element) {
    const typesetter = model.widget_manager.rendermime?.latexTypesetter;
    for (const formula of formulasIn(element)) {
      if (typesetter) typesetter.typeset(formula);
      else
        Reflect.get(window, "MathJax")?.Hub?.Queue([
          "Typeset",
          Reflect.get(window, "MathJax").Hub,
          formula,
        ]);
    }
  }
  /** @type {(anchor: HTMLAnchorElement, notebook: string, heading: string) => Promise<void>} */
  async function link(anchor, notebook, heading) {
    const { resolver, linkHandler } = model.widget_manager.rendermime ?? {};
    const [file, place] = [`${notebook}.ipynb`, `#${heading.replaceAll(" ", "-")}`];
    anchor.href = file + place;
    if (!resolver || !linkHandler) return;
    linkHandler.handleLink(anchor, decodeURIComponent(await resolver.resolveUrl(file)), place);
  }
  /** @param {object} request */
  const request = async (request) => replyOf(await store.exchange(line, request));

  // No event tells when a cell that is off the screen has joined its notebook.
  const joining = setInterval(async () => {
    if (!box.isConnected) return;
    clearInterval(joining);
    await record.ready;
    watchPredictions(box, model.widget_manager.context, record);
  }, 100);

  record.ready.then(() => {
    if (line.isOpen()) status.textContent = "";
    if (copy) offerCopy(box, copy);
    mountIn(box, mount, model.get("description"), { request, typeset, link, record });
    const fold = add(box, "details", { className: "svm-record-fold" });
    add(fold, "summary", { textContent: copy ? ON_BINDER : "Your answers: download or load" });
    const where = copy ? "" : `They are kept in ${model.get("place")}.`;
    fold.addEventListener("toggle", () => showBox(fold, record, where), { once: true });
  });
  return () => {
    clearInterval(joining);
    box.remove();
    store.release(line);
  };
}
