// The panel in which one fight is chosen from the best.

/** @import { Candidate, Side } from "./types" */
import { byId, capital, h } from "./dom.js";
import { card, chip, choices, hint } from "./fields.js";
import { edit, flags, isShow, refresh, set, state } from "./store.js";

/** Until winners are shown, no line has its side's colour or place. @param {Candidate} fight @param {Side[]} sides */
function chart({ chart, winner }, sides) {
  const lines = (chart ?? []).map((shares, side) => {
    const points = shares.map((share, step) => `${(step * 100) / (shares.length - 1)},${39 - Math.min(share, 1) * 38}`).join(" ");
    return h("polyline", { points, stroke: state.winners ? sides[side].color : side === winner ? "#e9e7f7" : "#7f7aa3" });
  });
  lines.push(...lines.splice(winner, 1));
  return h(
    "svg",
    { viewBox: "0 0 100 40", preserveAspectRatio: "none", role: "img", "aria-label": "HP through the fight" },
    lines,
  );
}

/** @param {string} seed */
function play(seed) {
  const video = /** @type {HTMLVideoElement} */ (byId("video"));
  video.muted = false;
  video.currentTime = 0;
  byId("screen").scrollIntoView({ block: "nearest", behavior: "smooth" });
  return edit({ seed });
}

/** @param {Candidate} fight @param {Side[]} sides */
function candidate(fight, sides) {
  const chosen = fight.seed === state.project.settings.seed;
  return h(
    "button.candidate",
    { "aria-pressed": String(chosen), onclick: () => play(fight.seed) },
    h(
      "span.top",
      {},
      h("b", {}, `${chosen ? "✓" : "▶"} ${fight.seconds.toFixed(0)} s`),
      h("span.score", {}, `Score ${fight.score.toFixed(0)}`),
    ),
    chart(fight, sides),
    h("small", {}, capital(fight.why)),
    state.winners && h("b.winner", {}, fight.winner < 0 ? "Undecided" : `${sides[fight.winner].name} wins`),
  );
}

function searchOn() {
  set({ fights: null, fightsPage: state.fightsPage + 1 });
  refresh();
}

export function fightPanel() {
  const { fights, project, catalog, winners } = state;
  /** @param {string} story */
  const setStory = (story) => edit({ flags: { story: story === "any" ? "" : story } });
  const stories = choices("Story", "story", ["any", ...catalog.stories], flags().story ?? "any", setStory);
  if (isShow()) {
    const again = h("button", { onclick: () => play(String(BigInt(project.settings.seed) + 1n)) }, "Play it out another way");
    return card(
      "Choose the fights",
      stories,
      hint("A show picks each fight for this story, from the tries that you set under Match."),
      h("div.chips", {}, again),
    );
  }
  const waiting = project.problem ? "Mend the mistake first." : capital(state.fightsError) || "Searching…";
  return card(
    "Choose a fight",
    stories,
    hint(fights ? `The best of ${fights.runs} fights. Click one to play it with sound.` : waiting),
    h("div.candidates", {}, fights ? fights.best.map((fight) => candidate(fight, fights.sides)) : []),
    h(
      "div.chips",
      {},
      chip("Show winners", Boolean(winners), () => set({ winners: !winners }), "winners"),
      h("button", { onclick: searchOn }, "Search other fights"),
    ),
  );
}
