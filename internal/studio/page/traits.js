// The control for the traits of a fighter or a weapon.

/** @import { Slot, Value } from "./types" */
import { h } from "./dom.js";
import { chip, chips, group, hint, number, slot } from "./fields.js";
import { edit } from "./project.js";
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

/** @param {string} table @param {number} index */
export function traits(table, index) {
  // The file is read afresh for each change, since several may be on their way.
  const at = () => slot("traits", table, index);
  const { id, value } = at();
  const now = strengths(value);
  /** @param {string} name @param {Value} strength */
  const withTrait = (name, strength) => {
    const next = Object.entries({ ...strengths(at().value), [name]: strength }).filter(([, kept]) => kept !== null);
    return at().change(next.length ? Object.fromEntries(next) : null);
  };
  /** @param {string} name */
  const choice = (name) => {
    const flip = () => withTrait(name, name in strengths(at().value) ? null : (traitNamed(name)?.usual ?? 1));
    return chip(`${id}-${name}`, capital(name), name in now, () => edit(flip, id), {
      title: capital(traitNamed(name)?.about ?? ""),
    });
  };
  /** @param {string} name */
  const strength = (name) => {
    const { usual = 1, about = "" } = traitNamed(name) ?? {};
    /** @type {Slot} */
    const own = { id: `${id}.${name}`, value: now[name], change: (to) => withTrait(name, to ?? usual) };
    return h("div.row.trait", {}, number(capital(name), own, usual), hint(capital(about)));
  };
  const names = new Set([...state.catalog.traits.map(({ name }) => name), ...Object.keys(now)]);
  return h("div.stack", {}, group("Traits", id, chips([...names].map(choice))), Object.keys(now).map(strength));
}
