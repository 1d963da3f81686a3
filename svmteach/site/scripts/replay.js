// Replaces each still with the course's own renderer, and fills its store with the frames of the build.

/** @import { Frame, Setting, View } from "../../../lessonkit/drawing/render/types.js" */
import { add, findAll } from "../../../lessonkit/dom.js";
import { createFigure } from "../../../lessonkit/drawing/render/figure.js";
import { liveFigure } from "./live.js";
import { python } from "./python.js";
import { ready } from "./record.js";

/**
 * @typedef {{name: string, label: string, kind: string, texts: string[], start: number,
 *   places: number[]}} Stops
 * @typedef {{controls: Stops[], frames: Frame[], disabled: string[][],
 *   presets: [string, {frame: Frame, settings: View["settings"]}][]}} Replay From record.py.
 * @typedef {{views: View[], first: View, names: string[]}} Recording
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

// The last control changes fastest. `others` are the settings of those that were not recorded.
/** @type {(replay: Replay, others: Record<string, Setting>) => Recording} */
function asViews({ controls, frames, disabled }, others) {
  const views = frames.map((frame, index) => {
    const settings = structuredClone(others);
    let rest = index;
    for (const { name, places, texts } of controls.toReversed()) {
      const stop = rest % places.length;
      rest = (rest - stop) / places.length;
      settings[name] = { place: places[stop], text: texts[stop], disabled: false };
    }
    for (const name in settings) settings[name].disabled = disabled[index].includes(name);
    return { frame: JSON.stringify(frame), settings };
  });
  const start = controls.reduce((sum, { places, start }) => sum * places.length + start, 0);
  return { views, first: views[start], names: controls.map(({ name }) => name) };
}

/** @param {Frame} frame */
const withoutPython = ({ hint, ...frame }) => ({
  ...frame,
  hint: /\b(drag|click)\b/i.test(hint) ? `In Jupyter: ${hint}` : hint,
});

// With no Python, the controls have only the recorded stops.
/** @type {(box: HTMLElement, replay: Replay) => void} */
function replayIn(box, { controls, frames, disabled, presets }) {
  box.replaceChildren();
  box.classList.remove("svm-live");
  const stops = controls.map((one) => ({
    ...one,
    places: one.kind === "switch" ? one.places : one.places.map((_, stop) => stop),
    last: one.places.length - 1,
    interval: 0,
  }));
  const replay = { controls: stops, frames: frames.map(withoutPython), disabled, presets };
  const { views, first, names } = asViews(replay, {});
  const byName = Object.fromEntries(stops.map((one) => [one.name, one]));
  const labels = presets.map(([label]) => label);
  const description = { controls: byName, presets: labels, can_change: labels.length > 0 };
  const figure = createFigure(box, description, first);
  figure.stock(views, names);
  const pressed = presets.map(([, { frame, settings }]) => ({
    frame: JSON.stringify(withoutPython(frame)),
    settings,
  }));
  for (const [index, button] of findAll(".svm-preset, .svm-reset", box).entries()) {
    button.addEventListener("click", () => figure.show(pressed[index] ?? first));
  }
}

/** @param {HTMLElement} box */
async function enliven(box) {
  const replay = await load(box.dataset.script);
  const fallBack = () => replayIn(box, replay);
  if (!box.dataset.live || python.failure) return fallBack();
  await ready;
  const live = JSON.parse(box.dataset.live);
  liveFigure(box, live, asViews(replay, live.settings));
  python.addEventListener("failure", () => python.hasRun || fallBack());
}

findAll(".svm-replay").forEach(enliven);
