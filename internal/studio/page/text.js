// Turns values into text, and text into values.

/** @import { Value } from "./types" */

/** A file's name at the start stays as it is. @param {string} text */
export const capital = (text) => (/^\S+[./]\w/.test(text) ? text : text.charAt(0).toUpperCase() + text.slice(1));

/** Names are the same whatever their case, as they are to the game. @param {Value | undefined} a @param {Value | undefined} b */
export const same = (a, b) => String(a).trim().toLowerCase() === String(b).trim().toLowerCase();

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {number} seconds */
export const clock = (seconds) => `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;

/** @param {string} time */
export const when = (time) => new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** Takes a decimal comma, but not "1,000", which could be either. @param {string} text */
export function toNumber(text) {
  const plain = text.normalize("NFKC").trim().replace("−", "-");
  if (!/^[-+]?(\d+\.?\d*|\.\d+|\d+,\d\d?)$/.test(plain)) throw new Error("give a number in digits, such as 2 or 0.5");
  return Number(plain.replace(",", "."));
}

/** @param {string} text */
export function toWholeNumber(text) {
  const plain = text.normalize("NFKC").trim();
  if (!/^[-+]?\d{1,15}$/.test(plain)) throw new Error("give a whole number in digits");
  return Number(plain);
}

/** Returns the path to one of the folder's files from another. @param {string} from @param {string} name */
export const pathFrom = (from, name) => "../".repeat(from.split("/").length - 1) + name;

/** Lets a search ignore accents and case. @param {string} text */
export const fold = (text) =>
  text
    .normalize("NFD")
    .replace(/\p{Diacritic}/gu, "")
    .toLowerCase();

/** Whether a text has every word of a query. @param {string} text @param {string} query */
export function fits(text, query) {
  const folded = fold(text);
  return fold(query)
    .split(/\s+/)
    .every((word) => folded.includes(word));
}

/** @template T @param {T[]} all */
export const anyOf = (all) => all[Math.floor(Math.random() * all.length)];

/** A seed too large for a number stays text, which the game reads too. @param {string} text */
export function toSeed(text) {
  const plain = text.normalize("NFKC").trim();
  return /^\d{1,15}$/.test(plain) ? Number(plain) : plain;
}
