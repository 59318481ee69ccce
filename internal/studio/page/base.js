// The card that says what a weapon holds, and its numbers.

/** @import { Place, Slot, Value } from "./types" */
import { card, iconButton, link, row } from "./controls.js";
import { innerSlot, mistakeAt, number, options, removals, select, slot, store, text, wholeNumber } from "./fields.js";
import { edit } from "./project.js";
import { html } from "./shared/ui.js";
import { asTable, state, tableAt } from "./state.js";
import { capital, same } from "./text.js";
import { traits } from "./traits.js";
import { baseOf, builtIn } from "./weapons.js";

/** @type {Record<string, string>} */
const labels = { amount: "", reach: "Reach, px", spin: "Spin, turns/s", cooldown: "Cooldown, s", speed: "Speed, px/s" };

/** Returns the two halves of a weapon's base, of which the second may be empty. @param {Place} place */
function halves(place) {
  const { base, name } = tableAt(place);
  const [first, second = ""] = String(base ?? baseOf(name)?.name ?? "").split("+");
  return [first.trim(), second.trim()];
}

/** A new base drops the keys that it lacks, and those that were measured in the old one's units. @param {Place} place @param {number} half @returns {Slot} */
function baseSlot(place, half) {
  const { id, anchor } = slot(half ? "fused" : "base", place);
  /** @param {Value} name */
  const change = (name) => {
    const both = halves(place).with(half, String(name ?? ""));
    const has = (/** @type {string} */ key) => baseOf(both[0])?.stats.some((stat) => stat.key === key);
    const lacked = half ? [] : ["amount", "grows", "growth", "label", ...Object.keys(labels).filter((key) => !has(key))];
    return {
      edits: [...removals(place, [...new Set(lacked)]), { ...place, key: "base", value: both.filter(Boolean).join("+") }],
    };
  };
  return { id, anchor, value: halves(place)[half], change };
}

/** @param {Place} place */
export function baseFields(place) {
  const names = options(builtIn().map(({ name }) => name));
  return row(
    select("It holds", baseSlot(place, 0), names),
    select("Fused with", baseSlot(place, 1), [["", "No other"], ...names]),
  );
}

/** The numbers that its moves share. @param {Place} place */
function ownNumbers(place) {
  /** @param {string} name */
  const line = (name) => {
    const at = innerSlot("numbers", name, place);
    const kept = { ...at, change: (/** @type {Value} */ to) => at.change(to ?? 0) };
    return html`<div class="row own" key=${name}>
      ${number(`${capital(name)}, at the start`, kept, 0)}${iconButton(`${at.id}-remove`, "close", `Remove ${name}`, () => store(at, null))}
    </div>`;
  };
  return [Object.keys(asTable(tableAt(place).numbers)).map(line), mistakeAt(slot("numbers", place))];
}

/** @param {Place} place */
export function numbersCard(place) {
  const at = (/** @type {string} */ key) => slot(key, place);
  const weapon = tableAt(place);
  const { stats, grows, numbers: usual } = baseOf(weapon.name) ?? state.catalog.weapons[0];
  const labelOf = (/** @type {string} */ key) => stats.find((stat) => stat.key === key)?.label ?? key;
  const grown = stats.find(({ key, label }) => same(key, weapon.grows) || same(label, weapon.grows))?.key;
  const keys = Object.keys(labels).filter((key) => key in weapon || stats.some((stat) => stat.key === key));
  const isUsual = (grown ?? grows) === grows;
  return card(
    "Its numbers",
    ownNumbers(place),
    row(
      select(
        "Each hit raises",
        { ...at("grows"), value: grown ?? weapon.grows ?? grows },
        stats.map(({ key, label }) => [key, capital(label)]),
      ),
      number("By", at("growth"), isUsual ? (usual.growth ?? 0) : "The usual"),
      text("Called", at("label"), labelOf(grown ?? grows)),
    ),
    html`<div class="row numbers">
      ${wholeNumber("Damage", at("damage"), usual.damage)}${number("Added per hit", at("heft"), isUsual ? (usual.heft ?? 0) : "The usual")}
      ${number("Power", at("power"), 1)}${keys.map((key) => number(labels[key] || capital(labelOf(key)), at(key), usual[key] ?? ""))}
    </div>`,
    ("emoji" in weapon || "angle" in weapon) &&
      row(
        number("Its art's tip, degrees from up", at("angle"), "Guessed"),
        link("", "Use the base's art", () => edit({ edits: removals(place, ["emoji", "angle"]) })),
      ),
    traits(place),
  );
}
