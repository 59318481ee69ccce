// The card in which batches are made and listed.

/** @import { BatchItem } from "./types" */
import { call } from "./api.js";
import { button, card, hint, iconButton, labelled, menu, pastable, progress, row } from "./controls.js";
import { openDialog } from "./dialog.js";
import { inputOf } from "./events.js";
import { mistakeAt, options } from "./fields.js";
import { cancel, isBusy, startJob } from "./jobs.js";
import { html } from "./shared/ui.js";
import { tidyButtons } from "./shelving.js";
import { formatName, ref, set, state } from "./state.js";
import { counted } from "./text.js";

const order = { from: "", count: "5" };

/** @param {BatchItem} batch */
function batchLine({ name, count, made, command }) {
  const running = isBusy() && state.job?.target === name;
  const resume = () => startJob(() => call("resume", { name }));
  const body = () => pastable(command, "batch-command");
  const showCommand = () => openDialog({ title: "The same batch, from a terminal", kind: "fitted", body });
  return html`<li key=${name}>
    <div><b>${name}</b><small>${made} of ${counted(count, "video")}</small></div>
    ${progress(running ? (state.job?.share ?? 0) : made / count, name)}
    ${running ? button("", "Cancel", cancel) : made < count && button(`resume-${name}`, "Resume", resume, { disabled: isBusy() })}
    ${iconButton(`command-${name}`, "terminal", "Show its command", showCommand)}
    ${!running && tidyButtons(name, `${name}, with all of its videos,`)}
  </li>`;
}

/** @param {BatchItem[]} batches */
export function batchCard(batches) {
  const hasTies = ["ladder", "league", "knockout"].includes(formatName());
  const from = order.from === "episodes" && !hasTies ? "match" : order.from || (hasTies ? "episodes" : "countries");
  const sources = [
    ...options(state.catalog.casts),
    ["match", "The open match"],
    ...(hasTies ? [["episodes", "Its episodes"]] : []),
  ];
  /** @param {Partial<typeof order>} changes */
  const change = (changes) => {
    Object.assign(order, changes);
    set();
  };
  const onInput = (/** @type {Event} */ event) => change({ count: inputOf(event).value });
  const [episodes, cast] = [from === "episodes", state.catalog.casts.includes(from) ? from : ""];
  const start = () => startJob(() => call("batch", { ...ref(), count: order.count, cast, episodes }), "count");
  const about = episodes
    ? "Each tie of the open show becomes a video, with the table after it."
    : `Many different videos at once, with the open match's ${cast ? "layout, look and channel" : "fighters, theme and story"}.`;
  return card(
    "Make a batch",
    hint(about),
    row(
      labelled(
        "Of",
        "cast",
        menu(from, sources, (from) => change({ from }), { id: "cast" }),
      ),
      !episodes &&
        labelled(
          "Videos",
          "count",
          html`<input id="count" inputmode="numeric" autocomplete="off" value=${order.count} onInput=${onInput} />`,
        ),
      button("batch", "Start", start, { disabled: isBusy() || Boolean(state.project.problem) }),
      mistakeAt({ id: "count" }),
    ),
    html`<ul>${batches.map(batchLine)}</ul>`,
  );
}
