// The header, and the buttons that start a match.

import { call } from "./api.js";
import { ask } from "./dialog.js";
import { byId, h, patch } from "./dom.js";
import { refusedDraft } from "./drafts.js";
import { button, iconButton } from "./fields.js";
import { isBusy, save } from "./jobs.js";
import { matchButton } from "./library.js";
import { emoji, icon } from "./pictures.js";
import { create, step, steps } from "./project.js";
import { ref, set, state } from "./state.js";

const recentShown = 8;

/** @param {string} template */
const start = async (template) => (await create(template)) && ["Library", "File"].includes(state.tab) && set({ tab: "Fighters" });

function surprise() {
  const { templates } = state.catalog;
  // Half are duels, which preview the fastest.
  return start(templates[Math.random() < 0.5 ? 0 : Math.floor(Math.random() * templates.length)].name);
}

function quit() {
  const busy = isBusy() ? " What is being made will be cancelled." : "";
  // The program may be gone before it answers. Either way the next look at it finds that it has stopped.
  ask("Quit the studio?", `All your work is in its folder.${busy}`, "Quit", () => call("quit", {}).catch(() => {}));
}

function drawHeader() {
  const { project } = state;
  const unfit = Boolean(project.problem || refusedDraft()) || isBusy();
  patch(
    byId("actions"),
    h("div.title", {}, h("b", { id: "match-title" }, project.title), h("small", { id: "match-name" }, ref().name)),
    iconButton("undo", "undo", "Undo", () => step("undo"), { disabled: !steps.undo.length }),
    iconButton("redo", "redo", "Redo", () => step("redo"), { disabled: !steps.redo.length }),
    button("save", [icon("save"), "Save video"], save, { class: "primary", disabled: unfit }),
    iconButton("quit", "quit", "Quit the studio", quit),
  );
}

function drawStarters() {
  const { catalog, library } = state;
  const templates = catalog.templates.map(({ name, face, about }) =>
    button(`new-${name}`, [emoji(face), h("span", {}, h("b", {}, name), h("small", {}, about))], () => start(name), {
      title: `New match: ${about}`,
    }),
  );
  const recent = library.matches.slice(0, recentShown).map((match) => matchButton(match, match.name));
  patch(
    byId("start"),
    button("surprise", [emoji("🎲"), "Surprise me"], surprise),
    h("h2", {}, "New match"),
    h("div.templates", {}, templates),
    h("div.recent", {}, h("h2", {}, "Recent"), recent),
  );
}

export function drawToolbars() {
  drawHeader();
  drawStarters();
}
