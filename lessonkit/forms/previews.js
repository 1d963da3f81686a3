// Shows how Python reads what is typed in a field.

/** @import { Host } from "../views/types.js" */
/** @import { Field, Preview } from "./types.js" */
import { add, make } from "../dom.js";

const PAUSE = 600; // milliseconds. Half-typed text is no fault, so a problem waits for a pause.

/** @param {Preview} preview */
function problemOf({ problem, around }) {
  const line = make("p", { className: "svm-problem" });
  if (around) {
    const [before, place, after] = around;
    line.append(make("code", {}, before, make("mark", {}, place || " "), after), " ");
  }
  line.append(make("span", {}, problem));
  return line;
}

/** @type {(field: Field, previews: Preview[]) => HTMLElement} */
function typeset(field, previews) {
  const entries = make("span", { className: field.columns.length ? "svm-entries" : "" });
  entries.style.setProperty("--columns", String(field.columns.length));
  for (const { mathml } of previews) {
    add(entries, "span", {
      innerHTML: mathml.replace("<math", '<math displaystyle="true"') || "?",
    });
  }
  return make("p", { className: "svm-reading" }, make("span", {}, "Read as"), entries);
}

/**
 * @param {HTMLElement} parent
 * @param {Field} field
 * @param {HTMLInputElement[]} inputs
 * @param {Host} host
 * @param {(previews: Preview[]) => void} [onRead]
 * @returns {() => void} Call it when the texts have changed.
 */
export function addPreview(parent, field, inputs, host, onRead) {
  const box = add(parent, "div", { className: "svm-preview mathjax_ignore" });
  box.id = `svm-preview-${Math.random()}`;
  const reading = add(box, "div");
  const remarks = add(box, "div", { role: "status" });
  for (const input of inputs) input.setAttribute("aria-describedby", box.id);
  const texts = () => inputs.map((input) => input.value);
  let [isAsking, pause] = [false, 0];

  /** @param {Preview[]} previews */
  function show(previews) {
    const faulty = previews.find(({ problem }) => problem);
    const isRead = previews.some(({ mathml }) => mathml);
    function write() {
      const notes = new Set(previews.map(({ note }) => note).filter(Boolean));
      reading.replaceChildren(isRead ? typeset(field, previews) : "");
      remarks.replaceChildren(...[...notes].map((note) => make("p", {}, note)));
      if (faulty) remarks.append(problemOf(faulty));
      box.ariaBusy = "false";
    }
    if (faulty) pause = setTimeout(write, PAUSE);
    else write();
    onRead?.(previews);
  }

  // One request at a time, so a fast typist never waits for a queue.
  async function update() {
    clearTimeout(pause);
    const asked = texts();
    if (!asked.some((text) => text.trim())) return show([]);
    box.ariaBusy = "true";
    if (isAsking) return;
    isAsking = true;
    const request = { kind: "preview", field: field.kind, symbols: field.symbols, texts: asked };
    const reply = await host.request(request).catch(() => ({ previews: [] })); // Check says why
    isAsking = false;
    if (texts().every((text, i) => text === asked[i])) show(reply.previews);
    else update();
  }
  return update;
}
