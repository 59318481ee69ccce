// The control for the traits of a fighter or a weapon.

/** @import { Place, Value } from "./types" */
import { chip, chips, hint } from "./controls.js";
import { group, innerSlot, number, slot } from "./fields.js";
import { edit } from "./project.js";
import { html } from "./shared/ui.js";
import { state } from "./state.js";
import { capital, same } from "./text.js";

/** @param {string} name */
const traitNamed = (name) => state.catalog.traits.find((trait) => same(trait.name, name));

/** Reads any of the ways in which a file may give traits. @param {Value | undefined} value @returns {Record<string, Value>} */
export function strengths(value) {
  const names = typeof value === "string" ? value.split(/[\s,]+/).filter(Boolean) : value;
  /** @type {[string, Value][]} */
  const given = Array.isArray(names) ? names.map((name) => [String(name), null]) : Object.entries(names ?? {});
  return Object.fromEntries(
    given.map(([name, strength]) => [traitNamed(name)?.name ?? name, strength ?? traitNamed(name)?.usual ?? 1]),
  );
}

/** @param {Place} place */
export function traits(place) {
  const all = slot("traits", place);
  const now = strengths(all.value);
  const at = (/** @type {string} */ name) => innerSlot("traits", name, place, strengths);
  /** @param {string} name */
  const choice = (name) => {
    const { usual = 1, about = "" } = traitNamed(name) ?? {};
    const flip = () => at(name).change(at(name).value === undefined ? usual : null);
    return chip(`${all.id}-${name}`, capital(name), name in now, () => edit(flip, all.anchor), { title: capital(about) });
  };
  /** @param {string} name */
  const strength = (name) => {
    const { usual = 1, about = "" } = traitNamed(name) ?? {};
    const own = { ...at(name), change: (/** @type {Value} */ to) => at(name).change(to ?? usual) };
    return html`<div class="row trait" key=${name}>${number(capital(name), own, usual)}${hint(capital(about))}</div>`;
  };
  const names = new Set([...state.catalog.traits.map(({ name }) => name), ...Object.keys(now)]);
  return html`<div class="stack">${group("Traits", all, chips([...names].map(choice)))}${Object.keys(now).map(strength)}</div>`;
}
