// The pages of a .spr file: picking from one, and the panel that manages them.

import { Action, askName, Field, FileList, hex, Panel, Picture, Select } from "./parts.js";
import {
  addressable,
  blockAt,
  blockPixels,
  blockRect,
  fill,
  isUnreachable,
  outline,
  pagePicture,
  pageSize,
  tilePixels,
} from "./pictures.js";
import { grown, origin, overlap, point, rect, times } from "./shapes.js";
import { html } from "./shared/ui.js";
import { change, choose, namesOf, set, state, toBase64, ui } from "./store.js";

/** @import { Change, Contents, Page, Point, Rect } from "./types.js" */

export const setNames = ["blocks", "sprites", "animation", "draft"];
/** @type {[number, string][]} */
const setOptions = setNames.map((name, i) => [i, name]);
const sides = [8, 16, 32];
/** @param {Point} size */
const sizeText = (size) => `${size.X}×${size.Y}`;
const sizeNames = sides.flatMap((x) => sides.map((y) => sizeText(point(x, y))));
/** @param {string} text */
const toSize = (text) => point(Number(text.split("×")[0]), Number(text.split("×")[1]));
/** @type {(more: string[]) => [string, string][]} */
const sizeOptions = (more) => [...new Set([...sizeNames, ...more])].map((name) => [name, name]);

/**
 * Shows a page. Pick is told where a press began and where it is now.
 * @param {{sheet: Contents, page: Page, palette: Uint32Array, marked: Rect | null, pick: (from: Point, to: Point) => void}} props
 */
export function PagePicker({ sheet, page, palette, marked, pick }) {
  const width = 224; // of the panel
  const size = pageSize(page);
  const zoom = Math.max(Math.min(width / size.X, 4), 0.25);
  const density = 2;
  /** @param {PointerEvent} event */
  function down(event) {
    const canvas = /** @type {HTMLCanvasElement} */ (event.currentTarget);
    const at = (/** @type {PointerEvent} */ e) => {
      const p = times(point(e.offsetX, e.offsetY), size.X / canvas.clientWidth);
      return point(Math.min(Math.max(p.X, 0), size.X - 1), Math.min(Math.max(p.Y, 0), size.Y - 1));
    };
    const from = at(event);
    canvas.setPointerCapture(event.pointerId);
    canvas.onpointermove = (e) => e.buttons && canvas.hasPointerCapture(e.pointerId) && pick(from, at(e));
    pick(from, from);
  }
  return html`<div class="sheet"><${Picture} size=${times(size, Math.ceil(zoom) * density)} class="checked" onPointerDown=${down}
    style=${{ width: `${size.X * zoom}px` }} data-width=${size.X}
    draw=${(/** @type {CanvasRenderingContext2D} */ pen) => {
      pen.imageSmoothingEnabled = false;
      pen.scale(Math.ceil(zoom) * density, Math.ceil(zoom) * density);
      pen.drawImage(pagePicture(sheet, page, palette), 0, 0);
      for (const block of page.blocks.keys()) if (isUnreachable(page, block)) fill(pen, blockRect(page, block), "#ff203070");
      if (marked) outline(pen, overlap(marked, grown(rect(origin, size), -1 / zoom)), 1.3 / zoom, "#ffb347");
    }} /></div>`;
}

/** @param {{sheet: Contents, page: Page, palette: Uint32Array, block: number, pick: (block: number) => void}} props */
export const BlockPicker = ({ block, pick, ...rest }) => html`<${PagePicker} ...${rest} marked=${blockRect(rest.page, block)}
  pick=${(/** @type {Point} */ _, /** @type {Point} */ to) => blockAt(rest.page, to) < rest.page.blocks.length && pick(blockAt(rest.page, to))} />`;

/** @param {Change} what */
export const changeSheet = (what) => change({ file: ui.sheet, page: ui.page, ...what });

/** @type {(title: string, action: string, answer: (layout: {set: number, size: Point}) => void, from?: Page) => void} */
function askLayout(title, action, answer, from) {
  const fields = () => html`
    <${Field} label="Blocks of"><${Select} name="size" options=${sizeOptions([])} value="16×16" /><//>
    <${Field} label="In the set"><${Select} name="set" options=${setOptions} value=${from?.set ?? 1} /><//>`;
  const text = "Maps are painted from the set of blocks. Animations can use any set; a DS shows only that of sprites.";
  set({
    question: {
      title,
      text,
      action,
      fields,
      answer: (form) => answer({ set: Number(form.get("set")), size: toSize(String(form.get("size"))) }),
    },
  });
}

