// The panel for how a video looks and sounds.

/** @import { Place, Upload, Value } from "./types" */
import { button, card, chip, fileButton, hint, link, row, spread } from "./controls.js";
import { dropping } from "./events.js";
import { group, innerSlot, input, mistakeAt, options, removals, select, slot, store, switchFor, uploadTo } from "./fields.js";
import { edit } from "./project.js";
import { html } from "./shared/ui.js";
import { asTable, set, state, tableAt, top, values } from "./state.js";
import { capital, same } from "./text.js";
import { turns } from "./turns.js";

/** The colours that show most. A file can set the rest. */
const mainColors = ["sky", "floor", "wall", "panel", "text", "ground", "turf", "far", "near"];
const ownKeys = ["colors", "backdrop", "font", "captions", "melody", "instrument"];

/** Whether the user's own look goes in the channel's file, once the user has said. @type {boolean | undefined} */
let forChannel;

/** @param {string} label @param {string} key @param {string} on @param {string} off */
function either(label, key, on, off) {
  /** @param {string} text @param {boolean} value */
  const one = (text, value) =>
    chip(`${key}-${value}`, text, Boolean(values()[key]) === value, () => store(slot(key), value || null));
  return group(label, slot(key), html`<div class="either">${one(on, true)}${one(off, false)}</div>`);
}

const themeName = () => [values().theme ?? values().themes ?? tableAt(top.channel).theme ?? ""].flat()[0];

/** @param {Place} place */
function colors(place) {
  const [{ themes, colors: named }, all] = [state.catalog, slot("colors", place)];
  const usual = {
    ...(themes.find(({ name }) => same(name, themeName())) ?? themes[0]).colors,
    ...asTable(tableAt(top.channel).colors),
  };
  const wells = [...new Set([...mainColors, ...Object.keys(asTable(all.value))])].map((part) => {
    const at = innerSlot("colors", part, place);
    const given = at.value ?? usual[part];
    const value = named.find(({ name }) => same(name, given))?.hex ?? String(given).replace(/^#(.)(.)(.)$/, "#$1$1$2$2$3$3");
    return html`<label class="well" key=${part}>${input({ ...at, value }, { type: "color" }, String)}${capital(part)}${mistakeAt(at)}</label>`;
  });
  const reset = all.value !== undefined && link("no-colors", "Use the theme's", () => store(all, null));
  return group("Colours", all, html`<div class="wells">${wells}${reset}</div>`);
}

/** @param {string} label @param {string} key @param {Place} place @param {Upload} kind @param {string} accept */
function fileField(label, key, place, kind, accept) {
  const [at, onFile] = [slot(key, place), uploadTo(key, place, kind)];
  const names = [at.value ?? []].flat().map((path) => String(path).split("/").at(-1));
  return html`<div class="drop" ...${dropping(onFile)}>
      <div><b>${label}</b>${hint(names.join(", ") || "The game's own")}</div>
      ${names.length > 0 && link(`no-${key}`, "Remove", () => store(at, null))}${fileButton("Choose…", at.id, accept, onFile)}
    </div>
    ${mistakeAt(at)}`;
}

/** @param {Place} place */
function melody(place) {
  const { melodies, instruments } = state.catalog;
  const at = slot("melody", place);
  // A track belongs to one file.
  const change = (/** @type {Value} */ to) => ({ edits: [...removals(place, ["melody_track"]), ...(at.change(to).edits ?? [])] });
  const inherited = place.file === "match" && tableAt(top.channel).melody;
  const none = inherited
    ? [
        ["", "The channel's"],
        ["none", "None"],
      ]
    : [["", "None"]];
  return row(
    select("Each bounce plays a note of", { ...at, change }, [...none, ...options(melodies)]),
    Boolean(at.value || inherited) &&
      select("On a", slot("instrument", place), [["", "Piano"], ...options(instruments.filter((name) => name !== "piano"))]),
    fileButton("A MIDI file…", "midi", ".mid,.midi", uploadTo("melody", place, "melody")),
  );
}

function ownLook() {
  const has = (/** @type {Place} */ place) => ownKeys.filter((key) => key in tableAt(place));
  const place = (forChannel ?? (has(top.channel).length > 0 && !has(top.match).length)) ? top.channel : top.match;
  /** @param {string} label @param {Place} which */
  const scope = (label, which) =>
    chip(`for-${which.file}`, label, which === place, () => {
      forChannel = which === top.channel;
      set();
    });
  const hidden = place === top.channel ? has(top.match) : [];
  const usual = place === top.channel || tableAt(top.channel).captions !== false;
  return card(
    "A look of your own",
    html`<div class="either">${scope("For this video", top.match)}${scope("For the channel", top.channel)}</div>`,
    hint(hidden.length > 0 && `This video has its own ${hidden.join(" and ")}, which comes first.`),
    colors(place),
    fileField("Backdrop", "backdrop", place, "picture", "image/*"),
    fileField("Font", "font", place, "font", ".ttf,.otf,.ttc"),
    switchFor("captions", "Captions", "Say each weapon's rule, its moves and the knockouts", place, usual),
    melody(place),
  );
}

/** The keys that only a take or a hand can have put there. */
function otherKeys() {
  const all = [
    "music",
    "music_start",
    "music_volume",
    "sounds",
    "loudness",
    "logo",
    "handle",
    "hook",
    "outro",
    "language",
    "tune",
  ];
  const given = all.filter((key) => key in values());
  /** @param {string} key */
  const line = (key) => [
    spread(
      html`<code>${key} = ${JSON.stringify(values()[key])}</code>`,
      button(key, "Remove", () => edit(slot(key).change(null), key)),
    ),
    mistakeAt(slot(key)),
  ];
  return given.length > 0 && card("For this video alone", given.map(line));
}

export const lookPanel = () => [
  card(
    "Video",
    row(either("Layout", "portrait", "Upright 9:16", "Wide 16:9"), either("Look", "smooth", "Smooth", "Pixel art")),
    switchFor("cold_open", "Cold open", "Start with a second of the wildest moment"),
    switchFor("replay", "Replay", "Show the finish again, slower and closer"),
    turns("theme", state.catalog.themes, String(tableAt(top.channel).theme ?? state.catalog.themes[0].name)),
  ),
  ownLook(),
  otherKeys(),
];
