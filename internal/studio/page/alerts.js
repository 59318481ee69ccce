// The messages that float over the page.

/** @import { Job, Markup } from "./types" */
import { button, copyable, iconButton, pastable, progress } from "./controls.js";
import { unstored } from "./drafts.js";
import { cancel } from "./jobs.js";
import { showVideo } from "./library.js";
import { icon } from "./pictures.js";
import { html, useLayoutEffect, useState } from "./shared/ui.js";
import { set, state } from "./state.js";
import { showTab } from "./tabs.js";
import { capital } from "./text.js";

/** @param {string} id @param {string} kind @param {string} title @param {Markup} text @param {Markup[]} rest */
const alert = (id, kind, title, text, ...rest) =>
  html`<div class="alert ${kind}" id=${id} key=${id}><p><b>${title}</b><small>${text}</small></p>${rest}</div>`;

/** @param {Job} job */
function jobAlert({ id, state: stage, target, step, share, notes }) {
  const stop = button("cancel", "Cancel", cancel);
  if (stage === "running")
    return alert("running", "running", `Making ${target}`, step || "Starting", stop, progress(share, "Progress"));
  const dismiss = () => set({ dismissed: id });
  const close = iconButton("dismiss", "close", "Close", dismiss);
  if (stage === "failed") return alert("job", "failed", `Could not make ${target}`, capital(step), close);
  if (stage === "cancelled") {
    const isBatch = state.library.batches.some(({ name }) => name === target);
    const text = isBatch ? "You can resume it in the Library." : "Nothing was saved.";
    return alert("job", "cancelled", `Cancelled ${target}`, text, close);
  }
  const video = state.library.videos.find(({ video }) => video === target);
  const show = () => {
    dismiss();
    if (video) showVideo(video);
    else showTab("Library");
  };
  const said = notes?.map((note) => `${capital(note)}. `);
  return alert("job", "done", `Saved ${target}`, said, button("show-job", "Show", show), close);
}

/** It asks nothing of the program, not even a picture. */
function stoppedNotice() {
  const lost = unstored().map(({ text, match }, i) => [
    html`<p class="mistake">This was typed in ${match}, and is not stored. Copy it before you close this page.</p>`,
    copyable(text, `unstored-${i}`),
  ]);
  return html`<div class="stopped" id="stopped" role="alert"><div class="message">
    ${icon("plug")}<b>The studio has stopped</b>${lost}
    <p>${lost.length ? "The rest of your" : "Your"} work is in its folder. To go on, double-click Studio again or run this, and use the page that it opens.</p>
    ${state.catalog && pastable(state.catalog.restart, "restart")}
  </div></div>`;
}

/** A refusal floats only if its field is not on the page to show it. */
function Refusal() {
  const { refusal } = state;
  const [placed, setPlaced] = useState(true);
  useLayoutEffect(() => setPlaced(Boolean(document.querySelector(`[data-mistake="${CSS.escape(refusal?.anchor ?? "")}"]`))));
  const close = iconButton("", "close", "Close", () => set({ refusal: null }));
  return refusal && !placed && alert("refusal", "failed", "That did not work", capital(refusal.message), close);
}

export function alerts() {
  const { stopped, notice, job, dismissed } = state;
  const close = iconButton("", "close", "Close", () => set({ notice: "" }));
  const messages = [
    html`<${Refusal} />`,
    Boolean(notice) && alert("notice", "notice", "Please note", capital(notice), close),
    job && job.id > dismissed && jobAlert(job),
  ];
  return html`<div id="alerts" role="status">${stopped ? stoppedNotice() : messages}</div>`;
}
