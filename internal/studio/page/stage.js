// The preview, and what stands under it.

/** @import { Markup, Problem } from "./types" */
import { button, chips, copyable, hint, link, progress } from "./controls.js";
import { drop, insist, refusedDraft } from "./drafts.js";
import { storyNote } from "./fights.js";
import { oddsMeter } from "./odds.js";
import { emoji, fileURL } from "./pictures.js";
import { failed, lacksCodec, load, loaded, Screen, Transport, unload } from "./player.js";
import { html } from "./shared/ui.js";
import { isSettled, ref, state, values } from "./state.js";
import { showField, showTab } from "./tabs.js";
import { askForDetail, course, details, fights, fuller, isChoosing, preview } from "./tasks.js";
import { capital, clock } from "./text.js";

/** @param {string} face @param {string} title @param {string} text @param {Markup[]} more */
const message = (face, title, text, ...more) =>
  html`<div class="message">${emoji(face)}<b>${title}</b><p>${text}</p>${more}</div>`;

/** @param {Problem} problem */
function problemMessage(problem) {
  const show = button("show-mistake", "Show me", () => showField(problem));
  return message(
    "🔧",
    "Something needs mending",
    problem.field ? capital(problem.message.replace(/^hp\b/, "HP")) : problem.whole,
    show,
  );
}

/** @param {NonNullable<ReturnType<typeof refusedDraft>>} draft */
function refusedMessage(draft) {
  const { refusal = "", clashes, text } = draft;
  const back = button("drop-draft", "Take it back", () => drop(draft));
  const over = clashes && button("keep-draft", "Keep mine", () => insist(draft));
  const said = clashes ? "Another tab or program changed this meanwhile. Keeping yours replaces that change." : capital(refusal);
  return message("🔧", "A change was not stored", said, copyable(text, "refused"), chips(back, over));
}

function retry() {
  unload();
  preview.retry();
  fuller.retry();
}

/** Says why the picture is not the project as it stands, or nothing if it is. */
function veil() {
  const [{ project, stopped, typing }, refused] = [state, refusedDraft()];
  if (stopped) return null;
  let [doing, share] = [typing ? "Waiting for you to finish…" : "Making your video…", 0];
  if (isSettled()) {
    const library = button("", "Go to the library", () => showTab("Library"));
    if (refused) return refusedMessage(refused);
    if (project.unread) return message("📂", "This match cannot be opened", capital(project.problem?.whole ?? ""), library);
    if (project.problem) return problemMessage(project.problem);
    if (lacksCodec()) return message("🙈", "This browser cannot play it", "The preview is H.264. Save video still works.");
    if (preview.error || (preview.done && failed())) {
      const why = capital(preview.error) || "Its file could not be played.";
      return message("😵", "The preview failed", why, button("retry", "Try again", retry));
    }
    if (isChoosing()) [doing, share] = ["Looking for the best…", fights.value ? fights.value.runs / fights.value.total : 0];
    else if (preview.done && loaded()) return null;
    else share = preview.done ? 1 : (preview.value?.share ?? 0);
  }
  return html`<div class="making"><b>${doing}</b>${progress(share, "Preview")}</div>`;
}

/** Says how the preview differs from the saved video, and offers the rest. */
function previewKind() {
  const { partial, draft } = preview.value ?? {};
  if (fuller.running) {
    const stop = link("", "Stop", () => askForDetail(details.quick));
    return [hint("Making it…"), progress(fuller.value?.share ?? 0, "Fuller preview"), stop];
  }
  if (!partial && !draft) return hint("This is the finished video.");
  const whole = course.value?.seconds ? ` of ${clock(course.value.seconds)}` : "";
  const [said, offer, level] = partial
    ? [`This is the start${whole}.`, "Preview it all", details.whole]
    : ["This is a quick draft.", "See it in full quality", details.finished];
  return [hint(capital(fuller.error) || said), link("fuller", offer, () => askForDetail(level))];
}

/** Another match's picture is no use, even dimmed. */
let pictured = "";

export function stage() {
  if (pictured !== ref().name) unload();
  pictured = ref().name;
  const file = preview.done && !preview.error && preview.value?.file;
  if (file) load(fileURL(file), state.project.video);
  const [cover, portrait] = [veil(), Boolean(values().portrait)];
  const current = !cover && !state.stopped;
  const notes = (current && preview.value?.notes) || [];
  return html`<section id="stage" class="${portrait ? "portrait" : "wide"} ${current ? "current" : "stale"}" aria-label="Preview" tabindex="-1">
    <div id="screen">
      <div id="frame">
        <${Screen} current=${current} />
        <div id="safe" hidden=${!(state.safeArea && portrait && current)}><i>Hidden by the app</i><i>Hidden by the app</i><i /></div>
      </div>
      <div id="veil" role="status">${cover}</div>
    </div>
    <${Transport} current=${current} />
    <div id="under">
      <div class="kind" id="kind">${current && previewKind()}</div>
      ${current && storyNote()}${oddsMeter()}${notes.map((note) => html`<p class="note">${capital(note)}</p>`)}
    </div>
  </section>`;
}
