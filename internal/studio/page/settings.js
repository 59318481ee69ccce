// The panels for the match, the channel and the file.

/** @import { Value } from "./types" */
import { capital, h, inputOf } from "./dom.js";
import {
  card,
  channelSlot,
  chip,
  choices,
  commandLine,
  field,
  fileButton,
  flagChip,
  group,
  hint,
  number,
  removals,
  row,
  select,
  slot,
  text,
} from "./fields.js";
import { faceImage, pickFace } from "./pickers.js";
import { call, edit, flags, isShow, ref, replace, state, tables, upload, values } from "./store.js";

/** @type {Record<string, string>} */
const formats = {
  fight: "Everyone meets, once.",
  knockout: "A cup: pairs meet, and the winners go on.",
  series: "Everyone meets until one has enough wins.",
  league: "Each meets each, and a table decides.",
  gauntlet: "The first fighter takes on the others in turn.",
};

/** Asks before it drops the keys that the new format refuses. @param {string} format */
function setFormat(format) {
  const dropped =
    format === "fight"
      ? removals(values(), ["first_to", "tries", "arenas", "themes"])
      : tables("fighter").flatMap((fighter, i) => removals(fighter, ["team"], "fighter", i));
  const keys = [...new Set(dropped.map(({ key }) => key))].join(", ");
  if (!keys || confirm(`A ${format} has no use for: ${keys}. Remove that?`))
    edit({ match: [...dropped, { key: "format", value: format }] });
}

/** @param {string} label @param {string} flag @param {string} off @param {string} on */
function either(label, flag, off, on) {
  /** @param {string} text @param {boolean} value */
  const one = (text, value) =>
    chip(text, Boolean(flags()[flag]) === value, () => edit({ flags: { [flag]: String(value) } }), `${flag}-${value}`);
  return group(label, flag, one(on, true), one(off, false));
}

export function matchPanel() {
  const { arenas, themes } = state.catalog;
  const [top, format] = [values(), String(values().format ?? "fight")];
  /** @param {string} value */
  const setArena = (value) => edit({ match: [...removals(top, ["arenas"]), { key: "arena", value }] });
  /** @param {string} theme */
  const setTheme = (theme) => edit({ match: removals(top, ["themes"]), flags: { theme } });
  return [
    card(
      "The match",
      text("Title", slot("title"), "The fighters' names"),
      choices("Format", "format", Object.keys(formats), format, setFormat),
      hint(formats[format]),
      isShow() && row(number("Wins that take a tie", slot("first_to"), 1), number("Tries for each fight", slot("tries"), 1)),
      choices("Arena", "arena", arenas, top.arenas ? "" : String(top.arena ?? arenas[0]), setArena),
      choices("Theme", "theme", themes, top.themes ? "" : (flags().theme ?? themes[0]), setTheme),
      (top.arenas || top.themes) !== undefined &&
        hint("This file has an arena or a theme for each round. Choosing one here replaces that list."),
    ),
    card(
      "The video",
      row(either("Layout", "portrait", "Wide 16:9", "Upright 9:16"), either("Look", "smooth", "Pixel art", "Smooth")),
      group("Extras", "extras", flagChip("Cold open", "cold-open"), flagChip("Knockout replay", "replay")),
    ),
  ];
}

/** @param {string} key @param {string} kind @returns {(file: File) => unknown} */
const uploadTo = (key, kind) => (file) =>
  replace(async () => {
    const value = await upload(kind, file, flags().channel ?? "");
    return call("edit", { ...ref(), channel: [{ key, value }] });
  }, `channel.${key}`);

export function channelPanel() {
  const { project, catalog, library } = state;
  const [logo, music] = [channelSlot("logo"), channelSlot("music")];
  const files = [["", "None"], ...library.channels.map(({ name }) => [name, name])];
  const file = {
    id: "channel",
    value: flags().channel,
    store: (/** @type {Value} */ to) => edit({ flags: { channel: String(to ?? "") } }),
  };
  /** @param {string} language */
  const setLanguage = (language) =>
    (project.language !== "own" || confirm("Replace this channel's own words?")) && edit({ language });
  const chooseLogo = () => pickFace(({ face }) => logo.store(face), uploadTo("logo", "picture"));
  const dropSong = () => edit({ channel: removals(project.channel.values ?? {}, ["music", "music_start", "music_volume"]) });
  const logoImage = logo.value ? faceImage(String(logo.value), flags().channel) : "+";
  return [
    card(
      "Your channel",
      hint("These go on every video that uses this channel."),
      h(
        "div.main",
        {},
        field("Logo", logo.id, h("button.face", { onclick: chooseLogo }, logoImage)),
        row(text("Handle", channelSlot("handle"), "@yourchannel"), select("Channel file", file, files)),
      ),
      h("div.chips", {}, logo.value !== undefined && h("button", { onclick: () => logo.store(null) }, "No logo")),
      text("Hook, for the first seconds", channelSlot("hook"), "Who will win?"),
      text("Closing line", channelSlot("outro"), "Comment who should fight next"),
      choices("Language", "language", ["english", ...catalog.languages], project.language, setLanguage),
    ),
    card(
      "Your song",
      group(
        music.value ? String(music.value) : "The game's own music is playing",
        music.id,
        fileButton("Choose a song", "song", "audio/*", uploadTo("music", "song")),
        music.value !== undefined && h("button", { onclick: dropSong }, "Use the game's music"),
      ),
      hint(`WAV, FLAC or MP3, up to ${catalog.uploadMB} MB. Ogg needs ffmpeg.`),
      music.value !== undefined &&
        row(number("Start at, in seconds", channelSlot("music_start"), 0), number("Volume", channelSlot("music_volume"), 1)),
    ),
  ];
}

/** The file's text while it is being stored. @type {string | undefined} */
let draft;

export function filePanel() {
  const { project, catalog } = state;
  /** @param {Event} event */
  const onchange = async (event) => {
    draft = inputOf(event).value;
    await edit({ text: draft });
    draft = undefined;
  };
  return [
    card(
      project.name,
      field(
        "The match file. A change is stored when you leave the box",
        "text",
        h("textarea", { rows: 18, spellcheck: "false", onchange }, draft ?? project.match.text),
      ),
      project.problem && h("small.mistake", {}, capital(project.problem.whole)),
    ),
    card("The same video from a terminal", hint(`In ${catalog.folder}:`), commandLine(project.command, "command")),
  ];
}
