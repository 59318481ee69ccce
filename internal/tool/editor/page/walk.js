// The chosen animation, and the strip in which it walks as the game would move it.

import { Field, Panel, Picture, Whole } from "./parts.js";
import { animRect, drawLimbs, fill } from "./pictures.js";
import { minus, point, rect, sizeOf } from "./shapes.js";
import { html, useEffect, useState } from "./shared/ui.js";
import { ask, state, ui } from "./store.js";

/** @import { Moment, Pen } from "./types.js" */

/** Returns the chosen animation, with its script and one state that plays it; or else the first of each. */
export function chosenAnim() {
  const scripts = state.outline?.scripts ?? [];
  const script = scripts.find((s) => s.file === ui.script && s.anims.length > 0) ?? scripts.find((s) => s.anims.length > 0);
  if (!script) return null;
  const anim = script.anims.find((a) => a.number === ui.anim) ?? script.anims[0];
  const states = script.states.filter((s) => s.anim === anim.number);
  return { script, index: scripts.indexOf(script), anim, states, own: states.find((s) => s.number === ui.state) ?? states.at(0) };
}

/** @typedef {NonNullable<ReturnType<typeof chosenAnim>>} Chosen */

/** Returns the speed of a gob that plays the animation, or else one that its steps suit. @param {Chosen} chosen */
function usualSpeed({ script, index, anim }) {
  const gobs = [...(state.outline?.gobs ?? []), ...(state.outline?.pieces ?? [])];
  const speed = gobs.find((gob) => gob.script === index && script.states[gob.own].anim === anim.number && gob.vars[0])?.vars[0];
  return speed ?? 256 * Math.sign(anim.poses.reduce((sum, pose) => sum + pose.step.X, 0));
}

export function Walk() {
  const chosen = chosenAnim();
  const key = `${chosen?.script.file} ${chosen?.anim.number}`;
  const [speeds, setSpeeds] = useState(/** @type {Record<string, number>} */ ({}));
  const [walk, setWalk] = useState(/** @type {Moment[]} */ ([]));
  const speed = speeds[key] ?? (chosen ? usualSpeed(chosen) : 0);
  const selfMove = chosen?.own?.selfMove ?? true;
  useEffect(() => {
    let wanted = true;
    const query = {
      script: String(chosen?.index),
      anim: String(chosen?.anim.number),
      speed: String(speed),
      ...(selfMove && { self: "" }),
    };
    if (chosen)
      ask("walk", query).then(
        (reply) => wanted && setWalk(reply.walk ?? []),
        () => {},
      ); // the page says when the program has gone
    return () => {
      wanted = false;
    };
  }, [
    key,
    speed,
    selfMove,
    JSON.stringify(chosen?.anim.poses.map((pose) => [pose.frames, pose.step])),
    chosen?.anim.loops,
    state.revision,
  ]);
  if (!chosen) return null;

  const { anim, own } = chosen;
  const bounds = animRect(anim);
  const [margin, dash, rest] = [4, 16, 30]; // pixels, pixels, and frames after one that ends
  const height = Math.max(sizeOf(bounds).Y + 2 * margin, 28);
  const size = point(Math.max(height * 3, sizeOf(bounds).X), height);
  /** @type {(pen: Pen, frame: number) => void} */
  const draw = (pen, frame) => {
    const moment = walk[frame % (walk.length + (anim.loops ? 0 : rest))] ?? walk.at(-1);
    const floor = height - margin - (bounds.Max.Y - anim.solid.Max.Y);
    fill(pen, rect(point(0, floor), size), "#30343f");
    for (let x = 0; x < size.X; x += dash) fill(pen, rect(point(x, floor), point(dash / 2, height)), "#3f4554");
    // It comes in at one side as it leaves at the other.
    const x = ((moment?.at.X ?? 0) + Math.floor(size.X / 2)) % size.X;
    const { limbs } = anim.poses[moment?.pose ?? 0] ?? anim.poses[0];
    for (const lap of [-size.X, 0, size.X]) {
      const feet = point(x + lap, floor + (moment?.at.Y ?? 0));
      drawLimbs(pen, anim, limbs, minus(feet, point((anim.solid.Min.X + anim.solid.Max.X) >> 1, anim.solid.Max.Y)), own?.palette);
    }
  };
  return html`<${Panel} title="Loop" side="anim${anim.number} of ${chosen.script.file}">
    <${Picture} id="walk" size=${size} moving draw=${draw} />
    <${Field} label="At the speed"><${Whole} name="Speed" value=${speed} least=${-4096} most=${4096}
      enter=${(/** @type {number} */ value) => setSpeeds({ ...speeds, [key]: value })} /><//>
  <//>`;
}
