// Undo and redo, and word of what a change took away or the game took back.

import { $, make, toast } from "./dom.js";
import { on, send } from "./link.js";
import { notify, withdraw } from "./notice.js";

const tickRate = 120;
/** @type {number | undefined} the newest change that the page has seen */
let newest;
let overwritten = "";
let held = "";

on("frame", (frame) => {
  showButton("undo", "Ctrl+Z", frame.undo);
  showButton("redo", "Ctrl+Shift+Z", frame.redo);
  showDropped(frame);
  showOverwritten(frame.overwritten);
  showHeld(frame.held ?? []);
});

/**
 * @param {"undo" | "redo"} verb
 * @param {string} keys
 * @param {import("./link.js").Change} [change]
 */
function showButton(verb, keys, change) {
  $(verb).toggleAttribute("disabled", !change);
  $(verb).title = change ? `${$(verb).textContent} ${change.what} (${keys})` : `Nothing to ${verb}`;
}

/** @param {import("./link.js").Frame} frame */
function showDropped({ undo, redo }) {
  const isNew = undo && newest !== undefined && undo.number > newest;
  newest = Math.max(newest ?? 0, undo?.number ?? 0, redo?.number ?? 0);
  if (isNew || redo) withdraw("dropped");
  if (!isNew || !undo.dropped) return;
  const what = undo.what[0].toUpperCase() + undo.what.slice(1);
  const text = `${what} dropped ${(undo.dropped / tickRate).toFixed(2)} s of the run.`;
  notify("dropped", text, { label: "Undo", run: () => send("undo") });
}

/** @param {import("./link.js").Setting} [lost] */
function showOverwritten(lost) {
  const key = JSON.stringify(lost ?? "");
  if (key === overwritten) return;
  overwritten = key;
  if (!lost) return withdraw("overwritten");
  const hold = () => send("hold", lost.id, lost.property, lost.value);
  notify("overwritten", `The game sets ${lost.property} itself, and has undone your edit.`, { label: "Hold it", run: hold });
}

/** @param {import("./link.js").Setting[]} holds */
function showHeld(holds) {
  if (JSON.stringify(holds) === held) return;
  held = JSON.stringify(holds);
  const chips = holds.map(({ id, property, value }) => {
    const chip = make("button", "chip", `Holding ${property} #${id}`);
    chip.ariaPressed = "true";
    chip.title = `It is set to ${value} after every tick. Click to let go`;
    chip.onclick = () => send("set", id, property, value);
    return chip;
  });
  $("held").replaceChildren(...chips);
}

on("undo", ({ what }) => toast(`Undid ${what}`));
on("redo", ({ what }) => toast(`Redid ${what}`));
$("undo").onclick = () => send("undo");
$("redo").onclick = () => send("redo");

addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  const typing = event.target instanceof Element && event.target.closest("input, textarea, dialog");
  if (typing || event.altKey || !(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key)) return;
  event.preventDefault();
  send(key === "y" || event.shiftKey ? "redo" : "undo");
});
