// The large picture in the middle, which zooms and pans, and hands presses to a tool.

import { cellOf, minus, origin, plus, point, rounded, sizeOf, times } from "./shapes.js";
import { html, useLayoutEffect, useRef } from "./shared/ui.js";
import { catchUp, now, refresh, set } from "./store.js";

/** @import { Markup } from "./shared/ui.js" */
/** @import { Drag, Pen, Point, Rect, View } from "./types.js" */

const zooms = [0.125, 0.25, 0.5, 1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64];
const wheelStep = 50;
const margin = 24;

/** Where each picture was left, by its name. @type {Map<string, {corner: Point, zoom: number}>} */
const cameras = new Map();
/** The point of the picture that the pointer is over. @type {Point | null} */
export let hover = null;
let spaceHeld = false;
let wheeled = 0;

for (const type of /** @type {const} */ (["keydown", "keyup"])) {
  addEventListener(type, (event) => {
    if (event.code === "Space") spaceHeld = type === "keydown";
  });
}
addEventListener("blur", () => {
  spaceHeld = false;
});
addEventListener("resize", refresh);

/**
 * @typedef {object} Props
 * @property {string} name
 * @property {Rect} fit what is shown at first
 * @property {(pen: Pen, view: View) => void} draw in the picture's own pixels
 * @property {(at: Point, event: PointerEvent, pixel: number) => Drag | undefined} press
 * @property {(at: Point) => void} [open] for a double click
 * @property {Markup} children the bar above it
 * @property {string} help
 */

/** @param {Props} props */
export function Board({ name, fit, draw, press, open, children, help }) {
  const canvas = useRef(/** @type {HTMLCanvasElement | null} */ (null));
  const drag = useRef(/** @type {Drag | undefined} */ (undefined));
  const room = () => point(canvas.current?.clientWidth ?? 0, canvas.current?.clientHeight ?? 0);

  function camera() {
    const [size, space] = [sizeOf(fit), room()];
    const zoom = zooms.findLast((z) => z * size.X <= space.X - 2 * margin && z * size.Y <= space.Y - 2 * margin) ?? zooms[0];
    const view = cameras.get(name) ?? {
      zoom,
      corner: rounded(minus(times(minus(space, times(size, zoom)), 0.5), times(fit.Min, zoom))),
    };
    if (space.X) cameras.set(name, view);
    return view;
  }
  /** @param {MouseEvent} event */
  const onScreen = (event) => {
    const { left, top } = /** @type {HTMLCanvasElement} */ (canvas.current).getBoundingClientRect();
    return point(event.clientX - left, event.clientY - top);
  };
  /** @param {Point} p */
  const inPicture = (p) => times(minus(p, camera().corner), 1 / camera().zoom);

  useLayoutEffect(() => {
    const [element, pen] = [canvas.current, canvas.current?.getContext("2d")];
    if (!element || !pen) return;
    const { corner, zoom } = camera();
    const { X: width, Y: height } = rounded(times(room(), devicePixelRatio));
    if (element.width !== width || element.height !== height) Object.assign(element, { width, height });
    pen.reset();
    pen.imageSmoothingEnabled = false;
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.transform(zoom, 0, 0, zoom, corner.X, corner.Y);
    draw(pen, { seen: { Min: inPicture(origin), Max: inPicture(room()) }, pixel: 1 / zoom, hover });
    Object.assign(element.dataset, { zoom, left: corner.X, top: corner.Y });
  });

  /**
   * @param {number} way
   * @param {Point} still
   */
  function zoomBy(way, still = times(room(), 0.5)) {
    const zoom = zooms[zooms.indexOf(camera().zoom) + Math.sign(way)];
    if (zoom) cameras.set(name, { zoom, corner: rounded(minus(still, times(inPicture(still), zoom))) });
    refresh();
  }

  /** @param {PointerEvent} event */
  function down(event) {
    if (now.dragging) return;
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    const [start, { corner, zoom }] = [onScreen(event), camera()];
    canvas.current?.setPointerCapture(event.pointerId);
    /** @type {Drag} */
    const pan = { move: (_, e) => cameras.set(name, { zoom, corner: rounded(plus(corner, minus(onScreen(e), start))) }) };
    drag.current = (event.button !== 1 && !spaceHeld && press(inPicture(start), event, 1 / zoom)) || pan;
    set({ dragging: true });
  }
  /** @param {PointerEvent} event */
  function move(event) {
    hover = inPicture(onScreen(event));
    drag.current?.move(hover, event);
    refresh();
  }
  function up() {
    drag.current?.up?.();
    drag.current = undefined;
    set({ dragging: false });
    catchUp();
  }
  useLayoutEffect(() => up, []);
  /** @param {WheelEvent} event */
  function wheel(event) {
    event.preventDefault();
    if (event.shiftKey || event.deltaX) {
      const { corner, zoom } = camera();
      cameras.set(name, { zoom, corner: minus(corner, point(Math.round(event.deltaX || event.deltaY), 0)) });
      return refresh();
    }
    wheeled += event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : event.deltaY * wheelStep;
    if (Math.abs(wheeled) < wheelStep) return;
    zoomBy(-wheeled, onScreen(event));
    wheeled = 0;
  }
  const leave = () => {
    hover = null;
    refresh();
  };
  const refit = () => {
    cameras.delete(name);
    refresh();
  };

  return html`<main>
    <div class="bar">
      ${children}
      <span class="spacer" />
      <div class="segments">
        <button aria-label="Zoom out" onClick=${() => zoomBy(-1)}>−</button>
        <button title="Fit the picture" onClick=${refit}>Fit</button>
        <button aria-label="Zoom in" onClick=${() => zoomBy(1)}>+</button>
      </div>
    </div>
    <div class="board"><canvas id="board" ref=${canvas} onPointerDown=${down} onPointerMove=${move} onPointerUp=${up} onPointerCancel=${up}
      onPointerLeave=${leave} onWheel=${wheel} onContextMenu=${(/** @type {Event} */ event) => event.preventDefault()}
      onDblClick=${(/** @type {MouseEvent} */ event) => open?.(inPicture(onScreen(event)))} /></div>
    <div class="status"><span>${help}</span><span>${hover && Object.values(cellOf(hover)).join(", ")}</span></div>
  </main>`;
}
