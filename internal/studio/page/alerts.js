// The messages that float over the page.

/** @import { Child, Job } from "./types" */
import { byId, h, patch } from "./dom.js";
import { button, copyable, iconButton, progress } from "./fields.js";
import { cancel } from "./jobs.js";
import { showVideo } from "./library.js";
import { emoji } from "./pictures.js";
import { set, state } from "./state.js";
import { showTab } from "./tabs.js";
import { capital } from "./text.js";

/** @param {string} id @param {string} kind @param {string} title @param {Child} text @param {Child[]} rest */
const alert = (id, kind, title, text, ...rest) =>
  h(`div.alert.${kind}`, { id }, h("p", {}, h("b", {}, title), h("small", {}, text)), rest);

/** @param {Job} job */
function jobAlert({ id, state: stage, target, step, share, notes }) {
  if (stage === "running") {
    return alert(
      "running",
      "running",
      `Making ${target}`,
      step || "Starting",
      button("cancel", "Cancel", cancel),
      progress(share, "Progress"),
    );
  }
  const dismiss = () => set({ dismissed: id });
  const close = iconButton("dismiss", "close", "Close", dismiss);
  if (stage === "failed") return alert("job", "failed", `Could not make ${target}`, capital(step), close);
  const video = state.library.videos.find(({ video }) => video === target);
  const show = () => {
    dismiss();
    if (video) showVideo(video);
    else showTab("Library");
  };
  if (stage === "cancelled") {
    const isBatch = state.library.batches.some(({ name }) => name === target);
    return alert(
      "job",
      "cancelled",
      `Cancelled ${target}`,
      isBatch ? "You can resume it in the Library." : "Nothing was saved.",
      close,
    );
  }
  return alert(
    "job",
    "done",
    `Saved ${target}`,
    notes?.map((note) => `${capital(note)}. `),
    button("show-job", "Show", show),
    close,
  );
}

function stoppedNotice() {
  return h(
    "div.stopped",
    { id: "stopped", role: "alert" },
    h(
      "div.message",
      {},
      emoji("🔌"),
      h("b", {}, "The studio has stopped"),
      h("p", {}, "Your work is in its folder. To go on, double-click Studio again or run this, and use the page that it opens."),
      copyable(state.catalog?.command ?? "ebb studio", "restart"),
    ),
  );
}

export function drawAlerts() {
  const { stopped, refusal, notice, job, dismissed } = state;
  for (const part of document.querySelectorAll("header, main")) part.toggleAttribute("inert", Boolean(stopped));
  if (stopped) return patch(byId("alerts"), stoppedNotice());
  const unplaced = refusal && !byId(`${refusal.field}-mistake`);
  patch(
    byId("alerts"),
    unplaced &&
      alert(
        "refusal",
        "failed",
        "That did not work",
        capital(refusal.message),
        iconButton("", "close", "Close", () => set({ refusal: null })),
      ),
    notice &&
      alert(
        "notice",
        "notice",
        "Please note",
        capital(notice),
        iconButton("", "close", "Close", () => set({ notice: "" })),
      ),
    job && job.id > dismissed && jobAlert(job),
  );
}
