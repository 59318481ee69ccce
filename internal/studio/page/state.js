// Holds what the page shows.

/** @import { FileName, Place, State, Table, Value } from "./types" */
import { same } from "./text.js";

/** The catalog, the project and the library are there before the editor is first drawn. */
export const state = /** @type {State} */ ({
  tab: "Fighters",
  pending: 0,
  detail: { video: "", level: 0 },
  fightsPage: 0,
  unfolded: new Set(),
  weapon: 0,
  choosing: "",
  dismissed: 0,
});

let draw = () => {};
let due = false;

/** @param {() => void} drawPage */
export function onChange(drawPage) {
  draw = drawPage;
}

/** Changes the state, and has the page drawn once the running code is done. @param {Partial<State>} changes */
export function set(changes = {}) {
  Object.assign(state, changes);
  if (due) return;
  due = true;
  queueMicrotask(() => {
    due = false;
    draw();
  });
}

export const ref = () => ({ name: state.project.match.name, revision: state.project.revision });
export const values = () => state.project.match.values ?? {};
export const formatName = () => String(values().format ?? ("eliminate" in values() ? "heats" : "fight")).toLowerCase();
export const isShow = () => !same(formatName(), "fight");

/** Whether the project is all that the user has asked for. */
export const isSettled = () => !state.pending && !state.typing;

/** @param {Value | undefined} value @returns {Table} */
export const asTable = (value) => (value && typeof value === "object" && !Array.isArray(value) ? value : {});

/** @param {Value | undefined} value */
export const asTables = (value) => (Array.isArray(value) ? value.map(asTable) : []);

/** @type {Record<FileName, Place>} */
export const top = { match: { file: "match" }, channel: { file: "channel" }, weapons: { file: "weapons" } };

/** Returns where each of a file's fighters or weapons is. @param {string} table @param {FileName} file @returns {Place[]} */
export const placesOf = (table, file = "match") =>
  state.project[file].values ? (state.project[file].ids?.[table] ?? []).map((id) => ({ file, table, id })) : [];

/** @param {Place} place */
export const indexOf = ({ file, table = "", id = 0 }) => state.project[file].ids?.[table]?.indexOf(id) ?? -1;

/** Returns what a place has now, which is nothing once it is removed. @param {Place} place */
export function tableAt(place) {
  const all = state.project[place.file].values ?? {};
  const table = place.table ? (asTables(all[place.table])[indexOf(place)] ?? {}) : all;
  return place.part ? (asTables(table[place.part])[place.item ?? 0] ?? {}) : table;
}

/** The weapons of the match, and then those of its collection. */
export const ownWeapons = () => [...placesOf("weapon"), ...placesOf("weapon", "weapons")];
