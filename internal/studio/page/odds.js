// Each side's chance to win.

/** @import { Side } from "./types" */
import { html } from "./shared/ui.js";
import { isSettled, state } from "./state.js";
import { odds } from "./tasks.js";
import { capital, counted } from "./text.js";

/** With more sides than this, the likeliest come first. */
const mostInOrder = 4;
/** Fewer runs than this say too little while more are coming. */
const fewestRuns = 10;

/** Halves go to the even number, so that two sides add up to 100. */
const wholePercent = new Intl.NumberFormat("en", { style: "percent", roundingMode: "halfEven" });

/** What happened once is never shown as impossible. @param {number} share */
export function percent(share) {
  if (share > 0 && share < 0.01) return "<1%";
  return share > 0.99 && share < 1 ? ">99%" : wholePercent.format(share);
}

function count() {
  const { value, done } = odds;
  return value && isSettled() && (done || value.runs >= fewestRuns) ? value : { runs: 0, sides: [] };
}

/** The meter has no room for all of a crowd, so each fighter's card has its own. @param {number} fighter */
export function chanceOf(fighter) {
  const { runs, sides } = count();
  const side = runs > 0 && sides[state.project.fighters?.[fighter]?.side ?? -1];
  return side && html`<small>Wins ${percent(side.wins / runs)}</small>`;
}

export function oddsMeter() {
  const [{ done, error }, { runs, sides }] = [odds, count()];
  const ranked = runs === 0 ? [] : sides.length > mostInOrder ? sides.toSorted((a, b) => b.wins - a.wins) : sides;
  /** @param {Side} side */
  const entry = ({ name, color, wins }) =>
    html`<span style=${`--side: ${color}`}><bdi>${name}</bdi><b>${percent(wins / runs)}</b></span>`;
  const none = done ? capital(error) || "Too long to count" : "Counting…";
  const status = state.project.problem ? "Once it is mended" : runs ? `From ${counted(runs, "run")}${done ? "" : "…"}` : none;
  const bars = ranked.map(({ color, wins }) => wins > 0 && html`<i style=${`background: ${color}; flex-grow: ${wins}`} />`);
  return html`<div class="odds" id="odds">
    <div class="top"><h2>Chance to win</h2><small>${status}</small></div>
    <div class="bar">${bars}</div>
    <div class=${ranked.length === 2 ? "legend pair" : "legend"}>${ranked.map(entry)}</div>
  </div>`;
}
