// The tools that paint a grid, whether of pixels or of a map's cells.

import { useKeys } from "./parts.js";
import { outline } from "./pictures.js";
import {
  arrows,
  cellOf,
  holds,
  isEmpty,
  minus,
  moved,
  origin,
  overlap,
  plus,
  point,
  rect,
  scaled,
  sizeOf,
  spanning,
  union,
  unit,
} from "./shapes.js";
import { html } from "./shared/ui.js";
import { choose, newGroup, refresh, ui } from "./store.js";

/** @import { Brush, Drag, Grid, Pen, Point, Rect, Tool, View } from "./types.js" */

/** @type {Record<Tool, {name: string, key: string, icon: string}>} */
const tools = {
  pencil: { name: "Pencil", key: "b", icon: "M2 14l1-4 8-8 3 3-8 8zM9 4l3 3" },
  fill: { name: "Fill", key: "g", icon: "M7 2l5 5-5 5-5-5 4-4M2 7h10M14 10v3" },
  line: { name: "Line", key: "l", icon: "M2 14L14 2" },
  rect: { name: "Rectangle", key: "r", icon: "M2 3h12v10H2z" },
  box: { name: "Filled rectangle", key: "f", icon: "M2 3h12v10H2zM2 5.5h12M2 8h12M2 10.5h12" },
  pick: { name: "Picker", key: "i", icon: "M2 14l1-3 6-6 2 2-6 6zM8 3l5 5M11 4l2-2 1 1-2 2" },
  select: { name: "Select and move", key: "m", icon: "M2 5V2h3M11 2h3v3M14 11v3h-3M5 14H2v-3M7 2h2M7 14h2M2 7v2M14 7v2" },
};

/** The selection. Once it has been moved, it knows what it holds and what lies under it. */
let selection =
  /** @type {{key: string, rect: Rect, lifted?: {brush: Brush, under: Grid["values"], shown: Grid["values"]}} | null} */ (null);
/** What was copied, for pixels and for cells. @type {Map<number, Brush>} */
const copied = new Map();

/** @param {number} value */
export const dot = (value) => ({ width: 1, height: 1, values: [value] });
/** @param {{width: number, height: number}} of */
const extent = (of) => point(of.width, of.height);
/** @param {Grid} grid */
const selected = (grid) => (selection?.key === grid.key ? selection : null);
/** @type {(n: number, of: number) => number} */
const wrap = (n, of) => ((n % of) + of) % of;

/**
 * @param {Grid} grid
 * @param {Rect} r inside it
 * @returns {Brush}
 */
export function cut(grid, r) {
  const { X: width, Y: height } = sizeOf(r);
  const at = (/** @type {number} */ i) => (r.Min.Y + Math.floor(i / width)) * grid.width + r.Min.X + (i % width);
  return { width, height, values: Array.from({ length: width * height }, (_, i) => grid.values[at(i)] & grid.mask) };
}

/** @type {(grid: Grid, brush: Brush, across: boolean) => Brush} */
export function flipped(grid, brush, across) {
  const { width, height, values } = brush;
  const from = (/** @type {number} */ i) =>
    across ? i + width - 1 - 2 * (i % width) : i + (height - 1 - 2 * Math.floor(i / width)) * width;
  return { ...brush, values: values.map((_, i) => grid.mirror(values[from(i)], across)) };
}

/** One change to a grid, which may be drawn afresh as a drag goes on. */
class Stroke {
  /** @param {Grid} grid */
  constructor(grid) {
    this.grid = grid;
    this.before = grid.values.slice();
    this.group = newGroup();
    /** @type {Rect | null} */
    this.touched = null;
  }

  /**
   * Covers a rectangle with a brush, repeated from an anchor.
   * @param {Rect} r
   * @param {Brush} brush
   * @param {Point} anchor
   * @param {boolean} [clear] lets what is below show through its zeros
   */
  cover(r, brush, anchor, clear) {
    const { values, width, mask } = this.grid;
    const part = overlap(r, rect(origin, extent(this.grid)));
    if (isEmpty(part)) return;
    this.touched = union(this.touched ?? part, part);
    for (let y = part.Min.Y; y < part.Max.Y; y++) {
      for (let x = part.Min.X; x < part.Max.X; x++) {
        const value = brush.values[wrap(y - anchor.Y, brush.height) * brush.width + wrap(x - anchor.X, brush.width)];
        if (value || !clear) values[y * width + x] = (values[y * width + x] & ~mask) | (value & mask);
      }
    }
  }

  /** @type {(from: Point, to: Point, brush: Brush, anchor: Point) => void} */
  line(from, to, brush, anchor) {
    const steps = Math.max(Math.abs(to.X - from.X), Math.abs(to.Y - from.Y), 1);
    for (let i = 0; i <= steps; i++) {
      const at = point(Math.round(from.X + ((to.X - from.X) * i) / steps), Math.round(from.Y + ((to.Y - from.Y) * i) / steps));
      this.cover(footprint(brush, at, anchor), brush, anchor);
    }
  }

