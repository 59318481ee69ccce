// Pictures to choose one from; or for a show, several to take in turn.

/** @import { Change, Edit, Value } from "./types" */
import { tile, toggle } from "./controls.js";
import { group, mistakeAt } from "./fields.js";
import { edit } from "./project.js";
import { html } from "./shared/ui.js";
import { isShow, top, values } from "./state.js";
import { capital, same } from "./text.js";

/**
 * @param {"goal" | "arena" | "theme"} kind
 * @param {{name: string, about?: string}[]} all
 * @param {(change: () => Change, names: () => Value[]) => unknown} store is told of all that would then be chosen
 */
export function turns(kind, all, usual = all[0].name, store = (change) => edit(change, kind)) {
  const key = `${kind}s`;
  // The file is read afresh for each change, since several may be on their way.
  const listed = () => [values()[key] ?? []].flat();
  const inTurn = () => key in values();
  /** @param {Value} single @param {Value} list @returns {Edit[]} */
  const both = (single, list) => [
    { ...top.match, key: kind, value: single },
    { ...top.match, key, value: list },
  ];
  /** @param {string} name */
  const after = (name) => {
    const others = listed().filter((old) => !same(old, name));
    return others.length === listed().length || !others.length ? [...others, name] : others;
  };
  /** @param {string} name */
  const choose = (name) =>
    store(
      () => ({ edits: inTurn() ? both(null, after(name)) : both(name, null) }),
      () => after(name),
    );
  const tiles = all.map(({ name, about }) => {
    const places = listed().flatMap((old, i) => (same(old, name) ? [i + 1] : []));
    const content = html`<div class="clip ${kind}"><img alt="" loading="lazy" src=${`sample/${kind}/${name}`} /></div>
      <b>${capital(name)}</b>${places.length > 0 && html`<i class="turn">${places.join(", ")}</i>`}`;
    const on = inTurn() ? places.length > 0 : same(values()[kind] ?? usual, name);
    return tile(`${kind}-${name}`, content, on, () => choose(name), { title: about && capital(`${name}: ${about}`) });
  });
  const flip = () =>
    store(
      () => ({ edits: inTurn() ? both(listed()[0] ?? usual, null) : both(null, [values()[kind] ?? usual]) }),
      () => [listed()[0] ?? values()[kind] ?? usual],
    );
  return [
    group(capital(kind), { id: kind }, html`<div class="places">${tiles}</div>`),
    (isShow() || inTurn()) && toggle(key, `Another ${kind} each round`, "Click them in the order that you want", inTurn(), flip),
    mistakeAt({ id: key }),
  ];
}
