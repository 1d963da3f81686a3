// Which point or bar is under the pointer, and the rings around it.

/** @import { Item, Mark, PanelNode } from "./types.js" */
/** @typedef {{clientX: number, clientY: number}} Pointer */
import { svg } from "./nodes.js";
import { groupsOf, isMovable } from "./paint.js";

/** @type {(panel: PanelNode, pointer: Pointer) => number[]} */
export function toPanel(panel, { clientX, clientY }) {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(panel.getScreenCTM()?.inverse());
  return [x, y];
}

/** @type {(box: number[], at: number[]) => number[]} */
export function inside([left, top, right, bottom], [x, y]) {
  return [Math.min(Math.max(x, left), right), Math.min(Math.max(y, top), bottom)];
}

/** @param {Item} item */
export const hasTooltip = ({ linked, rows, tips }) =>
  Boolean(linked || rows) || Object.keys(tips ?? {}).length > 0;

// The point or bar nearest to the pointer. Handles win ties.
/** @type {(panel: PanelNode, pointer: Pointer, reach: number) => Mark | null} */
export function hit(panel, pointer, reach) {
  const [x, y] = toPanel(panel, pointer);
  let best = null;
  let nearest = reach / (panel.getScreenCTM()?.a ?? 1);
  for (const group of groupsOf(panel.contents)) {
    const { item } = group;
    if (!(isMovable(item) || hasTooltip(item))) continue;
    const distances = item.at
      ? item.at.map(([px, py]) => Math.hypot(px - x, py - y) - (item.handle ? 5 : 0))
      : (item.boxes ?? []).map(([left, top, width, height]) => {
          const beside = Math.abs(left + width / 2 - x);
          const isOver = beside <= width / 2 + 2 && y > top - 25 && y < top + height + 8;
          return isOver ? beside / (width + 4) : Infinity;
        });
    for (const [index, distance] of distances.entries()) {
      if (distance <= nearest) [best, nearest] = [{ panel, group, index }, distance];
    }
  }
  return best;
}

// Rings the chosen mark and all that is linked to it, and gives the lines of its tooltip.
/** @type {(panels: PanelNode[], chosen: Mark | null) => string[]} */
export function highlight(panels, chosen) {
  for (const panel of panels) panel.highlights.replaceChildren();
  if (!chosen) return [];
  const { item } = chosen.group;
  const row = item.linked ? chosen.index : item.rows?.[chosen.index];
  const lines = new Set(row === undefined ? [] : [`point ${row + 1} (row ${row})`]);
  for (const panel of panels) {
    for (const group of groupsOf(panel.contents)) {
      const { at, boxes, linked, rows, tips } = group.item;
      const i = group === chosen.group ? chosen.index : linked ? row : rows?.indexOf(row ?? -1);
      if (i === undefined) continue;
      if (at?.[i]) {
        const transform = group.children[i].getAttribute("transform") ?? "";
        svg(panel.highlights, "circle", { r: 14, transform });
      } else if (boxes?.[i]) {
        const [x, y, width, height] = boxes[i];
        svg(panel.highlights, "rect", { x: x - 2, y: y - 2, width: width + 4, height: height + 4 });
      } else continue;
      for (const name in tips) lines.add(`${name}: ${tips[name].split("\t")[i]}`);
    }
  }
  return [...lines];
}
