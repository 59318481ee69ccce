// The preview, and what stands under it.

/** @import { Child, Problem } from "./types" */
import { byId, h, patch } from "./dom.js";
import { dropRefused, refusedDraft } from "./drafts.js";
import { button, hint, progress } from "./fields.js";
import { oddsMeter } from "./odds.js";
import { emoji, fileURL } from "./pictures.js";
import { failed, lacksCodec, load, loaded, run, unload } from "./player.js";
import { isSettled, ref, state, values } from "./state.js";
import { showField, showTab } from "./tabs.js";
import { askForDetail, details, fuller, preview } from "./tasks.js";
import { capital } from "./text.js";

/** @param {string} face @param {string} title @param {string} text @param {Child[]} actions */
const message = (face, title, text, ...actions) =>
  h("div.message", {}, emoji(face), h("b", {}, title), h("p", {}, text), h("div.chips", {}, actions));

/** @param {Problem} problem */
function problemMessage({ field, message: text, whole, inChannel }) {
  // The field words it better, if it is on the page.
  const said = byId(`${field}-mistake`)?.textContent ?? (field ? capital(text) : whole);
  const show = () => showField(field, inChannel);
  return message("🔧", "Something needs mending", said, button("show-mistake", "Show me", show));
}

/** Says why the picture is not the project as it stands, or nothing if it is. */
function veil() {
  const { project, stopped } = state;
  const refused = refusedDraft();
  if (stopped) return null;
  if (isSettled()) {
    if (refused)
      return message(
        "🔧",
        "A change was not stored",
        capital(refused.message),
        button("drop-draft", "Take it back", dropRefused),
      );
    if (project.unread) {
      const library = button("", "Go to the library", () => showTab("Library"));
      return message("📂", "This match cannot be opened", capital(project.problem?.whole ?? ""), library);
    }
    if (project.problem) return problemMessage(project.problem);
    if (lacksCodec()) return message("🙈", "This browser cannot play it", "The preview is H.264. Save video still works.");
    if (preview.error || (preview.done && failed())) {
      const retry = () => {
        unload();
        preview.retry();
        fuller.retry();
      };
      return message(
        "😵",
        "The preview failed",
        capital(preview.error) || "Its file could not be played.",
        button("retry", "Try again", retry),
      );
    }
    if (preview.done && loaded()) return null;
  }
  const share = isSettled() ? (preview.done ? 1 : (preview.value?.share ?? 0)) : 0;
  return h(
    "div.making",
    {},
    h("b", {}, state.typing ? "Waiting for you to finish…" : "Making your video…"),
    progress(share, "Preview"),
  );
}

/** Says how the preview differs from the saved video, and offers the rest. */
function previewKind() {
  const { partial, draft } = preview.value ?? {};
  if (fuller.running) {
    const stop = button("", "Stop", () => askForDetail(details.quick), { class: "link" });
    return [hint("Making it…"), progress(fuller.value?.share ?? 0, "Fuller preview"), stop];
  }
  if (!partial && !draft) return hint("This is the finished video.");
  const [said, offer, level] = partial
    ? ["This is the start.", "Preview it all", details.whole]
    : ["This is a quick draft.", "See it in full quality", details.finished];
  return [hint(capital(fuller.error) || said), button("fuller", offer, () => askForDetail(level), { class: "link" })];
}

/** Another match's picture is no use, even dimmed. */
let pictured = "";

export function drawStage() {
  if (pictured !== ref().name) unload();
  pictured = ref().name;
  const file = preview.done && !preview.error && preview.value?.file;
  if (file) load(fileURL(file), ref().revision);
  const [cover, portrait] = [veil(), Boolean(values().portrait)];
  const current = !cover && !state.stopped;
  run(current);
  byId("stage").className = `${portrait ? "portrait" : "wide"} ${current ? "current" : "stale"}`;
  byId("safe").hidden = !(state.safeArea && portrait && current);
  patch(byId("veil"), cover);
  const notes = (current && preview.value?.notes) || [];
  patch(
    byId("under"),
    h("div.kind", { id: "kind" }, current && previewKind()),
    oddsMeter(),
    notes.map((note) => h("p.note", {}, capital(note))),
  );
}
