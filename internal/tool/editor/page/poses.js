// The poses of an animation: the timeline, and the limbs of the chosen one.

import { BlockPicker } from "./pages.js";
import { paletteOptions } from "./palette.js";
import { Action, Chip, Field, hex, Panel, Picture, Select, upTo, Whole } from "./parts.js";
import { animRect, colorsOf, drawLimbs, limbRect, paletteOf } from "./pictures.js";
import { origin, plus, point, sizeOf, times, union } from "./shapes.js";
import { html } from "./shared/ui.js";
import { change, choose, contents, state, ui } from "./store.js";

/** @import { Anim, Limb, Pen, Point } from "./types.js" */
/** @import { Chosen } from "./walk.js" */

const maxLimbs = 12;
const maxStep = 64;
const reach = 4096;

/** @param {Anim} anim */
export const poseNumber = (anim) => Math.min(ui.pose, anim.poses.length - 1);
/** @param {Anim} anim */
export const chosenLimb = (anim) => anim.poses[poseNumber(anim)].limbs.find((limb) => limb.number === ui.limb);
/** @type {(chosen: Chosen, pose: number) => string} */
const pinKey = ({ script, anim }, pose) => `${script.file} ${anim.number} ${pose}`;
/** The limb that stays on the ground as a pose ends. @type {(chosen: Chosen, pose: number) => number | undefined} */
export const pinOf = (chosen, pose) => ui.pins[pinKey(chosen, pose)];

/** Sends an animation that the page has changed, with the steps that keep its pinned limbs still. @type {(chosen: Chosen, group?: string) => void} */
export function sendAnim(chosen, group) {
  const { anim, script, index } = chosen;
  for (const [i, pose] of anim.poses.entries()) {
    const [from, to] = [pose, anim.poses[(i + 1) % anim.poses.length]].map((p) =>
      p.limbs.find((limb) => limb.number === pinOf(chosen, i)),
    );
    if (from && to) pose.step.X = Math.max(-maxStep, Math.min(from.offset.X - to.offset.X, maxStep));
  }
  const poses = anim.inline ? anim.poses : [];
  change({ do: "poses", file: script.file, script: index, anim: anim.number, loops: anim.loops, rect: anim.solid, poses }, group);
}

/** Puts poses in another order, given by their old numbers. Each keeps its pin. @type {(chosen: Chosen, order: number[], pose: number) => void} */
function reorder(chosen, order, pose) {
  const { anim } = chosen;
  const pins = order.map((old) => pinOf(chosen, old));
  for (const i of anim.poses.keys()) delete ui.pins[pinKey(chosen, i)];
  for (const [i, pin] of pins.entries()) if (pin !== undefined) ui.pins[pinKey(chosen, i)] = pin;
  anim.poses = order.map((old) => structuredClone(anim.poses[old]));
  ui.pose = pose;
  sendAnim(chosen);
}

