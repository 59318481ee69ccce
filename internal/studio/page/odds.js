// Each side's chance to win.

/** @import { Side } from "./types" */
import { h } from "./dom.js";
import { isSettled, state } from "./state.js";
import { odds } from "./tasks.js";
import { capital, counted } from "./text.js";

/** With more sides than this, the likeliest come first. */
const mostInOrder = 4;
/** Fewer runs than this say too little while more are coming. */
const fewestRuns = 10;

export function oddsMeter() {
  const { value, done, error } = odds;
  const { runs, sides } = value && isSettled() && (done || value.runs >= fewestRuns) ? value : { runs: 0, sides: [] };
  const ranked = runs === 0 ? [] : sides.length > mostInOrder ? sides.toSorted((a, b) => b.wins - a.wins) : sides;
  /** @param {Side} side */
  const entry = ({ name, color, wins }) =>
    h("span", { style: `--side: ${color}` }, h("bdi", {}, name), h("b", {}, `${Math.round((100 * wins) / runs)}%`));
  const none = done ? capital(error) || "Too long to count" : "Counting…";
  const status = state.project.problem ? "" : runs ? `From ${counted(runs, "run")}${done ? "" : "…"}` : none;
  return h(
    "div.odds",
    { id: "odds" },
    h("div.top", {}, h("h2", {}, "Chance to win"), h("small", {}, status)),
    h(
      "div.bar",
      {},
      ranked.map(({ color, wins }) => wins > 0 && h("i", { style: `background: ${color}; flex-grow: ${wins}` })),
    ),
    h(ranked.length === 2 ? "div.legend.pair" : "div.legend", {}, ranked.map(entry)),
  );
}
