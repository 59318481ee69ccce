// The sixteen palettes of a .spr file, with replacement and cycles.

import { changeSheet } from "./pages.js";
import { Action, channels, cssColor, Field, Panel, Select, typed, upTo, Whole } from "./parts.js";
import { paletteColors } from "./pictures.js";
import { html, useRef } from "./shared/ui.js";
import { change, choose, newGroup, set, state, ui } from "./store.js";

/** @import { Contents, Cycle } from "./types.js" */

const palettes = 16;
const columns = 16;

/** @type {[number, string][]} */
export const paletteOptions = upTo(palettes).map((i) => [i, `Palette ${i}`]);

/** The cycles that the level's scripts give a file, once each. @type {(file: string) => Cycle[]} */
export function cyclesOf(file) {
  const all = state.outline?.banks.filter((bank) => bank.file === file).flatMap((bank) => bank.cycles) ?? [];
  return [...new Map(all.map((cycle) => [`${cycle.palette} ${cycle.indexes}`, cycle])).values()];
}

/** @type {(name: string, value: number, least?: number, most?: number) => unknown} */
const numberField = (name, value, least = 0, most = paletteColors - 1) =>
  html`<${Field} label=${name}><${Whole} name=${name} value=${value} least=${least} most=${most} /><//>`;

function askReplacement() {
  const fields = () => html`${numberField("Colour", ui.color)}${numberField("Becomes", 0)}
    <${Field} label="In"><${Select} name="In" options=${[[ui.page, "This page"], [-1, "The whole file"]]} value=${ui.page} /><//>`;
  /** @param {FormData} form */
  const answer = (form) =>
    changeSheet({
      do: "replace",
      index: Number(form.get("Colour")),
      to: Number(form.get("Becomes")),
      page: Number(form.get("In")),
    });
  set({
    question: {
      title: "Replace a colour",
      text: "Every pixel of one colour gets another. Colour 0 is clear.",
      action: "Replace",
      fields,
      answer,
    },
  });
}

function askCycle() {
  const fields = () => [
    numberField("First", ui.color || 1, 1),
    numberField("Last", Math.min(ui.color + 2, 255), 1),
    numberField("Frames", 8, 1, 600),
  ];
  /** @param {FormData} form */
  const answer = (form) =>
    changeSheet({
      do: "cycle",
      palette: ui.palette,
      index: Number(form.get("First")),
      to: Number(form.get("Last")),
      frames: Number(form.get("Frames")),
    });
  const text = "These colours take turns, as water ripples. The cycle is a line in each script that loads the file.";
  set({ question: { title: "New cycle", text, action: "Create", fields, answer } });
}

/** @param {{sheet: Contents}} props */
export function Palette({ sheet }) {
  const group = useRef("");
  const bytes = new Uint8Array(sheet.colors.buffer, 4 * ui.palette * paletteColors);
  const css = (/** @type {number} */ index) => cssColor([...bytes.subarray(4 * index, 4 * index + 3)]);
  // One row more than is in use leaves room for new colours.
  const count = Math.min(
    (Math.ceil(Math.max(sheet.lengths[0], sheet.lengths[ui.palette]) / columns) + 1) * columns,
    paletteColors,
  );
  /** @param {Event} event */
  function recolor(event) {
    const color = channels(typed(event));
    bytes.set(color, 4 * ui.color);
    group.current ||= newGroup();
    change({ do: "color", file: ui.sheet, palette: ui.palette, index: ui.color, color }, group.current);
    if (event.type === "change") group.current = "";
  }
  return html`<${Panel} title="Colours" side="colour ${ui.color}">
    <div class="swatches">${upTo(count).map(
      (
        color,
      ) => html`<button name="colour ${color}" title="Colour ${color}" class=${color ? "" : "checked"} aria-pressed=${String(color === ui.color)}
        style=${color ? { background: css(color) } : {}} onClick=${() => choose({ color })} />`,
    )}</div>
    <div class="row">
      <${Select} name="Palette" options=${paletteOptions} value=${ui.palette} pick=${(/** @type {string} */ n) => choose({ palette: Number(n) })} />
      <input type="color" name="Colour" title="Change this colour" disabled=${ui.color === 0} value=${css(ui.color)} onInput=${recolor} onChange=${recolor} />
    </div>
    <div class="buttons"><${Action} label="Replace…" run=${askReplacement} /><${Action} label="Cycle…" run=${askCycle} /></div>
    ${cyclesOf(ui.sheet).map(
      ({ indexes, palette, frames }) => html`<div class="row">
        <span class="hint spacer">Colours ${indexes[0]} to ${indexes.at(-1)} turn every ${frames} frames</span>
        <${Action} label="×" title="Remove this cycle" run=${() => changeSheet({ do: "cycle", palette: Math.max(palette, 0), index: indexes[0] })} />
      </div>`,
    )}
  <//>`;
}
