// The editor's tabs.

/** @import { Markup, Problem } from "./types" */
import { loadLibrary } from "./api.js";
import { weaponsPanel } from "./builder.js";
import { channelPanel } from "./channel.js";
import { button, empty } from "./controls.js";
import { byId, moveFocus } from "./events.js";
import { fightersPanel } from "./fighters.js";
import { fightPanel } from "./fights.js";
import { filePanel } from "./file.js";
import { libraryPanel } from "./library.js";
import { lookPanel } from "./look.js";
import { matchPanel } from "./match.js";
import { icon } from "./pictures.js";
import { act } from "./project.js";
import { html } from "./shared/ui.js";
import { set, state } from "./state.js";

/** @type {Record<string, () => Markup>} */
const panels = {
  Fighters: fightersPanel,
  Weapons: weaponsPanel,
  Match: matchPanel,
  Look: lookPanel,
  Channel: channelPanel,
  Fight: fightPanel,
  Library: libraryPanel,
  File: filePanel,
};

export const tabNames = Object.keys(panels);

/** Opens a tab at its top. @param {string} tab */
export async function showTab(tab) {
  set({ tab, refusal: null });
  if (tab === "Library" || tab === "Channel") act(loadLibrary);
  await null; // for the drawing
  byId("panel").scrollTop = 0;
  byId("editor").scrollIntoView(); // which moves only a page of one column
}

/** @param {string} field */
function tabOf(field) {
  if (/^fighter\b/.test(field)) return "Fighters";
  if (/^weapons?\b/.test(field)) return "Weapons";
  if (/^(channel\.)?(themes?|colors|backdrop|font|melody|instrument)\b/.test(field)) return "Look";
  if (/^channel($|\.)/.test(field)) return "Channel";
  return field ? "Match" : "File";
}

/** Goes to a mistake's control, or else to its file. @param {Problem} problem */
export async function showField({ field, file, whole }) {
  const weapon = state.project[file].ids?.weapon?.[Number(/weapon\[(\d+)/.exec(field)?.[1])];
  set({ tab: tabOf(field), weapon: weapon ?? state.weapon });
  await null; // for the drawing
  const hasControl = Boolean(byId(`${field}-mistake`));
  if (!hasControl) set({ tab: "File" });
  await null;
  const control = hasControl ? (byId(field) ?? byId(`${field}-mistake`)) : byId(`${file}Text`);
  control.focus({ preventScroll: true });
  control.scrollIntoView({ block: "center" });
  const line = Number(/:(\d+): /.exec(whole)?.[1]);
  if (control instanceof HTMLTextAreaElement && line) selectLine(control, line);
}

/** @param {HTMLTextAreaElement} box @param {number} line */
function selectLine(box, line) {
  const lines = box.value.split("\n");
  const end = lines.slice(0, line).join("\n").length;
  box.setSelectionRange(end - (lines[line - 1] ?? "").length, end);
  box.scrollTop = (box.scrollHeight * line) / lines.length - box.clientHeight / 2;
}

function unreadable() {
  const { unread, problem } = state.project;
  if (unread || !problem) return empty("📂", "No match is open", "Open another in the library, or start a new one.");
  const mend = button("", "Show the file", () => showField(problem));
  return empty("📄", "This file cannot be read", "Once it is mended, its fields show here.", mend);
}

/** @type {Record<string, [string, string]>} */
const nextSteps = {
  Fighters: ["Match", "Set the scene"],
  Match: ["Look", "Choose the look"],
  Look: ["Channel", "Add your channel"],
  Channel: ["Fight", "Choose the fight"],
};

/** @param {string} tab */
function nextStep(tab) {
  if (!(tab in nextSteps)) return null;
  const [next, label] = nextSteps[tab];
  const go = () => showTab(next).then(() => byId(`tab-${next}`).focus());
  return button("", [label, icon("next")], go, { class: "next" });
}

export function editor() {
  const { tab: now, project } = state;
  const mistaken = project.problem && !project.unread && tabOf(project.problem.field);
  /** @param {string} tab */
  const tabButton = (tab) => {
    const props = { role: "tab", "aria-selected": tab === now, "aria-controls": "panel", tabindex: tab === now ? 0 : -1 };
    return button(`tab-${tab}`, tab, () => showTab(tab), { ...props, class: tab === mistaken ? "mistaken" : "" });
  };
  const formless = project.unread ? now !== "Library" : !project.match.values && !["Library", "File", "Channel"].includes(now);
  return html`<section id="editor" aria-label="Editor" aria-busy=${state.pending > 0}>
    <div id="tabs" role="tablist" onKeyDown=${(/** @type {KeyboardEvent} */ event) => moveFocus(event)?.click()}>${tabNames.map(tabButton)}</div>
    <div id="panel">
      <div key=${now} id=${`panel-${now}`} role="tabpanel" aria-labelledby=${`tab-${now}`} tabindex="-1">
        ${formless ? unreadable() : [panels[now](), nextStep(now)]}
      </div>
    </div>
  </section>`;
}
