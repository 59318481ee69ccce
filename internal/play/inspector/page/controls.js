// The game's own keys and buttons. While it is paused in the past they wait, since an input there would drop all that came later.

import { $, make, toast } from "./dom.js";
import { on, send } from "./link.js";

/** @type {Record<string, string>} */
const keyNames = { ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓", MouseLeft: "Click" };
/** @type {Set<string>} */
const waiting = new Set();
let inThePast = false;
let clickHint = "";

on("frame", (frame) => {
  inThePast = frame.paused && Boolean(frame.ahead);
});

/**
 * @param {string} name
 * @param {boolean} down
 */
export function control(name, down) {
  if (down && inThePast) {
    waiting.add(name);
    toast("Paused in the past, so that input was ignored. Hold it as you resume or step, to play on from here.");
  } else if (down || !waiting.delete(name)) {
    send("key", name, Number(down));
  }
}

/** Sends what is still held down, as the game goes on. */
export function sendWaiting() {
  for (const name of waiting) send("key", name, 1);
  waiting.clear();
}

/** @param {string} key */
const keyName = (key) => keyNames[key] ?? key.replace(/^(Key|Digit)(?=.$)/, "");

on("game", ({ actions }) => {
  const reachable = actions
    .map(({ name, keys }) => ({ name, keys: keys.filter((key) => !/^Pad/i.test(key)).map(keyName) }))
    .filter(({ keys }) => keys.length > 0);
  $("keys").replaceChildren(
    ...reachable.map(({ name, keys }) => make("span", "", ...keys.map((key) => make("kbd", "", key)), name)),
  );
  $("keys").title = reachable.map(({ name, keys }) => `${name}: ${keys.join(", ")}`).join("\n");
  const clicked = reachable.find(({ keys }) => keys.includes(keyNames.MouseLeft));
  const others = clicked?.keys.filter((key) => key !== keyNames.MouseLeft) ?? [];
  const press = others.length > 0 ? `press ${others.join(" or ")}, or ` : "";
  clickHint = clicked ? `A click selects. To ${clicked.name}, ${press}switch on Mouse to game.` : "";
});

/** Says, the first time, how to give the game a click that it would have used. */
export function explainClick() {
  if (clickHint) toast(clickHint);
  clickHint = "";
}
