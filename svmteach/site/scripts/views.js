// The host of a view on the web. It is shown from what the build stored, and asks Python later.

import { add, findAll } from "../../../lessonkit/dom.js";
import { mountIn, replyOf } from "../../../lessonkit/views/hosting.js";
import { typeset } from "./formulas.js";
import { root } from "./page.js";
import { python } from "./python.js";
import { ready, record } from "./record.js";
import { unsentOf } from "./unsent.js";
import { answersSoFar } from "./work.js";

/**
 * @typedef {{cell: number, view: number, script: string, styles: string[], description: unknown}}
 *   View From lessonkit/page/showing.py.
 */

const NOT_LOADED = "This part of the page did not arrive. Reload the page to try again.";
/** @type {Map<string, Promise<HTMLElement>>} */
const loaded = new Map();
const unsent = unsentOf(record);

/** @type {(path: string) => Promise<HTMLElement>} */
function load(path) {
  const address = new URL(`_static/lessonkit/${path}`, root).href;
  const loading =
    loaded.get(path) ??
    new Promise((resolve, onerror) => {
      const element = path.endsWith(".css")
        ? add(document.head, "link", { rel: "stylesheet", href: address })
        : add(document.head, "script", { src: address });
      Object.assign(element, { onload: () => resolve(element), onerror });
    });
  loaded.set(path, loading);
  return loading;
}

/** @type {(anchor: HTMLAnchorElement, notebook: string, heading: string) => void} */
function link(anchor, notebook, heading) {
  const unaccented = heading.normalize("NFKD").replace(/\p{M}/gu, "");
  const id = (unaccented.toLowerCase().match(/[a-z0-9]+/g) ?? []).join("-"); // as Sphinx makes it
  anchor.href = new URL(`${notebook}.html#${id}`, root).href;
}

/** @type {(box: HTMLElement, view: View) => Promise<void>} */
export async function showView(box, { cell, view, script, styles, description }) {
  const files = await Promise.all([script, ...styles].map(load)).catch(() => null);
  if (!files) return void add(box, "p", { className: "svm-note", textContent: NOT_LOADED });
  const [{ mount }] = await Promise.all([import(files[0].dataset.module ?? ""), ready]);
  /** @param {object} request */
  const request = async (request) =>
    replyOf(await python.ask(() => ({ cell, view, request, events: unsent(), ...answersSoFar() })));
  box.replaceChildren();
  delete box.dataset.view;
  box.addEventListener("focusin", () => python.start());
  mountIn(box, mount, description, { request, typeset, link, record });
}

// Where there can be no Python, the still stays.
const boxes = python.failure ? [] : findAll(".svm-view[data-view]");
for (const box of boxes) showView(box, JSON.parse(box.dataset.view ?? ""));
