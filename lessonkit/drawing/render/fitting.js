// On a small screen, the panels shrink until they are in view together with their sliders.

/** @import { Frame } from "./types.js" */
import { add, findAll } from "../../dom.js";

const [LARGEST, SMALLEST] = [1.07, 0.52]; // scales. A screen that is too narrow makes them less.
const LEGIBLE = 0.76; // below this scale, text is drawn larger
const MOST_GROWTH = 0.85;
const MARGINS = [20, 10]; // beside and below a panel, for each unit of growth, as in the style sheet
const ABOVE_THE_PANELS = ".svm-controls:not(.svm-others), .svm-readouts";

/** @param {number} scale */
const growthAt = (scale) => Math.min(Math.max(LEGIBLE / scale - 1, 0), MOST_GROWTH);

/** @type {(size: number[], limit: number, width: number) => {scale: number, growth: number}} */
function scaled(size, limit, width) {
  const growth = growthAt(Math.min(limit, width / size[0]));
  return { scale: Math.min(limit, (width - 1 - growth * MARGINS[0]) / size[0]), growth };
}

// Panels stand side by side as far as the width allows.
/** @type {(rows: number[][][], limit: number, width: number) => number} */
function heightOf(rows, limit, width) {
  const lines = [];
  for (const row of rows) {
    let free = 0;
    for (const size of row) {
      const { scale, growth } = scaled(size, limit, width);
      const [across, down] = size.map((length, axis) => length * scale + growth * MARGINS[axis]);
      if (across > free) {
        lines.push(0);
        free = width;
      }
      free -= across;
      lines[lines.length - 1] = Math.max(lines[lines.length - 1], down);
    }
  }
  return lines.reduce((sum, height) => sum + height, 0);
}

/**
 * Sets each panel's `--scale` and `--growth`. A page asks for this by `--svm-reserved`: how many
 * pixels of the screen's height it needs for other things.
 * @param {Element} box The figure with its controls.
 * @param {HTMLElement} stage
 * @returns {(frame: Frame) => void} To be called with each frame.
 */
export function keepFitted(box, stage) {
  /** @type {number[][][]} */
  let rows = [];

  function fit() {
    const reserved = getComputedStyle(stage).getPropertyValue("--svm-reserved");
    const width = stage.clientWidth;
    if (!reserved || !width) return;
    const above = findAll(ABOVE_THE_PANELS, box).reduce((sum, one) => sum + one.offsetHeight, 0);
    const room = document.documentElement.clientHeight - Number(reserved) - above;
    let limit = LARGEST;
    while (limit > SMALLEST && heightOf(rows, limit, width) > room) limit -= 0.01;
    const sizes = rows.flat();
    for (const [i, panel] of findAll(".svm-panel", stage).entries()) {
      const { scale, growth } = scaled(sizes[i], limit, width);
      panel.style.setProperty("--scale", String(scale));
      panel.style.setProperty("--growth", String(growth));
    }
  }

  // It has no height, so only a new width fits the panels again, and nothing jumps during a drag.
  const ruler = add(stage, "div");
  const observer = new ResizeObserver(fit);
  return (frame) => {
    const sizes = frame.rows.map((row) => row.map(({ size }) => size));
    if (JSON.stringify(sizes) === JSON.stringify(rows)) return;
    rows = sizes;
    observer.disconnect();
    observer.observe(ruler);
  };
}
