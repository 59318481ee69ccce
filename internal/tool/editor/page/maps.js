// A native map: drawing it, and its planes and types as grids to paint.

import { dot } from "./grid.js";
import { PagePicker } from "./pages.js";
import { Chip, Panel } from "./parts.js";
import {
  addressable,
  blockAt,
  blockRect,
  colorsOf,
  paletteOf,
  serverPicture,
  tilePixels,
  tileSide,
  toCanvas,
} from "./pictures.js";
import { cellOf, isEmpty, origin, overlap, plus, point, rect, scaled, sizeOf, spanning, times, union, unit } from "./shapes.js";
import { html } from "./shared/ui.js";
import { change, choose, contents, toBase64, ui } from "./store.js";

/** @import { Brush, Contents, Grid, Outline, Page, Pen, Point, Rect, View } from "./types.js" */

// The bits of a cell.
const [flipX, flipY, typeShift] = [1 << 10, 1 << 11, 12];
const lookMask = (1 << typeShift) - 1;
const [rising, falling] = [4, 5];
const scenerySide = 512;

/** Each type of cell, with its colour and which of a cell's pixels that covers. @type {{type: number, name: string, color: string, covers: (x: number, y: number) => boolean}[]} */
const types = [
  { type: 0, name: "Air", color: "#8d95a8", covers: () => false },
  { type: 2, name: "Solid", color: "#ff3860", covers: () => true },
  { type: 3, name: "Floor", color: "#ffd200", covers: (_, y) => y < 3 },
  { type: rising, name: "Slope /", color: "#ff8ae0", covers: (x, y) => x + y >= tileSide - 1 },
  { type: falling, name: "Slope \\", color: "#c08aff", covers: (x, y) => y >= x },
  { type: 1, name: "Water", color: "#00e0ff", covers: (x, y) => (x + y) % 2 === 0 },
  { type: 10, name: "Rope", color: "#5fd39a", covers: (x) => x === 3 || x === 4 },
];
/** The overlay's colour for each pixel of each type, or 0. */
const overlay = new Uint32Array(16 * tilePixels).map((_, i) => {
  const { color = "", covers = () => false } = types.find(({ type }) => type === Math.floor(i / tilePixels)) ?? {};
  const rgb = Number.parseInt(color.slice(1), 16);
  return covers(i % tileSide, Math.floor(i / tileSide) % tileSide) ? (rgb >> 16) | (rgb & 0xff00) | ((rgb & 0xff) << 16) : 0;
});

/** A map takes its tiles from the first set that has any. @param {Contents} sheet */
const mapSet = (sheet) =>
  Math.max(
    sheet.tiles.findIndex((tiles) => tiles.length > 0),
    0,
  );

/**
 * Draws what is seen of the maps, a pixel at a time, so that the cost follows the window and not the map.
 * @type {(pen: Pen, view: View, level: Outline) => void}
 */
export function drawMaps(pen, { seen, pixel }, level) {
  const step = Math.max(Math.round(pixel), 1);
  const whole = rect(origin, cellOf(level.size, step));
  const part = overlap({ Min: cellOf(seen.Min, step), Max: plus(cellOf(seen.Max, step), unit) }, whole);
  if (isEmpty(part)) return;
  if (level.tiled) return drawScenery(pen, scaled(part, step), level);
  const size = sizeOf(part);
  const [red, green, blue] = level.backdrop;
  const colors = new Uint32Array(size.X * size.Y).fill(0xff000000 | (blue << 16) | (green << 8) | red);
  for (const plane of level.planes) {
    const [map, bank] = [contents(plane.file), level.banks[plane.bank]];
    const sheet = bank && contents(bank.file);
    const cells = map?.planes[plane.plane];
    if (!map || !cells) continue;
    const [tiles, palette] = [
      sheet?.tiles[mapSet(sheet)] ?? new Uint8Array(),
      paletteOf(bank ? colorsOf(bank) : new Uint32Array(1), 0),
    ];
    const isFront = plane === level.planes.at(-1);
    const [faint, typed] = [isFront && ui.layer === "Back", isFront && ui.layer === "Types"];
    const [left, width] = [part.Min.X * step - plane.offset.X, map.size.X];
    for (let row = 0; row < size.Y; row++) {
      const y = (part.Min.Y + row) * step - plane.offset.Y;
      if (y < 0 || y >= map.size.Y * tileSide) continue;
      const line = cells.subarray((y >> 3) * width, ((y >> 3) + 1) * width);
      drawRow(colors.subarray(row * size.X, (row + 1) * size.X), line, left, step, y & 7, tiles, palette, faint, typed);
    }
  }
  pen.drawImage(toCanvas(size, colors), part.Min.X * step, part.Min.Y * step, size.X * step, size.Y * step);
}

