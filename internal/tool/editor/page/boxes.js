// The solid box of an animation, and the tests and areas of a state that plays it.

import { Action, Chip, Field, hex, Panel, Select, upTo } from "./parts.js";
import { boxColors, fill, outline } from "./pictures.js";
import { sendAnim } from "./poses.js";
import { grown, holds, minus, moved, origin, rect, rounded, sizeOf } from "./shapes.js";
import { html } from "./shared/ui.js";
import { change, choose, contents, newGroup, set, state, ui } from "./store.js";

/** @import { Box, Drag, Pen, Point, Rect, View } from "./types.js" */
/** @import { Chosen } from "./walk.js" */

const maskBits = 16;
const maxBoxes = 16;
/** How near an edge a press must be to take it, in pixels of the screen. */
const grip = 6;

/** @param {Box} box */
const kindOf = (box) => (box.Test ? "test" : "area");
/** @param {Box} box */
const nameOf = (box) => `${kindOf(box)} ${box.Number}`;

/** Every box that can be dragged, where it is in the animation. @type {(chosen: Chosen) => {name: string, rect: Rect, color: string, box?: Box}[]} */
const placed = ({ anim, own }) => [
  { name: "solid", rect: anim.solid, color: boxColors.solid },
  ...(own?.boxes ?? []).map((box) => ({
    name: nameOf(box),
    rect: moved(box.Rect, anim.solid.Min),
    color: boxColors[kindOf(box)],
    box,
  })),
];

/** @type {(chosen: Chosen, boxes: Box[], group?: string) => void} */
const sendBoxes = ({ script, index, own }, boxes, group) =>
  change({ do: "boxes", file: script.file, script: index, state: own?.number, boxes }, group);

/** @type {(pen: Pen, view: View, chosen: Chosen, slices: Box[]) => void} */
export function drawBoxes(pen, { pixel }, chosen, slices) {
  const active = ui.dragging === "Boxes";
  pen.globalAlpha = active ? 1 : 0.4;
  for (const box of slices) outline(pen, box.Rect, pixel, boxColors[kindOf(box)], true);
  for (const { name, rect, color } of placed(chosen)) {
    if (active && ui.boxes.includes(name)) fill(pen, rect, `${color}48`);
    outline(pen, rect, pixel, color);
  }
  pen.globalAlpha = 1;
}

/**
 * Moves the chosen boxes, or some of their edges. Tests and areas are measured from the solid box, so they go where it goes.
 * @param {Chosen} chosen
 * @param {["Min" | "Max", keyof Point][]} edges none for all four
 */
export function moveBoxes(chosen, edges = []) {
  const { anim } = chosen;
  const group = newGroup();
  const boxes = placed(chosen).flatMap(({ name, box }) => (box && ui.boxes.includes(name) ? [{ box, was: box.Rect }] : []));
  const solid = ui.boxes.includes("solid") ? anim.solid : null;
  /** @type {(was: Rect, by: Point) => Rect} */
  const shifted = (was, by) => {
    const r = structuredClone(edges.length > 0 ? was : moved(was, by));
    for (const [side, axis] of edges) {
      r[side][axis] =
        side === "Min"
          ? Math.min(was.Min[axis] + by[axis], was.Max[axis] - 1)
          : Math.max(was.Max[axis] + by[axis], was.Min[axis] + 1);
    }
    return r;
  };
  let changed = false;
  return {
    /** @param {Point} by */
    by(by) {
      changed ||= Boolean(by.X || by.Y);
      if (!changed) return;
      if (solid) anim.solid = shifted(solid, by);
      const corner = solid ? minus(solid.Min, anim.solid.Min) : origin;
      for (const { box, was } of boxes) box.Rect = moved(shifted(was, by), corner);
      if (!solid)
        sendBoxes(
          chosen,
          boxes.map(({ box }) => box),
          group,
        );
    },
    // A mirrored animation turns about its solid box, so that is sent once, at the end.
    done() {
      if (!changed || !solid) return;
      sendAnim(chosen, group);
      if (boxes.length > 0)
        sendBoxes(
          chosen,
          boxes.map(({ box }) => box),
          group,
        );
    },
  };
}

/** @type {(chosen: Chosen, at: Point, event: PointerEvent, pixel: number) => Drag | undefined} */
export function pressBoxes(chosen, at, event, pixel) {
  const area = (/** @type {Rect} */ r) => sizeOf(r).X * sizeOf(r).Y;
  const under = placed(chosen)
    .filter(({ rect }) => holds(grown(rect, grip * pixel), at))
    .toSorted((a, b) => area(a.rect) - area(b.rect));
  const hit = (!event.shiftKey && under.find(({ name }) => ui.boxes.includes(name))) || under.at(0);
  if (!hit) return undefined;
  if (!ui.boxes.includes(hit.name)) choose({ boxes: event.shiftKey ? [...ui.boxes, hit.name] : [hit.name] });
  const edges = /** @type {const} */ (["Min", "Max"]).flatMap((side) =>
    /** @type {const} */ (["X", "Y"])
      .filter((axis) => Math.abs(at[axis] - hit.rect[side][axis]) <= grip * pixel)
      .map((axis) => /** @type {["Min" | "Max", keyof Point]} */ ([side, axis])),
  );
  const move = moveBoxes(chosen, edges);
  return { move: (to) => move.by(rounded(minus(to, at))), up: move.done };
}

