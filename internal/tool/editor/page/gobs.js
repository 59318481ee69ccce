// The gobs of a level: drawing, placing and setting them up.

import { askMonster, Portrait } from "./anims.js";
import { paletteOptions } from "./palette.js";
import { Action, Field, hex, Panel, Select, useKeys, Whole } from "./parts.js";
import { animRect, boxColors, drawLimbs, outline } from "./pictures.js";
import { arrows, holds, isEmpty, minus, moved, overlap, plus, point, rounded, sizeOf } from "./shapes.js";
import { html } from "./shared/ui.js";
import { change, choose, namesOf, newGroup, state, ui } from "./store.js";

/** @import { Anim, Drag, Gob, Outline, Pen, Point, Start, View } from "./types.js" */

/** @type {(level: Outline, gob: Gob) => Anim} */
export function animOf(level, gob) {
  const { anims, states } = level.scripts[gob.script];
  return anims.find((anim) => anim.number === states[gob.own].anim) ?? anims[0];
}

/** Where the corner of a gob's animation lies. It stands where its solid box is. @type {(anim: Anim, gob: Gob) => Point} */
const cornerOf = (anim, gob) => minus(gob.at, anim.solid.Min);

/** Where the solid box goes for a gob's feet to be at a point. @type {(level: Outline, gob: Gob, feet: Point) => Point} */
export function standing(level, gob, feet) {
  const size = sizeOf(animOf(level, gob).solid);
  return rounded(minus(feet, point(size.X / 2, size.Y)));
}

/** @type {(pen: Pen, view: View, level: Outline) => void} */
export function drawGobs(pen, view, level) {
  const placing = ui.layer === "Gobs" && level.pieces.find((piece) => piece.state === ui.piece);
  const ghost = placing && view.hover && { ...placing, number: Number.NaN, at: standing(level, placing, view.hover) };
  for (const gob of [...level.gobs.filter((g) => !g.hero), ...level.gobs.filter((g) => g.hero), ...(ghost ? [ghost] : [])]) {
    const anim = animOf(level, gob);
    const [corner, first] = [cornerOf(anim, gob), anim.poses[0]];
    if (isEmpty(overlap(moved(animRect(anim, [first]), corner), view.seen))) continue;
    pen.globalAlpha = gob === ghost ? 0.7 : 1;
    drawLimbs(pen, anim, first.limbs, corner, level.scripts[gob.script].states[gob.own].palette || gob.palette);
    const isChosen = ui.layer === "Gobs" && gob.number === ui.gob;
    if (ui.outlines || isChosen) outline(pen, moved(anim.solid, corner), view.pixel, isChosen ? "#ffb347" : boxColors.solid);
  }
  pen.globalAlpha = 1;
}

/** @type {(gob: Gob) => Start} */
const startOf = ({ number, state, at, hero, evil, palette, vars }) => ({ number, state, at, hero, evil, palette, vars });

/** @type {(gob: Gob, values: Partial<Start>, group?: string) => void} */
const setGob = (gob, values, group) => change({ do: "place", gob: startOf(Object.assign(gob, values)) }, group);

/** @type {(level: Outline, at: Point) => Gob | undefined} */
export const gobAt = (level, at) =>
  level.gobs.findLast((gob) => {
    const anim = animOf(level, gob);
    return holds(moved(animRect(anim, anim.poses.slice(0, 1)), cornerOf(anim, gob)), at);
  });

/** @type {(level: Outline, at: Point, event: PointerEvent) => Drag | undefined} */
export function pressGobs(level, at, event) {
  const piece = level.pieces.find((p) => p.state === ui.piece);
  const gob = gobAt(level, at);
  if (event.button === 2) {
    if (gob && !piece) change({ do: "remove", gob: startOf(gob) });
    choose({ piece: -1 });
    return { move() {} };
  }
  if (piece) {
    change({ do: "place", gob: { ...startOf(piece), number: -1, at: standing(level, piece, at) } });
    choose({ gob: Math.max(-1, ...level.gobs.map((g) => g.number)) + 1, piece: event.shiftKey ? ui.piece : -1 });
    return { move() {} };
  }
  choose({ gob: gob?.number ?? -1 });
  if (!gob) return undefined;
  const [start, group] = [gob.at, newGroup()];
  return {
    move(to) {
      const place = plus(start, rounded(minus(to, at)));
      if (place.X !== gob.at.X || place.Y !== gob.at.Y) setGob(gob, { at: place }, group);
    },
  };
}