/** @param {{chosen: Chosen}} props */
export function Timeline({ chosen }) {
  const { anim } = chosen;
  const [at, order, bounds] = [poseNumber(anim), upTo(anim.poses.length), animRect(anim)];
  const pose = anim.poses[at];
  /** @param {number} way */
  const swap = (way) => reorder(chosen, order.with(at, at + way).with(at + way, at), at + way);
  /** @type {(name: string, value: number, least: number, most: number, put: (value: number) => void) => unknown} */
  const number = (
    name,
    value,
    least,
    most,
    put,
  ) => html`<${Field} label=${name}><${Whole} name=${name} value=${value} least=${least} most=${most}
    enter=${(/** @type {number} */ n) => [put(n), sendAnim(chosen)]} /><//>`;
  const unpin = () => delete ui.pins[pinKey(chosen, at)];
  return html`<footer>
    <div class="bar">${
      anim.inline
        ? html`
        <${Action} label="Add pose" title="A copy of this one" run=${() => reorder(chosen, order.toSpliced(at, 0, at), at + 1)} />
        <${Action} label="Remove pose" disabled=${order.length < 2} run=${() => reorder(chosen, order.toSpliced(at, 1), Math.max(at - 1, 0))} />
        <div class="segments">
          <${Action} label="←" title="Earlier" disabled=${at === 0} run=${() => swap(-1)} />
          <${Action} label="→" title="Later" disabled=${at === order.length - 1} run=${() => swap(1)} />
        </div>
        ${number("Frames", pose.frames, 1, 65536, (frames) => Object.assign(pose, { frames }))}
        ${number("Step x", pose.step.X, -maxStep, maxStep, (X) => [unpin(), Object.assign(pose.step, { X })])}
        ${number("Step y", pose.step.Y, -maxStep, maxStep, (Y) => Object.assign(pose.step, { Y }))}
        <${Chip} label="Loops" on=${anim.loops} toggle=${(/** @type {boolean} */ loops) => [Object.assign(anim, { loops }), sendAnim(chosen)]} />`
        : html`<${Source} chosen=${chosen} />`
    }
    </div>
    <div class="poses">${anim.poses.map(
      (p, i) => html`<button name="pose ${i}" aria-pressed=${String(i === at)} onClick=${() => choose({ pose: i })}>
        <${Picture} size=${sizeOf(bounds)} draw=${(/** @type {Pen} */ pen) => drawLimbs(pen, anim, p.limbs, times(bounds.Min, -1))} />
        <span>${p.frames} f${p.step.X || p.step.Y ? ` · ${p.step.X}, ${p.step.Y}` : ""}${pinOf(chosen, i) === undefined ? "" : " ⚓\ufe0e"}</span>
      </button>`,
    )}</div>
  </footer>`;
}

/** Says where the poses of an animation that has none of its own come from. @param {{chosen: Chosen}} props */
function Source({ chosen: { anim } }) {
  const bank = state.outline?.banks[anim.bank];
  if (anim.like >= 0) {
    return html`<span class="hint">This is a copy of anim${anim.like}, and follows it.</span>
      <${Action} label="Edit anim${anim.like}" run=${() => choose({ anim: anim.like })} />`;
  }
  const text = bank?.native
    ? `This plays a whole page of ${bank.file}. For limbs, make a new animation.`
    : `These poses are from ${bank?.file}; change them in Aseprite.`;
  return html`<span class="hint">${text}</span>`;
}

