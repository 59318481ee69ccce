// The dialog in which a disc is placed on a fighter's photo.

/** @import { Place } from "./types" */
import { button, chips, hint, spread } from "./controls.js";
import { closeDialog, openDialog } from "./dialog.js";
import { inputOf } from "./events.js";
import { slot } from "./fields.js";
import { framingOf, pictureURL } from "./pictures.js";
import { edit } from "./project.js";
import { html } from "./shared/ui.js";
import { ref, set, tableAt } from "./state.js";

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

/** However the dialog is closed, the framing is kept. @param {Place} at */
export function frame(at) {
  const fighter = tableAt(at);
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
    const edits = [
      { ...at, key: "zoom", value: zoom === 1 ? null : round(zoom) },
      { ...at, key: "offset", value: round(x) || round(y) ? [round(x), round(y)] : null },
    ];
    edit({ edits }, slot("face", at).anchor);
  };
  const body = () => {
    const shares = { left: 0.5 + x, top: 0.5 + y, width: disc.across / zoom, height: disc.down / zoom };
    const style = Object.entries(shares).map(([key, share]) => `${key}: ${100 * share}%`);
    const onInput = (/** @type {Event} */ event) => place(x, y, Number(inputOf(event).value));
    const buttons = chips(
      button("unframe", "Reset", () => place(0, 0, 1)),
      button("framed", "Done", closeDialog, { class: "primary" }),
    );
    return html`<div class="framing" id="framing" style=${`--shape: ${disc.shape}`} tabindex="0" autofocus role="application"
        aria-label="The part that shows. Move it with the arrow keys" onPointerDown=${drag} onPointerMove=${drag} onKeyDown=${onkeydown}>
        <img src=${src} alt="" draggable=${false} onLoad=${onload} /><i style=${style.join(";")} />
      </div>
      <label class="slider">Zoom<input id="zoom" type="range" min="1" max=${closest} step="0.1" value=${zoom} onInput=${onInput} /></label>
      ${spread(hint("Drag the disc, or use the arrow keys."), buttons)}`;
  };
  openDialog({ title: "Frame the photo", kind: "fitted", body, closed: keep });
}
