// The panel for what all of a channel's videos share.

import { ask } from "./dialog.js";
import { h } from "./dom.js";
import { pickFace } from "./faces.js";
import {
  button,
  card,
  channelSlot,
  chip,
  chips,
  dropping,
  fileButton,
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
} from "./fields.js";
import { emoji, faceImage, icon } from "./pictures.js";
import { edit, editWithFile } from "./project.js";
import { state, values } from "./state.js";
import { capital, pathFrom } from "./text.js";

/** @param {string} key @param {"picture" | "song"} kind @returns {(file: File) => unknown} */
const uploadTo = (key, kind) => (file) =>
  editWithFile(kind, file, (name) => channelSlot(key).change(pathFrom(state.project.channel.name, name)), `channel.${key}`);

function brandCard() {
  const logo = channelSlot("logo");
  const onFile = uploadTo("logo", "picture");
  const choose = () => pickFace("Choose a logo", (face) => store(logo, face), onFile, "emoji");
  const picture = logo.value ? faceImage(String(logo.value), state.project.channel.name) : [icon("add"), h("small", {}, "Logo")];
  return h(
    "section.card",
    dropping(onFile),
    h(
      "div.top",
      {},
      h("h2", {}, "Your channel"),
      logo.value !== undefined && button("no-logo", "Remove the logo", () => store(logo, null), { class: "link" }),
    ),
    h(
      "div.main",
      {},
      button(logo.id, picture, choose, { class: "face", "aria-label": "Change the logo" }),
      row(text("Handle", channelSlot("handle"), "@yourchannel")),
    ),
    mistakeAt(logo.id),
    row(text("Hook, for the first seconds", channelSlot("hook"), "Such as: Who will win?")),
    row(text("Closing line", channelSlot("outro"), "Such as: Comment who should fight next")),
  );
}

function songCard() {
  const { project, catalog } = state;
  const [song, onFile] = [channelSlot("music"), uploadTo("music", "song")];
  const keys = removals(project.channel.values ?? {}, ["music", "music_start", "music_volume"]);
  const name = song.value ? String(song.value).split("/").at(-1) : "The game's own music";
  return h(
    "section.card",
    dropping(onFile),
    h(
      "div.top",
      {},
      h("h2", {}, "Song"),
      keys.length > 0 && button("no-song", "Use the game's music", () => edit({ channel: keys }), { class: "link" }),
    ),
    h(
      "div.drop",
      {},
      emoji("🎵"),
      h("div", {}, h("b", { id: "song" }, name), hint(`Drop an MP3, M4A, WAV or FLAC file here, up to ${catalog.uploadMB} MB.`)),
      fileButton("Choose a song", song.id, "audio/*", onFile),
    ),
    mistakeAt(song.id),
    keys.length > 0 &&
      row(number("Start, at second", channelSlot("music_start"), 0), number("Volume", channelSlot("music_volume"), 1)),
    Boolean(values().music) &&
      hint(`This match has a song of its own, ${values().music}, which plays instead. You can remove that under Match.`),
  );
}

/** @param {string} language */
function setLanguage(language) {
  const change = () => edit({ language }, "channel.words");
  if (state.project.language !== "own") change();
  else
    ask(
      "Replace your own words?",
      `This channel has words of its own. They will give way to ${capital(language)}.`,
      "Replace them",
      change,
    );
}

function languageCard() {
  const { project, catalog } = state;
  const choices = catalog.languages.map((name) =>
    chip(`language-${name}`, capital(name), name === project.language, () => setLanguage(name)),
  );
  const own = project.language === "own" ? "This channel has words of its own." : "A model made these translations.";
  return card(
    "Language",
    group("Of all that the game writes", "channel.words", chips(choices)),
    hint(`${own} You can change any word under File.`),
  );
}

export function channelPanel() {
  const { channel, match } = state.project;
  const files = [["", "None"], ...state.library.channels.map((name) => [pathFrom(match.name, name), name])];
  const about = channel.name
    ? "Every match that uses this file changes with it, and new matches start with it."
    : "Your first change here makes a new one.";
  const fileCard = card("Channel file", row(select("This match uses", slot("channel"), files)), hint(about));
  return channel.values
    ? [brandCard(), songCard(), languageCard(), fileCard]
    : [hint(`${channel.name} has a mistake in it. Mend it under File.`), fileCard];
}
