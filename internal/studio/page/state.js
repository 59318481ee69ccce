// Holds what the page shows.

/** @import { State, Table } from "./types" */
import { same } from "./text.js";

/** The catalog, the project and the library are there before the editor is first drawn. */
export const state = /** @type {State} */ ({
  tab: "Fighters",
  pending: 0,
  detail: { revision: "", level: 0 },
  fightsPage: 0,
  unfolded: new Set(),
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
export const isShow = () => !same(values().format ?? "fight", "fight");

/** Whether the project is all that the user has asked for. */
export const isSettled = () => !state.pending && !state.typing;

/** @param {string} name @returns {Table[]} */
export function tables(name) {
  const list = values()[name];
  return Array.isArray(list) ? list.map((item) => (item && typeof item === "object" && !Array.isArray(item) ? item : {})) : [];
}
