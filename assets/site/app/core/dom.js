/** @import { Text } from "../types.js" */
import { tr } from "./i18n.js";

/** @typedef {Node | Text | string | number | false | null | undefined} Child */
/** @typedef {Record<string, any>} Props */

/**
 * Makes an element: `h("button.primary", { onclick }, text(...))`. Strings only ever become text.
 * @template {string} Spec
 * @param {Spec} spec A tag, then any classes after dots.
 * @param {Props} [props] See {@link set}.
 * @param {...(Child | Child[])} children
 * @returns {(Spec extends `${infer Tag}.${string}` ? Tag : Spec) extends infer Name extends keyof HTMLElementTagNameMap
 *   ? HTMLElementTagNameMap[Name] : HTMLElement}
 */
export function h(spec, props = {}, ...children) {
  return /** @type {any} */ (build("http://www.w3.org/1999/xhtml", spec, props, children));
}

/**
 * As {@link h}, for SVG.
 * @param {string} spec
 * @param {Props} [props]
 * @param {...(Child | Child[])} children
 */
export function svg(spec, props = {}, ...children) {
  return build("http://www.w3.org/2000/svg", spec, props, children);
}

/**
 * @param {string} namespace
 * @param {string} spec
 * @param {Props} props
 * @param {(Child | Child[])[]} children
 */
function build(namespace, spec, props, children) {
  const [tag, ...classes] = spec.split(".");
  const element = /** @type {HTMLElement | SVGElement} */ (document.createElementNS(namespace, tag));
  if (classes.length) element.classList.add(...classes);
  set(element, props);
  fill(element, ...children);
  return element;
}

/**
 * Sets attributes, `on…` listeners and a `style` object. Null removes an attribute, as does false
 * unless it is an ARIA state.
 * @param {HTMLElement | SVGElement} element
 * @param {Props} props
 */
export function set(element, props) {
  for (const [name, value] of Object.entries(props)) {
    const isAria = name.startsWith("aria-");
    if (name.startsWith("on")) {
      element.addEventListener(name.slice(2), value);
    } else if (name === "style") {
      for (const [property, setting] of Object.entries(value)) element.style.setProperty(property, `${setting}`);
    } else if (value === null || value === undefined || (value === false && !isAria)) {
      element.removeAttribute(name);
    } else {
      const written = value === true && !isAria ? "" : typeof value === "object" ? tr(value) : `${value}`;
      if (element.getAttribute(name) !== written) element.setAttribute(name, written);
    }
  }
}

/**
 * Replaces an element's children.
 * @param {Element} element
 * @param {...(Child | Child[])} children
 */
export function fill(element, ...children) {
  const present = children.flat().filter((child) => child !== false && child !== null && child !== undefined);
  element.replaceChildren(
    ...present.map((child) => (child instanceof Node ? child : typeof child === "number" ? `${child}` : tr(child))),
  );
}

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * Replaces an element's children only if `source` has changed, so that focus and clicks survive.
 * @param {Element} element
 * @param {unknown} source
 * @param {() => Child | Child[]} draw
 */
export function refill(element, source, draw) {
  const json = JSON.stringify(source) ?? "";
  if (drawnFrom.get(element) === json) return false;
  drawnFrom.set(element, json);
  fill(element, draw());
  return true;
}

/**
 * Parses markup that we wrote ourselves. Never pass it anything from a record or a player.
 * @param {string} markup
 */
export function ownMarkup(markup) {
  const template = document.createElement("template");
  template.innerHTML = markup;
  return /** @type {Element} */ (template.content.firstElementChild);
}

/**
 * Has the browser save a file.
 * @param {string} name
 * @param {BlobPart} contents
 * @param {string} [type]
 */
export function download(name, contents, type = "application/json") {
  const href = URL.createObjectURL(new Blob([contents], { type }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
