// A figure's sliders, lists, switches and buttons.

/** @import { Control, Description, Gesture, Places, Setting } from "./types.js" */
import { add } from "../../dom.js";
import { watchSlider } from "./finger.js";
import { addTypedValue } from "./typed-value.js";

/**
 * @typedef {{place(at: number): void, label(setting: Setting): void}} Input
 * @typedef {{set(position: number): void, enter(value: number): void, hold(isHeld: boolean): void,
 *   isReady(): boolean}} Use
 * @typedef {{sliders: HTMLElement, others: HTMLElement}} Bars
 * @typedef {(bars: Bars, control: Control, use: Use) => Input} Kind
 */

const LONG_STEP = 5; // with Shift
/** @type {Record<string, number>} */
const ARROWS = { ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1 };

/** @type {(input: {disabled: boolean}, disabled: boolean) => void} */
function disable(input, disabled) {
  if (input.disabled !== disabled) input.disabled = disabled;
}

/** @type {(element: HTMLElement, use: Use) => void} */
function watchHand(element, use) {
  let hasPointer = false;
  /** @param {Event} event */
  function update({ type }) {
    if (type.startsWith("pointer")) hasPointer = type === "pointerenter";
    const hasFocus = type !== "focusout" && element.contains(document.activeElement);
    use.hold(hasPointer || hasFocus);
  }
  for (const type of ["pointerenter", "pointerleave", "focusin", "focusout"]) {
    element.addEventListener(type, update);
  }
}

/** @type {Kind} */
function slider(bars, control, use) {
  const { label, last, interval } = control;
  const box = add(bars.sliders, "label", { className: "svm-slider" });
  add(box, "span", { textContent: label });
  const input = add(box, "input", { type: "range", max: String(last), ariaLabel: label });
  /** @param {number} position */
  function stop(position) {
    input.valueAsNumber = position;
    use.set(position);
  }
  const showValue = addTypedValue(box, control, { stop, number: use.enter });
  watchSlider(input, use.set);
  input.addEventListener("keydown", (event) => {
    if (!event.shiftKey || !(event.key in ARROWS)) return;
    event.preventDefault();
    input.valueAsNumber += LONG_STEP * ARROWS[event.key];
    use.set(input.valueAsNumber);
  });
  watchHand(box, use);
  if (interval) player(bars.others, input, interval, use);
  return {
    place(at) {
      if (input.valueAsNumber !== Math.round(at)) input.valueAsNumber = Math.round(at);
    },
    label({ text, disabled }) {
      if (input.ariaValueText !== text) input.ariaValueText = text;
      showValue({ text, disabled });
      disable(input, disabled);
    },
  };
}

/** @type {(bar: HTMLElement, input: HTMLInputElement, interval: number, use: Use) => void} */
function player(bar, input, interval, use) {
  const button = add(bar, "button", { textContent: "Play", className: "svm-play" });
  let timer = 0;
  function pause() {
    clearInterval(timer);
    timer = 0;
    button.textContent = "Play";
  }
  function step() {
    if (input.value === input.max || !input.isConnected) pause();
    else if (use.isReady()) use.set(++input.valueAsNumber);
  }
  bar.addEventListener("svm-reset", pause);
  watchHand(button, use);
  button.addEventListener("click", () => {
    if (timer) return pause();
    if (input.value === input.max) {
      input.valueAsNumber = 0;
      use.set(0);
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
function choice(bars, { label, texts }, { set }) {
  const input = add(labelled(bars, label), "select", { onchange: () => set(input.selectedIndex) });
  input.ariaLabel = label;
  for (const text of texts) add(input, "option", { text });
  return {
    place(at) {
      if (input.selectedIndex !== at) input.selectedIndex = at;
    },
    label: ({ disabled }) => disable(input, disabled),
  };
}

/** @type {Kind} */
function onOrOff(bars, { label }, { set }) {
  const onchange = () => set(Number(input.checked));
  const input = add(labelled(bars, label), "input", { type: "checkbox", onchange });
  return {
    place(at) {
      input.checked = Boolean(at);
    },
    label: ({ disabled }) => disable(input, disabled),
  };
}

/** @type {Kind} */
function buttons(bars, { texts }, { set }) {
  const group = add(bars.others, "span", { className: "svm-buttons", role: "group" });
  /** @param {number} chosen */
  function place(chosen) {
    if (all[chosen].ariaPressed === "true") return;
    for (const [i, button] of all.entries()) button.ariaPressed = String(i === chosen);
  }
  const all = texts.map((textContent, i) =>
    add(group, "button", {
      textContent,
      onclick: () => {
        place(i);
        set(i);
      },
    }),
  );
  return {
    place,
    label({ disabled }) {
      for (const button of all) disable(button, disabled);
    },
  };
}

/** @type {Record<string, Kind>} */
const KINDS = { slider, log: slider, stops: slider, choice, switch: onOrOff, buttons };

/**
 * @param {HTMLElement} box
 * @param {Description} description
 * @param {{set(name: string, position: number): void, post(gesture: Gesture): void,
 *   take(slider: string): void, isReady(): boolean}} figure
 */
export function createControls(box, { controls, presets, can_change }, figure) {
  const both = add(box, "div", { className: "svm-bars" });
  const bars = {
    sliders: add(both, "div", { className: "svm-controls" }),
    others: add(both, "div", { className: "svm-controls svm-others" }),
  };
  /** @type {string[]} */
  let held = []; // the pointer can be on one slider, and the focus on another

  const inputs = Object.entries(controls).map(([name, control]) => {
    /** @param {boolean} isHeld */
    function hold(isHeld) {
      const before = held.at(-1);
      held = [...held.filter((other) => other !== name), ...(isHeld ? [name] : [])];
      if (held.at(-1) !== before) figure.take(held.at(-1) ?? "");
    }
    /** @param {number} position */
    function set(position) {
      if (held.includes(name)) hold(true);
      figure.set(name, position);
    }
    /** @param {number} value */
    const enter = (value) => figure.post({ kind: "enter", target: name, value });
    const use = { set, enter, hold, isReady: figure.isReady };
    return { name, ...KINDS[control.kind](bars, control, use) };
  });

  /** @type {(text: string, className: string, gesture: Gesture) => void} */
  function addButton(textContent, className, gesture) {
    add(bars.others, "button", { textContent, className }).onclick = () => {
      bars.others.dispatchEvent(new Event("svm-reset"));
      figure.post(gesture);
    };
  }
  for (const target of presets) addButton(target, "svm-preset", { kind: "preset", target });
  if (can_change) addButton("Reset", "svm-reset", { kind: "reset" });

  return {
    /** @param {Places} places */
    place(places) {
      for (const { name, place } of inputs) place(places[name]);
    },
    /** Shows the values in words, and which controls apply.
     * @param {Record<string, Setting>} settings */
    label(settings) {
      for (const { name, label } of inputs) label(settings[name]);
    },
  };
}
