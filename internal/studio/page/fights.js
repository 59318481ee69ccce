// The panel in which one fight is chosen from the best.

/** @import { Candidate, Side } from "./types" */
import { button, card, chip, chips, hint, link, progress, row, spread, tile, toggle } from "./controls.js";
import { field, input, slot, store } from "./fields.js";
import { icon } from "./pictures.js";
import { playFromStart } from "./player.js";
import { html } from "./shared/ui.js";
import { isShow, set, state, values } from "./state.js";
import { chooseBest, course, fights } from "./tasks.js";
import { capital, clock, counted, same, toSeed } from "./text.js";

/** @type {Record<string, string>} */
const stories = {
  any: "A bit of everything: a changing lead, no lulls and a big finish.",
  close: "The winner has almost nothing left.",
  comeback: "The winner is far behind, late in the fight.",
  upset: "The winner trails for most of it.",
  stomp: "The winner is hardly touched.",
  storm: "It ends in a hail of hits.",
};

/** Until winners are shown, no line has its side's colour or place. @param {Candidate} fight @param {Side[]} sides */
function chart({ chart, winner }, sides) {
  const winnerLast = chart.toSorted((a, b) => Number(a.side === winner) - Number(b.side === winner));
  const lines = winnerLast.map(({ side, shares }) => {
    const points = shares.map((share, step) => `${(step * 100) / (shares.length - 1)},${38 - Math.min(share, 1) * 36}`).join(" ");
    return html`<polyline class=${side === winner ? "ahead" : ""} points=${points} style=${state.winners ? `stroke: ${sides[side].color}` : ""} />`;
  });
  return html`<svg class="chart" viewBox="0 0 100 40" preserveAspectRatio="none" role="img" aria-label="How the fight goes">${lines}</svg>`;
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
  const winner = fight.winner < 0 ? "Undecided" : html`<bdi>${sides[fight.winner].name}</bdi> wins`;
  const content = html`<span class="top">
      <b>${icon(chosen ? "check" : "play")}${clock(fight.seconds)}</b><span class="score">Score ${fight.score.toFixed(0)}</span>
    </span>
    ${chart(fight, sides)}
    <small><b>${headline}</b>${capital(rest.join(", ").replaceAll(/ s\b/g, "\u00a0s"))}</small>
    ${state.winners && html`<b class="winner" style=${`--side: ${sides[fight.winner]?.color}`}>${winner}</b>`}`;
  return tile(`fight-${fight.seed}`, content, chosen, play, { class: "tile candidate", key: fight.seed });
}

/** @param {string} noun */
function searchStatus(noun) {
  const { value, done, error } = fights;
  if (state.project.problem) return hint("Mend the mistake first.");
  if (error)
    return [html`<small class="mistake">${capital(error)}</small>`, chips(button("", "Try again", () => fights.retry()))];
  if (!done) {
    const share = value ? value.runs / value.total : 0;
    return html`<div class="searching">${hint(value ? `Trying ${value.runs} of ${value.total}…` : "Trying…")}${progress(share, "Search")}</div>`;
  }
  const [tried, { story }] = [counted(value?.runs ?? 0, noun), values()];
  const found =
    !story || value?.best.some(({ tells }) => tells)
      ? `The best of ${tried}.`
      : `None of ${tried} is a real ${story}; these come nearest.`;
  return html`<p class="hint" id="searched">${found} Click one to play it with sound.</p>`;
}

/** Whether the match asks for a story that its fight does not tell, as happens once it is changed. */
const isUntold = () => Boolean(values().story && course.value?.seconds && !course.value.tells);

export function storyNote() {
  const again = link("find-story", "Find one", chooseBest);
  return isUntold() && html`<p class="note" id="untold">This fight's story is not “${values().story}”. ${again}</p>`;
}

export function fightPanel() {
  const { catalog, winners } = state;
  const [story, seed, noun] = [slot("story"), slot("seed"), isShow() ? "show" : "fight"];
  const now = String(story.value ?? "any");
  /** @param {string} name */
  const storyChip = (name) => {
    const choose = async () => (await store(story, name === "any" ? null : name)) && chooseBest();
    return chip(`story-${name}`, capital(name), same(name, now) && !isUntold(), choose);
  };
  const { best = [], sides = [] } = fights.value ?? {};
  const waiting = !best.length && !fights.done && !state.project.problem;
  const blanks = () => Array.from({ length: 6 }, () => html`<div class="blank" />`);
  return [
    card("Story", chips(["any", ...catalog.stories].map(storyChip)), hint(stories[now.toLowerCase()])),
    html`<section class="card">
      ${spread(
        html`<h2>The best ${noun}s</h2>`,
        toggle("winners", "Show winners", "", Boolean(winners), () => set({ winners: !winners })),
      )}
      ${searchStatus(noun)}
      <div class="candidates">${waiting ? blanks() : best.map((fight) => candidate(fight, sides))}</div>
      ${row(
        field("Seed", seed, input(seed, { inputmode: "numeric", placeholder: 1 }, toSeed)),
        button("others", `Try other ${noun}s`, () => set({ fightsPage: state.fightsPage + 1 })),
      )}
    </section>`,
  ];
}
