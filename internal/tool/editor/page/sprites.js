// The Sprites tab: the pixels of one block.

import { Board } from "./board.js";
import { dot, drawTool, paint, Tools } from "./grid.js";
import { Pages, SheetList } from "./pages.js";
import { cyclesOf, Palette } from "./palette.js";
import { Chip, Panel, Picture, useKeys } from "./parts.js";
import {
  animRect,
  blockPixels,
  colored,
  drawGrid,
  drawLimbs,
  eachPixel,
  fill,
  outline,
  pagePictures,
  paletteOf,
  tileSide,
} from "./pictures.js";
import { grown, origin, point, rect, sizeOf, times } from "./shapes.js";
import { html } from "./shared/ui.js";
import { change, choose, contents, isSettled, namesOf, state, toBase64, ui } from "./store.js";
import { Walk } from "./walk.js";

/** @import { Contents, Grid, Page, Pen, View } from "./types.js" */

/** @type {(sheet: Contents, page: Page, block: number) => Grid} */
function gridOf(sheet, page, block) {
  const values = blockPixels(sheet, page, block);
  const where = { file: ui.sheet, page: ui.page, block };
  return {
    key: Object.values(where).join(),
    width: page.size.X,
    height: page.size.Y,
    values,
    mask: 0xff,
    brush: dot(ui.color),
    pick: (brush) => choose({ color: brush.values[0] }),
    mirror: (value) => value,
    changed(_, group) {
      eachPixel(page, block, (i, at) => {
        sheet.tiles[page.set][at] = values[i];
      });
      pagePictures.delete(page);
      change(() => ({ do: "pixels", ...where, data: toBase64(values.buffer) }), group);
    },
  };
}

/** Shows the animations that use a file which another program must paint. */
function Foreign() {
  const anims =
    state.outline?.scripts
      .flatMap((script) => script.anims)
      .filter((anim) => state.outline?.banks[anim.bank]?.file === ui.sheet) ?? [];
  return html`<main class="empty">
    <p><b>${ui.sheet}</b> is from Aseprite. Paint it there: the game and this page follow each time that you save or export it.</p>
    <div class="gallery">${anims
      .filter((anim) => !anim.poses[0].limbs[0]?.flipX)
      .flatMap((anim) =>
        anim.poses.map(
          (pose) => html`<${Picture} class="checked" size=${sizeOf(animRect(anim))}
            draw=${(/** @type {Pen} */ pen) => drawLimbs(pen, anim, pose.limbs, times(animRect(anim).Min, -1))} />`,
        ),
      )}</div>
  </main>`;
}

export function Sprites() {
  const names = namesOf("sheet");
  const foreign = state.outline?.banks.some((bank) => !bank.native && bank.file === ui.sheet);
  const name = names.includes(ui.sheet) ? ui.sheet : names[0];
  const sheet = foreign ? null : contents(name);
  if (!foreign && name && isSettled()) ui.sheet = name;
  // What was just added may be chosen before it has arrived.
  if (sheet && isSettled() && !sheet.pages[ui.page]) ui.page = 0;
  const page = name === ui.sheet ? sheet?.pages[ui.page] : undefined;
  const block = Math.min(ui.block, (page?.blocks.length ?? 1) - 1);
  useKeys((key) => {
    const way = { ",": -1, ".": 1 }[key];
    if (way && page) choose({ block: (block + way + page.blocks.length) % page.blocks.length });
    return way;
  });
  if (!sheet || sheet.error) {
    const text = sheet?.error ?? (name ? "" : "This folder has no .spr file yet. Press New file.");
    return html`<nav><${SheetList} /></nav>${foreign ? html`<${Foreign} />` : html`<main class="empty"><p>${text}</p></main>`}<aside><${Walk} /></aside>`;
  }
  const palette = paletteOf(sheet.colors, ui.palette);
  const nav = html`<nav><${SheetList} /><${Pages} sheet=${sheet} page=${page} block=${block} palette=${palette} /></nav>`;
  if (!page || block < 0)
    return html`${nav}<main class="empty"><p>${isSettled() && "There is no block here yet."}</p></main><aside />`;
  const [grid, whole] = [gridOf(sheet, page, block), rect(origin, page.size)];
  const pixels = /** @type {Uint8Array} */ (grid.values);

  /** @type {(pen: Pen, view: View) => void} */
  const draw = (pen, view) => {
    const picture = colored(page.size, pixels, palette);
    for (let i = 0; i < page.size.X * page.size.Y; i += 2) {
      const [x, y] = [i % page.size.X, 2 * Math.floor(i / page.size.X)];
      if (y < page.size.Y) fill(pen, rect(point(x, y), point(2, 2)), (x + y) % 4 ? "#3a3f4d" : "#30343f");
    }
    pen.globalAlpha = 0.6;
    for (let i = 0; i < 9 && ui.tiling; i++)
      pen.drawImage(picture, ((i % 3) - 1) * page.size.X, (Math.floor(i / 3) - 1) * page.size.Y);
    pen.globalAlpha = 1;
    pen.drawImage(picture, 0, 0);
    if (ui.grid) drawGrid(pen, view, whole, 1, "#00000028");
    if (ui.grid) drawGrid(pen, view, whole, tileSide, "#ffffff38");
    outline(pen, whole, view.pixel, "#5b6274");
    drawTool(pen, view, grid, 1);
  };
  const cycles = cyclesOf(ui.sheet);
  /** @type {(pen: Pen, frame: number) => void} */
  const preview = (pen, frame) =>
    pen.drawImage(colored(page.size, pixels, paletteOf(sheet.colors, ui.palette, cycles, frame)), 0, 0);
  return html`${nav}
    <${Board} name="block ${page.size.X} ${page.size.Y} ${ui.tiling}" fit=${grown(whole, ui.tiling ? page.size.X : 0)} draw=${draw}
      press=${paint.bind(null, grid, 1)} help="The right button erases, and Alt picks a colour. Comma and full stop change the block.">
      <${Tools} grid=${grid} />
      <${Chip} label="Grid" on=${ui.grid} toggle=${(/** @type {boolean} */ grid) => choose({ grid })} />
      <${Chip} label="Repeat" title="Show the block tiled" on=${ui.tiling} toggle=${(/** @type {boolean} */ tiling) => choose({ tiling })} />
    <//>
    <aside>
      <${Palette} sheet=${sheet} />
      ${page.set === 0 || cycles.length > 0 ? html`<${Panel} title="Block"><${Picture} class="checked small" size=${page.size} moving draw=${preview} /><//>` : null}
      ${page.set > 0 || ui.script ? html`<${Walk} />` : null}
    </aside>`;
}
