// The panel that shows what the folder holds, and starts batches.

/** @import { Item, Job } from "./types" */
import { capital, fileURL, h } from "./dom.js";
import { card, hint, number, row, select } from "./fields.js";
import { act, call, open, ref, replace, set, state } from "./store.js";

const order = { cast: "countries", count: 5 };

/** @param {() => Promise<Job>} start */
export const startJob = (start, field = "") => act(async () => set({ job: await start() }), field);

/** @param {Promise<void>} opening */
const thenEdit = (opening) => opening.then(() => set({ tab: "Fighters" }));

/** @param {Item} video */
function videoCard({ name, beside }) {
  const stem = name.slice(0, -".mp4".length);
  /** @param {string} ending @param {string} label */
  const link = (ending, label) =>
    (ending === ".mp4" || beside.includes(ending)) && h("a", { href: fileURL(stem + ending), download: true }, label);
  const poster = beside.includes(".png") ? h("img", { loading: "lazy", alt: "", src: fileURL(`${stem}.png`) }) : "▶";
  const reopen = () => thenEdit(replace(() => call("reopen", { name: `${stem}.json` })));
  return h(
    "article.video",
    {},
    h("a.poster", { href: fileURL(name), target: "_blank", "aria-label": `Play ${name}` }, poster),
    h("b", {}, stem),
    h("div.links", {}, link(".mp4", "Video"), link(".png", "Thumbnail"), link(".txt", "Description"), link(".json", "Take")),
    beside.includes(".json") && h("button", { onclick: reopen }, "Edit a copy"),
  );
}

function batchCard() {
  const { catalog, library, job } = state;
  const busy = job?.state === "running";
  const casts = [...catalog.casts.map((name) => [name, capital(name)]), ["", "The open match"]];
  const batches = library.batches.map(({ name, count, made }) =>
    h(
      "li",
      {},
      h("b", {}, name),
      h("small", {}, `${made} of ${count} videos`),
      made < count && h("button.resume", { disabled: busy, onclick: () => startJob(() => call("resume", { name })) }, "Resume"),
    ),
  );
  const start = () => startJob(() => call("batch", { ...ref(), ...order }), "count");
  return card(
    "Make a batch",
    hint("Many different videos at once, with the open match's layout, look and channel."),
    row(
      select(
        "Fighters",
        { id: "cast", value: order.cast, store: (to) => Object.assign(order, { cast: String(to ?? "") }) },
        casts,
      ),
      number("Videos", { id: "count", value: order.count, store: (to) => Object.assign(order, { count: Number(to) || 0 }) }, ""),
    ),
    h("div.chips", {}, h("button", { id: "batch", disabled: busy, onclick: start }, "Start the batch")),
    h("ul", {}, batches),
  );
}

export function libraryPanel() {
  const { library, project } = state;
  const matches = library.matches.map(({ name, modified }) =>
    h(
      "li",
      {},
      h("b", {}, name),
      h("small", {}, new Date(modified).toLocaleString([], { dateStyle: "medium", timeStyle: "short" })),
      h("button", { "aria-label": `Open ${name}`, disabled: name === project.name, onclick: () => thenEdit(open(name)) }, "Open"),
    ),
  );
  return [
    card(
      "Videos",
      library.videos.length
        ? h("div.videos", {}, library.videos.map(videoCard))
        : hint("None yet. Save video keeps the one that is playing."),
    ),
    batchCard(),
    card("Matches", hint(`In ${state.catalog.folder}`), h("ul", {}, matches)),
  ];
}
