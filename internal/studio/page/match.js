// The panel for the goal, the format and the place.

/** @import { Change, Edit, Value } from "./types" */
import { card, chip, chips, hint, row, tile } from "./controls.js";
import { ask } from "./dialog.js";
import { group, mistakeAt, number, removals, select, slot, text, wholeNumber } from "./fields.js";
import { emoji } from "./pictures.js";
import { edit } from "./project.js";
import { html } from "./shared/ui.js";
import { asTables, formatName, isShow, placesOf, state, tableAt, top, values } from "./state.js";
import { anyOf, capital, same } from "./text.js";
import { turns } from "./turns.js";

const showKeys = ["first_to", "tries", "arenas", "themes", "fit", "goals"];

/** Each lists the keys that it refuses. */
const formats = [
  { key: "fight", name: "Fight", face: "⚔️", about: "Everyone meets, once.", refuses: showKeys },
  { key: "knockout", name: "Cup", face: "🏆", about: "Pairs meet, and the winners go on." },
  { key: "series", name: "Series", face: "🔁", about: "Everyone meets until one has enough wins." },
  { key: "league", name: "League", face: "📊", about: "Each meets each, and a table decides. The Library makes episodes of it." },
  {
    key: "gauntlet",
    name: "Gauntlet",
    face: "🥊",
    about: "The first fighter takes on the others in turn.",
    refuses: ["first_to"],
  },
  {
    key: "ladder",
    name: "Ladder",
    face: "👑",
    about: "The winner stays on, and meets the next. The Library makes episodes of it.",
  },
  {
    key: "heats",
    name: "Heats",
    face: "🏁",
    about: "Everyone meets again and again, and the last drop out.",
    refuses: ["first_to"],
  },
];

/** @type {Record<string, string>} */
const keyNames = {
  first_to: "wins needed",
  tries: "tries",
  arenas: "an arena for each round",
  themes: "a theme for each round",
  fit: "a time to fit",
  goals: "a goal for each round",
  eliminate: "how many drop out",
  clock: "a clock",
  obstacle: "your obstacles",
};

/** Asks before a change drops keys that the user has set. @param {string} what @param {Edit[]} dropped @param {() => unknown} then */
function dropping(what, dropped, then) {
  const lost = dropped.flatMap(({ key = "" }) => keyNames[key] ?? []);
  const list = new Intl.ListFormat("en-GB", { type: "disjunction" }).format(lost);
  return lost.length
    ? ask(`Change to ${what}?`, `That has no use for ${list}, so it will be removed.`, "Change it", then)
    : then();
}

/** @param {typeof formats[0]} format */
function setFormat({ key, name, refuses = [] }) {
  const dropped = () => removals(top.match, [...refuses, ...(key === "heats" ? [] : ["eliminate"])]);
  const wins = () => (key === "series" && !("first_to" in values()) ? [{ ...top.match, key: "first_to", value: 2 }] : []);
  const change = () => ({ edits: [...dropped(), { ...top.match, key: "format", value: key }, ...wins()] });
  return dropping(`“${name}”`, dropped(), () => edit(change, "format"));
}

/** @param {Value[]} names */
const goalsNamed = (names) =>
  names.map((name) => state.catalog.goals.find((goal) => same(goal.name, name)) ?? state.catalog.goals[0]);

/** There is always at least one. */
export function goalsNow() {
  const names = [values().goals ?? values().goal ?? []].flat();
  return goalsNamed(names.length ? names : [""]);
}

/** Another goal drops the arena if it has its own, and arms the fighters if it needs that. @param {() => Change} change @param {() => Value[]} names */
function setGoals(change, names) {
  const dropped = () => {
    const goals = goalsNamed(names());
    const places = goals.every(({ arena }) => arena) ? ["arena", "arenas", "obstacle"] : [];
    return removals(top.match, [...places, ...(goals[0].solo ? [] : ["clock"])]);
  };
  const whole = () => {
    const unarmed = goalsNamed(names()).some(({ armed }) => armed)
      ? placesOf("fighter").filter((place) => !tableAt(place).weapon)
      : [];
    const arms = unarmed.map((place) => ({ ...place, key: "weapon", value: anyOf(state.catalog.weapons).name }));
    return { edits: [...dropped(), ...arms, ...(change().edits ?? [])] };
  };
  return dropping("that goal", dropped(), () => edit(whole, "goal"));
}

function pickups() {
  const chosen = () => [values().pickups ?? []].flat();
  const own = asTables(state.project.weapons.values?.pickup).map(({ name, about }) => ({
    name: String(name),
    about: String(about ?? ""),
  }));
  const all = [...own, ...state.catalog.pickups].map(({ name, about }) => {
    const flip = () => {
      const others = chosen().filter((old) => !same(old, name));
      const list = others.length === chosen().length ? [...others, name] : others;
      return slot("pickups").change(list.length ? list : null);
    };
    const on = chosen().some((old) => same(old, name));
    return chip(`pickup-${name}`, capital(name), on, () => edit(flip, "pickups"), { title: capital(about) });
  });
  return group("Pickups", slot("pickups"), chips(all));
}

export function matchPanel() {
  const [{ catalog, project }, goals] = [state, goalsNow()];
  const format = formats.find(({ key }) => same(key, formatName()));
  const formatTiles = formats.map((f) =>
    tile(`format-${f.key}`, [emoji(f.face), html`<b>${f.name}</b>`], f === format, () => setFormat(f)),
  );
  const versions = Array.from({ length: catalog.rules }, (_, i) => [
    `${i + 1}`,
    `${i + 1}${i + 1 === catalog.rules ? ", the newest" : ""}`,
  ]);
  const takes = (/** @type {string} */ key) => key in values() || (isShow() && !format?.refuses?.includes(key));
  const isAlone = goals[0].solo && placesOf("fighter").length === 1;
  return [
    card(
      "What it takes to win",
      turns("goal", catalog.goals, undefined, setGoals),
      hint(goals[0].about),
      row((isAlone || "clock" in values()) && number("Clock, s", slot("clock"), "None")),
    ),
    card(
      "Format",
      html`<div class="formats" id="format" role="group" aria-label="Format" tabindex="-1">${formatTiles}</div>`,
      mistakeAt({ id: "format" }) ?? hint(format?.about),
      row(text("Title", slot("title"), values().title ? "" : project.title)),
      row(
        takes("first_to") && wholeNumber("Wins needed", slot("first_to"), 1),
        format?.key === "heats" && wholeNumber("Out, each heat", slot("eliminate"), 1),
        takes("tries") && wholeNumber("Tries, each fight", slot("tries"), 1),
        takes("fit") && number("Fit within, s", slot("fit"), "Such as 58"),
      ),
    ),
    card(
      "Place",
      goals.some(({ arena }) => !arena) || "arena" in values()
        ? turns("arena", catalog.arenas)
        : hint("This goal has an arena of its own."),
      pickups(),
    ),
    card(
      "Rules",
      row(
        select("Version", slot("rules"), [["", "Always the newest"], ...versions], Number),
        number("Sudden death, at second", slot("sudden_death"), project.suddenDeath || ""),
      ),
    ),
  ];
}
