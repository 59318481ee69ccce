// The page: its header, its four tabs, and what it says when something is wrong.

import { Animations } from "./anims.js";
import { Behaviour, showScript } from "./behaviour.js";
import { Game, play } from "./game.js";
import { askLevel, Level } from "./level.js";
import { Action, Dialog, Segments, Select, useKeys } from "./parts.js";
import { html, render } from "./shared/ui.js";
import { Sprites } from "./sprites.js";
import { change, choose, isSettled, listen, now, onRefresh, set, state, ui } from "./store.js";

/** @import { Tab } from "./types.js" */

const tabs = { Sprites, Animations, Level, Behaviour };
const tabNames = /** @type {Tab[]} */ (Object.keys(tabs));

/** @param {string} what */
function order(what) {
  if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur(); // a half-typed number counts first
  return change({ do: what });
}

/** Chooses the tab for the file that the command line named. */
function firstTab() {
  const { first, levels, outline } = state;
  const kind = state.files.find((file) => file.name === first)?.kind;
  if (kind === "sheet" || (!kind && levels.length === 0)) return Object.assign(ui, { tab: "Sprites", sheet: first });
  if (kind === "script" && !levels.includes(first)) return Object.assign(ui, { tab: "Behaviour", script: first });
  const art = outline?.banks.find((bank, i) => bank.native && !outline.planes.some((plane) => plane.bank === i));
  return Object.assign(ui, {
    tab: outline ? "Level" : "Behaviour",
    layer: outline?.tiled ? "Gobs" : "Front",
    sheet: art?.file ?? "",
  });
}

function Header() {
  const unsaved = state.files.filter((file) => file.unsaved).map((file) => file.name);
  const problem = state.mistakes.at(0);
  const levels = [...new Set([...state.levels, state.current])].filter(Boolean).map((name) => [name, name]);
  useKeys((key, event) => {
    const tab = tabNames[Number(key) - 1];
    const what = { "Ctrl+s": "save", "Ctrl+z": event.shiftKey ? "redo" : "undo", "Ctrl+y": "redo" }[key];
    if (tab) choose({ tab });
    if (what && (what === "save" || !isSettled() || state[what === "undo" ? "undo" : "redo"])) order(what);
    if (key === "p") play();
    return tab || what || key === "p";
  });
  return html`<header>
    <img src="icon.svg" alt="" width="22" height="22" />
    <${Segments} names=${tabNames} chosen=${ui.tab} pick=${(/** @type {Tab} */ tab) => [choose({ tab }), set({ playing: false })]} />
    ${levels.length > 0 && html`<${Select} name="Level to play" options=${levels} value=${state.current} pick=${(/** @type {string} */ file) => change({ do: "open", file })} />`}
    <${Action} label="New level" run=${askLevel} />
    ${
      problem &&
      html`<button id="problem" class=${problem.warning ? "warned" : "wrong"} title=${problem.message}
      onClick=${() => showScript(problem.file || state.current, problem.line)}>${problem.message}</button>`
    }
    <div class="actions">
      <div class="segments">
        <${Action} label="Undo" title=${state.undo && `Undo ${state.undo} (Ctrl+Z)`} disabled=${!state.undo} run=${() => order("undo")} />
        <${Action} label="Redo" title=${state.redo && `Redo ${state.redo} (Ctrl+Y)`} disabled=${!state.redo} run=${() => order("redo")} />
      </div>
      <${Action} label="Play" title="From the start. Over the level, P plays from the pointer" run=${play} />
      <button id="save" class=${unsaved.length > 0 ? "primary" : ""} title=${unsaved.join(", ")} onClick=${() => order("save")}>${unsaved.length > 0 ? "Save" : "Saved"}</button>
    </div>
  </header>`;
}

function Alerts() {
  const stopped =
    "The program has stopped, or cannot be reached. All that it received is kept: run retake edit again, and open its new address.";
  return html`<div id="alerts">
    ${now.offline && html`<div role="alert" class="alert">${stopped}</div>`}
    ${state.files
      .filter((file) => file.conflict)
      .map(
        ({ name }) => html`<div role="alert" class="alert">
        <span>Another program has changed ${name}, which has unsaved work here.</span>
        <${Action} label="Keep mine" title="Theirs is copied to another name" run=${() => change({ do: "keep-mine", file: name })} />
        <${Action} label="Take theirs" title="Undo brings yours back" run=${() => change({ do: "take-theirs", file: name })} />
      </div>`,
      )}
    ${now.warning && html`<div role="alert" class="alert" id="warning"><span>${now.warning}</span><${Action} label="×" run=${() => set({ warning: "" })} /></div>`}
    ${now.note && html`<div role="status" id="note">${now.note}</div>`}
  </div>`;
}

onRefresh(() => {
  if (!ui.tab) firstTab();
  document.title = `${state.current || "Retake"} · Retake editor`;
  Object.assign(document.body.dataset, { tab: ui.tab, settled: isSettled(), offline: now.offline });
  const view = html`<${Header} /><${tabs[ui.tab || "Level"]} /><${Game} /><${Alerts} />${now.question && html`<${Dialog} question=${now.question} />`}`;
  render(view, document.body);
});

// A control that was used with the mouse gives up the focus, or it would take the shortcuts.
addEventListener(
  "click",
  (event) => event.detail > 0 && event.target instanceof Element && event.target.closest("button")?.blur(),
);
addEventListener("change", (event) => event.target instanceof HTMLSelectElement && !now.question && event.target.blur());

listen();
