// Builds elements, and brings those on the page into line with them. Text is never read as HTML.

/** @import { Child, Props } from "./types" */

const svgTags = ["svg", "polyline", "path"];

/** The names of each element's handlers. @type {WeakMap<Element, string[]>} */
const handlers = new WeakMap();

/**
 * What is absent leaves an empty text, so that its siblings keep their places when it comes.
 * @param {Child[]} children
 * @returns {Node[]}
 */
const flat = (children) =>
  children.flatMap((child) => (Array.isArray(child) ? flat(child) : child instanceof Node ? child : new Text(child || "")));

/** @param {string} tag such as "button.primary" @param {Props} props @param {Child[]} children */
export function h(tag, props = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  const element = svgTags.includes(name)
    ? document.createElementNS("http://www.w3.org/2000/svg", name)
    : document.createElement(name);
  if (classes.length) element.setAttribute("class", classes.join(" "));
  for (const [key, value] of Object.entries(props)) {
    if (typeof value === "function") {
      // A handler that returned false would cancel its event.
      Reflect.set(element, key, (/** @type {never} */ event) => void value(event));
      handlers.set(element, [...(handlers.get(element) ?? []), key]);
    } else if (value !== undefined && value !== false) setAttribute(element, key, value === true ? "" : String(value));
  }
  element.append(...flat(children));
  return element;
}

/** @param {HTMLElement | SVGElement} element @param {string} key @param {string} value */
function setAttribute(element, key, value) {
  // The page's policy refuses the style attribute, but not the property.
  if (key === "style") element.style.cssText = value;
  else element.setAttribute(key, value);
}

/** @param {Node} node @returns {node is HTMLElement | SVGElement} */
const isElement = (node) => node instanceof HTMLElement || node instanceof SVGElement;

/** Changes only what differs, so that focus, the caret and scrolling survive. @param {Element} parent @param {Child[]} children */
export function patch(parent, ...children) {
  const wanted = flat(children);
  wanted.forEach((fresh, i) => {
    const old = parent.childNodes[i];
    if (!old) parent.append(fresh);
    else if (old instanceof Text && fresh instanceof Text) {
      if (old.data !== fresh.data) old.data = fresh.data;
    } else if (isElement(old) && isElement(fresh) && old.tagName === fresh.tagName && old.id === fresh.id) update(old, fresh);
    else old.replaceWith(fresh);
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild?.remove();
}

/** @param {HTMLElement | SVGElement} old @param {HTMLElement | SVGElement} fresh */
function update(old, fresh) {
  const value = Reflect.get(fresh, "value");
  for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) setAttribute(old, name, value);
  for (const name of [old, fresh].flatMap((element) => handlers.get(element) ?? [])) {
    Reflect.set(old, name, Reflect.get(fresh, name));
  }
  handlers.set(old, handlers.get(fresh) ?? []);
  patch(old, ...fresh.childNodes);
  if (old.matches("input:not([type=file]), select, textarea") && Reflect.get(old, "value") !== value) {
    Reflect.set(old, "value", value);
  }
}

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {Event} event */
export const inputOf = (event) => /** @type {HTMLInputElement} */ (event.target);

/**
 * Lets the arrow keys move through a list or a grid of buttons, which Tab then passes in one step.
 * @param {KeyboardEvent} event
 * @returns {HTMLElement | undefined} the button that got the focus
 */
export function moveFocus(event) {
  const buttons = [.../** @type {HTMLElement} */ (event.currentTarget).querySelectorAll("button")];
  const at = buttons.indexOf(/** @type {HTMLButtonElement} */ (event.target));
  const across = buttons.filter(({ offsetTop }) => offsetTop === buttons[0].offsetTop).length;
  const moves = { ArrowLeft: at - 1, ArrowRight: at + 1, ArrowUp: at - across, ArrowDown: at + across };
  const next = buttons[Reflect.get({ ...moves, Home: 0, End: buttons.length - 1 }, event.key)];
  if (next) event.preventDefault();
  next?.focus();
  return next;
}
