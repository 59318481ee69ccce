// The Animations tab: limbs and boxes, dragged over the last pose.

import { Board } from "./board.js";
import { Boxes, drawBoxes, moveBoxes, pressBoxes } from "./boxes.js";
import { Action, askName, Chip, Field, hex, Panel, Picture, Segments, Select, useKeys } from "./parts.js";
import { animRect, drawGrid, drawLimbs, fill, limbRect, outline, tileSide, touches } from "./pictures.js";
import { chosenLimb, Limbs, pinOf, poseNumber, sendAnim, Timeline } from "./poses.js";
import { arrows, grown, holds, minus, plus, point, rounded, sizeOf, times } from "./shapes.js";
import { html } from "./shared/ui.js";
import { change, choose, contents, namesOf, newGroup, set, state, ui } from "./store.js";
import { chosenAnim, Walk } from "./walk.js";

/** @import { Anim, Drag, Limb, Pen, Point, Script, View } from "./types.js" */
/** @import { Chosen } from "./walk.js" */

/** @param {{anim: Anim, palette?: number}} props */
export function Portrait({ anim, palette }) {
  const bounds = animRect(anim, anim.poses.slice(0, 1));
  return html`<${Picture} size=${sizeOf(bounds)} draw=${(/** @type {Pen} */ pen) => drawLimbs(pen, anim, anim.poses[0].limbs, times(bounds.Min, -1), palette)} />`;
}

export function askMonster() {
  const file = namesOf("sheet").includes(ui.sheet) ? ui.sheet : "";
  if (!file) return set({ warning: "First choose the block that it is to look like, under Sprites." });
  const text = `It paces, and looks like block ${hex(ui.block)} of page ${hex(ui.page)} in ${file}, which is the one chosen under Sprites.`;
  askName("New monster", text, async (name) => {
    const { made } = await change({ do: "new-monster", name, file, page: ui.page, block: ui.block });
    if (made) choose({ tab: "Animations", script: made, anim: 0, pose: 0, limb: 0, dragging: "Limbs" });
  });
}

/** @type {(script: Script, index: number, what: import("./types.js").Change) => Promise<void>} */
async function addAnim(script, index, what) {
  const anim = Math.max(-1, ...script.anims.map((a) => a.number)) + 1;
  if (!(await change({ file: script.file, script: index, ...what })).error)
    choose({ script: script.file, anim, pose: 0, limb: 0 });
}

/** @param {Chosen} chosen */
function askAnim({ script, index, anim }) {
  const bank = state.outline?.banks[script.bank];
  const pages = (bank?.native && contents(bank.file)?.pages) || [];
  if (pages.length < 2) return addAnim(script, index, { do: "add-anim" });
  const options = pages.map((page, i) => [i, `Page ${hex(i)} · ${page.size.X}×${page.size.Y}`]);
  const fields = () => html`<${Field} label="Limbs from"><${Select} name="page" options=${options} value=${anim.page} /><//>`;
  const answer = (/** @type {FormData} */ form) => addAnim(script, index, { do: "add-anim", page: Number(form.get("page")) });
  return set({
    question: {
      title: "New animation",
      text: `All its limbs are blocks of one page of ${bank?.file}.`,
      action: "Create",
      fields,
      answer,
    },
  });
}

