// The controls that the panels are made of.

/** @import { Child, Edit, Props, Table, Value } from "./types" */
import { capital, h, inputOf } from "./dom.js";
import { edit, flags, state, tables, values } from "./store.js";

/** A key of the match or the channel. @typedef {{id: string, value: Value | undefined, store: (value: Value) => unknown}} Slot */

/** @param {string} key @param {string} [table] @param {number} [index] @returns {Slot} */
export function slot(key, table = "", index = 0) {
  const id = table ? `${table}[${index}].${key}` : key;
  const value = (table ? tables(table)[index] : values())[key];
  return { id, value, store: (value) => edit({ match: [{ table, index, key, value }] }, id) };
}

/** @param {string} key @returns {Slot} */
export function channelSlot(key) {
  const id = `channel.${key}`;
  return { id, value: state.project.channel.values?.[key], store: (value) => edit({ channel: [{ key, value }] }, id) };
}

/** @param {string} id */
export function mistakeAt(id) {
  const found = [state.refusal, state.project.problem].find((mistake) => mistake?.field === id);
  return found && h("small.mistake", { id: `${id}-mistake`, role: "alert" }, capital(found.message));
}

/** @param {string} label @param {string} id @param {Element} control */
export function field(label, id, control) {
  const mistake = mistakeAt(id);
  control.id = id;
  if (mistake) {
    control.setAttribute("aria-invalid", "true");
    control.setAttribute("aria-describedby", mistake.id);
  }
  return h("div.field", {}, h("label", { for: id }, label), control, mistake);
}

/** What was typed and is still being stored, which a drawing must not undo. @type {Map<string, string>} */
const drafts = new Map();

/** @param {Slot} slot @param {Props} props @param {(text: string) => Value} read */
export function input({ id, value, store }, props, read) {
  /** @param {Event} event */
  const onchange = async (event) => {
    const text = inputOf(event).value;
    drafts.set(id, text);
    await store(text.trim() === "" ? null : read(text));
    if (drafts.get(id) === text) drafts.delete(id);
  };
  return h("input", { autocomplete: "off", ...props, value: drafts.get(id) ?? String(value ?? ""), onchange });
}

/** @param {string} label @param {Slot} slot */
export const text = (label, slot, placeholder = "") => field(label, slot.id, input(slot, { placeholder }, String));

/** What is no number is stored as text, and the game says what is wrong with it. @param {string} text */
export const toNumber = (text) => (Number.isFinite(Number(text)) ? Number(text) : text);

/** @param {string} label @param {Slot} slot @param {number | string} usual */
export const number = (label, slot, usual) =>
  field(label, slot.id, input(slot, { inputmode: "decimal", placeholder: usual }, toNumber));

/** @param {string} label @param {Slot} slot @param {number} min @param {number} max */
export const slider = (label, slot, min, max) =>
  field(label, slot.id, input(slot, { type: "range", min, max, step: 0.01 }, Number));

/** @param {string} label @param {Slot} slot @param {string[][]} options each a value and its text */
export function select(label, { id, value, store }, options) {
  const now = String(value ?? "");
  const all = options.some(([option]) => option === now) ? options : [...options, [now, now]];
  const onchange = (/** @type {Event} */ event) => store(inputOf(event).value || null);
  const items = all.map(([option, text]) => h("option", { value: option, selected: option === now }, text));
  return field(label, id, h("select", { onchange }, items));
}

/** @param {Child} label @param {boolean} on @param {() => unknown} onclick @param {string} [id] */
export const chip = (label, on, onclick, id) => h("button.chip", { id, "aria-pressed": String(on), onclick }, label);

/** @param {string} label @param {string} id @param {Child[]} children */
export function group(label, id, ...children) {
  return h(
    "div.field",
    { role: "group", "aria-label": label },
    h("span", {}, label),
    h("div.chips", {}, children),
    mistakeAt(id),
  );
}

/** @param {string} label @param {string} id @param {string[]} names @param {string} now @param {(name: string) => unknown} pick */
export function choices(label, id, names, now, pick) {
  const one = (/** @type {string} */ name) => chip(capital(name), name === now.toLowerCase(), () => pick(name), `${id}-${name}`);
  return group(label, id, names.map(one));
}

/** @param {string} label @param {string} name */
export function flagChip(label, name) {
  const on = flags()[name] === "true";
  return chip(label, on, () => edit({ flags: { [name]: String(!on) } }), name);
}

/** @param {string} title @param {Child[]} children */
export const card = (title, ...children) => h("section.card", {}, h("h2", {}, title), children);

/** @param {Child[]} children */
export const row = (...children) => h("div.row", {}, children);

/** @param {Child[]} children */
export const hint = (...children) => h("p.hint", {}, children);

/** Removes those of some keys that a table has. @param {Table} from @param {string[]} keys @returns {Edit[]} */
export const removals = (from, keys, table = "", index = 0) =>
  keys.filter((key) => key in from).map((key) => ({ table, index, key }));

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

/** @param {(file: File) => unknown} take @returns {Props} */
export const dropping = (take) => ({
  ondrop: (/** @type {DragEvent} */ event) => event.dataTransfer?.files[0] && take(event.dataTransfer.files[0]),
});

/** @param {string} line @param {string} id */
export function commandLine(line, id) {
  return h(
    "div.command",
    {},
    h("code", { id }, line),
    h("button", { onclick: () => navigator.clipboard.writeText(line) }, "Copy"),
  );
}
