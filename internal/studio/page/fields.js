// The controls that the panels are made of.

/** @import { Child, Edit, Props, Slot, Table, Value } from "./types" */
/** @import { Icon } from "./pictures.js" */
import { h, inputOf } from "./dom.js";
import { draftRefusal, typed } from "./drafts.js";
import { icon } from "./pictures.js";
import { edit } from "./project.js";
import { state, tables, values } from "./state.js";
import { capital, same, toNumber, toWholeNumber } from "./text.js";

/** @param {string} key @param {string} [table] @param {number} [index] @returns {Slot} */
export function slot(key, table = "", index = 0) {
  const value = (table ? tables(table)[index] : values())[key];
  return { id: table ? `${table}[${index}].${key}` : key, value, change: (value) => ({ match: [{ table, index, key, value }] }) };
}

/** @param {string} key @returns {Slot} */
export function channelSlot(key) {
  return { id: `channel.${key}`, value: state.project.channel.values?.[key], change: (value) => ({ channel: [{ key, value }] }) };
}

/** @param {Slot} slot @param {Value} value */
export const store = ({ id, change }, value) => edit(() => change(value), id);

/** Removes those of some keys that a table has. @param {Table} from @param {string[]} keys @returns {Edit[]} */
export const removals = (from, keys, table = "", index = 0) =>
  keys.filter((key) => key in from).map((key) => ({ table, index, key }));

/** Says what is wrong at a field, and calls its key what its label does. @param {string} id */
export function mistakeAt(id, label = "") {
  const { refusal, project } = state;
  const message = draftRefusal(id) || [refusal, project.problem].find((mistake) => mistake?.field === id)?.message;
  if (!message) return null;
  const key = id.slice(id.lastIndexOf(".") + 1);
  const plain = label && message.startsWith(`${key} is `) ? label + message.slice(key.length) : message;
  return h("small.mistake", { id: `${id}-mistake`, role: "alert" }, capital(plain));
}

/** @param {string} label may have its unit after a comma @param {string} id @param {Element} control */
export function field(label, id, control) {
  const mistake = mistakeAt(id, label.split(",")[0]);
  control.id = id;
  if (mistake) {
    control.setAttribute("aria-invalid", "true");
    control.setAttribute("aria-describedby", mistake.id);
  }
  return [h("div.field", {}, h("label", { for: id }, label), control), mistake];
}

/** @param {Slot} slot @param {Props} props @param {(text: string) => Value} read */
export function input({ id, value, change }, props, read, patient = false) {
  const [text, handlers] = typed(id, String(value ?? ""), (text) => change(text.trim() === "" ? null : read(text)), patient);
  return h("input", { autocomplete: "off", spellcheck: "false", ...props, ...handlers, value: text });
}

/** @param {string} label @param {Slot} slot */
export const text = (label, slot, placeholder = "") => field(label, slot.id, input(slot, { placeholder, dir: "auto" }, String));

/** @param {string} label @param {Slot} slot @param {number | string} usual */
export const number = (label, slot, usual) =>
  field(label, slot.id, input(slot, { inputmode: "decimal", placeholder: usual }, toNumber));

/** @param {string} label @param {Slot} slot @param {number | string} usual */
export const wholeNumber = (label, slot, usual) =>
  field(label, slot.id, input(slot, { inputmode: "numeric", placeholder: usual }, toWholeNumber));

/** @param {string} now @param {string[][]} options each a value and its text @param {(value: string) => unknown} pick */
export function menu(now, options, pick) {
  const all = options.some(([value]) => same(value, now)) ? options : [...options, [now, now]];
  const items = all.map(([value, text]) => h("option", { value, selected: same(value, now) }, text));
  return h("select", { onchange: (/** @type {Event} */ event) => pick(inputOf(event).value) }, items);
}

