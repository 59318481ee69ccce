// The panel in which one fight is chosen from the best.

/** @import { Candidate, Side } from "./types" */
import { h } from "./dom.js";
import { button, card, chip, chips, field, hint, input, progress, row, slot, store, tile, toggle } from "./fields.js";
import { icon } from "./pictures.js";
import { playFromStart } from "./player.js";
import { isShow, set, state, values } from "./state.js";
import { fights } from "./tasks.js";
import { capital, clock, counted, same } from "./text.js";

/** @type {Record<string, string>} */
const stories = {
  any: "A bit of everything: a changing lead, no lulls and a big finish.",
  close: "The winner has almost nothing left.",
  comeback: "The winner is far behind, late in the fight.",
  upset: "The winner trails for most of it.",
  stomp: "The winner is hardly touched.",
  storm: "It ends in a hail of hits.",
};

/** A seed too large for a number stays text, which the game reads too. @param {string} text */
function toSeed(text) {
  const plain = text.normalize("NFKC").trim();
  return /^\d{1,15}$/.test(plain) ? Number(plain) : plain;
}

/** Until winners are shown, no line has its side's colour or place. @param {Candidate} fight @param {Side[]} sides */
function chart({ chart, winner }, sides) {
  const winnerLast = chart.toSorted((a, b) => Number(a.side === winner) - Number(b.side === winner));
  const lines = winnerLast.map(({ side, shares }) => {
    const points = shares.map((share, step) => `${(step * 100) / (shares.length - 1)},${38 - Math.min(share, 1) * 36}`).join(" ");
    return h(side === winner ? "polyline.ahead" : "polyline", { points, style: state.winners && `stroke: ${sides[side].color}` });
  });
  return h(
    "svg.chart",
    { viewBox: "0 0 100 40", preserveAspectRatio: "none", role: "img", "aria-label": "HP through the fight" },
    lines,
  );
}

/** @param {Candidate} fight @param {Side[]} sides */
function candidate(fight, sides) {
  const chosen = fight.seed === (values().seed ?? "1");
  const play = () => {
    store(slot("seed"), toSeed(fight.seed));
    playFromStart();
  };
  const [first, ...rest] = fight.reasons;
  const headline = fight.fights ? `${counted(fight.fights, "fight")}; the last is ${first}` : capital(first);
  const content = [
    h(
      "span.top",
      {},
      h("b", {}, icon(chosen ? "check" : "play"), clock(fight.seconds)),
      h("span.score", {}, `Score ${fight.score.toFixed(0)}`),
    ),
    chart(fight, sides),
    h("small", {}, h("b", {}, headline), capital(rest.join(", ").replaceAll(/ s\b/g, "\u00a0s"))),
    state.winners &&
      h(
        "b.winner",
        { style: `--side: ${sides[fight.winner]?.color}` },
        fight.winner < 0 ? "Undecided" : [h("bdi", {}, sides[fight.winner].name), " wins"],
      ),
  ];
  return tile(`fight-${fight.seed}`, content, chosen, play, { class: "tile candidate" });
}

/** @param {string} noun */
function searchStatus(noun) {
  const { value, done, error } = fights;
  if (state.project.problem) return hint("Mend the mistake first.");
  if (error) return [h("small.mistake", {}, capital(error)), chips(button("", "Try again", () => fights.retry()))];
  if (done)
    return h("p.hint", { id: "searched" }, `The best of ${counted(value?.runs ?? 0, noun)}. Click one to play it with sound.`);
  return h(
    "div.searching",
    {},
    hint(value ? `Trying ${value.runs} of ${value.total}…` : "Trying…"),
    progress(value ? value.runs / value.total : 0, "Search"),
  );
}

export function fightPanel() {
  const { catalog, winners } = state;
  const [story, noun] = [slot("story"), isShow() ? "show" : "fight"];
  const now = String(story.value ?? "any");
  /** @param {string} name */
  const storyChip = (name) =>
    chip(`story-${name}`, capital(name), same(name, now), () => store(story, name === "any" ? null : name));
  const { best = [], sides = [] } = fights.value ?? {};
  const waiting = !best.length && !fights.done && !state.project.problem;
  const blanks = () => Array.from({ length: 6 }, () => h("div.blank"));
  return [
    card("Story", chips(["any", ...catalog.stories].map(storyChip)), hint(stories[now.toLowerCase()])),
    h(
      "section.card",
      {},
      h(
        "div.top",
        {},
        h("h2", {}, `The best ${noun}s`),
        toggle("winners", "Show winners", "", Boolean(winners), () => set({ winners: !winners })),
      ),
      searchStatus(noun),
      h("div.candidates", {}, waiting ? blanks() : best.map((fight) => candidate(fight, sides))),
      row(
        field("Seed", "seed", input(slot("seed"), { inputmode: "numeric", placeholder: 1 }, toSeed)),
        button("others", `Try other ${noun}s`, () => set({ fightsPage: state.fightsPage + 1 })),
      ),
    ),
  ];
}
