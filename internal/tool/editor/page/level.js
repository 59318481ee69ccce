// The Level tab.

import { Board } from "./board.js";
import { animOf, drawGobs, GobPanel, gobAt, Pieces, pressGobs } from "./gobs.js";
import { drawTool, paint, Tools } from "./grid.js";
import { chosenPlane, drawMaps, mapGrid, Tiles, Types } from "./maps.js";
import { Action, askName, Chip, channels, cssColor, Field, Panel, Segments, Select, typed, useKeys, Whole } from "./parts.js";
import { drawGrid, outline, tileSide } from "./pictures.js";
import { minus, origin, point, rect } from "./shapes.js";
import { html } from "./shared/ui.js";
import { change, choose, contents, set, state, ui } from "./store.js";

/** @import { Drag, Layer, Outline, Pen, Point, View } from "./types.js" */

export function askLevel() {
  const text = state.current.endsWith(".map")
    ? `A script that shows ${state.current}.`
    : "It starts with a floor, and with this level's tiles, behaviours and hero.";
  askName(
    "New level",
    text,
    async (name) => (await change({ do: "new-level", name })).error || choose({ tab: "Level", gob: -1 }),
  );
}

/** @type {(file: string, size: Point) => void} */
function askSize(file, size) {
  const most = 8192;
  const fields = () => html`
    <${Field} label="Cells across"><${Whole} name="across" value=${size.X} least=${1} most=${most} /><//>
    <${Field} label="Change at"><${Select} name="side" options=${[["right", "the right"], ["left", "the left"]]} value="right" /><//>
    <${Field} label="Cells down"><${Whole} name="down" value=${size.Y} least=${1} most=${most} /><//>
    <${Field} label="Change at"><${Select} name="end" options=${[["top", "the top"], ["bottom", "the bottom"]]} value="top" /><//>`;
  /** @param {FormData} form */
  const answer = (form) => {
    const to = point(Number(form.get("across")), Number(form.get("down")));
    const corner = point(form.get("side") === "left" ? size.X - to.X : 0, form.get("end") === "top" ? size.Y - to.Y : 0);
    change({ do: "resize-map", file, rect: rect(corner, to) });
  };
  set({
    question: {
      title: `Resize ${file}`,
      text: "A cell is 8 pixels a side. The gobs stay on their ground.",
      action: "Resize",
      fields,
      answer,
    },
  });
}

/** @param {{level: Outline}} props */
function Settings({ level }) {
  const front = level.tiled ? undefined : level.planes.at(-1);
  const size = front && contents(front.file)?.size;
  const nexts = [["", "the end"], ...state.levels.filter((name) => !name.endsWith(".map")).map((name) => [name, name])];
  return html`<${Panel} title="Level" side=${state.current}>
    <${Field} label="A win leads to"><${Select} name="Next" options=${nexts} value=${level.next} pick=${(/** @type {string} */ file) => change({ do: "next", file })} /><//>
    <${Field} label="Backdrop"><input type="color" name="Backdrop" value=${cssColor(level.backdrop)}
      onInput=${(/** @type {Event} */ event) => Object.assign(level, { backdrop: channels(typed(event)) })}
      onChange=${(/** @type {Event} */ event) => change({ do: "backdrop", color: channels(typed(event)) })} /><//>
    ${front && size && html`<div class="field"><span>${size.X} × ${size.Y} cells</span><${Action} label="Resize…" run=${() => askSize(front.file, size)} /></div>`}
  <//>`;
}

/** @type {(level: Outline) => string} */
function whyNotPainted(level) {
  if (level.tiled)
    return `${level.tiled} is from Tiled. Paint it there: the game and this page follow each time that you save. Its gobs can be changed here.`;
  return level.planes.length === 0
    ? "This level has no map."
    : "This level shows no second plane. Add the line: bg1.map = bg0.map:1 0 0";
}

export function Level() {
  const level = state.outline;
  useKeys((key) => key === "Escape" && choose({ piece: -1 }));
  if (!level) {
    const text = state.current ? "The level has a mistake; see Behaviour." : "This folder has no level yet. Press New level.";
    return html`<nav /><main class="empty"><p>${text}</p></main><aside />`;
  }
  const [grid, plane, onGobs] = [mapGrid(level), chosenPlane(level), ui.layer === "Gobs"];
  const offset = plane?.offset ?? origin;
  const gob = level.gobs.find((g) => g.number === ui.gob);
  const whole = rect(origin, level.size);

  /** @type {(pen: Pen, view: View) => void} */
  const draw = (pen, view) => {
    drawMaps(pen, view, level);
    if (ui.grid && !level.tiled) drawGrid(pen, view, whole, tileSide, "#00000014");
    drawGobs(pen, view, level);
    if (ui.outlines) outline(pen, whole, view.pixel, "#5b6274");
    pen.translate(offset.X, offset.Y);
    if (grid) drawTool(pen, { ...view, hover: view.hover && minus(view.hover, offset) }, grid, tileSide);
  };
  /** @type {(at: Point, event: PointerEvent) => Drag | undefined} */
  const press = (at, event) => {
    if (!plane) return pressGobs(level, at, event);
    const drag = grid && paint(grid, tileSide, minus(at, offset), event);
    return drag && { move: (to, e) => drag.move(minus(to, offset), e) };
  };
  /** @param {Point} at */
  const open = (at) => {
    const found = !plane && gobAt(level, at);
    if (found)
      choose({ tab: "Animations", script: level.scripts[found.script].file, anim: animOf(level, found).number, pose: 0 });
  };
  // A long level opens at the hero, at a size that can be worked at.
  const shown = point(Math.min(level.size.X, level.screen.X), Math.min(level.size.Y, level.screen.Y));
  const focus = level.gobs.find((g) => g.focus)?.at ?? origin;
  const start = (/** @type {keyof Point} */ axis) =>
    Math.max(0, Math.min(focus[axis] - shown[axis] / 2, level.size[axis] - shown[axis]));
  const help = plane
    ? "The right button erases, Alt picks a stamp, and Space pans."
    : "Drag a gob. Shift places several, and the right button removes one.";
  return html`
    <nav>
      ${onGobs ? html`<${Pieces} level=${level} />` : !plane ? html`<section><p class="hint">${whyNotPainted(level)}</p></section>` : null}
      ${grid && (ui.layer === "Types" ? html`<${Types} />` : html`<${Tiles} level=${level} grid=${grid} />`)}
    </nav>
    <${Board} name="level ${state.current}" fit=${rect(point(start("X"), start("Y")), shown)} draw=${draw} press=${press} open=${open}
      help="${help} P plays from the pointer.">
      <${Segments} names=${["Front", "Back", "Types", "Gobs"]} chosen=${ui.layer} pick=${(/** @type {Layer} */ layer) => choose({ layer, piece: -1 })} />
      ${grid && html`<${Tools} grid=${grid} flipsBrush />`}
      <${Chip} label="Grid" on=${ui.grid} toggle=${(/** @type {boolean} */ grid) => choose({ grid })} />
      <${Chip} label="Outlines" on=${ui.outlines} toggle=${(/** @type {boolean} */ outlines) => choose({ outlines })} />
    <//>
    <aside>${!plane && gob && html`<${GobPanel} level=${level} gob=${gob} />`}<${Settings} level=${level} /></aside>`;
}
