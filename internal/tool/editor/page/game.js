// The running game, over the live link.

import { hover } from "./board.js";
import { standing } from "./gobs.js";
import { on, send } from "./link.js";
import { Action, Chip } from "./parts.js";
import { html, useLayoutEffect } from "./shared/ui.js";
import { now, refresh, set, state, ui } from "./store.js";

/** @import { Frame } from "./link.js" */
/** @import { Point } from "./types.js" */

/** A change is shown by running the game again up to its present tick, so one that nobody plays starts afresh after this many. */
const longestIdle = 120 * 120;
const boxKinds = ["solid", "test", "area"];

/** @type {Frame | undefined} */
export let frame;
/** @type {ArrayBuffer | null} */
let pixels = null;
/** @type {Set<string>} */
let gameKeys = new Set();
/** @type {Set<string>} */
const held = new Set();
/** Those who wait for the ids of the gobs, in the order of the outline's. @type {((ids: string[]) => void)[]} */
const waiting = [];
/** Where Play last put the hero's feet. @type {Point | null} */
let playedFrom = null;
let watched = -1;

const canvas = () => /** @type {HTMLCanvasElement | null} */ (document.querySelector("#game canvas"));

on("open", () => ["game", "frame"].map((command) => send(command)));
on("game", ({ actions }) => {
  gameKeys = new Set(actions.flatMap((action) => action.keys.map((key) => key.toLowerCase())));
});
on("pixels", (buffer) => {
  pixels = buffer;
});
on("frame", (next) => {
  const old = frame;
  frame = next;
  const element = canvas();
  show();
  // The game pauses by itself soon after its end.
  if (next.ended && next.paused && !old?.paused) restart(now.playing ? playedFrom : null);
  else if (next.tick > longestIdle && !next.paused && document.activeElement !== element) restart(null);
  const shown = (/** @type {Frame | undefined} */ f) => [f?.paused, f?.problem, f?.shown, f?.node?.name].join();
  if (shown(old) !== shown(next)) refresh();
  requestAnimationFrame(() => send("frame"));
});
on("tree", ({ nodes }) => waiting.shift()?.(nodes.filter((node) => node.type === "gob").map((node) => node.id)));

function show() {
  const element = canvas();
  if (!element || !frame) return;
  const { width, height, tick } = frame;
  if (element.width !== width || element.height !== height) Object.assign(element, { width, height });
  if (pixels) element.getContext("2d")?.putImageData(new ImageData(new Uint8ClampedArray(pixels), width), 0, 0);
  element.dataset.tick = String(tick);
  pixels = null;
}

/** @param {(ids: string[]) => void} then */
function withIds(then) {
  waiting.push(then);
  send("watch");
  send("unwatch");
}

/** Starts the level again, with the hero's feet at a point if one is given. @param {Point | null} feet */
function restart(feet) {
  const level = state.outline;
  const hero = level?.gobs.find((gob) => gob.focus);
  send("pause");
  send("restart");
  if (frame) frame.paused = true;
  withIds((ids) => {
    if (level && hero && feet)
      send("set", ids[level.gobs.indexOf(hero)], "position", Object.values(standing(level, hero, feet)).join(", "));
    if (ids[watched]) send("select", ids[watched]);
    send("resume");
  });
}

/** Has each frame say which state one of the outline's gobs is in. The game starts again, so that the gob is there. @param {number} gob */
export function watch(gob) {
  if (gob === watched) return;
  watched = gob;
  send("select");
  if (gob >= 0) restart(null);
}

/** Plays from the pointer, if that is over the level, and else from the start. */
export function play() {
  playedFrom = ui.tab === "Level" ? hover : null;
  restart(playedFrom);
  set({ playing: true });
  canvas()?.focus();
}

function comeBack() {
  canvas()?.blur();
  set({ playing: false });
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const [code, down] = [event.code, event.type === "keydown"];
  if (down && (event.ctrlKey || event.metaKey)) return;
  if (down && (code === "Escape" || code === "KeyP")) comeBack();
  else if (!gameKeys.has(code.toLowerCase())) return;
  else if (down !== held.has(code)) send("key", code, Number(down));
  if (down && gameKeys.has(code.toLowerCase())) held.add(code);
  else held.delete(code);
  event.preventDefault();
}

function letGo() {
  for (const code of held) send("key", code, 0);
  held.clear();
}

export function Game() {
  useLayoutEffect(show, []); // a paused game may have sent its picture before there was a page
  const boxes = frame?.shown.includes("solid") ?? false;
  const keep = (/** @type {Event} */ event) => now.playing && event.target !== canvas() && event.preventDefault(); // the keys stay with the game
  return html`<section id="game" class=${now.playing ? "playing" : ""} onMouseDown=${keep}>
    <canvas tabindex="0" aria-label="The game" title="Click to play it here" onKeyDown=${onKey} onKeyUp=${onKey} onBlur=${letGo} />
    ${frame?.problem && html`<p class="bad">${frame.problem}</p>`}
    <div class="row">
      <${Action} label=${frame?.paused ? "Resume" : "Pause"} run=${() => send(frame?.paused ? "resume" : "pause")} />
      <${Action} label="Restart" run=${() => restart(now.playing ? playedFrom : null)} />
      <${Chip} label="Show boxes" on=${boxes} toggle=${() => boxKinds.map((kind) => send(boxes ? "hide" : "show", kind))} />
      ${now.playing && html`<span class="hint spacer">The arrows move, Space is A and Z is B.</span><${Action} label="Back to editing (Esc)" run=${comeBack} />`}
    </div>
  </section>`;
}
