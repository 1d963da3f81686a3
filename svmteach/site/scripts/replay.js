// Replaces each still with the course's own renderer, and with controls that choose a frame.

/** @import { Frame } from "../../../lessonkit/drawing/render/types.js" */
import { add, findAll } from "../../../lessonkit/dom.js";
import { createDrawing } from "../../../lessonkit/drawing/render/drawing.js";
import { liveFigure } from "./live.js";
import { python } from "./python.js";

/**
 * @typedef {{name: string, label: string, kind: string, texts: string[], start: number,
 *   places: number[]}} Stops
 * @typedef {{controls: Stops[], frames: Frame[], disabled: string[][]}} Replay From record.py.
 */

/** @type {(src?: string) => Promise<Replay>} */
async function load(src) {
  /** @type {HTMLScriptElement & {replay?: string}} */
  const script = add(document.head, "script", { src });
  await new Promise((onload, onerror) => Object.assign(script, { onload, onerror }));
  const bytes = Uint8Array.from(atob(script.replay ?? ""), (letter) => letter.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).json();
}

// Each kind adds its input to a label, and gives it with a way to read which stop it is at.
/** @type {Record<string, (label: Element, stops: Stops) => {input: {disabled: boolean}, stop(): number}>} */
const KINDS = {
  slider(label, { texts, start }) {
    const input = add(label, "input", {
      type: "range",
      max: String(texts.length - 1),
      value: String(start),
    });
    const output = add(label, "span", { className: "svm-value", ariaHidden: "true" });
    const show = () => (output.textContent = input.ariaValueText = texts[input.valueAsNumber]);
    input.addEventListener("input", show);
    show();
    return { input, stop: () => input.valueAsNumber };
  },
  choice(label, { texts, start }) {
    const input = add(label, "select");
    for (const text of texts) add(input, "option", { text });
    input.selectedIndex = start;
    return { input, stop: () => input.selectedIndex };
  },
  switch(label, { texts, start }) {
    const input = add(label, "input", { type: "checkbox", checked: texts[start] === "on" });
    return { input, stop: () => Math.max(0, texts.indexOf(input.checked ? "on" : "off")) };
  },
};

/** @param {Frame} frame */
const withoutPython = ({ hint, ...frame }) => ({
  ...frame,
  hint: /\b(drag|click)\b/i.test(hint) ? `In Jupyter: ${hint}` : hint,
});

/** @type {(box: Element, replay: Replay) => void} */
function replayIn(box, replay) {
  box.replaceChildren();
  box.classList.remove("svm-live");
  const bar = add(box, "div", { className: "svm-replay-controls" });
  const controls = replay.controls.map((control) => {
    const label = add(bar, "label", { className: `svm-${control.kind}` });
    add(label, "span", { textContent: control.label });
    return { ...control, ...KINDS[control.kind](label, control) };
  });
  const drawing = createDrawing(box);

  function draw() {
    const index = controls.reduce((sum, { texts, stop }) => sum * texts.length + stop(), 0);
    drawing.draw(withoutPython(replay.frames[index]));
    for (const { name, input } of controls) input.disabled = replay.disabled[index].includes(name);
  }
  bar.addEventListener("input", draw);
  draw();
}

/** @param {HTMLElement} box */
async function enliven(box) {
  const replay = await load(box.dataset.script);
  const fallBack = () => replayIn(box, replay);
  if (!box.dataset.live || python.failure) return fallBack();
  liveFigure(box, JSON.parse(box.dataset.live), replay);
  python.addEventListener("failure", () => python.hasRun || fallBack());
}

findAll(".svm-replay").forEach(enliven);
