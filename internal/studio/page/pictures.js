// The page's icons, and the pictures that the program draws for it.

/** @import { Table } from "./types" */
import { html } from "./shared/ui.js";
import { state } from "./state.js";

/** Strokes on a grid of 24. */
const icons = {
  play: "M8 5v14l11-7z",
  pause: "M7 5h2v14H7zM15 5h2v14h-2z",
  sound: "M4 10v4h3l5 4V6l-5 4zM16 9q2.5 3 0 6M19 6q4.5 6 0 12",
  muted: "M4 10v4h3l5 4V6l-5 4zM16 10l5 5M21 10l-5 5",
  expand: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  phone: "M8 3h8q2 0 2 2v14q0 2-2 2H8q-2 0-2-2V5q0-2 2-2M6 7h12M6 16h12",
  undo: "M9 5 4 10l5 5M4 10h10q6 0 6 5t-6 5h-2",
  redo: "m15 5 5 5-5 5M20 10H10q-6 0-6 5t6 5h2",
  save: "M12 4v11M7 11l5 5 5-5M5 20h14",
  close: "M6 6l12 12M18 6 6 18",
  more: "m6 9 6 6 6-6",
  next: "M5 12h14M13 6l6 6-6 6",
  up: "M12 19V5M6 11l6-6 6 6",
  down: "M12 5v14M6 13l6 6 6-6",
  add: "M12 5v14M5 12h14",
  trash: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  pencil: "m5 19 1-4L16 5l3 3L9 18z",
  quit: "M12 3v8M7.5 6a8 8 0 1 0 9 0",
  terminal: "m5 7 5 5-5 5M13 17h6",
  plug: "M9 3v5M15 3v5M6 8h12v3a6 6 0 0 1-12 0zM12 17v4",
  check: "m5 13 4 4L19 7",
};

/** @typedef {keyof typeof icons} Icon */

/** @param {Icon} name */
export const icon = (name) => html`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d=${icons[name]} /></svg>`;

/** @param {string} text */
export const emoji = (text) => html`<img class="emoji" loading="lazy" alt="" src=${`emoji/${encodeURIComponent(text)}`} />`;

/** @param {string} name */
export const fileURL = (name) => `file/${name.split("/").map(encodeURIComponent).join("/")}`;

/** @param {string} face */
export const isFile = (face) => /[./\\]/.test(face);

/** @param {Table} fighter */
export function framingOf({ zoom, offset }) {
  const [x, y] = Array.isArray(offset) ? offset : [];
  return { zoom: Number(zoom) || 1, x: Number(x) || 0, y: Number(y) || 0 };
}

/** @param {string} path @param {string} from the file that names it @param {Record<string, string | number>} how */
export function pictureURL(path, from, how) {
  // The address changes when the file may have, so that the browser asks again.
  const query = Object.entries({ path, from, ...how, stamp: state.project.stamp }).map(([key, value]) => [key, String(value)]);
  return `picture?${new URLSearchParams(query)}`;
}

/** @param {string} face an emoji or a path @param {string} from the file that names it @param {Table} fighter */
export function faceImage(face, from, fighter = {}) {
  return isFile(face)
    ? html`<img class="photo" loading="lazy" alt="" src=${pictureURL(face, from, framingOf(fighter))} />`
    : emoji(face);
}
