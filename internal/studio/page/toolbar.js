// The header, and the buttons that start a match.

import { call } from "./api.js";
import { button, iconButton } from "./controls.js";
import { ask } from "./dialog.js";
import { refusedDraft } from "./drafts.js";
import { isBusy, save } from "./jobs.js";
import { matchButton } from "./library.js";
import { emoji, icon } from "./pictures.js";
import { create, step, steps } from "./project.js";
import { html } from "./shared/ui.js";
import { ref, set, state } from "./state.js";
import { anyOf } from "./text.js";

const recentShown = 6;

/** @param {string} template */
const start = async (template) => (await create(template)) && ["Library", "File"].includes(state.tab) && set({ tab: "Fighters" });

function surprise() {
  const { templates } = state.catalog;
  // Half are duels, which preview the fastest.
  return start((Math.random() < 0.5 ? templates[0] : anyOf(templates)).name);
}

function quit() {
  const busy = isBusy() ? " What is being made will be cancelled." : "";
  // The program may be gone before it answers. Either way the next look at it finds that it has stopped.
  ask("Quit the studio?", `All your work is in its folder.${busy}`, "Quit", () => call("quit", {}).catch(() => {}));
}

function actions() {
  const unfit = Boolean(state.project.problem || refusedDraft()) || isBusy();
  /** @param {"undo" | "redo"} way @param {string} label */
  const stepper = (way, label) =>
    iconButton(way, way, label, () => step(way), { disabled: !steps[way].length, "data-repeats": true });
  return html`<div id="actions">
    <div class="title"><b id="match-title">${state.project.title}</b><small id="match-name">${ref().name}</small></div>
    ${stepper("undo", "Undo")}${stepper("redo", "Redo")}
    ${button("save", [icon("save"), "Save video"], save, { class: "primary", disabled: unfit })}
    ${iconButton("quit", "quit", "Quit the studio", quit)}
  </div>`;
}

export const header = () =>
  html`<header inert=${state.stopped}>
    <h1><img src="emoji/🎱" alt="" /><span>Ball Battles <b>Studio</b></span></h1>${state.project && actions()}
  </header>`;

export function starters() {
  const { catalog, library } = state;
  const templates = catalog.templates.map(({ name, face, about }) =>
    button(`new-${name}`, [emoji(face), html`<b>${name}</b>`], () => start(name), { title: `New match: ${about}` }),
  );
  const recent = library.matches.slice(0, recentShown).map((match) => matchButton(match, match.name));
  return html`<aside id="start" aria-label="Start a match">
    ${button("surprise", [emoji("🎲"), "Surprise me"], surprise)}
    <h2>New match</h2>
    <div class="templates">${templates}</div>
    <div class="recent"><h2>Recent</h2>${recent}</div>
  </aside>`;
}
