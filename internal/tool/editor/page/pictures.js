// Drawing indexed art: blocks, limbs and poses.

import { cellOf, origin, plus, point, rect, sizeOf, union } from "./shapes.js";
import { contents, fromBase64, onRefresh, refresh, state } from "./store.js";

/** @import { Anim, Bank, Contents, Cycle, Limb, Page, Pen, Point, Pose, Rect, View } from "./types.js" */

export const tileSide = 8;
export const tilePixels = tileSide * tileSide;
export const paletteColors = 256;
export const addressable = 1024;
const noBlock = 0xffff;

/** As the game's own overlays have them. */
export const boxColors = { solid: "#3a9bff", test: "#ff5050", area: "#ffd200" };

/** Visits each pixel of a block, with its place in the set of tiles. @type {(page: Page, block: number, visit: (pixel: number, at: number) => void) => void} */
export function eachPixel(page, block, visit) {
  const { X: width, Y: height } = page.size;
  for (let i = 0; i < width * height && page.blocks[block] !== noBlock; i++) {
    const [x, y] = [i % width, Math.floor(i / width)];
    const tile = page.blocks[block] + Math.floor(y / tileSide) * (width / tileSide) + Math.floor(x / tileSide);
    visit(i, tile * tilePixels + (y % tileSide) * tileSide + (x % tileSide));
  }
}

/** @type {(sheet: Contents, page: Page, block: number) => Uint8Array} */
export function blockPixels(sheet, page, block) {
  const pixels = new Uint8Array(page.size.X * page.size.Y);
  eachPixel(page, block, (i, at) => {
    pixels[i] = sheet.tiles[page.set][at];
  });
  return pixels;
}

/** Reports whether a block that is meant for the screen passes the tiles that can be addressed. @type {(page: Page, block: number) => boolean} */
export const isUnreachable = (page, block) =>
  page.set <= 1 && page.blocks[block] !== noBlock && page.blocks[block] + (page.size.X * page.size.Y) / tilePixels > addressable;

/** Returns one palette, as its cycles leave it in a frame. @type {(colors: Uint32Array, palette: number, cycles?: Cycle[], frame?: number) => Uint32Array} */
export function paletteOf(colors, palette, cycles = [], frame = 0) {
  const still = colors.subarray(palette * paletteColors, (palette + 1) * paletteColors);
  const turned = still.slice();
  for (const { indexes, frames } of cycles.filter((cycle) => cycle.palette < 0 || cycle.palette === palette)) {
    for (const [i, index] of indexes.entries()) turned[indexes[(i + Math.floor(frame / frames)) % indexes.length]] = still[index];
  }
  turned[0] = 0;
  return turned;
}

/** @type {WeakMap<Bank, Uint32Array>} */
const decoded = new WeakMap();
/** @param {Bank} bank */
export function colorsOf(bank) {
  const colors = decoded.get(bank) ?? new Uint32Array(fromBase64(bank.colors).buffer);
  decoded.set(bank, colors);
  return colors;
}

/** @type {(size: Point, colors: Uint32Array<ArrayBuffer>) => OffscreenCanvas} */
export function toCanvas(size, colors) {
  const canvas = new OffscreenCanvas(size.X, size.Y);
  canvas.getContext("2d")?.putImageData(new ImageData(new Uint8ClampedArray(colors.buffer), size.X), 0, 0);
  return canvas;
}

/** @type {(size: Point, pixels: Uint8Array, palette: Uint32Array) => OffscreenCanvas} */
export const colored = (size, pixels, palette) =>
  toCanvas(
    size,
    new Uint32Array(pixels).map((index) => palette[index]),
  );

/** @type {(page: Page, block: number) => Rect} */
export const blockRect = (page, block) =>
  rect(point((block % page.columns) * page.size.X, Math.floor(block / page.columns) * page.size.Y), page.size);

/** @param {Page} page */
export const pageSize = (page) =>
  point(page.columns * page.size.X, Math.max(Math.ceil(page.blocks.length / page.columns), 1) * page.size.Y);

/** @type {(page: Page, at: Point) => number} */
export const blockAt = (page, at) => Math.floor(at.Y / page.size.Y) * page.columns + Math.floor(at.X / page.size.X);

/** A page is drawn again only after a stroke on it. @type {WeakMap<Page, {palette: Uint32Array, picture: OffscreenCanvas}>} */
export const pagePictures = new WeakMap();

/** @type {(sheet: Contents, page: Page, palette: Uint32Array) => OffscreenCanvas} */
export function pagePicture(sheet, page, palette) {
  const old = pagePictures.get(page);
  if (old?.palette.every((color, i) => color === palette[i])) return old.picture;
  const size = pageSize(page);
  const colors = new Uint32Array(size.X * size.Y);
  for (const block of page.blocks.keys()) {
    const { Min } = blockRect(page, block);
    eachPixel(page, block, (i, at) => {
      colors[(Min.Y + Math.floor(i / page.size.X)) * size.X + Min.X + (i % page.size.X)] =
        palette[sheet.tiles[page.set][at] ?? 0];
    });
  }
  const picture = toCanvas(size, colors);
  pagePictures.set(page, { palette, picture });
  return picture;
}

