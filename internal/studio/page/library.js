// The panel that shows what the folder holds.

/** @import { MatchItem, VideoItem } from "./types" */
import { batchCard } from "./batches.js";
import { button, card, chips, copyable, empty, hint, pastable, spread } from "./controls.js";
import { closing, openDialog } from "./dialog.js";
import { inputOf } from "./events.js";
import { emoji, faceImage, fileURL, icon } from "./pictures.js";
import { pause } from "./player.js";
import { open, reopen } from "./project.js";
import { html } from "./shared/ui.js";
import { tidyButtons } from "./shelving.js";
import { ref, set, state, values } from "./state.js";
import { counted, fits, when } from "./text.js";

const pageSize = 12;
const shown = { videos: pageSize, matches: pageSize };
let query = "";

/** @param {Promise<boolean>} opening */
const thenEdit = async (opening) => (await opening) && set({ tab: "Fighters" });

/** @param {VideoItem} item */
export async function showVideo({ stem, video, take, thumbnail, description, words, command }) {
  const files = Object.entries({ Video: video, Thumbnail: thumbnail, Description: description, Take: take });
  const links = () =>
    files.map(([label, name]) => name && html`<a class="button" href=${fileURL(name)} download="">${icon("save")}${label}</a>`);
  const copy = () =>
    button(
      "reopen",
      "Edit a copy",
      closing(() => thenEdit(reopen(take))),
      { class: "primary" },
    );
  const body = () => html`<div class="saved">
    ${video && html`<video src=${fileURL(video)} poster=${thumbnail ? fileURL(thumbnail) : undefined} controls playsinline />`}
    <div class="stack">
      ${hint(`In ${state.catalog.folder}`)}
      <div class="downloads">${links()}</div>
      ${words && html`<div class="field"><span>Title, description and tags</span>${copyable(words, "description")}</div>`}
      ${command && html`<div class="field"><span>The command that makes it again</span>${pastable(command, "saved-command")}</div>`}
      ${spread(take ? copy() : hint("It has no take, so it cannot be edited."), chips(tidyButtons(video || take, `${video || take}, with the files beside it,`)))}
    </div>
  </div>`;
  pause();
  openDialog({ title: stem, kind: "fitted", body });
  const reply = description ? await fetch(fileURL(description)).catch(() => null) : null;
  if (reply?.ok) words = (await reply.text()).trim();
  set();
}

/** @param {VideoItem} item */
function videoCard(item) {
  const { stem, video, thumbnail, modified } = item;
  const day = new Date(modified).toLocaleDateString([], { month: "short", day: "numeric" });
  const poster = thumbnail ? html`<img loading="lazy" alt="" src=${fileURL(thumbnail)} />` : emoji(video ? "🎬" : "📄");
  const content = html`<div class="poster">${poster}</div>
    <b>${stem.split("/").at(-1)}</b><small>${[...stem.split("/").slice(0, -1), day].join(" · ")}</small>`;
  return button("", content, () => showVideo(item), { class: "tile video", title: stem, key: video || stem });
}

/** @param {MatchItem} match @param {string} about */
export function matchButton({ name, title, fighters }, about) {
  const isOpen = name === ref().name;
  const faces = fighters.length ? fighters.map((fighter) => faceImage(String(fighter.face), name, fighter)) : emoji("❔");
  const content = html`<span class="faces-row">${faces}</span><span><b>${title || name}</b><small>${about}</small></span>`;
  const props = { class: "match", key: name, "data-name": name, "aria-current": isOpen || undefined };
  return button("", content, () => thenEdit(isOpen ? Promise.resolve(true) : open(name)), props);
}

/** @param {MatchItem} match */
const matchLine = (match) =>
  html`<li key=${match.name}>${matchButton(match, `${match.name} · ${when(match.modified)}`)}${tidyButtons(match.name)}</li>`;

/** @param {string} name */
function channelLine(name) {
  const count = state.library.matches.filter(({ channel }) => channel === name).length;
  const users = count === 1 ? "1 match" : `${count} matches`;
  const what = count ? `This leaves ${users} with no channel. ${name}` : name;
  return html`<li key=${name}><div class="whole"><b>${name}</b><small>Used by ${users}</small></div>${tidyButtons(name, what)}</li>`;
}

/** @param {keyof typeof shown} kind @param {number} found */
function moreButton(kind, found) {
  const more = () => {
    shown[kind] *= 3;
    set();
  };
  return found > shown[kind] && button(`more-${kind}`, `Show more (${found - shown[kind]})`, more);
}

export function libraryPanel() {
  const { library, catalog } = state;
  const videos = library.videos.filter(({ stem, words }) => fits(`${stem} ${words}`, query));
  const matches = library.matches.filter(({ name, title, names }) => fits(`${name} ${title} ${names}`, query));
  const channels = library.channels.filter((name) => fits(name, query));
  /** @param {Event} event */
  const onInput = (event) => {
    query = inputOf(event).value;
    set();
  };
  const none = query ? hint("None has those words.") : empty("🎬", "No videos yet", "Save video keeps the one that is playing.");
  return [
    html`<input id="find" type="search" placeholder="Search by name, title, fighter or weapon" aria-label="Search the library" value=${query} onInput=${onInput} />`,
    card(
      videos.length ? counted(videos.length, "video") : "Videos",
      videos.length
        ? html`<div class=${values().portrait ? "videos" : "videos flat"}>${videos.slice(0, shown.videos).map(videoCard)}</div>`
        : none,
      moreButton("videos", videos.length),
    ),
    batchCard(library.batches.filter(({ name }) => fits(name, query))),
    card(
      "Matches",
      hint(`In ${catalog.folder}`),
      html`<ul>${matches.slice(0, shown.matches).map(matchLine)}</ul>`,
      moreButton("matches", matches.length),
    ),
    channels.length > 0 && card("Channels", html`<ul>${channels.map(channelLine)}</ul>`),
  ];
}
