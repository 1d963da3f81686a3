// A picture on which points are placed or picked. The inputs beside it do the same by keyboard.

/** @import { Plane } from "./types.js" */
import { add, find } from "../dom.js";
import { createDrawing } from "../drawing/render/drawing.js";
import { svg } from "../drawing/render/nodes.js";

const REACH = 30; // how far from a point a tap may land, in the screen's pixels

/**
 * @param {HTMLElement} parent
 * @param {Plane} plane
 * @param {(at: number[], nearest: number) => void} onTap It gets the nearest multiples of the step,
 *   and the index of the place that was tapped, or -1.
 */
export function addPlane(parent, plane, onTap) {
  const box = add(parent, "div", { className: "svm-plane" });
  createDrawing(box).draw(plane.frame);
  const panel = /** @type {SVGSVGElement} */ (/** @type {Element} */ (find(".svm-panel", box)));
  const rings = svg(panel, "g", { class: "svm-rings", "aria-hidden": true });
  const { origin, scale, step, places } = plane;
  const [left, top, right, bottom] = plane.box;
  /** @param {number[]} at */
  const pixelOf = (at) => at.map((value, axis) => origin[axis] + value * scale[axis]);
  /** @param {number[]} pixel */
  const isInside = ([x, y]) => left <= x && x <= right && top <= y && y <= bottom;

  box.addEventListener("click", ({ clientX, clientY }) => {
    const screen = panel.getScreenCTM() ?? new DOMMatrix();
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(screen.inverse());
    if (!isInside([x, y])) return;
    const steps = [x, y].map((pixel, axis) => (pixel - origin[axis]) / scale[axis] / step);
    const gaps = places.map(pixelOf).map(([across, up]) => Math.hypot(across - x, up - y));
    const least = Math.min(...gaps);
    onTap(
      steps.map((count) => Number((Math.round(count) * step).toPrecision(12))),
      least * screen.a <= REACH ? gaps.indexOf(least) : -1,
    );
  });

  /** @param {{at: number[], name?: string}[]} marked */
  return (marked) => {
    rings.replaceChildren();
    for (const { at, name } of marked) {
      const [x, y] = pixelOf(at);
      if (!isInside([x, y])) continue;
      svg(rings, "circle", { cx: x, cy: y, r: name ? 13 : 16, class: name ? "svm-placed" : "" });
      if (name) svg(rings, "text", { x, y }).textContent = name;
    }
  };
}
