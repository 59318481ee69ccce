// Points and rectangles, as Go's package image has them.

/** @import { Point, Rect } from "./types.js" */

/** @type {(X: number, Y: number) => Point} */
export const point = (X, Y) => ({ X, Y });
/** @type {(a: Point, b: Point) => Point} */
export const plus = (a, b) => point(a.X + b.X, a.Y + b.Y);
/** @type {(a: Point, b: Point) => Point} */
export const minus = (a, b) => point(a.X - b.X, a.Y - b.Y);
/** @type {(p: Point, by: number) => Point} */
export const times = (p, by) => point(p.X * by, p.Y * by);
/** @type {(p: Point, side?: number) => Point} */
export const cellOf = (p, side = 1) => point(Math.floor(p.X / side), Math.floor(p.Y / side));
/** @type {(p: Point) => Point} */
export const rounded = (p) => point(Math.round(p.X), Math.round(p.Y));
/** @type {(corner: Point, size: Point) => Rect} */
export const rect = (corner, size) => ({ Min: corner, Max: plus(corner, size) });
/** @type {(r: Rect) => Point} */
export const sizeOf = (r) => minus(r.Max, r.Min);
/** @type {(r: Rect, by: Point) => Rect} */
export const moved = (r, by) => ({ Min: plus(r.Min, by), Max: plus(r.Max, by) });
/** @type {(r: Rect, by: number) => Rect} */
export const grown = (r, by) => ({ Min: minus(r.Min, point(by, by)), Max: plus(r.Max, point(by, by)) });
/** @type {(r: Rect, by: number) => Rect} */
export const scaled = (r, by) => ({ Min: times(r.Min, by), Max: times(r.Max, by) });
/** @type {(r: Rect, p: Point) => boolean} */
export const holds = (r, p) => p.X >= r.Min.X && p.Y >= r.Min.Y && p.X < r.Max.X && p.Y < r.Max.Y;
/** @type {(r: Rect) => boolean} */
export const isEmpty = (r) => r.Min.X >= r.Max.X || r.Min.Y >= r.Max.Y;
/** @type {(a: Rect, b: Rect) => Rect} */
export const union = (a, b) => ({
  Min: point(Math.min(a.Min.X, b.Min.X), Math.min(a.Min.Y, b.Min.Y)),
  Max: point(Math.max(a.Max.X, b.Max.X), Math.max(a.Max.Y, b.Max.Y)),
});
/** @type {(a: Rect, b: Rect) => Rect} */
export const overlap = (a, b) => ({
  Min: point(Math.max(a.Min.X, b.Min.X), Math.max(a.Min.Y, b.Min.Y)),
  Max: point(Math.min(a.Max.X, b.Max.X), Math.min(a.Max.Y, b.Max.Y)),
});

export const origin = point(0, 0);
export const unit = point(1, 1);

/** The cells from one corner to another, both included. @type {(a: Point, b: Point) => Rect} */
export const spanning = (a, b) => union(rect(a, unit), rect(b, unit));

/** @type {Record<string, Point | undefined>} */
export const arrows = { ArrowLeft: point(-1, 0), ArrowRight: point(1, 0), ArrowUp: point(0, -1), ArrowDown: point(0, 1) };
