// The panel that shows the files as text, and the command that renders them.

/** @import { Document } from "./types" */
import { h } from "./dom.js";
import { typed } from "./drafts.js";
import { card, copyable, hint, mistakeAt } from "./fields.js";
import { state } from "./state.js";

/** @param {"matchText" | "channelText"} id @param {Document} file */
function fileCard(id, file) {
  const { problem } = state.project;
  const [text, handlers] = typed(id, file.text, (text) => ({ [id]: text }));
  const mistaken = problem?.inChannel === (id === "channelText");
  const rows = Math.min(Math.max(text.split("\n").length + 1, 6), 22);
  const props = { id, rows, wrap: "off", spellcheck: "false", "aria-label": file.name, "aria-invalid": mistaken && "true" };
  return card(
    file.name,
    h("textarea", { ...props, ...handlers }, text),
    mistakeAt(id) ?? (mistaken && h("small.mistake", { role: "alert" }, problem.whole)),
  );
}

export function filePanel() {
  const { project, catalog } = state;
  return [
    card(
      "The same bytes, from a terminal",
      hint(`In ${catalog.folder}`),
      project.command ? copyable(project.command, "command") : hint("Mend the mistake first."),
    ),
    fileCard("matchText", project.match),
    project.channel.name && fileCard("channelText", project.channel),
  ];
}
