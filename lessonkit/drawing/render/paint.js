// Draws the parts of a frame: panels, readouts and the legend.

/** @import { Bars, Frame, Group, Item, Panel, PanelNode, Stamps } from "./types.js" */
import { add, make } from "../../dom.js";
import { makeSvg, place, resize, set, svg, write } from "./nodes.js";

/** @param {Item} item */
export const isMovable = (item) => Boolean(item.handle || item.editable);

/** @param {Element} parent */
export const groupsOf = (parent) => /** @type {Group[]} */ ([...parent.children]);

/** @type {(node: Element & {shows?: string}, content: string) => boolean} */
function changed(node, content) {
  const before = node.shows;
  node.shows = content;
  return node.shows !== before;
}

/** @type {(group: Element, item: Stamps, isLive: boolean) => void} */
function drawStamps(group, item, isLive) {
  const glyphs = item.glyphs.map((glyph) => JSON.stringify(glyph));
  const canMove = isLive && isMovable(item);
  const addStamp = () => svg(group, "g", canMove ? { class: "svm-handle" } : {});
  resize(group, item.at.length, addStamp).forEach((node, i) => {
    if (changed(node, glyphs[item.which[i]])) drawItems(node, item.glyphs[item.which[i]]);
    place(node, item.at[i]);
  });
  if (canMove) {
    const label = item.handle ?? "Data points. N and P choose one, Enter clicks it";
    set(group, { tabindex: 0, role: "button", "aria-label": `${label}. Arrow keys move it.` });
  }
}

/** @type {(group: Element, item: Bars) => void} */
function drawBars(group, item) {
  resize(group, item.boxes.length, () => svg(group, "rect")).forEach((node, i) => {
    const [x, y, width, height] = item.boxes[i];
    set(node, { x, y, width, height, style: `fill:${item.fills[item.which[i]]}` });
  });
}

// Points and bars arrive in tenths of a pixel.
/** @type {(item: Item) => Item} */
function inPixels(item) {
  /** @param {number[][]} [rows] */
  const scaled = (rows) => rows?.map((row) => row.map((tenths) => tenths / 10));
  return { ...item, at: scaled(item.at), boxes: scaled(item.boxes) };
}

// Nodes outlive frames, so that a handle keeps the focus and a finger keeps its target.
/** @type {(parent: Element, items: Item[], isLive?: boolean) => void} */
function drawItems(parent, items, isLive = false) {
  const old = new Map(groupsOf(parent).map((node) => [node.key, node]));
  /** @type {Record<string, number>} */
  const counts = {};
  const nodes = items.map(inPixels).map((item) => {
    const kind = item.handle ?? (item.editable ? "data" : item.at ? "stamps" : item.tag);
    counts[kind] = (counts[kind] ?? 0) + 1;
    const key = `${kind} ${counts[kind]}`;
    const node = old.get(key) ?? makeSvg(item.tag);
    old.delete(key);
    Object.assign(node, { key, item });
    if (item.at) drawStamps(node, /** @type {Stamps} */ (item), isLive);
    else if (item.boxes) drawBars(node, /** @type {Bars} */ (item));
    else set(node, item.set);
    if (item.text !== undefined) write(node, item.text);
    return node;
  });
  for (const node of old.values()) node.remove();
  nodes.forEach((node, i) => {
    if (parent.children[i] !== node) parent.insertBefore(node, parent.children[i] ?? null);
  });
}

/** @param {Element} row */
function addPanel(row) {
  const node = /** @type {PanelNode} */ (svg(row, "svg", { class: "svm-panel" }));
  node.backdrop = svg(node, "g", { "aria-hidden": true });
  node.window = svg(node, "svg"); // an inner <svg> clips what is in it
  node.contents = svg(node.window, "g");
  node.highlights = svg(node, "g", { class: "svm-highlights" });
}

/** @type {(node: PanelNode, panel: Panel, isLive: boolean) => void} */
function drawPanel(node, panel, isLive) {
  const [[width, height], [left, top, right, bottom]] = [panel.size, panel.box];
  const box = { x: left, y: top, width: right - left, height: bottom - top };
  node.box = panel.box;
  set(node, { viewBox: `0 0 ${width} ${height}` });
  node.style.setProperty("--width", String(width));
  set(node.window, { ...box, viewBox: Object.values(box).join(" ") });
  drawItems(node.backdrop, panel.backdrop);
  drawItems(node.contents, panel.contents, isLive);
}

/** @type {(parent: Element, readouts: Frame["readouts"]) => void} */
export function drawReadouts(parent, readouts) {
  const addReadout = () =>
    add(parent, "div", { className: "svm-readout" }).append(make("span"), make("b"));
  resize(parent, readouts.length, addReadout).forEach((node, i) => {
    for (const [part, text] of readouts[i].entries()) write(node.children[part], text);
  });
}

/** @type {(parent: Element, legend: Frame["legend"]) => void} */
export function drawLegend(parent, legend) {
  if (!changed(parent, JSON.stringify(legend))) return;
  parent.replaceChildren();
  for (const [label, items] of legend) {
    const entry = add(parent, "div", { className: "svm-key" });
    drawItems(svg(entry, "svg", { viewBox: "0 0 30 22", "aria-hidden": true }), items);
    entry.append(label);
  }
}

/** @type {(parent: Element, rows: Panel[][], isLive: boolean) => PanelNode[]} */
export function drawRows(parent, rows, isLive) {
  const addRow = () => add(parent, "div", { className: "svm-row" });
  return resize(parent, rows.length, addRow).flatMap((row, i) => {
    const nodes = /** @type {PanelNode[]} */ (resize(row, rows[i].length, () => addPanel(row)));
    for (const [j, node] of nodes.entries()) drawPanel(node, rows[i][j], isLive);
    return nodes;
  });
}
