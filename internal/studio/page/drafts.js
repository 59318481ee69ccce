// What is being typed. It is stored after a pause, when its field is left, and when the page closes.

/** @import { Change, Props, Slot } from "./types" */
import { call } from "./api.js";
import { inputOf } from "./events.js";
import { onOwnChange, replace, store } from "./project.js";
import { ref, set, state } from "./state.js";
import { messageOf } from "./text.js";

const pauseMS = 600;

/**
 * @typedef {object} Draft
 * @property {string} text
 * @property {string} match is the name of the match in which it was typed
 * @property {string} revision is the one on which it was begun, or that storing it last made
 * @property {(text: string) => Change} toChange may throw
 * @property {"typed" | "sent" | "stored" | "refused"} stage
 * @property {Change} [sent] is on its way
 * @property {string} [refusal]
 * @property {boolean} [clashes] says that it was refused because the file had changed
 * @property {number} [timer]
 */

/** By the match and the anchor of the field. @type {Map<string, Draft>} */
const drafts = new Map();

/** @param {string} anchor */
const keyOf = (anchor) => `${ref().name}\n${anchor}`;
const redraw = () => set({ typing: [...drafts.values()].some(({ stage }) => stage === "typed") });

// A field is not in conflict with this page's own changes. A whole file's text would undo them, so it is.
onOwnChange((from, to) => {
  for (const [key, draft] of drafts) if (draft.revision === from && !key.endsWith("Text")) draft.revision = to;
});

/** @param {Draft | undefined} draft */
async function commit(draft) {
  if (draft?.stage !== "typed") return;
  const { text } = draft;
  draft.stage = "sent";
  redraw();
  await replace(async () => {
    try {
      if (draft.match !== ref().name) throw new Error("another match was opened first");
      draft.sent = draft.toChange(text);
      const now = await store(draft.sent, draft.revision, draft);
      Object.assign(
        draft,
        { revision: now.made, refusal: "" },
        draft.stage === "sent" && draft.text === text && { stage: "stored" },
      );
      return now;
    } catch (error) {
      const refusal = messageOf(error);
      Object.assign(draft, { refusal, clashes: refusal.includes("another tab") }, draft.text === text && { stage: "refused" });
      return state.project;
    } finally {
      draft.sent = undefined;
    }
  });
  redraw();
}

/** Forgets what no longer needs showing. A stored draft stays while it has the focus, so that "1." does not turn into "1". */
export function tidyDrafts() {
  const focused = keyOf(document.activeElement?.getAttribute("data-anchor") ?? "");
  for (const [key, { stage, revision }] of drafts) {
    if (stage === "stored" && (key !== focused || (!state.pending && revision !== ref().revision))) drafts.delete(key);
  }
}

/** The texts that the folder does not have. */
export const unstored = () => [...drafts.values()].filter(({ stage }) => stage !== "stored");

/** The first text in this match that could not be stored. */
export const refusedDraft = () => unstored().find(({ stage, match }) => stage === "refused" && match === ref().name);

/** @param {string} anchor */
export const draftRefusal = (anchor) => drafts.get(keyOf(anchor))?.refusal;

/** Drops a text, so that its field shows the file again. @param {Draft | undefined} draft */
export function drop(draft) {
  for (const [key, other] of drafts) if (other === draft) drafts.delete(key);
  redraw();
}

/** Stores a text over the change that it clashed with. @param {Draft} draft */
export const insist = (draft) => commit(Object.assign(draft, { revision: ref().revision, stage: "typed" }));

/**
 * Returns the text that a field shows, with its handlers.
 * @param {Slot} slot
 * @param {(text: string) => Change} toChange
 * @param {boolean} patient is for a field whose half-typed text would do harm: it waits to be left
 * @returns {Props}
 */
export function typed({ anchor, value }, toChange, patient = false) {
  const [key, { name, revision }] = [keyOf(anchor), ref()];
  /** @param {InputEvent} event */
  const onInput = (event) => {
    const draft = drafts.get(key) ?? { text: "", match: name, revision, toChange, stage: "typed" };
    drafts.set(key, Object.assign(draft, { text: inputOf(event).value, toChange, stage: "typed" }));
    clearTimeout(draft.timer);
    if (!patient) draft.timer = setTimeout(() => commit(drafts.get(key)), pauseMS);
    redraw();
  };
  const leave = () => {
    commit(drafts.get(key));
    set();
  };
  /** @param {KeyboardEvent} event */
  const onKeyDown = (event) => {
    if (event.key === "Enter" && event.target instanceof HTMLInputElement) leave();
    if (event.key === "Escape" && drafts.get(key)?.stage === "refused") drop(drafts.get(key));
  };
  const text = drafts.get(key)?.text ?? String(value ?? "");
  return { value: text, "data-anchor": anchor, onInput, onKeyDown, onChange: leave, onBlur: leave };
}

addEventListener("pagehide", () => {
  for (const { stage, match, revision, sent, toChange, text } of unstored()) {
    if (stage === "refused") continue;
    // What is on its way may never arrive, or may be why the revision is out of date.
    const send = async () => call("edit", { name: match, revision, ...sent, after: toChange(text) }, { keepalive: true });
    send().catch((error) => console.warn(messageOf(error))); // there is no page left to tell
  }
});

/** @param {Draft} draft */
function isSendable({ stage, toChange, text }) {
  const mostOnClosing = 20_000; // characters, of the 64 kB that a browser will send
  try {
    return stage !== "refused" && !state.stopped && JSON.stringify(toChange(text)).length < mostOnClosing;
  } catch {
    return false;
  }
}

// The browser asks before it loses text that cannot be stored, or a change that still waits for its turn.
addEventListener("beforeunload", (event) => (!unstored().every(isSendable) || state.pending > 1) && event.preventDefault());
