// Starts the page, and draws what surrounds the panels.

/** @import { Child } from "./types" */
import { byId, capital, emoji, h, patch } from "./dom.js";
import { commandLine } from "./fields.js";
import { fightersPanel } from "./fighters.js";
import { fightPanel } from "./fights.js";
import { libraryPanel, startJob } from "./library.js";
import { channelPanel, filePanel, matchPanel } from "./settings.js";
import { drawStage } from "./stage.js";
import { act, call, create, loadLibrary, messageOf, onChange, open, poll, ref, refresh, set, state } from "./store.js";

/** @type {Record<string, () => Child>} */
const panels = {
  Fighters: fightersPanel,
  Match: matchPanel,
  Channel: channelPanel,
  Fight: fightPanel,
  Library: libraryPanel,
  File: filePanel,
};

/** @param {string} tab */
function show(tab) {
  set({ tab });
  if (tab === "Library" || tab === "Channel") act(loadLibrary);
  if (tab === "Fight" && !state.pending) refresh();
}

function jobAlert() {
  const { job, dismissed } = state;
  if (!job?.id || job.id === dismissed) return null;
  if (job.state === "running") {
    const cancel = h("button", { id: "cancel", onclick: () => act(() => call("cancel", {})) }, "Cancel");
    return h(
      "div.alert",
      {},
      h("p", {}, h("b", {}, job.target), ` ${job.step}`),
      h("progress", { value: job.share, "aria-label": "Progress" }),
      cancel,
    );
  }
  const said =
    { done: `Saved ${job.target}`, cancelled: `Cancelled ${job.target}` }[job.state] ??
    `Could not make ${job.target}: ${job.step}`;
  return h(
    `div.alert.${job.state}`,
    { id: "job" },
    h(
      "p",
      {},
      h("b", {}, said),
      job.notes?.map((note) => ` ${capital(note)}.`),
    ),
    state.tab !== "Library" && h("button", { onclick: () => show("Library") }, "Library"),
    h("button", { id: "dismiss", onclick: () => set({ dismissed: job.id }) }, "Close"),
    job.state === "done" &&
      h("details", {}, h("summary", {}, "The command that gives the same bytes"), commandLine(job.command, "job-command")),
  );
}

function drawAlerts() {
  const { stopped, refusal } = state;
  if (stopped) {
    const advice = " Your work is in its folder. Start ebb studio again, and use the page that it opens.";
    return patch(
      byId("alerts"),
      h("div.alert.failed", { id: "stopped" }, h("p", {}, h("b", {}, "The studio has stopped."), advice)),
    );
  }
  const close = h("button", { onclick: () => set({ refusal: null }) }, "Close");
  const unplaced = refusal && !byId(`${refusal.field}-mistake`);
  patch(
    byId("alerts"),
    unplaced && h("div.alert.failed", { id: "refusal" }, h("p", {}, capital(refusal.message)), close),
    jobAlert(),
  );
}

function surprise() {
  const { templates } = state.catalog;
  // Half are duels, which preview the fastest.
  return create(templates[Math.random() < 0.5 ? 0 : Math.floor(Math.random() * templates.length)].name);
}

function draw() {
  if (state.project) {
    const unfit = Boolean(state.project.problem) || state.job?.state === "running" || state.stopped;
    patch(
      byId("actions"),
      h("small", {}, state.project.name),
      h("button", { id: "surprise", onclick: surprise }, emoji("🎲"), "Surprise me"),
      h("button.primary", { id: "save", disabled: unfit, onclick: () => startJob(() => call("save", ref())) }, "Save video"),
    );
    /** @param {string} tab */
    const button = (tab) =>
      h("button", { id: `tab-${tab}`, "aria-current": tab === state.tab && "page", onclick: () => show(tab) }, tab);
    patch(byId("tabs"), Object.keys(panels).map(button));
    patch(byId("panel"), h("div", { id: `panel-${state.tab}` }, panels[state.tab]()));
    drawStage();
  }
  drawAlerts();
}

async function start() {
  onChange(draw);
  [state.catalog, state.library] = await Promise.all([call("catalog", {}), call("library", {})]);
  const { matches } = state.library;
  const last = matches.find(({ name }) => `#${encodeURIComponent(name)}` === location.hash) ?? matches[0];
  if (last) await open(last.name);
  const { refusal } = state;
  if (!state.project) await create(state.catalog.templates[0].name);
  if (refusal) set({ refusal });
  for (;;) {
    await poll().catch(() => {}); // a failure shows as the program having stopped
    await new Promise((wake) => setTimeout(wake, state.job?.state === "running" ? 250 : 800));
  }
}

// A file that is dropped beside its target must not replace the page.
for (const kind of ["dragover", "drop"]) addEventListener(kind, (event) => event.preventDefault());
start().catch((error) => set({ refusal: { field: "", message: messageOf(error) } }));
