// What is being typed. It is stored after a pause, when its field is left, and when the page closes.

/** @import { Change, Props } from "./types" */
import { call } from "./api.js";
import { inputOf } from "./dom.js";
import { edit } from "./project.js";
import { ref, set, state } from "./state.js";
import { messageOf } from "./text.js";

const pauseMS = 600;

/**
 * @typedef {object} Draft
 * @property {string} text
 * @property {string} match is the name of the match in which it was typed
 * @property {string} visit is the same until its field is left
 * @property {(text: string) => Change} toChange may throw
 * @property {"typed" | "sent" | "stored" | "refused"} stage
 * @property {string} [refusal]
 * @property {string} [revision] is the one that storing it made
 */

/** By the id of the field. @type {Map<string, Draft>} */
const drafts = new Map();
let [timer, visits] = [0, 0];

const redraw = () => set({ typing: [...drafts.values()].some(({ stage }) => stage === "typed") });

/** @param {string} id */
async function commit(id) {
  const draft = drafts.get(id);
  if (draft?.stage === "typed" || draft?.stage === "refused") {
    draft.stage = "sent";
    redraw();
    const stored = await edit(() => draft.toChange(draft.text), id, draft.visit);
    Object.assign(
      draft,
      stored ? { stage: "stored", refusal: "", revision: ref().revision } : { stage: "refused", refusal: state.refusal?.message },
    );
    if (!stored) set({ refusal: null }); // the draft shows it for as long as it lasts
  }
  redraw();
}

/** Forgets what no longer needs showing. A stored draft stays while it has the focus, so that "1." does not turn into "1". */
export function tidyDrafts() {
  for (const [id, { stage, match, revision }] of drafts) {
    const left = document.activeElement?.id !== id || revision !== ref().revision;
    if (match !== ref().name || (stage === "stored" && left)) drafts.delete(id);
  }
}

/** The first field whose text could not be stored. */
export function refusedDraft() {
  for (const [field, { stage, refusal }] of drafts) if (stage === "refused") return { field, message: refusal ?? "" };
  return null;
}

/** @param {string} id */
export const draftRefusal = (id) => drafts.get(id)?.refusal;

/** Drops the texts that could not be stored, so that their fields show the file again. */
export function dropRefused() {
  for (const [id, { stage }] of drafts) if (stage === "refused") drafts.delete(id);
  redraw();
}

/**
 * Returns the text that a field shows, and its handlers.
 * @param {string} id
 * @param {string} stored
 * @param {(text: string) => Change} toChange
 * @param {boolean} patient is for a field whose half-typed text would do harm: it waits to be left
 * @returns {[string, Props]}
 */
export function typed(id, stored, toChange, patient = false) {
  /** @param {InputEvent} event */
  const oninput = (event) => {
    const visit = drafts.get(id)?.visit ?? String(++visits);
    drafts.set(id, { text: inputOf(event).value, match: ref().name, visit, toChange, stage: "typed" });
    clearTimeout(timer);
    if (!patient) timer = setTimeout(() => commit(id), pauseMS);
    redraw();
  };
  /** @param {KeyboardEvent} event */
  const onkeydown = (event) => {
    if (event.key === "Enter" && event.target instanceof HTMLInputElement) commit(id);
    if (event.key === "Escape") dropRefused();
  };
  const store = () => commit(id);
  return [drafts.get(id)?.text ?? stored, { oninput, onkeydown, onchange: store, onblur: store }];
}

addEventListener("pagehide", () => {
  for (const draft of drafts.values()) {
    if (draft.stage !== "typed") continue;
    const send = async () => {
      const revision = state.pending ? "" : ref().revision;
      await call("edit", { name: draft.match, revision, ...draft.toChange(draft.text) }, { keepalive: true });
    };
    send().catch((error) => console.warn(messageOf(error))); // there is no page left to tell
  }
});

// The browser asks before it loses text that could not be stored, or a change that still waits for its turn.
addEventListener("beforeunload", (event) => (refusedDraft() || state.pending > 1) && !state.stopped && event.preventDefault());