/**
 * Draws one row of the pixels of a row of cells. It is a small function so that the browser compiles it early.
 * @type {(out: Uint32Array, cells: Uint16Array, left: number, step: number, y: number, tiles: Uint8Array, palette: Uint32Array, faint: boolean, typed: boolean) => void}
 */
function drawRow(out, cells, left, step, y, tiles, palette, faint, typed) {
  for (let i = 0, x = left; i < out.length && x >> 3 < cells.length; i++, x += step) {
    const cell = x < 0 ? 0 : cells[x >> 3];
    if (!cell) continue;
    const at = (cell % addressable) * tilePixels + (cell & flipY ? 7 - y : y) * tileSide + ((cell & flipX ? ~x : x) & 7);
    const index = at >= tilePixels && at < tiles.length ? tiles[at] : 0;
    if (index && palette[index]) out[i] = faint ? mix(mix(palette[index], out[i]), out[i]) : palette[index];
    const mark = typed ? overlay[(cell >> typeShift) * tilePixels + y * tileSide + (x & 7)] : 0;
    if (mark) out[i] = mix(out[i], mark);
  }
}

/** Half of each of two colours. @type {(a: number, b: number) => number} */
const mix = (a, b) => 0xff000000 | (((a & 0xfefefe) >> 1) + ((b & 0xfefefe) >> 1));

/** @type {(pen: Pen, part: Rect, level: Outline) => void} */
function drawScenery(pen, part, level) {
  pen.save();
  pen.beginPath();
  pen.rect(0, 0, level.size.X, level.size.Y);
  pen.clip();
  for (let y = Math.floor(part.Min.Y / scenerySide); y * scenerySide < part.Max.Y; y++) {
    for (let x = Math.floor(part.Min.X / scenerySide); x * scenerySide < part.Max.X; x++) {
      const picture = serverPicture(`x=${x}&y=${y}`);
      if (picture) pen.drawImage(picture, x * scenerySide, y * scenerySide);
    }
  }
  pen.restore();
}

/** What the tiles paint with, and where in the file's pages that was picked. */
let stamp = /** @type {{brush: Brush, page?: number, marked?: Rect}} */ ({ brush: dot(0) });

/** The plane that the chosen layer paints. @param {Outline} level */
export const chosenPlane = (level) =>
  level.tiled || ui.layer === "Gobs" ? undefined : ui.layer === "Back" ? level.planes.at(-2) : level.planes.at(-1);

/** @type {Grid["mirror"]} */
function mirror(cell, across) {
  const isSlope = across && [rising, falling].includes(cell >> typeShift);
  return cell ^ (cell % addressable ? (across ? flipX : flipY) : 0) ^ (isSlope ? (rising ^ falling) << typeShift : 0);
}

/** @type {(level: Outline) => Grid | undefined} */
export function mapGrid(level) {
  const plane = chosenPlane(level);
  const map = plane && contents(plane.file);
  const values = plane && map?.planes[plane.plane];
  if (!plane || !map || !values) return undefined;
  const onTypes = ui.layer === "Types";
  return {
    key: `${plane.file} ${ui.layer}`,
    width: map.size.X,
    height: map.size.Y,
    values,
    mask: onTypes ? 0xffff & ~lookMask : ui.layer === "Back" ? lookMask : 0xffff,
    brush: onTypes ? dot(ui.type << typeShift) : stamp.brush,
    pick(brush) {
      if (!onTypes) stamp = { brush };
      choose(onTypes ? { type: brush.values[0] >> typeShift } : {});
    },
    mirror,
    changed(r, group) {
      change(() => {
        const { X: width, Y: height } = sizeOf(r);
        const cells = new Uint16Array(width * height);
        for (let y = 0; y < height; y++)
          cells.set(values.subarray((r.Min.Y + y) * map.size.X + r.Min.X).subarray(0, width), y * width);
        return { do: "cells", file: plane.file, plane: plane.plane, rect: r, data: toBase64(cells.buffer) };
      }, group);
    },
  };
}

