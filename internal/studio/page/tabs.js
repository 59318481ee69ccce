// The editor's tabs.

/** @import { Child } from "./types" */
import { loadLibrary } from "./api.js";
import { channelPanel } from "./channel.js";
import { byId, h, moveFocus, patch } from "./dom.js";
import { button, hint } from "./fields.js";
import { fightersPanel } from "./fighters.js";
import { fightPanel } from "./fights.js";
import { filePanel } from "./file.js";
import { libraryPanel } from "./library.js";
import { matchPanel } from "./match.js";
import { emoji, icon } from "./pictures.js";
import { act } from "./project.js";
import { set, state } from "./state.js";

/** @type {Record<string, () => Child>} */
const panels = {
  Fighters: fightersPanel,
  Match: matchPanel,
  Channel: channelPanel,
  Fight: fightPanel,
  Library: libraryPanel,
  File: filePanel,
};

export const tabNames = Object.keys(panels);

/** @param {string} tab */
export function showTab(tab) {
  set({ tab, refusal: null });
  byId("panel").scrollTop = 0;
  if (tab === "Library" || tab === "Channel") act(loadLibrary);
}

/** @param {string} field */
function tabOf(field) {
  if (/^(fighter|weapon)\b/.test(field)) return "Fighters";
  if (/^channel($|\.)/.test(field)) return "Channel";
  return field ? "Match" : "File";
}

/** Goes to a field's control, or else to its file. @param {string} field @param {boolean} inChannel */
export async function showField(field, inChannel) {
  set({ tab: tabOf(field) });
  await null; // for the drawing
  const hasControl = Boolean(byId(`${field}-mistake`));
  if (!hasControl) set({ tab: "File" });
  await null;
  const control = hasControl ? (byId(field) ?? byId(`${field}-mistake`)) : byId(inChannel ? "channelText" : "matchText");
  control.focus({ preventScroll: true });
  control.scrollIntoView({ block: "center" });
  const line = Number(/:(\d+): /.exec(state.project.problem?.whole ?? "")?.[1]);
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
  if (state.project.unread)
    return h(
      "div.empty",
      {},
      emoji("📂"),
      h("b", {}, "No match is open"),
      hint("Open another in the library, or start a new one."),
    );
  const mend = button("", "Show the file", () => showField("", false));
  return h(
    "div.empty",
    {},
    emoji("📄"),
    h("b", {}, "This file cannot be read"),
    hint("Once it is mended, its fields show here."),
    mend,
  );
}

/** @type {Record<string, [string, string]>} */
const nextSteps = {
  Fighters: ["Match", "Set the scene"],
  Match: ["Channel", "Add your channel"],
  Channel: ["Fight", "Choose the fight"],
};

/** @param {string} tab */
function nextStep(tab) {
  if (!(tab in nextSteps)) return null;
  const [next, label] = nextSteps[tab];
  const go = () => {
    showTab(next);
    byId("editor").scrollIntoView();
    byId(`tab-${next}`).focus();
  };
  return button("", [label, icon("next")], go, { class: "next" });
}

export function drawTabs() {
  const { tab: now, project } = state;
  const mistaken = project.problem && !project.unread && tabOf(project.problem.field);
  /** @param {string} tab */
  const tabButton = (tab) => {
    const props = { role: "tab", "aria-selected": String(tab === now), "aria-controls": "panel", tabindex: tab === now ? 0 : -1 };
    return button(`tab-${tab}`, tab, () => showTab(tab), { ...props, class: tab === mistaken && "mistaken" });
  };
  byId("tabs").onkeydown = (event) => moveFocus(event)?.click();
  patch(byId("tabs"), tabNames.map(tabButton));
  const formless = project.unread ? now !== "Library" : !project.match.values && (now === "Fighters" || now === "Match");
  patch(
    byId("panel"),
    h(
      "div",
      { id: `panel-${now}`, role: "tabpanel", "aria-labelledby": `tab-${now}` },
      formless ? unreadable() : [panels[now](), nextStep(now)],
    ),
  );
}
