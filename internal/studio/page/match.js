// The panel for the format, the place and the look.

/** @import { Change, Slot, Value } from "./types" */
import { ask } from "./dialog.js";
import { h } from "./dom.js";
import {
  button,
  card,
  chip,
  group,
  hint,
  mistakeAt,
  number,
  removals,
  row,
  select,
  slot,
  store,
  text,
  tile,
  toggle,
  wholeNumber,
} from "./fields.js";
import { emoji } from "./pictures.js";
import { edit } from "./project.js";
import { isShow, state, tables, values } from "./state.js";
import { capital, same } from "./text.js";

const formats = [
  { key: "fight", name: "Fight", face: "⚔️", about: "Everyone meets, once." },
  { key: "knockout", name: "Cup", face: "🏆", about: "Pairs meet, and the winners go on." },
  { key: "series", name: "Series", face: "🔁", about: "Everyone meets until one has enough wins." },
  { key: "league", name: "League", face: "📊", about: "Each meets each, and a table decides." },
  { key: "gauntlet", name: "Gauntlet", face: "🥊", about: "The first fighter takes on the others in turn." },
  { key: "ladder", name: "Ladder", face: "👑", about: "The winner stays on, and meets the next." },
];

/** @type {Record<string, string>} */
const keyNames = {
  first_to: "wins needed",
  tries: "tries",
  arenas: "an arena for each round",
  themes: "a theme for each round",
  fit: "a time to fit",
  goals: "a goal for each round",
  eliminate: "heats",
  team: "teams",
};

/** Asks before it drops the keys that the new format refuses. @param {typeof formats[0]} format */
function setFormat({ key, name }) {
  const teams = tables("fighter").flatMap((fighter, i) => removals(fighter, ["team"], "fighter", i));
  const dropped = key === "fight" ? removals(values(), ["first_to", "tries", "arenas", "themes", "fit", "goals"]) : teams;
  dropped.push(...removals(values(), ["eliminate"]));
  if (key === "gauntlet") dropped.push(...removals(values(), ["first_to"]));
  const wins = key === "series" && !("first_to" in values()) ? [{ key: "first_to", value: 2 }] : [];
  const change = () => edit({ match: [...dropped, { key: "format", value: key }, ...wins] }, "format");
  const lost = new Intl.ListFormat("en-GB", { type: "disjunction" }).format(
    new Set(dropped.map(({ key }) => keyNames[key ?? ""])),
  );
  if (lost)
    ask(
      `Make it a ${name.toLowerCase()}?`,
      `A ${name.toLowerCase()} has no use for ${lost}, so that will be removed.`,
      "Change it",
      change,
    );
  else change();
}

/**
 * Pictures to choose one from; or for a show, several to take in turn.
 * @param {"arena" | "theme"} kind
 * @param {{name: string, about?: string}[]} all
 * @param {() => Slot} one is where a single choice is kept
 */
function places(kind, all, one) {
  const key = `${kind}s`;
  const listed = () => [values()[key] ?? []].flat();
  // The file is read afresh for each change, since several may be on their way.
  const inTurn = () => key in values();
  /** @param {string | null} single @param {Value} list @returns {Change} */
  const both = (single, list) => {
    const change = one().change(single);
    return { ...change, match: [...(change.match ?? []), { key, value: list }] };
  };
  /** @param {string} name */
  const choose = (name) => {
    if (!inTurn()) return one().change(name);
    const others = listed().filter((old) => !same(old, name));
    const list = others.length === listed().length ? [...others, name] : others;
    return both(null, list.length ? list : [name]);
  };
  const tiles = all.map(({ name, about }) => {
    const turns = listed().flatMap((old, i) => (same(old, name) ? [i + 1] : []));
    const picture = h(`div.clip.${kind}`, {}, h("img", { alt: "", src: `sample/${kind}/${name}` }));
    const content = [picture, h("b", {}, capital(name)), turns.length > 0 && h("i.turn", {}, turns.join(", "))];
    const on = inTurn() ? turns.length > 0 : same(one().value ?? all[0].name, name);
    return tile(`${kind}-${name}`, content, on, () => edit(() => choose(name), kind), {
      title: about && capital(`${name}: ${about}`),
    });
  });
  const flip = () =>
    edit(() => (inTurn() ? both(String(listed()[0] ?? all[0].name), null) : both(null, [one().value ?? all[0].name])), kind);
  return [
    group(capital(kind), kind, h("div.places", {}, tiles)),
    (isShow() || inTurn()) && toggle(key, `Another ${kind} each round`, "Click them in the order that you want", inTurn(), flip),
    mistakeAt(key),
  ];
}

/** @param {string} label @param {string} key @param {string} on @param {string} off */
function either(label, key, on, off) {
  /** @param {string} text @param {boolean} value */
  const one = (text, value) =>
    chip(`${key}-${value}`, text, Boolean(values()[key]) === value, () => store(slot(key), value || null));
  return group(label, key, h("div.either", {}, one(on, true), one(off, false)));
}

/** @param {string} key @param {string} label @param {string} about */
const keyToggle = (key, label, about) =>
  toggle(key, label, about, Boolean(values()[key]), () => edit(() => slot(key).change(!values()[key] || null)));

/** The keys that only a take or a hand can have put there. */
function otherKeys() {
  const all = ["music", "music_start", "music_volume", "sounds", "font", "loudness", "logo", "handle", "hook", "outro"];
  const given = all.filter((key) => key in values());
  /** @param {string} key */
  const line = (key) => [
    h(
      "div.top",
      {},
      h("code", {}, `${key} = ${JSON.stringify(values()[key])}`),
      button(key, "Remove", () => store(slot(key), null)),
    ),
    mistakeAt(key),
  ];
  return given.length > 0 && card("For this video alone", given.map(line));
}

export function matchPanel() {
  const { catalog, project } = state;
  const format = formats.find(({ key }) => same(key, values().format ?? "fight"));
  const formatTiles = formats.map((f) =>
    tile(`format-${f.key}`, [emoji(f.face), h("b", {}, f.name)], f === format, () => setFormat(f)),
  );
  const versions = Array.from({ length: catalog.rules }, (_, i) => [
    `${i + 1}`,
    `${i + 1}${i + 1 === catalog.rules ? ", the newest" : ""}`,
  ]);
  const themes = catalog.themes.map((name) => ({ name }));
  return [
    card(
      "Format",
      h("div.formats", { id: "format", role: "group", "aria-label": "Format", tabindex: -1 }, formatTiles),
      mistakeAt("format") ?? hint(format?.about),
      row(text("Title", slot("title"), values().title ? "" : project.title)),
      row(
        (isShow() || "first_to" in values()) && wholeNumber("Wins needed", slot("first_to"), 1),
        (isShow() || "tries" in values()) && wholeNumber("Tries, for each fight", slot("tries"), 1),
      ),
    ),
    card(
      "Place",
      places("arena", catalog.arenas, () => slot("arena")),
      places("theme", themes, () => slot("theme")),
    ),
    card(
      "Video",
      row(either("Layout", "portrait", "Upright 9:16", "Wide 16:9"), either("Look", "smooth", "Smooth", "Pixel art")),
      keyToggle("cold_open", "Cold open", "Start with a second of the wildest moment"),
      keyToggle("replay", "Replay", "Show the knockout again, slower and closer"),
    ),
    card(
      "Rules",
      row(
        select("Version", slot("rules"), [["", "Always the newest"], ...versions], Number),
        number("Sudden death, at second", slot("sudden_death"), project.suddenDeath || ""),
      ),
    ),
    otherKeys(),
  ];
}