/** @param {string} label @param {Slot} slot @param {string[][]} options @param {(text: string) => Value} read */
export function select(label, slot, options, read = String) {
  const control = menu(String(slot.value ?? ""), options, (text) => store(slot, text ? read(text) : null));
  return field(label, slot.id, control);
}

/** @param {string} id @param {Child} label @param {() => unknown} onclick @param {Props} props */
export const button = (id, label, onclick, props = {}) => h("button", { id: id || undefined, onclick, ...props }, label);

/** @param {string} id @param {Icon} name @param {string} label @param {(event: MouseEvent) => unknown} onclick @param {Props} props */
export const iconButton = (id, name, label, onclick, props = {}) =>
  h("button.plain", { id: id || undefined, title: label, "aria-label": label, onclick, ...props }, icon(name));

/** @param {string} id @param {Child} label @param {boolean} on @param {() => unknown} onclick @param {Props} props */
export const chip = (id, label, on, onclick, props = {}) =>
  button(id, label, onclick, { class: "chip", "aria-pressed": String(on), ...props });

/** A large choice, with a picture. @param {string} id @param {Child} content @param {boolean} on @param {() => unknown} onclick @param {Props} props */
export const tile = (id, content, on, onclick, props = {}) => chip(id, content, on, onclick, { class: "tile", ...props });

/** @param {string} id @param {string} label @param {string} about @param {boolean} on @param {() => unknown} onclick */
export function toggle(id, label, about, on, onclick) {
  const words = h("span", {}, h("b", {}, label), h("small", {}, about));
  return button(id, [words, h("i")], onclick, { class: "toggle", role: "switch", "aria-checked": String(on) });
}

/** @param {string} label @param {string} id @param {Element} choices */
export const group = (label, id, choices) =>
  h("div.field", { id, role: "group", "aria-label": label, tabindex: -1 }, h("span", {}, label), choices, mistakeAt(id));

/** @param {string} title @param {Child[]} children */
export const card = (title, ...children) => h("section.card", {}, h("h2", {}, title), children);

/** @param {Child[]} children */
export const row = (...children) => h("div.row", {}, children);

/** @param {Child[]} children */
export const chips = (...children) => h("div.chips", {}, children);

/** @param {Child[]} children */
export const hint = (...children) => h("p.hint", {}, children);

/** @param {number} share @param {string} label */
export const progress = (share, label) =>
  h(
    "div.progress",
    { role: "progressbar", "aria-label": label, "aria-valuenow": Math.round(100 * share) },
    h("i", { style: `width: ${100 * share}%` }),
  );

/** @param {string} label @param {string} id @param {string} accept @param {(file: File) => unknown} take */
export function fileButton(label, id, accept, take) {
  /** @param {Event} event */
  const onchange = (event) => {
    const file = inputOf(event).files?.[0];
    if (file) take(file);
    inputOf(event).value = "";
  };
  return h("label.button", {}, label, h("input.unseen", { id, type: "file", accept, onchange }));
}

/** Makes an element take a file that is dropped on it. @param {(file: File) => unknown} take @returns {Props} */
export function dropping(take) {
  /** @param {DragEvent} event */
  const ondrop = (event) => {
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length !== 1) return; // the page as a whole explains
    event.preventDefault();
    take(files[0]);
  };
  return { "data-drop": true, ondrop };
}

/** @param {string} text @param {string} id */
export function copyable(text, id) {
  /** @param {Event} event */
  const copy = async (event) => {
    const button = inputOf(event);
    getSelection()?.selectAllChildren(/** @type {Node} */ (button.previousSibling));
    button.textContent = await navigator.clipboard.writeText(text).then(
      () => "Copied",
      () => "Press Ctrl+C",
    );
  };
  // A flag must not break after its dashes.
  const words = text.split(/(--\S+)/).map((part, i) => (i % 2 ? h("span", {}, part) : part));
  return h("div.copyable", {}, h("code", { id }, words), h("button", { onclick: copy }, "Copy"));
}
