// Shows how Python reads what is typed, and all of a text that is too long for its input.

/** @import { Preview } from "./types.js" */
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

/** @param {Element} part */
const isBreak = (part) => Boolean(part.previousSibling) && /^[+−=≈<>≤≥≠]$/.test(part.textContent);

/** @type {(part: Element) => Element[]} The terms and signs of a sum or an equation. */
function termsOf(part) {
  const inner = [...part.children];
  return part.localName === "mrow" && inner.some(isBreak) ? inner.flatMap(termsOf) : [part];
}

// A browser never breaks a formula, so each term is one, and the line may break between them.
/** @param {string} mathml */
function wrapping(mathml) {
  const line = make("span", { innerHTML: mathml || "?" });
  const whole = line.firstElementChild;
  if (!whole) return line;
  whole.setAttribute("displaystyle", "true");
  const terms = [...whole.children].flatMap(termsOf);
  const breaks = terms.filter(isBreak);
  whole.replaceChildren();
  for (const term of terms) {
    if (breaks.includes(term)) {
      term.setAttribute("form", "infix");
      line.append(whole.cloneNode());
    }
    line.lastElementChild?.append(term);
  }
  return line;
}

/** @type {(previews: Preview[], columns: number) => HTMLElement} */
function typeset(previews, columns) {
  const entries = make("span", { className: columns ? "svm-entries" : "" });
  entries.style.setProperty("--columns", String(columns));
  entries.append(...previews.map(({ mathml }) => wrapping(mathml)));
  return make("p", {}, make("span", {}, "Read as"), entries);
}

/** @param {Element} element */
const isCut = (element) => element.scrollWidth > element.clientWidth + 1;

/**
 * @param {HTMLElement} parent
 * @param {HTMLInputElement[]} inputs
 * @param {(texts: string[]) => Promise<Preview[]>} read
 * @param {{columns?: number, onRead?: (previews: Preview[]) => void}} [options]
 * @returns {() => void} Call it after putting stored texts in the inputs. Those are read only when
 *   they are touched, since that starts Python on the web.
 */
export function addPreview(parent, inputs, read, { columns = 0, onRead } = {}) {
  const box = add(parent, "div", { className: "svm-preview mathjax_ignore" });
  box.id = `svm-preview-${Math.random()}`;
  const typed = add(box, "p", { className: "svm-typed", ariaHidden: "true" });
  const reading = add(box, "div", { className: "svm-reading" });
  const more = add(box, "p", { className: "svm-advice", ariaHidden: "true" });
  const remarks = add(box, "div", { role: "status" });
  const texts = () => inputs.map((input) => input.value);
  let [isAsking, isStale, pause] = [false, true, 0];

  function fit() {
    typed.textContent = inputs.some(isCut) ? `You typed: ${texts().join("; ")}` : "";
    more.textContent = isCut(reading) ? "↔ Scroll the formula sideways to see all of it." : "";
  }

  /** @param {Preview[]} previews */
  function write(previews) {
    const faulty = previews.find(({ problem }) => problem);
    const isRead = previews.some(({ mathml }) => mathml);
    const notes = new Set(previews.map(({ note }) => note).filter(Boolean));
    reading.replaceChildren(isRead ? typeset(previews, columns) : "");
    remarks.replaceChildren(...[...notes].map((note) => make("p", {}, note)));
    if (faulty) remarks.append(problemOf(faulty));
    box.ariaBusy = "false";
    fit();
  }

  /** @param {Preview[]} previews */
  function show(previews) {
    if (previews.some(({ problem }) => problem)) pause = setTimeout(write, PAUSE, previews);
    else write(previews);
    onRead?.(previews);
  }

  // One request at a time, so a fast typist never waits for a queue.
  async function update() {
    isStale = false;
    clearTimeout(pause);
    fit();
    const asked = texts();
    if (!asked.some((text) => text.trim())) return show([]);
    box.ariaBusy = "true";
    if (isAsking) return;
    isAsking = true;
    const previews = await read(asked).catch(() => []); // Check says why
    isAsking = false;
    if (texts().every((text, i) => text === asked[i])) show(previews);
    else update();
  }

  const resizing = new ResizeObserver(() => requestAnimationFrame(fit));
  for (const input of inputs) {
    input.setAttribute("aria-describedby", box.id);
    input.addEventListener("input", update);
    input.addEventListener("focus", () => isStale && update());
    resizing.observe(input);
  }
  return () => {
    isStale = true;
    write([]);
  };
}