/** Reads the first comment of the level's scripts that is like "# Masks: 1 hurts, 2 stomps". @param {string} otherwise the file to write one in */
function maskNames(otherwise) {
  for (const { file } of state.outline?.scripts ?? []) {
    const comment = contents(file)?.text.match(/#\s*masks:(.*)/i)?.[1];
    if (comment === undefined) continue;
    const pairs = [...comment.matchAll(/\$?([0-9a-f]+)\s+([^,]+?)\.?\s*(?:,|$)/gi)];
    return { file, names: new Map(pairs.map(([, bit, name]) => [Number.parseInt(bit, 16), name])) };
  }
  return { file: otherwise, names: /** @type {Map<number, string>} */ (new Map()) };
}

/** @param {ReturnType<typeof maskNames>} masks */
function askMaskNames({ file, names }) {
  const bits = upTo(maskBits).map((i) => 1 << i);
  const fields = () =>
    html`<div class="columns">${bits.map(
      (bit) =>
        html`<${Field} label=${hex(bit)}><input name=${hex(bit)} pattern="[^,]*" title="With no comma" defaultValue=${names.get(bit)} /><//>`,
    )}</div>`;
  /** @param {FormData} form */
  const answer = (form) =>
    change({ do: "masks", file, text: [...form].flatMap(([bit, name]) => (name ? [`${bit} ${name}`] : [])).join(", ") });
  const text = `A test meets an area if their masks share a bit. The names are a comment in ${file}.`;
  set({ question: { title: "Name the bits", text, action: "Keep", fields, answer } });
}

/** @param {{chosen: Chosen}} props */
export function Boxes({ chosen }) {
  const { anim, own, states, script, index } = chosen;
  const picked = own?.boxes.filter((box) => ui.boxes.includes(nameOf(box))) ?? [];
  const masks = maskNames(script.file);
  /** @param {boolean} Test */
  function add(Test) {
    const number = upTo(maxBoxes).find((n) => !own?.boxes.some((box) => box.Test === Test && box.Number === n));
    if (number === undefined) return set({ warning: `A state has at most ${maxBoxes} of those.` });
    const box = { Test, Number: number, Rect: grown(rect(origin, sizeOf(anim.solid)), 1), Mask: 1 };
    sendBoxes(chosen, [box]);
    choose({ boxes: [nameOf(box)] });
  }
  /** @type {(bit: number, on: boolean) => void} */
  function setBit(bit, on) {
    for (const box of picked) box.Mask = on ? box.Mask | bit : box.Mask & ~bit;
    sendBoxes(chosen, picked);
  }
  const bits = upTo(maskBits)
    .map((i) => 1 << i)
    .filter((bit) => bit <= 8 || masks.names.has(bit) || picked.some((box) => box.Mask & bit));
  return html`<${Panel} title="Boxes">
    ${
      own
        ? html`<${Field} label="Of the state"><${Select} name="State" options=${states.map((s) => [s.number, s.name])} value=${own.number}
          pick=${(/** @type {string} */ n) => choose({ state: Number(n) })} /><//>`
        : html`<p class="hint">Tests and areas belong to a state, and none plays this.</p>
          <${Action} label="New state" run=${() => change({ do: "add-state", file: script.file, script: index, anim: anim.number })} />`
    }
    <div class="chips">${placed(chosen).map(
      ({ name, color }) => html`<span style=${{ "--box": color }}><${Chip} label=${name} on=${ui.boxes.includes(name)}
        toggle=${(/** @type {boolean} */ on) => choose({ boxes: on ? [...ui.boxes, name] : ui.boxes.filter((other) => other !== name) })} /></span>`,
    )}</div>
    ${
      own &&
      html`<div class="buttons">
      <${Action} label="Add test" title="A box that finds others" run=${() => add(true)} />
      <${Action} label="Add area" title="A box that is hit" run=${() => add(false)} />
      <${Action} label="Remove box" disabled=${picked.length === 0} run=${() =>
        sendBoxes(
          chosen,
          picked.map((box) => ({ ...box, Rect: rect(origin, origin) })),
        )} />
    </div>`
    }
    ${
      picked.length > 0 &&
      html`<h2>Mask<span><${Action} label="Name the bits…" run=${() => askMaskNames(masks)} /></span></h2>
      <div class="chips">${bits.map(
        (bit) => html`<${Chip} label=${masks.names.get(bit) ?? `bit ${hex(bit)}`} on=${picked.every((box) => box.Mask & bit)}
          toggle=${(/** @type {boolean} */ on) => setBit(bit, on)} />`,
      )}</div>`
    }
  <//>`;
}
