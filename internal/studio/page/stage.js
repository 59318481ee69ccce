// The preview, and what stands under it.

import { byId, capital, fileURL, h, patch } from "./dom.js";
import { chip, hint } from "./fields.js";
import { flags, refresh, set, state } from "./store.js";

const video = /** @type {HTMLVideoElement} */ (byId("video"));
video.onvolumechange = () => set({});
video.onloadeddata = () => set({});
video.onerror = () => set({ previewError: "this browser cannot play the preview, which is H.264; Save video still works" });

const fewestRuns = 20;
const mostSides = 4;

function odds() {
  const { odds, project } = state;
  if (project.problem) return null;
  if (!odds || odds.runs < fewestRuns) {
    return h(
      "div.odds",
      {},
      h("div.bar"),
      hint(odds ? "This takes too long to work out each side's chance." : "Working out each side's chance…"),
    );
  }
  const ranked = odds.sides.length > mostSides ? odds.sides.toSorted((a, b) => b.wins - a.wins) : odds.sides;
  const bar = ranked.map(({ color, wins }) => h("i", { style: `background: ${color}; flex-grow: ${wins}` }));
  const legend = ranked.map(({ name, color, wins }) =>
    h("span", { style: `--side: ${color}` }, h("bdi", {}, name), " ", h("b", {}, `${Math.round((100 * wins) / odds.runs)}%`)),
  );
  return h(
    "div.odds",
    { id: "odds" },
    h("div.bar", {}, bar),
    h("div.legend", {}, legend, h("small", {}, `Chance to win, from ${odds.runs} runs`)),
  );
}

/** Says why the picture is not the project as it stands, or nothing if it is. */
function veil() {
  const { project, previewError, pending, preview, stopped } = state;
  if (!pending && project.problem) return [h("b", {}, "Something needs mending"), h("p", {}, capital(project.problem.whole))];
  if (!pending && previewError)
    return [h("p", {}, capital(previewError)), !stopped && h("button", { onclick: () => refresh(true) }, "Try again")];
  return (pending > 0 || !preview || !video.readyState) && [h("i.spinner"), h("p", {}, "Making your video…")];
}

export function drawStage() {
  const { preview, safeArea } = state;
  const portrait = Boolean(flags().portrait);
  if (preview && video.getAttribute("src") !== fileURL(preview.file)) video.src = fileURL(preview.file);
  const cover = veil();
  const wasStale = video.inert;
  video.inert = Boolean(cover);
  if (cover) video.pause();
  else if (wasStale) video.play().catch(() => {}); // a browser that refuses shows its play button
  byId("stage").className = `${portrait ? "portrait" : "wide"} ${cover ? "stale" : "current"}`;
  byId("safe").hidden = !(safeArea && portrait);
  patch(byId("veil"), cover);
  patch(
    byId("under"),
    h(
      "div.chips",
      {},
      chip("Sound", !video.muted, () => Object.assign(video, { muted: !video.muted })),
      portrait && chip("Safe area", Boolean(safeArea), () => set({ safeArea: !safeArea }), "safe-area"),
      preview?.partial && h("button", { id: "whole", onclick: () => refresh(true) }, "This is the start. Preview it all"),
    ),
    odds(),
    preview?.notes?.map((note) => hint(capital(note))),
  );
}
