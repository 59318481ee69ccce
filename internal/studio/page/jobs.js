// Saves and batches, which the program goes on with whatever the page does.

/** @import { BatchItem, Job } from "./types" */
import { call, loadLibrary } from "./api.js";
import { openDialog } from "./dialog.js";
import { h, inputOf } from "./dom.js";
import { button, card, copyable, field, hint, iconButton, menu, progress, row } from "./fields.js";
import { act } from "./project.js";
import { ref, set, state } from "./state.js";
import { capital, counted } from "./text.js";

export const isBusy = () => state.job?.state === "running";

/** @param {() => Promise<Job>} start */
const startJob = (start, field = "") => act(async () => followJob(await start()), field);

export const save = () => startJob(() => call("save", ref()));
export const cancel = () => act(() => call("cancel", {}));

/** @param {Job} job */
export async function followJob(job) {
  const old = state.job;
  if (JSON.stringify(job) === JSON.stringify(old) || (old && job.id < old.id)) return;
  if (job.id !== old?.id || job.state !== old.state || job.step !== old.step) await loadLibrary();
  // A page that has just opened need not hear of what went well before.
  set(old || job.state === "running" || job.state === "failed" ? { job } : { job, dismissed: job.id });
}

const order = { cast: "countries", count: "5" };

/** @param {BatchItem} batch */
function batchLine({ name, count, made, command }) {
  const running = isBusy() && state.job?.target === name;
  const resume = () => startJob(() => call("resume", { name }));
  const body = () => [hint(`In ${state.catalog.folder}`), copyable(command, "batch-command")];
  const showCommand = () => openDialog({ title: "The same batch, from a terminal", kind: "fitted", body });
  return h(
    "li",
    {},
    h("div", {}, h("b", {}, name), h("small", {}, `${made} of ${counted(count, "video")}`)),
    progress(running ? (state.job?.share ?? 0) : made / count, name),
    iconButton(`command-${name}`, "terminal", "Show its command", showCommand),
    running ? button("", "Cancel", cancel) : made < count && button(`resume-${name}`, "Resume", resume, { disabled: isBusy() }),
  );
}

export function batchCard() {
  const { catalog, library, project } = state;
  const casts = [...catalog.casts.map((name) => [name, capital(name)]), ["", "The open match"]];
  /** @param {Partial<typeof order>} changes */
  const change = (changes) => {
    Object.assign(order, changes);
    set();
  };
  const oninput = (/** @type {Event} */ event) => change({ count: inputOf(event).value });
  const start = () => startJob(() => call("batch", { ...ref(), ...order }), "count");
  return card(
    "Make a batch",
    hint("Many different videos at once, with the open match's layout, look and channel."),
    row(
      field(
        "Fighters",
        "cast",
        menu(order.cast, casts, (cast) => change({ cast })),
      ),
      field("Videos", "count", h("input", { inputmode: "numeric", autocomplete: "off", value: order.count, oninput })),
      button("batch", "Start", start, { disabled: isBusy() || Boolean(project.problem) }),
    ),
    h("ul", {}, library.batches.map(batchLine)),
  );
}