/** @type {Map<string, {art: number, image?: HTMLImageElement}>} */
const fetched = new Map();

/** Returns a picture that the server draws. The last one stands in while a newer is on its way. @param {string} query */
export function serverPicture(query) {
  const entry = fetched.get(query) ?? { art: -1 };
  if (entry.art !== state.art) {
    const [image, art] = [new Image(), state.art];
    image.onload = () => {
      if (entry.art === art) entry.image = image;
      refresh();
    };
    image.src = `picture?${query}&art=${art}&level=${encodeURIComponent(state.current)}`;
    entry.art = art;
    fetched.set(query, entry);
  }
  return entry.image;
}

/** The blocks that have been coloured since the page was last drawn. @type {Map<string, OffscreenCanvas>} */
const painted = new Map();
onRefresh(() => painted.clear());

/** @type {(anim: Anim, limb: Limb, palette: number) => CanvasImageSource | undefined} */
function limbPicture(anim, limb, palette) {
  if (limb.picture >= 0) return serverPicture(`number=${limb.picture}&palette=${palette}`);
  const bank = state.outline?.banks[anim.bank];
  const sheet = bank && contents(bank.file);
  const page = sheet?.pages[limb.page];
  const key = [anim.bank, limb.page, limb.block, palette].join();
  if (bank && sheet && page && !painted.has(key)) {
    painted.set(key, colored(page.size, blockPixels(sheet, page, limb.block), paletteOf(colorsOf(bank), palette)));
  }
  return painted.get(key);
}

/** Reports whether a limb shows something at a point of its animation. @type {(anim: Anim, limb: Limb, at: Point) => boolean} */
export function touches(anim, limb, at) {
  const pen = new OffscreenCanvas(1, 1).getContext("2d");
  const { X, Y } = cellOf(at);
  if (pen) drawLimbs(pen, anim, [limb], point(-X, -Y));
  return Boolean(pen?.getImageData(0, 0, 1, 1).data[3]);
}

/** @type {(pen: Pen | OffscreenCanvasRenderingContext2D, anim: Anim, limbs: Limb[], corner?: Point, palette?: number) => void} */
export function drawLimbs(pen, anim, limbs, corner = origin, palette = 0) {
  for (const limb of limbs) {
    const [picture, at] = [limbPicture(anim, limb, limb.palette || palette), plus(corner, limb.offset)];
    if (!picture) continue;
    pen.save();
    pen.transform(
      limb.flipX ? -1 : 1,
      0,
      0,
      limb.flipY ? -1 : 1,
      at.X + (limb.flipX ? limb.size.X : 0),
      at.Y + (limb.flipY ? limb.size.Y : 0),
    );
    pen.drawImage(picture, 0, 0);
    pen.restore();
  }
}

/** @param {Limb} limb */
export const limbRect = (limb) => rect(limb.offset, limb.size);

/** @type {(anim: Anim, poses?: Pose[]) => Rect} */
export const animRect = (anim, poses = anim.poses) => poses.flatMap((pose) => pose.limbs.map(limbRect)).reduce(union, anim.solid);

/** @type {(pen: Pen, r: Rect, color: string) => void} */
export function fill(pen, r, color) {
  pen.fillStyle = color;
  pen.fillRect(r.Min.X, r.Min.Y, sizeOf(r).X, sizeOf(r).Y);
}

/** Draws an edge that shows on any art. @type {(pen: Pen, r: Rect, pixel: number, color: string, dashed?: boolean) => void} */
export function outline(pen, r, pixel, color, dashed) {
  for (const [style, width] of /** @type {const} */ ([
    ["#000a", 3],
    [color, 1.5],
  ])) {
    Object.assign(pen, { strokeStyle: style, lineWidth: width * pixel });
    pen.setLineDash(dashed && style === color ? [4 * pixel, 4 * pixel] : []);
    pen.strokeRect(r.Min.X, r.Min.Y, sizeOf(r).X, sizeOf(r).Y);
  }
  pen.setLineDash([]);
}

/** Draws lines a side apart within a rectangle, unless they would crowd. @type {(pen: Pen, view: View, r: Rect, side: number, color: string) => void} */
export function drawGrid(pen, { seen, pixel }, r, side, color) {
  const closest = 6; // pixels of the screen
  if (side / pixel < closest) return;
  const size = sizeOf(r);
  const first = (/** @type {"X" | "Y"} */ axis) => Math.ceil(Math.max(r.Min[axis], seen.Min[axis]) / side) * side;
  pen.fillStyle = color;
  for (let x = first("X"); x <= Math.min(r.Max.X, seen.Max.X); x += side) pen.fillRect(x, r.Min.Y, pixel, size.Y);
  for (let y = first("Y"); y <= Math.min(r.Max.Y, seen.Max.Y); y += side) pen.fillRect(r.Min.X, y, size.X, pixel);
}
