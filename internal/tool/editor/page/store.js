// What the server has, what the user is looking at, and the changes on their way.
// A tool changes the page's own copy at once. The server's version replaces that when all changes have arrived.

/** @import { Change, Contents, Layer, Question, Reply, State, Tab, Tool } from "./types.js" */

const retryMilliseconds = 1500;
const noteMilliseconds = 3000;
const tab = crypto.randomUUID();

/** What is chosen. It outlasts a reload. */
export const ui = {
  tab: /** @type {Tab | ""} */ (""),
  tool: /** @type {Tool} */ ("pencil"),
  grid: true,
  tiling: false,
  onion: true,
  sheet: "",
  page: 0,
  block: 0,
  palette: 0,
  color: 1,
  script: "",
  anim: 0,
  state: -1,
  pose: 0,
  limb: 0,
  dragging: "Limbs",
  boxes: ["solid"],
  pins: /** @type {Record<string, number>} */ ({}),
  layer: /** @type {Layer} */ ("Front"),
  outlines: true,
  type: 2,
  piece: -1,
  gob: -1,
};
Object.assign(ui, JSON.parse(sessionStorage.getItem("ui") ?? "{}"));
addEventListener("pagehide", () => sessionStorage.setItem("ui", JSON.stringify(ui)));

/** What passes. */
export const now = {
  /** Line is the one to go to in the script. */
  line: 0,
  dragging: false,
  playing: false,
  offline: false,
  note: "",
  warning: "",
  question: /** @type {Question | null} */ (null),
};

/** @type {State} */
export let state;
/** @type {State | undefined} */
let newest;
/** @type {Map<string, Contents | null>} */
let files = new Map();
/** @type {{group: string, kind: string, make: () => Change, done: (reply: Reply) => void}[]} */
const queue = [];
let sending = false;
let sent = 0;
let answered = 0;

/** @type {(() => void)[]} */
const painters = [];
let scheduled = false;

/** @param {() => void} painter */
export const onRefresh = (painter) => painters.push(painter);

/** Draws the page again, before the next frame is shown. */
export function refresh() {
  if (scheduled || !state) return;
  scheduled = true;
  requestAnimationFrame(() => {
    scheduled = false;
    for (const painter of painters) painter();
  });
}

/** @param {Partial<typeof ui>} choices */
export function choose(choices) {
  Object.assign(ui, choices);
  refresh();
}

/** @param {Partial<typeof now>} values */
export function set(values) {
  Object.assign(now, values);
  refresh();
}

let noteTimer = 0;
/** @param {string} note */
export function say(note) {
  clearTimeout(noteTimer);
  noteTimer = setTimeout(() => set({ note: "" }), noteMilliseconds);
  set({ note });
}

/**
 * @param {string} address
 * @param {RequestInit} [options]
 */
async function get(address, options) {
  const response = await fetch(address, options);
  if (!response.ok) throw new Error(response.statusText);
  // Go sends an empty list as null.
  return JSON.parse(await response.text(), (key, value) => (value === null && key !== "outline" ? [] : value));
}

/** @type {(name: string, query: Record<string, string>) => Promise<Reply>} */
export const ask = (name, query) => get(`${name}?${new URLSearchParams(query)}`);

/** @param {string} data */
export function fromBase64(data) {
  const text = atob(data);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

/** @param {ArrayBufferLike} buffer */
export function toBase64(buffer) {
  const piece = 8192; // a call takes only so many arguments
  const bytes = new Uint8Array(buffer);
  let text = "";
  for (let at = 0; at < bytes.length; at += piece) text += String.fromCharCode(...bytes.subarray(at, at + piece));
  return btoa(text);
}

/**
 * @param {string} name
 * @returns {Promise<Contents>}
 */
async function load(name) {
  const { file, error } = await ask("file", { name });
  const sent = file ?? { version: -1, text: "", lengths: [], pages: [], size: { X: 0, Y: 0 }, colors: "", tiles: [], planes: [] };
  return {
    ...sent,
    error,
    colors: new Uint32Array(fromBase64(sent.colors).buffer),
    tiles: sent.tiles.map(fromBase64),
    planes: sent.planes.map((plane) => new Uint16Array(fromBase64(plane).buffer)),
  };
}

/** Returns a file, or null while it is on its way. @param {string} name */
export function contents(name) {
  if (name && !files.has(name)) {
    files.set(name, null);
    load(name).then(
      (file) => {
        if (!files.get(name)) files.set(name, file);
        refresh();
      },
      () => files.delete(name),
    );
  }
  return files.get(name) ?? null;
}

/** @param {string} kind */
export const namesOf = (kind) => state.files.filter((file) => file.kind === kind && !file.gone).map((file) => file.name);

/** Reports whether the page shows all that the server has, and the server has all that the page shows. */
export const isSettled = () => isIdle() && newest === state && state.revision >= answered;
const isIdle = () => !sending && !now.dragging && queue.length === 0;

/** Takes the server's newest state with the files that it changed, unless that would undo something just done. */
export async function catchUp() {
  const [next, before] = [newest, sent];
  if (!next || next === state || !isIdle() || next.revision < answered) return;
  const versions = new Map(next.files.map((file) => [file.name, file.version]));
  const stale = [...files].filter(([name, file]) => file?.version !== (versions.get(name) ?? 0)).map(([name]) => name);
  const fresh = await Promise.all(stale.map(load)).catch(() => null);
  if (!fresh || next !== newest || sent !== before || !isIdle()) return;
  files = new Map([...files, ...stale.map((name, i) => /** @type {const} */ ([name, fresh[i]]))]);
  state = next;
  refresh();
}

export async function listen() {
  for (;;) {
    try {
      newest = await get(`state?after=${now.offline ? -1 : (newest?.revision ?? -1)}`);
      if (now.offline) location.reload(); // only the same program knows the address
      catchUp();
    } catch {
      set({ offline: true });
      await new Promise((resolve) => setTimeout(resolve, retryMilliseconds));
    }
  }
}

let groups = 0;
/** Returns a name for changes that undo takes back together. */
export const newGroup = () => `${tab} ${groups++}`;

/**
 * Asks for a change. Within a group, one that has yet to leave gives way to the next of its kind.
 * @param {Change | (() => Change)} what a function is called only as the change leaves
 * @param {string} group
 * @returns {Promise<Reply>} once it is answered; never, if it gave way
 */
export function change(what, group = "") {
  sent++;
  refresh();
  return new Promise((done) => {
    const kind = typeof what === "function" ? "" : what.do;
    if (group && queue.at(-1)?.group === group && queue.at(-1)?.kind === kind) queue.pop();
    queue.push({ group, kind, make: typeof what === "function" ? what : () => what, done });
    if (!sending) sendAll();
  });
}

async function sendAll() {
  sending = true;
  for (let next = queue.shift(); next; next = queue.shift()) {
    const body = JSON.stringify({ ...next.make(), group: next.group, tab, seen: state.revision });
    /** @type {Reply} */
    const reply = await get("change", { method: "POST", body }).catch(() => ({
      error: "The last change did not reach the program.",
      revision: answered,
    }));
    answered = reply.revision;
    if (reply.error) {
      // The page's copy may hold what was refused.
      for (const file of files.values()) if (file) file.version = -1;
    }
    if (reply.error || reply.warning) set({ warning: reply.error ?? reply.warning });
    if (reply.note) say(reply.note);
    next.done(reply);
  }
  sending = false;
  catchUp();
}

addEventListener("beforeunload", (event) => {
  if (sending && !now.offline) event.preventDefault();
});
