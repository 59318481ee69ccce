// The panel of fighters, and of the weapons that a file makes for them.

/** @import { Choice, Edit, Table, Value } from "./types" */
/** @import { Slot } from "./fields.js" */
import { capital, emoji, h } from "./dom.js";
import {
  card,
  chip,
  dropping,
  field,
  group,
  hint,
  input,
  mistakeAt,
  number,
  removals,
  row,
  select,
  slider,
  slot,
  text,
} from "./fields.js";
import { faceImage, isFile, pickFace, pickWeapon } from "./pickers.js";
import { call, create, edit, isShow, ref, replace, state, tables, upload } from "./store.js";

/** @param {Value | undefined} a @param {Value | undefined} b */
const same = (a, b) => String(a).toLowerCase() === String(b).toLowerCase();

/** The built-in weapon that a name is, or is made from. @param {Value | undefined} name */
function baseOf(name) {
  const base = tables("weapon").find((own) => same(own.name, name))?.base ?? name;
  return state.catalog.weapons.find((weapon) => same(weapon.name, base));
}

/** @param {Slot} slot */
function traits({ id, value, store }) {
  const usual = (/** @type {Value} */ name) => state.catalog.traits.find((trait) => same(trait.name, name))?.usual ?? 1;
  const isTable = value && typeof value === "object" && !Array.isArray(value);
  /** @type {Record<string, Value>} */
  const now = isTable ? value : Object.fromEntries([value ?? []].flat().map((name) => [name, usual(name)]));
  /** @param {string} name @param {Value} strength */
  const change = (name, strength) => {
    const next = Object.entries({ ...now, [name]: strength }).filter(([, kept]) => kept !== null);
    return store(next.length ? Object.fromEntries(next) : null);
  };
  const chips = state.catalog.traits.map(({ name, about, usual }) => {
    const button = chip(capital(name), name in now, () => change(name, name in now ? null : usual));
    button.setAttribute("title", capital(about));
    return button;
  });
  /** @param {string} name */
  const strength = (name) =>
    number(capital(name), { id: `${id}.${name}`, value: now[name], store: (to) => change(name, to) }, "");
  return [group("Traits", id, chips), row(Object.keys(now).map(strength))];
}

/** @param {Table} fighter @param {number} index */
function framing(fighter, index) {
  const offset = slot("offset", "fighter", index);
  const now = Array.isArray(offset.value) ? offset.value : [0, 0];
  /** @param {string} label @param {number} axis */
  const move = (label, axis) =>
    slider(label, { id: `${offset.id}${axis}`, value: now[axis], store: (to) => offset.store(now.with(axis, to)) }, -0.5, 0.5);
  const zoom = { ...slot("zoom", "fighter", index), value: fighter.zoom ?? 1 };
  return [row(slider("Zoom", zoom, 1, 10), move("Across", 0), move("Down", 1)), mistakeAt(offset.id)];
}

/** @param {Table} fighter @param {number} index */
function customize(fighter, index) {
  const base = baseOf(fighter.weapon)?.name ?? "sword";
  let name = `my ${base}`;
  for (let n = 2; tables("weapon").some((own) => same(own.name, name)); n++) name = `my ${base} ${n}`;
  return edit({
    match: [
      { table: "weapon", value: { name, base } },
      { table: "fighter", index, key: "weapon", value: name },
    ],
  });
}