/** Returns the type that each tile most often has in a plane, so that ground is solid as it is painted. @param {Uint16Array} cells */
function usualTypes(cells) {
  const counts = new Uint32Array(addressable * 16);
  for (const cell of cells) counts[(cell % addressable) * 16 + ((cell & flipX ? mirror(cell, true) : cell) >> typeShift)]++;
  return (/** @type {number} */ tile) => {
    const mine = [...counts.subarray(tile * 16, tile * 16 + 16)];
    return tile ? mine.indexOf(Math.max(...mine)) : 0;
  };
}

let singleTiles = false;

/** @param {{level: Outline, grid: Grid}} props */
export function Tiles({ level, grid }) {
  const bank = level.banks[chosenPlane(level)?.bank ?? -1];
  const sheet = bank && contents(bank.file);
  if (!bank || !sheet)
    return html`<${Panel} title="Tiles"><p class="hint">The level loads no tiles: add a line such as bg0.load "tiles.spr".</p><//>`;
  /** @type {(number: number, page: Page, from: Point, to: Point) => void} */
  const pick = (number, page, from, to) => {
    const blocks = union(blockRect(page, blockAt(page, from)), blockRect(page, blockAt(page, to)));
    const cells = singleTiles ? spanning(cellOf(from, tileSide), cellOf(to, tileSide)) : scaled(blocks, 1 / tileSide);
    const [{ X: width, Y: height }, typeOf] = [sizeOf(cells), usualTypes(/** @type {Uint16Array} */ (grid.values))];
    const values = Array.from({ length: width * height }, (_, i) => {
      const at = times(plus(cells.Min, point(i % width, Math.floor(i / width))), tileSide);
      const tile =
        page.blocks[blockAt(page, at)] + ((at.Y % page.size.Y) * (page.size.X / tileSide) + (at.X % page.size.X)) / tileSide;
      return tile < addressable && !isBlank(sheet.tiles[page.set], tile) ? tile | (typeOf(tile) << typeShift) : 0;
    });
    const isOneBlock = !singleTiles && blockAt(page, from) === blockAt(page, to);
    stamp = { brush: { width, height, values, snap: isOneBlock }, page: number, marked: scaled(cells, tileSide) };
    choose({ tool: ui.tool === "select" || ui.tool === "pick" ? "pencil" : ui.tool });
  };
  const pages = [...sheet.pages.entries()].filter(([, page]) => page.set === mapSet(sheet));
  if (!stamp.marked && stamp.brush.values.length === 1 && !stamp.brush.values[0] && pages.length > 0) {
    const [number, page] = pages[0];
    const first = blockRect(page, Math.min(1, page.blocks.length - 1)).Min;
    pick(number, page, first, first);
  }
  const draw = () =>
    choose({
      tab: "Sprites",
      sheet: bank.file,
      page: stamp.page ?? pages[0]?.[0],
      block: stamp.marked ? blockAt(sheet.pages[stamp.page ?? 0], stamp.marked.Min) : 0,
    });
  return html`<${Panel} title="Tiles" side=${html`<button onClick=${draw}>Draw</button>`}>
    ${pages.map(
      ([number, page]) => html`<${PagePicker} sheet=${sheet} page=${page} palette=${paletteOf(colorsOf(bank), 0)}
        marked=${stamp.page === number ? stamp.marked : null} pick=${pick.bind(null, number, page)} />`,
    )}
    <div class="chips"><${Chip} label="Single tiles" title="Pick tiles of 8×8, and not whole blocks" on=${singleTiles}
      toggle=${(/** @type {boolean} */ on) => {
        singleTiles = on;
        choose({});
      }} /></div>
    <p class="hint">Drag for a larger stamp. A tile brings the type that it usually has on this map; give a new one its type under Types.</p>
  <//>`;
}

/** @type {(tiles: Uint8Array, tile: number) => boolean} */
const isBlank = (tiles, tile) => tiles.subarray(tile * tilePixels, (tile + 1) * tilePixels).every((index) => index === 0);

export const Types = () => html`<${Panel} title="Types">
  <div class="chips">${types.map(
    ({ type, name, color }) =>
      html`<span style=${{ "--box": color }}><${Chip} label=${name} on=${ui.type === type} toggle=${() => choose({ type })} /></span>`,
  )}</div>
  <p class="hint">A type says how a cell treats a gob, whatever it looks like. A floor can be jumped through.</p>
<//>`;
