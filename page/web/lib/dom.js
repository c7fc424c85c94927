// Building elements. Text only ever becomes text nodes: nothing here parses markup.

/** @typedef {Node | string | number | null | undefined | false} Leaf */
/** @typedef {Leaf | Leaf[]} Child */

/**
 * Attributes by name. A function under `onNAME` listens for NAME; `style` holds CSS properties;
 * true is an empty attribute; and false, null and undefined are none.
 * @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown) | Record<string, string>>} Attributes
 */

/**
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {Attributes} attributes
 * @returns {E}
 */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value === null || value === undefined) element.removeAttribute(name);
    else if (typeof value === 'function') element.addEventListener(name.slice(2), value);
    else if (typeof value !== 'object') element.setAttribute(name, value === true ? '' : String(value));
    else for (const [property, text] of Object.entries(value)) element.style.setProperty(property, text);
  }
  return element;
}

/**
 * Replaces an element's children.
 * @template {Element} E
 * @param {E} element
 * @param {...Child} children
 * @returns {E}
 */
export function fill(element, ...children) {
  const present = children.flat().filter((child) => child !== null && child !== undefined && child !== false);
  element.replaceChildren(...present.map((child) => (child instanceof Node ? child : String(child))));
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {...Child} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function html(tag, attributes = {}, ...children) {
  return fill(set(document.createElement(tag), attributes), ...children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {...Child} children
 * @returns {SVGElementTagNameMap[Tag]}
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(set(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes), ...children);
}

/**
 * @param {Child} label
 * @param {(event: MouseEvent) => unknown} onclick
 * @param {Attributes} [attributes]
 * @returns {HTMLButtonElement}
 */
export function button(label, onclick, attributes = {}) {
  return html('button', { type: 'button', onclick, ...attributes }, label);
}

/** @type {Set<string>} */
const defined = new Set();

/**
 * Adds gradients, patterns or symbols that any SVG of the page may refer to, the first time that `name` is given.
 * @param {string} name
 * @param {() => SVGElement[]} make Their ids should begin with the game's.
 */
export function define(name, make) {
  if (defined.has(name)) return;
  defined.add(name);
  document.body.append(svg('svg', { class: 'definitions', 'aria-hidden': 'true' }, svg('defs', {}, make())));
}

/**
 * @param {SVGGraphicsElement} element
 * @param {MouseEvent} event
 * @returns {DOMPoint} Where the pointer is, in the element's own units.
 */
export function pointerIn(element, event) {
  return new DOMPoint(event.clientX, event.clientY).matrixTransform(element.getScreenCTM()?.inverse());
}
