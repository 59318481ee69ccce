// Builds elements, and brings those on the page into line with them. Text is never read as HTML.

/** @import { Child, Props } from "./types" */

const svgTags = ["svg", "polyline"];
const handlers = ["onclick", "onchange", "oninput", "ondrop", "ondragover"];

/** @param {Child[]} children @returns {(Node | string)[]} */
const flat = (children) => children.flatMap((child) => (Array.isArray(child) ? flat(child) : child ? [child] : []));

/** @param {string} tag such as "button.primary" @param {Props} props @param {Child[]} children */
export function h(tag, props = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  const element = svgTags.includes(name)
    ? document.createElementNS("http://www.w3.org/2000/svg", name)
    : document.createElement(name);
  if (classes.length) element.setAttribute("class", classes.join(" "));
  for (const [key, value] of Object.entries(props)) {
    if (typeof value === "function") Reflect.set(element, key, value);
    else if (value !== undefined && value !== false) setAttribute(element, key, value === true ? "" : String(value));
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

/** Changes only what differs, so that focus, typing and open sections survive. @param {Element} parent @param {Child[]} children */
export function patch(parent, ...children) {
  const wanted = flat(children).map((child) => (typeof child === "string" ? new Text(child) : child));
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

/** @param {Node} node @returns {node is HTMLElement | SVGElement} */
const isElement = (node) => node instanceof HTMLElement || node instanceof SVGElement;

/** @param {HTMLElement | SVGElement} old @param {HTMLElement | SVGElement} fresh */
function update(old, fresh) {
  const value = Reflect.get(fresh, "value");
  for (const name of old.getAttributeNames()) if (name !== "open" && !fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) setAttribute(old, name, value);
  for (const name of handlers) Reflect.set(old, name, Reflect.get(fresh, name));
  patch(old, ...fresh.childNodes);
  if (old.matches("input:not([type=file]), select, textarea") && !typing.has(old) && Reflect.get(old, "value") !== value) {
    Reflect.set(old, "value", value);
  }
}

/** The fields whose text the user has changed, and not yet left. @type {WeakSet<EventTarget>} */
const typing = new WeakSet();
addEventListener("input", ({ target }) => target && !(target instanceof HTMLSelectElement) && typing.add(target), true);
addEventListener("focusout", ({ target }) => target && typing.delete(target), true);

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {Event} event */
export const inputOf = (event) => /** @type {HTMLInputElement} */ (event.target);

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {string} name */
export const fileURL = (name) => `file/${name.split("/").map(encodeURIComponent).join("/")}`;

/** @param {string} text */
export const emoji = (text) => h("img.emoji", { loading: "lazy", alt: "", src: `emoji/${encodeURIComponent(text)}` });
