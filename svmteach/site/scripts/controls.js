// A live figure's sliders, lists, switches and buttons.

import { add } from "../../../lessonkit/dom.js";

/**
 * @typedef {{kind: string, label: string, last: number, interval: number, texts: string[]}} Control
 * @typedef {{position?: number, text: string, disabled: boolean}} Setting
 * @typedef {(setting: Setting) => void} Show
 * @typedef {(position: number) => void} Move
 * @typedef {{sliders: Element, others: Element}} Bars
 * @typedef {(bars: Bars, control: Control, set: Move, isIdle: () => boolean) => Show} Kind
 */

// Each kind adds its inputs, calls `set` with a position, and gives a way to show a setting.
/** @type {Kind} */
function slider(bars, { label, last, interval }, set, isIdle) {
  const box = add(bars.sliders, "label", { className: "svm-slider" });
  add(box, "span", { textContent: label });
  const input = add(box, "input", { type: "range", max: String(last) });
  const value = add(box, "span", { className: "svm-value", ariaHidden: "true" });
  input.addEventListener("input", () => set(input.valueAsNumber));
  if (interval) player(bars.others, input, interval, set, isIdle);
  return ({ position, text, disabled }) => {
    if (position !== undefined) input.valueAsNumber = position;
    value.textContent = input.ariaValueText = text;
    input.disabled = disabled;
  };
}

/** @type {(bar: Element, input: HTMLInputElement, interval: number, set: Move, isIdle: () => boolean) => void} */
function player(bar, input, interval, set, isIdle) {
  const button = add(bar, "button", { textContent: "Play", className: "svm-play" });
  let timer = 0;
  function pause() {
    clearInterval(timer);
    timer = 0;
    button.textContent = "Play";
  }
  function step() {
    if (input.value === input.max || !input.isConnected) pause();
    else if (isIdle()) set(++input.valueAsNumber);
  }
  bar.parentNode?.addEventListener("svm-reset", pause);
  button.addEventListener("click", () => {
    if (timer) return pause();
    if (input.value === input.max) {
      input.valueAsNumber = 0;
      set(0);
    }
    timer = setInterval(step, interval);
    button.textContent = "Pause";
  });
}

/** @type {(bars: Bars, label: string) => Element} */
function labelled(bars, label) {
  const box = add(bars.others, "label");
  add(box, "span", { textContent: label });
  return box;
}

/** @type {Kind} */
function choice(bars, { label, texts }, set) {
  const input = add(labelled(bars, label), "select", { onchange: () => set(input.selectedIndex) });
  input.ariaLabel = label;
  for (const text of texts) add(input, "option", { text });
  return ({ position = input.selectedIndex, disabled }) =>
    Object.assign(input, { selectedIndex: position, disabled });
}

/** @type {Kind} */
function onOrOff(bars, { label }, set) {
  const onchange = () => set(Number(input.checked));
  const input = add(labelled(bars, label), "input", { type: "checkbox", onchange });
  return ({ position = input.checked, disabled }) =>
    Object.assign(input, { checked: Boolean(position), disabled });
}

/** @type {Kind} */
function buttons(bars, { texts }, set) {
  const group = add(bars.others, "span", { className: "svm-buttons", role: "group" });
  /** @param {number} chosen */
  function press(chosen) {
    for (const [i, button] of all.entries()) button.ariaPressed = String(i === chosen);
  }
  const all = texts.map((textContent, i) =>
    add(group, "button", {
      textContent,
      onclick: () => {
        press(i);
        set(i);
      },
    }),
  );
  return ({ position, disabled }) => {
    if (position !== undefined) press(position);
    for (const button of all) button.disabled = disabled;
  };
}

/** @type {Record<string, Kind>} */
export const KINDS = { slider, log: slider, stops: slider, choice, switch: onOrOff, buttons };