  /** @type {(start: Point, brush: Brush, anchor: Point) => void} */
  fill(start, brush, anchor) {
    const { width, height, mask } = this.grid;
    const target = this.before[start.Y * width + start.X] & mask;
    const done = new Uint8Array(width * height);
    const isOpen = (/** @type {number} */ i) => i >= 0 && i < done.length && !done[i] && (this.before[i] & mask) === target;
    const seeds = [start.Y * width + start.X];
    for (let seed = seeds.pop(); seed !== undefined; seed = seeds.pop()) {
      if (!isOpen(seed)) continue;
      const row = seed - (seed % width);
      let [left, right] = [seed, seed + 1];
      while (left > row && isOpen(left - 1)) left--;
      while (right < row + width && isOpen(right)) right++;
      done.fill(1, left, right);
      this.cover(rect(point(left - row, row / width), point(right - left, 1)), brush, anchor);
      for (let i = left; i < right; i++) {
        for (const next of [i - width, i + width]) if (isOpen(next) && (i === left || !isOpen(next - 1))) seeds.push(next);
      }
    }
  }

  send() {
    if (this.touched) this.grid.changed(this.touched, this.group);
  }
}

/** Where a brush lands for a cell: on the lattice of its own size that starts at an anchor. @type {(brush: Brush, at: Point, anchor: Point) => Rect} */
const footprint = (brush, at, anchor) =>
  rect(minus(at, point(wrap(at.X - anchor.X, brush.width), wrap(at.Y - anchor.Y, brush.height))), extent(brush));

/**
 * Starts a drag with the tool. The right button erases, and Alt picks.
 * @param {Grid} grid
 * @param {number} side of a cell, in the board's pixels
 * @param {Point} pressed
 * @param {PointerEvent} event
 * @returns {Drag | undefined}
 */
export function paint(grid, side, pressed, event) {
  const [start, whole] = [cellOf(pressed, side), rect(origin, extent(grid))];
  const tool = event.altKey ? "pick" : ui.tool;
  const step =
    tool === "select" ? select(grid, start, event.ctrlKey || event.metaKey) : tool === "pick" ? pick(grid, start) : null;
  if (step) {
    step(start);
    return { move: (at) => step(cellOf(at, side)) };
  }
  const brush = event.button === 2 ? { ...grid.brush, values: grid.brush.values.map(() => 0) } : grid.brush;
  const [stroke, anchor] = [new Stroke(grid), brush.snap ? origin : start];
  let last = start;
  /** @param {Point} to */
  const draw = (to) => {
    if (tool !== "pencil") grid.values.set(stroke.before);
    const corners = [start, point(to.X, start.Y), to, point(start.X, to.Y)];
    if (tool === "pencil" || tool === "line") stroke.line(tool === "line" ? start : last, to, brush, anchor);
    if (tool === "rect") for (const [i, corner] of corners.entries()) stroke.line(corner, corners[(i + 1) % 4], brush, anchor);
    if (tool === "box") stroke.cover(union(footprint(brush, start, anchor), footprint(brush, to, anchor)), brush, anchor);
    if (tool === "fill" && holds(whole, start)) stroke.fill(start, brush, anchor);
    last = to;
    stroke.send();
  };
  draw(start);
  return {
    move(at) {
      const to = cellOf(at, side);
      if (tool !== "fill" && (to.X !== last.X || to.Y !== last.Y)) draw(to);
    },
  };
}

/** @type {(grid: Grid, start: Point) => (to: Point) => void} */
const pick = (grid, start) => (to) => {
  const r = overlap(spanning(start, to), rect(origin, extent(grid)));
  if (!isEmpty(r)) grid.pick(cut(grid, r));
};

/** @type {(grid: Grid, start: Point, copy: boolean) => (to: Point) => void} */
function select(grid, start, copy) {
  const old = selected(grid)?.rect;
  if (old && holds(old, start)) {
    const stroke = new Stroke(grid);
    const brush = lift(stroke, old, copy);
    return (to) => drop(stroke, brush, plus(old.Min, minus(to, start)));
  }
  selection = null;
  return (to) => {
    const r = overlap(spanning(start, to), rect(origin, extent(grid)));
    if (selection || to.X !== start.X || to.Y !== start.Y) selection = isEmpty(r) ? null : { key: grid.key, rect: r };
  };
}