/** @param {{chosen: Chosen | null}} props */
function AnimList({ chosen }) {
  const scripts = state.outline?.scripts.filter((script) => script.anims.length > 0) ?? [];
  return html`<nav>
    <${Panel} title="Behaviours" side=${html`<${Action} label="New monster" run=${askMonster} />`}>
      <div class="list">${scripts.map(
        (script) => html`<button name=${script.file} aria-pressed=${String(script === chosen?.script)}
          onClick=${() => choose({ script: script.file, anim: 0, pose: 0 })}>${script.file}</button>`,
      )}</div>
    <//>
    ${
      chosen &&
      html`<${Panel} title="Animations">
      <div class="cards">${chosen.script.anims.map(
        (anim) => html`<button name="anim${anim.number}" aria-pressed=${String(anim === chosen.anim)}
          onClick=${() => choose({ script: chosen.script.file, anim: anim.number, pose: 0 })}><${Portrait} anim=${anim} />anim${anim.number}</button>`,
      )}</div>
      <div class="buttons">
        <${Action} label="New animation" run=${() => askAnim(chosen)} />
        <${Action} label="Mirror" title="A copy that faces the other way" run=${() => addAnim(chosen.script, chosen.index, { do: "mirror-anim", anim: chosen.anim.number })} />
      </div>
    <//>`
    }
  </nav>`;
}

/** Returns the frontmost limb that shows at a point, or else the chosen one if the point is in its block. @type {(anim: Anim, at: Point) => Limb | undefined} */
function limbAt(anim, at) {
  const near = anim.poses[poseNumber(anim)].limbs.filter((limb) => holds(limbRect(limb), at));
  const mine = near.find((limb) => limb.number === ui.limb);
  return mine && touches(anim, mine, at) ? mine : (near.findLast((limb) => touches(anim, limb, at)) ?? mine);
}

/** Shift takes all the limbs, and Alt takes them in every pose. @type {(chosen: Chosen, keys: {shiftKey: boolean, altKey: boolean}) => (by: Point) => void} */
function moveLimbs(chosen, { shiftKey, altKey }) {
  const { anim } = chosen;
  const poses = altKey ? anim.poses : [anim.poses[poseNumber(anim)]];
  const limbs = poses.flatMap((pose) => pose.limbs).filter((limb) => shiftKey || limb.number === ui.limb);
  const [starts, group] = [limbs.map((limb) => limb.offset), newGroup()];
  let last = point(0, 0);
  return (by) => {
    if (!anim.inline || (by.X === last.X && by.Y === last.Y)) return;
    for (const [i, limb] of limbs.entries()) limb.offset = plus(starts[i], by);
    last = by;
    sendAnim(chosen, group);
  };
}

export function Animations() {
  const chosen = chosenAnim();
  const onBoxes = ui.dragging === "Boxes";
  useKeys((key, event) => {
    const [turn, way] = [{ ",": -1, ".": 1 }[key], arrows[key]];
    if (!chosen) return false;
    const { length } = chosen.anim.poses;
    if (turn) choose({ pose: (poseNumber(chosen.anim) + turn + length) % length });
    if (way && !onBoxes) moveLimbs(chosen, event)(way);
    if (way && onBoxes) {
      const move = moveBoxes(chosen);
      move.by(way);
      move.done();
    }
    return turn || way;
  });
  if (!chosen)
    return html`<${AnimList} chosen=${null} /><main class="empty"><p>This level has no animation yet. Press New monster.</p></main><aside />`;
  const { anim, script, own } = chosen;
  const at = poseNumber(anim);
  const pose = anim.poses[at];

  /** @type {(pen: Pen, view: View) => void} */
  const draw = (pen, view) => {
    fill(pen, view.seen, "#343948");
    fill(pen, { Min: point(view.seen.Min.X, anim.solid.Max.Y), Max: view.seen.Max }, "#262a35");
    if (ui.grid) drawGrid(pen, view, view.seen, 1, "#ffffff08");
    if (ui.grid) drawGrid(pen, view, view.seen, tileSide, "#ffffff14");
    // The last pose is where the step left it, so a foot that does not slide lies on its own ghost.
    const before = anim.poses.at(at - 1);
    pen.globalAlpha = 0.3;
    if (ui.onion && before && before !== pose) drawLimbs(pen, anim, before.limbs, times(before.step, -1), own?.palette);
    pen.globalAlpha = 1;
    drawLimbs(pen, anim, pose.limbs, undefined, own?.palette);
    drawBoxes(pen, view, chosen, pose.boxes);
    const limb = chosenLimb(anim);
    if (limb && !onBoxes)
      outline(pen, limbRect(limb), view.pixel, pinOf(chosen, at) === limb.number ? "#5fd39a" : "#ffb347", true);
  };
  /** @type {(from: Point, event: PointerEvent, pixel: number) => Drag | undefined} */
  const press = (from, event, pixel) => {
    if (onBoxes) return pressBoxes(chosen, from, event, pixel);
    const limb = limbAt(anim, from);
    if (!limb) return undefined;
    choose({ limb: limb.number });
    const move = moveLimbs(chosen, event);
    return { move: (to) => move(rounded(minus(to, from))) };
  };
  /** @param {Point} where */
  const open = (where) => {
    const [limb, bank] = [limbAt(anim, where), state.outline?.banks[anim.bank]];
    if (limb && bank)
      choose({
        tab: "Sprites",
        script: script.file,
        sheet: bank.file,
        page: limb.page,
        block: limb.block,
        palette: limb.palette,
      });
  };
  const help = onBoxes
    ? "Drag a box or its edge. Shift adds another to the drag."
    : "Drag a limb: with Shift all of them, with Alt in every pose. A double click opens its pixels.";
  return html`<${AnimList} chosen=${chosen} />
    <${Board} name="anim ${script.file} ${anim.number}" fit=${grown(animRect(anim), 4)} draw=${draw} press=${press} open=${open} help=${help}>
      <${Segments} names=${["Limbs", "Boxes"]} chosen=${ui.dragging} pick=${(/** @type {string} */ dragging) => choose({ dragging })} />
      <${Chip} label="Onion skin" on=${ui.onion} toggle=${(/** @type {boolean} */ onion) => choose({ onion })} />
      <${Chip} label="Grid" on=${ui.grid} toggle=${(/** @type {boolean} */ grid) => choose({ grid })} />
    <//>
    <${Timeline} chosen=${chosen} />
    <aside><${Walk} />${onBoxes || !anim.inline ? html`<${Boxes} chosen=${chosen} />` : html`<${Limbs} chosen=${chosen} />`}</aside>`;
}