/** @param {{chosen: Chosen}} props */
export function Limbs({ chosen }) {
  const { anim } = chosen;
  const [at, limb, bank] = [poseNumber(anim), chosenLimb(anim), state.outline?.banks[anim.bank]];
  const { limbs } = anim.poses[at];
  const sheet = bank?.native ? contents(bank.file) : null;
  const page = sheet?.pages[anim.page];
  const all = anim.poses.flatMap((pose) => pose.limbs);
  const free = upTo(maxLimbs).find((number) => !all.some((l) => l.number === number));
  /** @param {(limbs: Limb[]) => Limb[]} edit */
  function inEachPose(edit) {
    for (const pose of anim.poses) pose.limbs = edit(pose.limbs).toSorted((a, b) => a.number - b.number);
    sendAnim(chosen);
  }
  /** @param {Partial<Limb>} values */
  const setLimb = (values) => [Object.assign(limb ?? {}, values), sendAnim(chosen)];
  function add() {
    inEachPose((old) => [...old, { ...structuredClone(limb ?? all[0]), number: free ?? 0 }]);
    choose({ limb: free });
  }
  /** @param {number} way */
  function restack(way) {
    const [mine, other] = [ui.limb, ui.limb + way];
    const swapped = (/** @type {number} */ n) => (n === mine ? other : n === other ? mine : n);
    for (const i of anim.poses.keys())
      if (pinOf(chosen, i) !== undefined) ui.pins[pinKey(chosen, i)] = swapped(ui.pins[pinKey(chosen, i)]);
    inEachPose((old) => old.map((l) => ({ ...l, number: swapped(l.number) })));
    choose({ limb: other });
  }
  function centre() {
    const [{ Min, Max }, solid] = [anim.poses[at].limbs.map(limbRect).reduce(union), anim.solid];
    const by = point(Math.trunc((solid.Min.X + solid.Max.X - Min.X - Max.X) / 2), solid.Max.Y - Max.Y);
    inEachPose((old) => old.map((l) => ({ ...l, offset: plus(l.offset, by) })));
  }
  /** @param {boolean} on */
  function pin(on) {
    if (on) ui.pins[pinKey(chosen, at)] = ui.limb;
    else delete ui.pins[pinKey(chosen, at)];
    sendAnim(chosen);
  }
  /** @param {boolean} on */
  function show(on) {
    const model = all.find((l) => l.number === ui.limb);
    const others = limbs.filter((l) => l !== limb);
    anim.poses[at].limbs = on && model ? [...others, structuredClone(model)].toSorted((a, b) => a.number - b.number) : others;
    sendAnim(chosen);
  }
  const numbers = [...new Set(all.map((l) => l.number))].toSorted((a, b) => a - b);
  /** @param {keyof Point} axis */
  const offset = (axis) => html`<${Whole} name="Offset ${axis}" value=${limb?.offset[axis]} least=${-reach} most=${reach}
    enter=${(/** @type {number} */ n) => setLimb({ offset: { ...(limb?.offset ?? origin), [axis]: n } })} />`;
  return html`<${Panel} title="Limbs" side=${limb && `block ${hex(limb.block)}`}>
    <div class="chips">${numbers.map((n) => html`<${Chip} label="Limb ${n}" on=${n === ui.limb} toggle=${() => choose({ limb: n, dragging: "Limbs" })} />`)}</div>
    <div class="buttons">
      <${Action} label="Add limb" disabled=${free === undefined} run=${add} />
      <${Action} label="Remove limb" disabled=${numbers.length < 2} run=${() => inEachPose((old) => old.filter((l) => l.number !== ui.limb))} />
      <${Action} label="Re-centre" title="Stand the sprite on the middle of its solid box" disabled=${limbs.length === 0} run=${centre} />
    </div>
    <div class="chips">
      <${Chip} label="Shown" title="In this pose" on=${Boolean(limb)} toggle=${show} />
      ${
        limb &&
        html`
        <${Chip} label="Pinned" title="It stays on the ground until the next pose, and the step follows from that" on=${pinOf(chosen, at) === ui.limb} toggle=${pin} />
        <${Chip} label="Flip x" on=${limb.flipX} toggle=${(/** @type {boolean} */ flipX) => setLimb({ flipX })} />
        <${Chip} label="Flip y" on=${limb.flipY} toggle=${(/** @type {boolean} */ flipY) => setLimb({ flipY })} />`
      }
    </div>
    ${
      limb &&
      html`
      ${
        bank &&
        sheet &&
        page &&
        html`<${BlockPicker} sheet=${sheet} page=${page} palette=${paletteOf(colorsOf(bank), limb.palette)} block=${limb.block}
        pick=${(/** @type {number} */ block) => block !== limb.block && setLimb({ block })} />`
      }
      <${Field} label="Offset">${offset("X")}${offset("Y")}<//>
      <div class="row">
        <${Select} name="Limb's palette" options=${paletteOptions} value=${limb.palette} pick=${(/** @type {string} */ n) => setLimb({ palette: Number(n) })} />
        <${Action} label="Behind" disabled=${ui.limb === 0} run=${() => restack(-1)} />
        <${Action} label="In front" disabled=${ui.limb === maxLimbs - 1} run=${() => restack(1)} />
      </div>`
    }
  <//>`;
}
