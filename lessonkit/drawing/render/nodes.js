// Changing nodes in place. Writing only what differs spares the browser most of its work.

/** @import { Attributes } from "./types.js" */

const SVG = "http://www.w3.org/2000/svg";

/** @param {string} tag */
export const makeSvg = (tag) => document.createElementNS(SVG, tag);

/** @type {(parent: Element, tag: string, attributes?: Attributes) => Element} */
export const svg = (parent, tag, attributes) => parent.appendChild(set(makeSvg(tag), attributes));

/** @type {(node: Element & {written?: Attributes}, attributes?: Attributes) => Element} */
export function set(node, attributes = {}) {
  node.written ??= {};
  for (const [name, value] of Object.entries(attributes)) {
    if (node.written[name] === value) continue;
    node.written[name] = value;
    node.setAttribute(name, String(value));
  }
  return node;
}

/** @type {(node: Element & {x?: number, y?: number}, at: number[]) => void} */
export function place(node, [x, y]) {
  if (node.x === x && node.y === y) return;
  set(Object.assign(node, { x, y }), { transform: `translate(${x} ${y})` });
}

/** @type {(node: Element, text: string) => void} */
export function write(node, text) {
  if (node.textContent === text) return;
  // A new text node would make the browser match the page's style rules again.
  if (text && node.childNodes.length === 1 && node.firstChild) node.firstChild.nodeValue = text;
  else node.textContent = text;
}

/** @type {(parent: Element, count: number, add: () => unknown) => Element[]} */
export function resize(parent, count, add) {
  while (parent.children.length > count) parent.lastChild?.remove();
  while (parent.children.length < count) add();
  return [...parent.children];
}
