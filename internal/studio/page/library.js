// The panel that shows what the folder holds.

/** @import { MatchItem, VideoItem } from "./types" */
import { call, loadLibrary } from "./api.js";
import { ask, closing, openDialog } from "./dialog.js";
import { h } from "./dom.js";
import { button, card, copyable, hint, iconButton } from "./fields.js";
import { batchCard } from "./jobs.js";
import { emoji, faceImage, fileURL, icon } from "./pictures.js";
import { pause } from "./player.js";
import { act, create, open, reopen } from "./project.js";
import { ref, set, state, values } from "./state.js";
import { when } from "./text.js";

const pageSize = 12;
const shown = { videos: pageSize, matches: pageSize };

/** @param {Promise<boolean>} opening */
const thenEdit = async (opening) => (await opening) && set({ tab: "Fighters" });

/** @param {string} name @param {string} what */
function discard(name, what) {
  ask(
    "Move it to the trash?",
    `${what} will go to the folder named trash, from which you can take it back.`,
    "Move it",
    async () => {
      await act(() => call("discard", { name }).then(loadLibrary));
      const { matches } = state.library;
      if (name !== ref().name || matches.some((match) => match.name === name)) return;
      if (matches.length) open(matches[0].name);
      else create(state.catalog.templates[0].name);
    },
  );
}

/** @param {VideoItem} item */
export async function showVideo({ stem, video, take, thumbnail, description, words, command }) {
  const files = Object.entries({ Video: video, Thumbnail: thumbnail, Description: description, Take: take });
  const links = () =>
    files.map(([label, name]) => name && h("a.button", { href: fileURL(name), download: true }, icon("save"), label));
  const body = () =>
    h(
      "div.saved",
      {},
      video &&
        h("video", {
          src: fileURL(video),
          poster: thumbnail ? fileURL(thumbnail) : undefined,
          controls: true,
          playsinline: true,
        }),
      h(
        "div.stack",
        {},
        hint(`In ${state.catalog.folder}`),
        h("div.downloads", {}, links()),
        words && h("div.field", {}, h("span", {}, "Title, description and tags"), copyable(words, "description")),
        command && h("div.field", {}, h("span", {}, "The command that makes it again"), copyable(command, "saved-command")),
        h(
          "div.top",
          {},
          take
            ? button(
                "reopen",
                "Edit a copy",
                closing(() => thenEdit(reopen(take))),
                { class: "primary" },
              )
            : hint("It has no take, so it cannot be edited."),
          iconButton("discard", "trash", "Move to the trash", () =>
            discard(video || take, `${video || take}, with the files beside it,`),
          ),
        ),
      ),
    );
  pause();
  openDialog({ title: stem, kind: "fitted", body });
  const reply = description ? await fetch(fileURL(description)).catch(() => null) : null;
  if (reply?.ok) words = (await reply.text()).trim();
  set();
}

/** @param {VideoItem} item */
function videoCard(item) {
  const { stem, video, thumbnail, modified } = item;
  const where = [
    ...stem.split("/").slice(0, -1),
    new Date(modified).toLocaleDateString([], { month: "short", day: "numeric" }),
  ].join(" · ");
  const poster = thumbnail ? h("img", { loading: "lazy", alt: "", src: fileURL(thumbnail) }) : emoji(video ? "🎬" : "📄");
  const content = [h("div.poster", {}, poster), h("b", {}, stem.split("/").at(-1)), h("small", {}, where)];
  return button("", content, () => showVideo(item), { class: "tile video", title: stem });
}

/** @param {MatchItem} match @param {string} about */
export function matchButton({ name, title, fighters }, about) {
  const isOpen = name === ref().name;
  const pictures = h(
    "span.faces-row",
    {},
    fighters.length ? fighters.map((fighter) => faceImage(String(fighter.face), name, fighter)) : emoji("❔"),
  );
  const words = h("span", {}, h("b", {}, title || name), h("small", {}, about));
  return button("", [pictures, words], () => thenEdit(isOpen ? Promise.resolve(true) : open(name)), {
    class: "match",
    "data-name": name,
    "aria-current": isOpen && "true",
  });
}

/** @param {MatchItem} match */
const matchLine = (match) =>
  h(
    "li",
    {},
    matchButton(match, `${match.name} · ${when(match.modified)}`),
    iconButton("", "trash", `Move ${match.name} to the trash`, () => discard(match.name, match.name)),
  );

/** @param {keyof typeof shown} kind */
function moreButton(kind) {
  const left = state.library[kind].length - shown[kind];
  const more = () => {
    shown[kind] *= 3;
    set();
  };
  return left > 0 && button(`more-${kind}`, `Show more (${left})`, more);
}

export function libraryPanel() {
  const { videos, matches } = state.library;
  const none = h("div.empty", {}, emoji("🎬"), h("b", {}, "No videos yet"), hint("Save video keeps the one that is playing."));
  return [
    card(
      "Videos",
      videos.length
        ? h(values().portrait ? "div.videos" : "div.videos.flat", {}, videos.slice(0, shown.videos).map(videoCard))
        : none,
      moreButton("videos"),
    ),
    batchCard(),
    card(
      "Matches",
      hint(`In ${state.catalog.folder}`),
      h("ul", {}, matches.slice(0, shown.matches).map(matchLine)),
      moreButton("matches"),
    ),
  ];
}