/** @type {(level: Outline, gob: Gob) => string} */
const labelOf = (level, gob) =>
  `${level.scripts[gob.script].file.replace(/^.*\/|\.\w+$/g, "")} ${level.scripts[gob.script].states[gob.own].name}`;

/** @param {{level: Outline}} props */
export function Pieces({ level }) {
  const unused = namesOf("script").filter(
    (name) => !state.levels.includes(name) && !level.scripts.some((script) => script.file === name),
  );
  return html`<${Panel} title="To place" side=${html`<${Action} label="New monster" run=${askMonster} />`}>
    <div class="cards">${level.pieces.map(
      (
        piece,
      ) => html`<button name=${labelOf(level, piece)} title=${labelOf(level, piece)} aria-pressed=${String(piece.state === ui.piece)}
        onClick=${() => choose({ piece: piece.state === ui.piece ? -1 : piece.state })}>
        <${Portrait} anim=${animOf(level, piece)} palette=${piece.palette} />${labelOf(level, piece).split(" ")[0]}
      </button>`,
    )}</div>
    <div class="buttons">${unused.map((file) => html`<${Action} label="Use ${file}" run=${() => change({ do: "use", file })} />`)}</div>
  <//>`;
}

/** @param {{level: Outline, gob: Gob}} props */
export function GobPanel({ level, gob }) {
  const remove = () => change({ do: "remove", gob: startOf(gob) });
  useKeys((key) => {
    const way = arrows[key];
    if (way) setGob(gob, { at: plus(gob.at, way) });
    return way || ((key === "Delete" || key === "Backspace") && remove());
  });
  const farthest = 1 << 20;
  /** @param {keyof Point} axis */
  const place = (axis) => html`<${Whole} name=${axis} value=${gob.at[axis]} least=${-farthest} most=${farthest}
    enter=${(/** @type {number} */ n) => setGob(gob, { at: { ...gob.at, [axis]: n } })} />`;
  /** @type {(i: number, label?: string) => unknown} */
  const variable = (
    i,
    label = `v${hex(i).toLowerCase()}`,
  ) => html`<${Field} label=${label}><${Whole} name=${label} value=${gob.vars[i]} least=${-32768} most=${32767}
    enter=${(/** @type {number} */ n) => setGob(gob, { vars: gob.vars.with(i, n) })} /><//>`;
  const casts = ["none", "hero", "evil"].map((cast) => [cast, cast]);
  return html`<${Panel} title="gob${gob.number}" side=${html`<${Action} label="Remove" run=${remove} />`}>
    <${Field} label="State"><${Select} name="State" options=${level.pieces.map((piece) => [piece.state, labelOf(level, piece)])} value=${gob.state}
      pick=${(/** @type {string} */ n) => setGob(gob, { state: Number(n) })} /><//>
    <${Field} label="At">${place("X")}${place("Y")}<//>
    <${Field} label="Cast"><${Select} name="Cast" options=${casts} value=${gob.hero ? "hero" : gob.evil ? "evil" : "none"}
      pick=${(/** @type {string} */ cast) => setGob(gob, { hero: cast === "hero", evil: cast === "evil" })} /><//>
    <${Field} label="Colours"><${Select} name="Gob's palette" options=${paletteOptions} value=${gob.palette}
      pick=${(/** @type {string} */ n) => setGob(gob, { palette: Number(n) })} /><//>
    ${variable(0, "Speed x")}${variable(1, "Speed y")}
    <details><summary>Other variables</summary><div class="columns">${[2, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13].map((i) => variable(i))}</div></details>
  <//>`;
}
