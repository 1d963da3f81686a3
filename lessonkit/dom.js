// Making and finding elements.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} [properties]
 * @param {...(Node | string)} children Strings stay text.
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Element} parent
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} [properties]
 */
export const add = (parent, tag, properties) => parent.appendChild(make(tag, properties));

/** @type {(selector: string, parent?: ParentNode) => HTMLElement[]} */
export const findAll = (selector, parent = document) =>
  /** @type {HTMLElement[]} */ ([...parent.querySelectorAll(selector)]);

/** @type {(selector: string, parent?: ParentNode) => HTMLElement} */
export function find(selector, parent) {
  const [element] = findAll(selector, parent);
  if (!element) throw new Error(`The page has no ${selector}.`);
  return element;
}

/** @param {Event} event */
export const targetOf = (event) => /** @type {HTMLElement} */ (event.target);
