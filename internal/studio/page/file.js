// The panel that shows the files as text, and the command that renders them.

/** @import { FileName } from "./types" */
import { card, hint, pastable } from "./controls.js";
import { typed } from "./drafts.js";
import { mistakeAt } from "./fields.js";
import { html } from "./shared/ui.js";
import { state } from "./state.js";
import { trialProblem } from "./tasks.js";

/** @param {FileName} file */
function fileCard(file) {
  const [id, { name, text }] = [`${file}Text`, state.project[file]];
  const slot = { id, anchor: id, value: text, change: (/** @type {unknown} */ to) => ({ texts: { [file]: String(to) } }) };
  const typing = typed(slot, slot.change);
  const problem = [state.project.problem, trialProblem()].find((problem) => problem?.file === file);
  const rows = Math.min(Math.max(String(typing.value).split("\n").length + 1, 6), 22);
  return card(
    name,
    html`<textarea id=${id} rows=${rows} wrap="off" spellcheck=${false} aria-label=${name} aria-invalid=${problem && true} ...${typing} />`,
    mistakeAt(slot) ?? (problem && html`<small class="mistake" role="alert">${problem.whole}</small>`),
  );
}

export function filePanel() {
  const { command, channel, weapons } = state.project;
  return [
    card("The same bytes, from a terminal", command ? pastable(command, "command") : hint("Mend the mistake first.")),
    fileCard("match"),
    Boolean(channel.name) && fileCard("channel"),
    Boolean(weapons.text || document.getElementById("weaponsText")) && fileCard("weapons"),
  ];
}
