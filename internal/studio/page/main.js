// Starts the page, draws it, and keeps it in step with the program.

import { alerts } from "./alerts.js";
import { call, loadLibrary, Unanswered } from "./api.js";
import { closeDialog, dialog } from "./dialog.js";
import { tidyDrafts } from "./drafts.js";
import { keepingFocus } from "./events.js";
import { followJob, isBusy } from "./jobs.js";
import { catchUp, create, open, step } from "./project.js";
import { html, render } from "./shared/ui.js";
import { stage } from "./stage.js";
import { onChange, ref, set, state } from "./state.js";
import { editor, tabNames } from "./tabs.js";
import { followProject } from "./tasks.js";
import { messageOf } from "./text.js";
import { header, starters } from "./toolbar.js";

const [idlePollMS, busyPollMS] = [700, 200];

function draw() {
  const { project, stopped, tab } = state;
  if (project) {
    const address = `#${new URLSearchParams({ match: ref().name, tab })}`;
    if (location.hash !== address) history.replaceState(null, "", address);
    tidyDrafts();
    followProject();
  }
  const main = project ? html`<main inert=${stopped}>${starters()}${stage()}${editor()}</main>` : html`<i class="spinner" />`;
  keepingFocus(() => render([header(), main, alerts(), dialog()], document.body));
}

/** The revision for which the library's list of matches was last read. */
let listed = "";

/** Follows the job, and the changes that another tab or program makes. */
async function poll() {
  const asked = ref();
  const { job, revision } = await call("status", asked);
  if (state.stopped) set({ stopped: false });
  await followJob(job);
  if (state.pending || asked.revision !== ref().revision || document.hidden) return;
  if (revision !== asked.revision) await catchUp();
  if (revision !== listed) await loadLibrary();
  listed = revision;
}

/** @param {unknown} error */
function failed(error) {
  if (!(error instanceof Unanswered)) return set({ refusal: { anchor: "", message: messageOf(error) } });
  closeDialog();
  set({ stopped: true });
}

async function start() {
  onChange(draw);
  set();
  [state.catalog, state.library] = await Promise.all([call("catalog", {}), call("library", {})]);
  const [asked, { matches }] = [new URLSearchParams(location.hash.slice(1)), state.library];
  state.tab = tabNames.find((tab) => tab === asked.get("tab")) ?? state.tab;
  const last = matches.find(({ name }) => name === asked.get("match")) ?? matches[0];
  if (!(await (last ? open(last.name) : create(state.catalog.templates[0].name)))) return;
  addEventListener("focus", () => poll().catch(failed));
  for (;;) {
    await poll().catch(failed);
    await new Promise((wake) => setTimeout(wake, isBusy() ? busyPollMS : idlePollMS));
  }
}

addEventListener("keydown", (event) => {
  const inText = event.target instanceof Element && event.target.matches("input:not([type]), textarea");
  const key = (event.ctrlKey || event.metaKey) && !inText && !state.dialog && event.key.toLowerCase();
  if (key !== "z" && key !== "y") return;
  event.preventDefault();
  step(key === "y" || event.shiftKey ? "redo" : "undo");
});

/** The places that take a file light up while one is dragged. */
let dragEnds = 0;

addEventListener("dragover", (event) => {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  document.body.classList.add("dragging");
  clearTimeout(dragEnds);
  dragEnds = setTimeout(() => document.body.classList.remove("dragging"), 400);
});

// A file that nothing took must not replace the page.
addEventListener("drop", (event) => {
  if (event.defaultPrevented || !event.dataTransfer?.files.length) return;
  event.preventDefault();
  set({ refusal: { anchor: "", message: "drop one file at a time: a photo on a fighter, or a logo or a song under Channel" } });
});

start().catch(failed);
