// The controls that each stand for a key of a file.

/** @import { Edit, Markup, Place, Props, Slot, Upload, Value } from "./types" */
import { labelled, menu, toggle } from "./controls.js";
import { draftRefusal, typed } from "./drafts.js";
import { edit, editWithFile } from "./project.js";
import { html } from "./shared/ui.js";
import { asTable, indexOf, state, tableAt, top } from "./state.js";
import { trialProblem } from "./tasks.js";
import { capital, pathFrom, toNumber, toWholeNumber } from "./text.js";

/** Names a place as a Problem does, or else by its id. @param {Place} place */
export const idOf = (place, number = indexOf(place)) =>
  [place.file !== "match" && place.file, place.table && `${place.table}[${number}]`, place.part && `${place.part}[${place.item}]`]
    .filter(Boolean)
    .join(".");

/** @param {string} key @param {Place} place @returns {Slot} */
export function slot(key, place = top.match) {
  const [id, anchor] = [idOf(place), idOf(place, place.id)].map((name) => (name ? `${name}.${key}` : key));
  return { id, anchor, value: tableAt(place)[key], change: (value) => ({ edits: [{ ...place, key, value }] }) };
}

/** One key of a small table, such as a colour. @param {string} table @param {string} key @param {Place} place @returns {Slot} */
export function innerSlot(table, key, place, read = asTable) {
  const { id, anchor, value, change } = slot(table, place);
  /** @param {Value} to */
  const changeOne = (to) => {
    // The file is read afresh, since other changes may have been on their way.
    const kept = Object.entries({ ...read(tableAt(place)[table]), [key]: to }).filter(([, inner]) => inner !== null);
    return change(kept.length ? /** @type {Value} */ (Object.fromEntries(kept)) : null);
  };
  return { id: `${id}.${key}`, anchor: `${anchor}.${key}`, value: read(value)[key], change: changeOne };
}

/** @param {Slot} slot @param {Value} value */
export const store = ({ anchor, change }, value) => edit(() => change(value), anchor);

/** Returns what stores a file, and its path in a key. @param {string} key @param {Place} place @param {Upload} kind */
export const uploadTo = (key, place, kind) => (/** @type {File} */ file) => {
  const { change, anchor } = slot(key, place);
  return editWithFile(kind, file, (name) => change(pathFrom(state.project[place.file].name, name)), anchor);
};

/** Removes those of some keys that a place has. @param {Place} place @param {string[]} keys @returns {Edit[]} */
export const removals = (place, keys) => keys.filter((key) => key in tableAt(place)).map((key) => ({ ...place, key }));

/** @param {{id: string, anchor?: string}} slot */
export function mistakeOf({ id, anchor = id }) {
  const { refusal, project } = state;
  const problem = [project.problem, trialProblem()].find((problem) => problem?.field === id);
  return draftRefusal(anchor) || (refusal?.anchor === anchor ? refusal.message : problem?.message);
}

/** Says what is wrong at a field, and calls its key what its label does. @param {{id: string, anchor?: string}} slot */
export function mistakeAt(slot, label = "") {
  const [message, key] = [mistakeOf(slot), slot.id.slice(slot.id.lastIndexOf(".") + 1)];
  if (!message) return null;
  const plain = label && message.startsWith(`${key} is `) ? label + message.slice(key.length) : message;
  return html`<small class="mistake" id=${`${slot.id}-mistake`} data-mistake=${slot.anchor ?? slot.id} role="alert">${capital(plain)}</small>`;
}

/** The attributes of a slot's control. @param {Slot} slot @returns {Props} */
export const named = (slot) => ({
  id: slot.id,
  ...(mistakeOf(slot) && { "aria-invalid": true, "aria-describedby": `${slot.id}-mistake` }),
});

/** @param {string} label may have its unit after a comma @param {Slot} slot @param {Markup} control */
export const field = (label, slot, control) => [labelled(label, slot.id, control), mistakeAt(slot, label.split(",")[0])];

/** @param {Slot} slot @param {Props} props @param {(text: string) => Value} read */
export function input(slot, props, read, patient = false) {
  const typing = typed(slot, (text) => slot.change(text.trim() === "" ? null : read(text)), patient);
  return html`<input autocomplete="off" spellcheck=${false} ...${named(slot)} ...${props} ...${typing} />`;
}

/** @param {string} label @param {Slot} slot */
export const text = (label, slot, placeholder = "", patient = false) =>
  field(label, slot, input(slot, { placeholder, dir: "auto" }, String, patient));

/** @param {string} label @param {Slot} slot @param {number | string} usual */
export const number = (label, slot, usual) =>
  field(label, slot, input(slot, { inputmode: "decimal", placeholder: usual }, toNumber));

/** @param {string} label @param {Slot} slot @param {number | string} usual */
export const wholeNumber = (label, slot, usual) =>
  field(label, slot, input(slot, { inputmode: "numeric", placeholder: usual }, toWholeNumber));

/** @param {Slot} slot @param {string[][]} options @param {Props} props @param {(text: string) => Value} read */
export const choice = (slot, options, props = {}, read = String) =>
  menu(String(slot.value ?? ""), options, (text) => store(slot, text ? read(text) : null), { ...named(slot), ...props });

/** @param {string} label @param {Slot} slot @param {string[][]} options @param {(text: string) => Value} read */
export const select = (label, slot, options, read = String) => field(label, slot, choice(slot, options, {}, read));

/** Makes the options of a menu. @param {string[]} names */
export const options = (names) => names.map((name) => [name, capital(name.replaceAll("-", " "))]);

/** A key that is true or false, and is left out when it is as usual. @param {string} key @param {string} label @param {string} about */
export function switchFor(key, label, about, place = top.match, usual = false) {
  const isOn = () => Boolean(tableAt(place)[key] ?? usual);
  const { id, anchor, change } = slot(key, place);
  return toggle(id, label, about, isOn(), () => edit(() => change(isOn() === usual ? !usual : null), anchor));
}

/** @param {string} label @param {{id: string, anchor?: string}} slot @param {Markup} choices */
export const group = (label, slot, choices) =>
  html`<div class="field" id=${slot.id} role="group" aria-label=${label} tabindex="-1"><span>${label}</span>${choices}${mistakeAt(slot)}</div>`;
