// The panel for what all of a channel's videos share.

import { button, card, chip, chips, fileButton, hint, link, row, spread } from "./controls.js";
import { ask } from "./dialog.js";
import { dropping } from "./events.js";
import { pickFace } from "./faces.js";
import { group, mistakeAt, number, removals, select, slot, store, text, uploadTo } from "./fields.js";
import { emoji, faceImage, icon } from "./pictures.js";
import { edit } from "./project.js";
import { html } from "./shared/ui.js";
import { state, top, values } from "./state.js";
import { capital, pathFrom } from "./text.js";

/** @param {string} key */
const at = (key) => slot(key, top.channel);

function brandCard() {
  const [logo, onFile] = [at("logo"), uploadTo("logo", top.channel, "picture")];
  const choose = () => pickFace("Choose a logo", (face) => store(logo, face), onFile, "emoji");
  const picture = logo.value
    ? faceImage(String(logo.value), state.project.channel.name)
    : [icon("add"), html`<small>Logo</small>`];
  return html`<section class="card" tabindex="-1" ...${dropping(onFile)}>
    ${spread(html`<h2>Your channel</h2>`, logo.value !== undefined && link("no-logo", "Remove the logo", () => store(logo, null)))}
    <div class="main">
      ${button(logo.id, picture, choose, { class: "face", "aria-label": "Change the logo" })}${row(text("Handle", at("handle"), "@yourchannel"))}
    </div>
    ${mistakeAt(logo)}
    ${row(text("Hook, for the first seconds", at("hook"), "Such as: Who will win?"))}
    ${row(text("Closing line", at("outro"), "Such as: Comment who should fight next"))}
  </section>`;
}

function songCard() {
  const [song, onFile] = [at("music"), uploadTo("music", top.channel, "song")];
  const edits = removals(top.channel, ["music", "music_start", "music_volume"]);
  const name = song.value ? String(song.value).split("/").at(-1) : "The game's own music";
  return html`<section class="card" tabindex="-1" ...${dropping(onFile)}>
    ${spread(html`<h2>Song</h2>`, edits.length > 0 && link("no-song", "Use the game's music", () => edit({ edits })))}
    <div class="drop">
      ${emoji("🎵")}
      <div><b id="song">${name}</b>${hint(`Drop an MP3, M4A, WAV or FLAC file here, up to ${state.catalog.uploadMB} MB.`)}</div>
      ${fileButton("Choose a song", song.id, "audio/*", onFile)}
    </div>
    ${mistakeAt(song)}
    ${edits.length > 0 && row(number("Start, at second", at("music_start"), 0), number("Volume", at("music_volume"), 1))}
    ${hint(values().music && `This match has a song of its own, ${values().music}, which plays instead. You can remove that under Look.`)}
  </section>`;
}

/** @param {string} language */
function setLanguage(language) {
  const change = () => edit({ language }, "channel.language");
  if (state.project.language !== "own") return change();
  const why = `This channel has words of its own. They will give way to ${capital(language)}.`;
  ask("Replace your own words?", why, "Replace them", change);
}

function languageCard() {
  const { project, catalog } = state;
  const choices = catalog.languages.map((name) =>
    chip(`language-${name}`, capital(name), name === project.language, () => setLanguage(name)),
  );
  const own = project.language === "own" ? "This channel has words of its own." : "A model made these translations.";
  return card(
    "Language",
    group("Of the words in your videos", at("language"), chips(choices)),
    hint(`${own} You can change any word under File.`),
  );
}

export function channelPanel() {
  const { channel, match } = state.project;
  const files = [["", "None"], ...state.library.channels.map((name) => [pathFrom(match.name, name), name])];
  const original = /^# A copy of (.+), as it was/.exec(channel.text)?.[1];
  const shared = original
    ? `This is ${original} as it was for a video. New matches start with ${original}.`
    : "Every match that uses this file changes with it, and new matches start with it.";
  const about = channel.name ? shared : "Your first change here makes a new one.";
  const fileCard = card("Channel file", row(select("This match uses", slot("channel"), files)), hint(about));
  return channel.values
    ? [brandCard(), songCard(), languageCard(), fileCard]
    : [hint(`${channel.name} has a mistake in it. Mend it under File.`), fileCard];
}