/** Takes a rectangle off the grid, which the stroke then starts from. @type {(stroke: Stroke, r: Rect, copy?: boolean) => Brush} */
function lift(stroke, r, copy) {
  const { grid } = stroke;
  const inside = overlap(r, rect(origin, extent(grid)));
  const lifted = selected(grid)?.lifted;
  const again = lifted?.shown.every((value, i) => value === grid.values[i]) ? lifted : undefined;
  const brush = again?.brush ?? (isEmpty(inside) ? dot(0) : cut(grid, inside));
  if (!copy) stroke.cover(r, dot(0), origin);
  if (!copy && again) grid.values.set(again.under);
  stroke.before = grid.values.slice();
  return brush;
}

/** @type {(stroke: Stroke, brush: Brush, at: Point) => void} */
function drop(stroke, brush, at) {
  const { grid } = stroke;
  const r = rect(at, extent(brush));
  grid.values.set(stroke.before);
  stroke.cover(r, brush, at, true);
  selection = { key: grid.key, rect: r, lifted: { brush, under: stroke.before, shown: grid.values.slice() } };
  stroke.send();
}

/** Draws the selection, and where the brush would land. @type {(pen: Pen, view: View, grid: Grid, side: number) => void} */
export function drawTool(pen, view, grid, side) {
  const r = selected(grid)?.rect;
  if (r) outline(pen, scaled(r, side), view.pixel, "#fff", true);
  if (!view.hover) return;
  const at = cellOf(view.hover, side);
  const under =
    ui.tool === "select" || ui.tool === "pick" ? rect(at, unit) : footprint(grid.brush, at, grid.brush.snap ? origin : at);
  if (holds(rect(origin, extent(grid)), at)) outline(pen, scaled(under, side), view.pixel, "#fff");
}

/**
 * The tools' buttons and keys. With nothing selected, a flip is of the brush if that can be, and else of the whole grid.
 * @param {{grid: Grid, flipsBrush?: boolean}} props
 */
export function Tools({ grid, flipsBrush }) {
  const whole = rect(origin, extent(grid));
  /** @param {(brush: Brush) => Brush} turn */
  function rework(turn, by = origin) {
    const [stroke, was] = [new Stroke(grid), selected(grid)];
    const r = was?.rect ?? whole;
    drop(stroke, turn(lift(stroke, r)), moved(r, by).Min);
    if (!was) selection = null;
  }
  /** @param {boolean} across */
  const flip = (across) =>
    flipsBrush && !selected(grid)
      ? grid.pick(flipped(grid, grid.brush, across))
      : rework((brush) => flipped(grid, brush, across));
  const copy = () => {
    const r = overlap(selected(grid)?.rect ?? whole, whole);
    if (!isEmpty(r)) copied.set(grid.mask, cut(grid, r));
  };
  const erase = () => selected(grid) && rework((brush) => ({ ...brush, values: brush.values.map(() => 0) }));
  const paste = () => {
    const brush = copied.get(grid.mask);
    if (brush && flipsBrush) grid.pick(brush);
    else if (brush) drop(new Stroke(grid), brush, origin);
    if (brush) choose({ tool: flipsBrush ? "pencil" : "select" });
  };
  /** @type {Record<string, (() => unknown) | undefined>} */
  const keys = {
    h: () => flip(true),
    v: () => flip(false),
    Delete: erase,
    Backspace: erase,
    "Ctrl+c": copy,
    "Ctrl+x": () => [copy(), erase()],
    "Ctrl+v": paste,
    "Ctrl+a": () => {
      selection = { key: grid.key, rect: whole };
      choose({ tool: "select" });
    },
    Escape: () => {
      selection = null;
    },
  };
  const all = /** @type {Tool[]} */ (Object.keys(tools));
  useKeys((key) => {
    const [tool, way] = [all.find((t) => tools[t].key === key), selected(grid) && arrows[key]];
    if (tool) choose({ tool });
    if (way) rework((brush) => brush, way);
    keys[key]?.();
    refresh();
    return tool || way || keys[key];
  });

  /** @type {(name: string, key: string, icon: string, run: () => void, pressed?: boolean) => unknown} */
  const button = (
    name,
    key,
    icon,
    run,
    pressed,
  ) => html`<button class="icon" name=${name} aria-label=${name} title="${name} (${key.toUpperCase()})"
    aria-pressed=${pressed?.toString()} onClick=${run}><svg viewBox="0 0 16 16"><path d=${icon} /></svg></button>`;
  return html`
    <div class="segments">${all.map((tool) => button(tools[tool].name, tools[tool].key, tools[tool].icon, () => choose({ tool }), ui.tool === tool))}</div>
    <div class="segments">
      ${button("Flip across", "h", "M8 1v14M6 4v8H1zM10 4v8h5z", () => flip(true))}
      ${button("Flip down", "v", "M1 8h14M4 6h8V1zM4 10h8v5z", () => flip(false))}
    </div>`;
}
