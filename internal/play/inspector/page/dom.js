// Building the page. Whatever comes from the game goes in as text, never as markup.

export const $ = (id) => document.getElementById(id);

export function make(tag, className = "", ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

// setText leaves equal text alone, so that a selection in it survives.
export function setText(element, text) {
  if (element.textContent !== String(text)) element.textContent = text;
}

export const isPressed = (button) => button.getAttribute("aria-pressed") === "true";
export const setPressed = (button, pressed) => button.setAttribute("aria-pressed", pressed);

// syncList makes a parent's children match items. It keeps the element of a key
// that stays, so that a refresh loses no click or half-typed value.
export function syncList(parent, items, keyOf, create, update) {
  const keys = new Set(items.map(keyOf));
  const kept = new Map();
  for (const child of [...parent.children]) {
    if (keys.has(child.dataset.key)) kept.set(child.dataset.key, child);
    else child.remove();
  }
  let place = parent.firstElementChild;
  for (const item of items) {
    const element = kept.get(keyOf(item)) ?? create(item);
    element.dataset.key = keyOf(item);
    if (element === place) place = place.nextElementSibling;
    else parent.insertBefore(element, place);
    update(element, item);
  }
}

// paint clears a canvas, sized for the screen's density, and returns it with its size in CSS pixels.
export function paint(canvas) {
  const { clientWidth: width, clientHeight: height } = canvas;
  canvas.width = Math.round(width * devicePixelRatio);
  canvas.height = Math.round(height * devicePixelRatio);
  const pen = canvas.getContext("2d");
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.font = "11px system-ui, sans-serif";
  pen.textBaseline = "middle";
  return { pen, width, height };
}

const styles = getComputedStyle(document.documentElement);
export const themeColor = (name) => styles.getPropertyValue(`--${name}`);

const toastMilliseconds = 2500;
const letterMilliseconds = 70;
let toastTimer;

export function toast(text) {
  setText($("toast"), text);
  $("toast").hidden = false;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => ($("toast").hidden = true), Math.max(toastMilliseconds, text.length * letterMilliseconds));
}

export function copy(text, done = "Copied") {
  navigator.clipboard.writeText(text).then(() => toast(done), () => toast("The browser did not allow copying"));
}
