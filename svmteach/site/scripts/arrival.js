// Formulas, figures and forms get their heights after a page has opened. Until the reader acts, the
// page stays at the place that the link names, or where it was before a reload.

import { findAll } from "../../../lessonkit/dom.js";

const KEY = `svm-left ${location.pathname}`;
const ACTIONS = ["pointerdown", "touchstart", "wheel", "keydown", "focusin", "hashchange"];
const html = document.documentElement;

// A link from the contents page names an exercise by its cell's tag.
export function linkedTo() {
  const name = CSS.escape(decodeURIComponent(location.hash.slice(1)));
  return name ? document.querySelector(`#${name}, .tag_${name}`) : null;
}

function noteWhereLeft() {
  const isReached = (/** @type {HTMLElement} */ section) =>
    section.offsetHeight && section.getBoundingClientRect().top <= 0;
  const section = findAll("article section[id]").findLast(isReached);
  const left = section && { id: section.id, depth: -section.getBoundingClientRect().top };
  try {
    sessionStorage[KEY] = JSON.stringify(left ?? null);
    if (left) history.scrollRestoration = "manual";
  } catch {} // the browser's settings forbid storage
}

/** @returns {{id: string, depth: number} | null} */
function whereLeft() {
  try {
    return JSON.parse(sessionStorage[KEY] ?? "null");
  } catch {
    return null;
  }
}

/** @type {(section: HTMLElement, depth: number) => void} */
function scrollInto(section, depth) {
  // The section may still be short: an exam comes back only once it is in sight.
  const reached = depth < section.offsetHeight ? depth : section.offsetHeight - innerHeight / 2;
  scrollBy(0, section.getBoundingClientRect().top + reached);
}

/** @param {() => void} goThere */
function stay(goThere) {
  let [top, height] = [0, 0];
  const resizing = new ResizeObserver(() => {
    goThere();
    [top, height] = [scrollY, html.scrollHeight];
  });
  const release = () => resizing.disconnect();
  for (const part of findAll("article, article section")) resizing.observe(part);
  for (const action of ACTIONS) addEventListener(action, release, { capture: true, passive: true });
  addEventListener("scroll", () => {
    const isLoaded = document.readyState === "complete"; // until then the browser scrolls too
    if (isLoaded && scrollY !== top && html.scrollHeight === height) release();
  });
}

const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (
  performance.getEntriesByType("navigation")
);
if (navigation?.type === "navigate") {
  const target = linkedTo();
  if (target) stay(() => target.scrollIntoView({ block: target.id ? "start" : "center" }));
} else {
  const left = whereLeft();
  const section = left && document.getElementById(left.id);
  if (section) stay(() => scrollInto(section, left.depth));
}
addEventListener("pagehide", noteWhereLeft);
addEventListener("pageshow", () => (history.scrollRestoration = "auto"));
