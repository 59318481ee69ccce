// The dialog in which a disc is placed on a fighter's photo.

import { closing, openDialog } from "./dialog.js";
import { h, inputOf } from "./dom.js";
import { button, hint } from "./fields.js";
import { framingOf, pictureURL } from "./pictures.js";
import { edit } from "./project.js";
import { ref, set, tables } from "./state.js";

const [closest, keyStep] = [10, 0.02];

/** The game cuts a disc from an opaque picture, and keeps the whole of any other. @param {HTMLImageElement} image */
function discAtZoom1(image) {
  const { naturalWidth: width, naturalHeight: height } = image;
  const pen = new OffscreenCanvas(width, height).getContext("2d");
  pen?.drawImage(image, 0, 0);
  const opaque = pen?.getImageData(0, 0, width, height).data.every((value, i) => i % 4 < 3 || value === 255);
  const side = opaque ? Math.min(width, height) : Math.max(width, height);
  return { across: side / width, down: side / height, opaque: Boolean(opaque), shape: width / height };
}

/** @param {number} index */
export function frame(index) {
  const fighter = tables("fighter")[index];
  const src = pictureURL(String(fighter.face), ref().name, { whole: 1 });
  let { zoom, x, y } = framingOf(fighter);
  let disc = { across: 0, down: 0, opaque: true, shape: 1 };

  /** @param {number} toX @param {number} toY */
  const place = (toX, toY, toZoom = zoom) => {
    zoom = Math.min(Math.max(toZoom, 1), closest);
    /** @param {number} offset @param {number} size */
    const within = (offset, size) => {
      const most = disc.opaque ? 0.5 - size / zoom / 2 : 0.5;
      return Math.min(Math.max(offset, -most), most);
    };
    [x, y] = [within(toX, disc.across), within(toY, disc.down)];
    set();
  };
  /** @param {Event} event */
  const onload = (event) => {
    disc = discAtZoom1(/** @type {HTMLImageElement} */ (event.target));
    place(x, y);
  };
  /** @param {PointerEvent} event */
  const drag = (event) => {
    if (!event.buttons) return;
    const area = /** @type {HTMLElement} */ (event.currentTarget);
    const box = area.getBoundingClientRect();
    area.setPointerCapture(event.pointerId);
    place((event.clientX - box.x) / box.width - 0.5, (event.clientY - box.y) / box.height - 0.5);
  };
  /** @param {KeyboardEvent} event */
  const onkeydown = (event) => {
    const move = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
    if (!move) return;
    event.preventDefault();
    place(x + move[0] * keyStep, y + move[1] * keyStep);
  };
  const keep = () => {
    const round = (/** @type {number} */ value) => Math.round(value * 1000) / 1000;
    const at = { table: "fighter", index };
    const match = [
      { ...at, key: "zoom", value: zoom === 1 ? null : round(zoom) },
      { ...at, key: "offset", value: round(x) || round(y) ? [round(x), round(y)] : null },
    ];
    return edit({ match }, `fighter[${index}].face`);
  };
  const body = () => {
    const shares = { left: 0.5 + x, top: 0.5 + y, width: disc.across / zoom, height: disc.down / zoom };
    const style = Object.entries(shares).map(([key, share]) => `${key}: ${100 * share}%`);
    const label = "The part that shows. Move it with the arrow keys";
    const area = {
      id: "framing",
      style: `--shape: ${disc.shape}`,
      tabindex: 0,
      autofocus: true,
      role: "application",
      "aria-label": label,
    };
    const oninput = (/** @type {Event} */ event) => place(x, y, Number(inputOf(event).value));
    return [
      h(
        "div.framing",
        { ...area, onpointerdown: drag, onpointermove: drag, onkeydown },
        h("img", { src, alt: "", draggable: "false", onload }),
        h("i", { style: style.join(";") }),
      ),
      h(
        "label.slider",
        {},
        "Zoom",
        h("input", { id: "zoom", type: "range", min: 1, max: closest, step: 0.1, value: zoom, oninput }),
      ),
      h(
        "div.top",
        {},
        hint("Drag the disc, or use the arrow keys."),
        button("framed", "Done", closing(keep), { class: "primary" }),
      ),
    ];
  };
  openDialog({ title: "Frame the photo", kind: "fitted", body });
}