export function SheetList() {
  const foreign = state.outline?.banks.filter((bank) => !bank.native && bank.file && bank.file !== state.outline?.tiled) ?? [];
  const names = [...namesOf("sheet"), ...new Set(foreign.map((bank) => bank.file))];
  const create = () =>
    askName("New sprite file", "It starts with one page of 16×16 sprites.", async (name) => {
      const { made } = await change({ do: "new-sheet", name, set: 1, size: point(16, 16) });
      if (made) choose({ sheet: made, page: 0, block: 0 });
    });
  return html`<${Panel} title="Files" side=${html`<${Action} label="New file" run=${create} />`}>
    <${FileList} names=${names} chosen=${ui.sheet} pick=${(/** @type {string} */ sheet) => choose({ sheet, page: 0, block: 0 })} />
  <//>`;
}

/** @param {{sheet: Contents, page?: Page, block: number, palette: Uint32Array}} props */
export function Pages({ sheet, page, block, palette }) {
  /** @param {Change} what */
  const addPage = async (what) => (await changeSheet(what)).error || choose({ page: sheet.pages.length, block: 0 });
  function importPicture() {
    const input = /** @type {HTMLInputElement} */ (document.getElementById("import"));
    const file = input.files?.[0];
    if (!file) return;
    const answer = async (/** @type {{set: number, size: Point}} */ layout) =>
      addPage({ do: "import", name: file.name, data: toBase64(await file.arrayBuffer()), ...layout });
    askLayout(`Import ${file.name} as a page`, "Import", answer, page);
    input.value = "";
  }
  /** @param {Uint8Array} pixels */
  const addBlock = async (pixels) =>
    (await changeSheet({ do: "add-block", data: toBase64(pixels.buffer) })).error || choose({ block: page?.blocks.length });
  const options = sheet.pages.map((p, i) => [i, `Page ${hex(i)} · ${sizeText(p.size)} · ${setNames[p.set]}`]);
  return html`
    <${Panel} title="Pages">
      ${page && html`<${Select} name="Page" options=${options} value=${ui.page} pick=${(/** @type {string} */ n) => choose({ page: Number(n), block: 0 })} />`}
      <div class="buttons">
        <${Action} label="New page" run=${() => askLayout("New page", "Create", (layout) => addPage({ do: "add-page", ...layout }), page)} />
        <${Action} label="Import…" title="Cut a PNG into a new page" run=${() => document.getElementById("import")?.click()} />
        <input id="import" type="file" accept="image/*" hidden onChange=${importPicture} />
        <${Action} label="Copy page" disabled=${!page} run=${() => addPage({ do: "copy-page" })} />
        <${Action} label="Remove page" title="Only the last can go, so that the others keep their numbers"
          disabled=${ui.page === 0 || ui.page < sheet.pages.length - 1} run=${() => changeSheet({ do: "remove-page" })} />
      </div>
      ${
        page &&
        html`
        <${Field} label="Set"><${Select} name="Set" options=${setOptions} value=${page.set}
          pick=${(/** @type {string} */ n) => changeSheet({ do: "move-page", set: Number(n) })} /><//>
        <${Field} label="Block size"><${Select} name="Block size" options=${sizeOptions([sizeText(page.size)])} value=${sizeText(page.size)}
          pick=${(/** @type {string} */ text) => changeSheet({ do: "resize-page", size: toSize(text) })} /><//>`
      }
    <//>
    ${
      page &&
      html`<${Panel} title="Blocks" side="block ${hex(block)}">
      <${BlockPicker} sheet=${sheet} page=${page} palette=${palette} block=${block} pick=${(/** @type {number} */ n) => choose({ block: n })} />
      <div class="buttons">
        <${Action} label="New block" run=${() => addBlock(new Uint8Array(page.size.X * page.size.Y))} />
        <${Action} label="Duplicate" run=${() => addBlock(blockPixels(sheet, page, block))} />
        <${Action} label="Remove block" title="Only the last can go, so that the others keep their numbers"
          disabled=${block === 0 || block < page.blocks.length - 1} run=${() => changeSheet({ do: "remove-block" })} />
      </div>
    <//>`
    }
    <${Panel} title="Tiles" side=${html`<${Action} label="Compact" title="Let equal blocks share tiles, and drop the unused" run=${() => changeSheet({ do: "compact" })} />`}>
      ${setNames.map((name, i) => {
        const count = sheet.tiles[i].length / tilePixels;
        return html`<div class="meter ${count > addressable && i <= 1 ? "over" : ""}">
          <span>${name}</span><meter max=${addressable} value=${count} /><span>${count} / ${addressable}</span>
        </div>`;
      })}
    <//>`;
}
