// Shows what a cell gave, as lessonkit/page/showing.py describes it.

/** @import { Live } from "./live.js" */
/** @import { View } from "./views.js" */
import { add } from "../../../lessonkit/dom.js";
import { createDrawing } from "../../../lessonkit/drawing/render/drawing.js";
import { setFormulas } from "./formulas.js";
import { liveFigure } from "./live.js";
import { showView } from "./views.js";

/**
 * @typedef {{state: string, heading: string, text: string, title?: string, frame?: string}} Verdict
 * @typedef {{kind: "text" | "error" | "html", text: string} | ({kind: "verdict"} & Verdict)
 *   | ({kind: "figure", frame: string, can_change: boolean} & Live)
 *   | ({kind: "view"} & View)} Output
 * @typedef {{outputs: Output[], digest?: string}} Result
 */

// HTML that Python made keeps its structure and its formulas, and nothing that runs or loads.
const TAGS =
  /^(p|div|span|br|hr|b|i|s|em|strong|code|pre|su[bp]|h[1-6]|[uo]l|li|blockquote|details|summary|table|caption|t(head|body|[rhd]))$/;
/** @type {(from: Node, to: Element) => void} */
function copySafely(from, to) {
  for (const node of /** @type {NodeListOf<HTMLElement>} */ (from.childNodes)) {
    if (node.nodeType === Node.TEXT_NODE) to.append(node.textContent);
    else if (TAGS.test(node.localName)) {
      const className = node.classList.contains("math") ? "math" : "";
      const copy = to.appendChild(document.createElement(node.localName));
      copy.className = className;
      if (node.style?.textAlign) copy.style.textAlign = node.style.textAlign;
      copySafely(node, copy);
    } else if (!["script", "style"].includes(node.localName)) copySafely(node, to);
  }
}

/** @type {(area: Element, text: string) => void} */
function showHtml(area, text) {
  const box = add(area, "div", { className: "output text_html" });
  copySafely(new DOMParser().parseFromString(text, "text/html").body, box);
  setFormulas(box, [...box.querySelectorAll(".math")]);
}

/** @type {(area: Element, verdict: Verdict) => void} */
function showVerdict(area, { state, heading, text, frame }) {
  const box = add(area, "div", { className: "svm-verdict mathjax_ignore" });
  box.dataset.state = state;
  add(box, "p").append(add(box, "strong", { textContent: heading }), ` ${text}`);
  if (frame) createDrawing(box).draw(JSON.parse(frame));
}

/** @type {(area: Element, cell: number, outputs: Output[]) => void} */
export function showOutputs(area, cell, outputs) {
  area.replaceChildren();
  let [figure, view] = [0, 0];
  for (const output of outputs) {
    if (output.kind === "figure") {
      const box = add(area, "div", { className: "svm-replay" });
      if (output.can_change) liveFigure(box, { ...output, cell, figure });
      else createDrawing(box).draw(JSON.parse(output.frame));
      figure += 1;
    } else if (output.kind === "view") {
      showView(add(area, "div", { className: "svm-view" }), { ...output, cell, view });
      view += 1;
    } else if (output.kind === "verdict") showVerdict(area, output);
    else if (output.kind === "html") showHtml(area, output.text);
    else if (output.kind === "text") add(area, "pre", { textContent: output.text });
    else showVerdict(area, { ...output, state: "wrong", heading: "✗ The cell did not finish." });
  }
}