/** @param {Table} fighter @param {number} index */
function fighterCard(fighter, index) {
  const at = (/** @type {string} */ key) => slot(key, "fighter", index);
  /** @param {string} key @param {string} value @returns {Edit} */
  const setting = (key, value) => ({ table: "fighter", index, key, value });
  const [id, weapon] = [`fighter[${index}]`, String(fighter.weapon ?? "")];
  const face = String(fighter.face ?? baseOf(weapon)?.face ?? "❓");
  const name = String(fighter.name ?? capital(weapon));
  const color = state.project.colors?.[index] ?? "#8a8fa8";
  const unframe = removals(fighter, ["zoom", "offset"], "fighter", index);
  /** @param {Choice} choice @param {boolean} fromCast */
  const onFace = (choice, fromCast) => {
    // A name follows the face only until the user has written one.
    const follows = fromCast && (!fighter.name || state.catalog.castNames.includes(name));
    return edit(
      { match: [...unframe, setting("face", choice.face), ...(follows ? [setting("name", choice.name)] : [])] },
      `${id}.face`,
    );
  };
  /** @param {File} file */
  const onFile = (file) =>
    replace(async () => {
      const path = await upload("picture", file, state.project.name);
      return call("edit", { ...ref(), match: [...unframe, setting("face", path)] });
    }, `${id}.face`);
  const own = tables("weapon").map((table) => String(table.name));
  const remove = () => confirm(`Remove ${name}?`) && edit({ match: [{ table: "fighter", index }] });
  const faceProps = { id: `${id}.face`, "aria-label": `Change the face of ${name}`, onclick: () => pickFace(onFace, onFile) };
  const weaponButton = h(
    "button.picker",
    { onclick: () => pickWeapon(weapon, own, at("weapon").store) },
    capital(weapon) || "Choose…",
  );
  const hidden = ["size", "count", "team", "color", "traits"].some((key) => mistakeAt(`${id}.${key}`));
  return h(
    "section.card.fighter",
    { style: `--side: ${color}`, "aria-label": name, ...dropping(onFile) },
    h(
      "div.main",
      {},
      h("button.face", faceProps, faceImage(face, state.project.name)),
      row(text("Name", at("name"), name), field("Weapon", `${id}.weapon`, weaponButton), number("HP", at("hp"), 100)),
    ),
    h("div", {}, mistakeAt(`${id}.face`), mistakeAt(id), isFile(face) && framing(fighter, index)),
    h(
      "details",
      { open: hidden },
      h("summary", {}, "Colour, team, size and traits"),
      row(
        field("Colour", `${id}.color`, input({ ...at("color"), value: color }, { type: "color" }, String)),
        (!isShow() || "team" in fighter) && text("Team", at("team"), "Its own"),
        number("Size", at("size"), 1),
        number("Copies", at("count"), 1),
      ),
      traits(at("traits")),
      h(
        "div.chips",
        {},
        h("button", { onclick: () => customize(fighter, index) }, "Make a custom weapon"),
        h("button.danger", { onclick: remove, disabled: tables("fighter").length <= 2 }, "Remove"),
      ),
    ),
  );
}

/** @param {Table} weapon @param {number} index */
function weaponCard(weapon, index) {
  const at = (/** @type {string} */ key) => slot(key, "weapon", index);
  const numbers = baseOf(weapon.name)?.numbers ?? {};
  /** Changes the weapon, and what its holders call it. @param {Edit} first @param {Value} value @returns {Edit[]} */
  const withHolders = (first, value) => [
    first,
    ...tables("fighter").flatMap((f, i) =>
      same(f.weapon, weapon.name) ? [{ table: "fighter", index: i, key: "weapon", value }] : [],
    ),
  ];
  const rename = (/** @type {Value} */ value) =>
    value && edit({ match: withHolders({ table: "weapon", index, key: "name", value }, value) });
  const remove = () =>
    confirm(`Remove ${weapon.name}?`) &&
    edit({ match: withHolders({ table: "weapon", index }, baseOf(weapon.name)?.name ?? "sword") });
  const bases = state.catalog.weapons.map(({ name }) => [name, capital(name)]);
  const keys = ["damage", "growth", "heft", "reach", "spin", "cooldown", "speed", "amount"].filter(
    (key) => numbers[key] || key in weapon,
  );
  return card(
    "Custom weapon",
    row(
      text("Name", { ...at("name"), store: rename }),
      select("Behaves as", at("base"), bases),
      text("Art", at("emoji"), "An emoji"),
    ),
    row(keys.map((key) => number(capital(key), at(key), numbers[key] ?? ""))),
    traits(at("traits")),
    h("div.chips", {}, h("button.danger", { onclick: remove }, "Remove")),
  );
}

function add() {
  const { weapons } = state.catalog;
  return edit({ match: [{ table: "fighter", value: { weapon: weapons[Math.floor(Math.random() * weapons.length)].name } }] });
}

export function fightersPanel() {
  const templates = state.catalog.templates.map(({ name, face, about }) =>
    h("button", { id: `new-${name}`, title: about, onclick: () => create(name) }, emoji(face), name),
  );
  return [
    h("div.templates", { role: "group", "aria-label": "Start a new match" }, h("span", {}, "New"), templates),
    !state.project.match.values && hint("This file cannot be read. Mend it under File."),
    tables("fighter").map(fighterCard),
    h("button.add", { id: "add", onclick: add }, "+ Add a fighter"),
    tables("weapon").map(weaponCard),
  ];
}
