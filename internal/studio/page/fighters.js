// The panel of fighters.

/** @import { Change, Edit, Slot, Table } from "./types" */
import { byId, h } from "./dom.js";
import { isGivenName, pickFace } from "./faces.js";
import {
  button,
  chip,
  dropping,
  field,
  group,
  hint,
  iconButton,
  input,
  mistakeAt,
  number,
  removals,
  row,
  slot,
  store,
  text,
  wholeNumber,
} from "./fields.js";
import { frame } from "./framing.js";
import { chanceOf } from "./odds.js";
import { faceImage, icon, isFile } from "./pictures.js";
import { edit, editWithFile } from "./project.js";
import { isShow, ref, set, state, tables, values } from "./state.js";
import { capital, pathFrom, same } from "./text.js";
import { strengths, traits } from "./traits.js";
import { baseOf, customize, pickWeapon, showWeapon, weaponCard } from "./weapons.js";

const fewest = 2;

/** A new face loses the old one's framing. @param {number} index @param {string} face @returns {Change} */
function withFace(index, face, name = "") {
  const fighter = tables("fighter")[index];
  /** @type {Edit[]} */
  const match = [
    ...removals(fighter, ["zoom", "offset"], "fighter", index),
    { table: "fighter", index, key: "face", value: face },
  ];
  // A name follows the face only until the user has written one.
  if (name && (!fighter.name || isGivenName(String(fighter.name))))
    match.push({ table: "fighter", index, key: "name", value: name });
  return { match };
}

/** @param {Slot} color @param {string} shown */
function colors(color, shown) {
  const swatches = state.catalog.colors.map(({ name, hex }) => {
    const props = { class: "swatch", style: `background: ${hex}`, title: capital(name), "aria-label": name };
    return chip(`${color.id}-${name}`, "", same(color.value, name), () => store(color, name), props);
  });
  const own = input(
    { ...color, id: `${color.id}-own`, value: shown },
    { id: `${color.id}-own`, type: "color", title: "Any colour" },
    String,
  );
  const automatic = chip(`${color.id}-auto`, "Auto", color.value === undefined, () => store(color, null));
  return group("Colour", color.id, h("div.chips.swatches", {}, automatic, swatches, own));
}

/** @param {number} index @param {number} other */
async function swap(index, other) {
  if (!(await edit({ match: [{ table: "fighter", index, value: other }] }))) return;
  const moved = new Map([
    [index, other],
    [other, index],
  ]);
  set({ unfolded: new Set([...state.unfolded].map((i) => moved.get(i) ?? i)) });
  byId(`fighter[${other}]-more`)?.focus();
}

/** @param {number} index */
async function remove(index) {
  if (!(await edit({ match: [{ table: "fighter", index }] }))) return;
  set({ unfolded: new Set([...state.unfolded].filter((i) => i !== index).map((i) => (i > index ? i - 1 : i))) });
  byId(`fighter[${Math.max(index - 1, 0)}]-more`)?.focus();
}

/** @param {Table} fighter @param {number} index @param {string} color */
function details(fighter, index, color) {
  const at = (/** @type {string} */ key) => slot(key, "fighter", index);
  const [id, count] = [`fighter[${index}]`, tables("fighter").length];
  const isCustom = tables("weapon").some(({ name }) => same(name, fighter.weapon));
  return h(
    "div.details",
    {},
    row(
      (!isShow() || "team" in fighter) && text("Team", at("team"), "Its own"),
      number("Size", at("size"), 1),
      wholeNumber("Copies", at("count"), 1),
    ),
    colors(at("color"), color),
    traits("fighter", index),
    h(
      "div.chips",
      {},
      isCustom
        ? button(`${id}-custom`, "Edit its weapon", () => showWeapon(fighter.weapon))
        : button(`${id}-custom`, "Customise its weapon", () => customize(index)),
      h(
        "div.chips.end",
        {},
        iconButton(`${id}-up`, "up", "Move up", () => swap(index, index - 1), { disabled: index === 0 }),
        iconButton(`${id}-down`, "down", "Move down", () => swap(index, index + 1), { disabled: index === count - 1 }),
        iconButton(`${id}-remove`, "trash", "Remove this fighter", () => remove(index), { disabled: count <= fewest }),
      ),
    ),
  );
}

/** What a folded card hides. @param {Table} fighter */
function summary({ team, size, count, traits }) {
  const parts = [team && `team ${team}`, size && `size ${size}`, count && `${count} copies`, ...Object.keys(strengths(traits))];
  return capital(parts.filter(Boolean).join(" · ")) || "Team, size, colour and traits";
}

/** @param {Table} fighter @param {number} index */
function fighterCard(fighter, index) {
  const at = (/** @type {string} */ key) => slot(key, "fighter", index);
  const [id, weapon] = [`fighter[${index}]`, String(fighter.weapon ?? "")];
  const face = String(
    fighter.face || tables("weapon").find(({ name }) => same(name, weapon))?.face || (baseOf(weapon)?.face ?? "❔"),
  );
  const name = String(fighter.name || capital(weapon));
  const color = state.project.fighters?.[index]?.color ?? "#8a8fa8";
  /** @param {File} file */
  const onFile = async (file) => {
    if (await editWithFile("picture", file, (name) => withFace(index, pathFrom(ref().name, name)), `${id}.face`)) frame(index);
  };
  const chooseFace = () =>
    pickFace(`Choose a face for ${name}`, (face, name) => edit(() => withFace(index, face, name), `${id}.face`), onFile);
  const chooseWeapon = () => pickWeapon(weapon, (name) => store(at("weapon"), name));
  const mistaken = state.project.problem?.field ?? "";
  if (mistaken.startsWith(`${id}.`) && /\.(team|size|count|color|traits)/.test(mistaken)) state.unfolded.add(index);
  const unfolded = state.unfolded.has(index);
  const fold = () => {
    if (!state.unfolded.delete(index)) state.unfolded.add(index);
    set();
  };
  const faceProps = { class: "face", "aria-label": `Change the face of ${name}`, title: "Choose a face, or drop a photo here" };
  return h(
    "section.card.fighter",
    { id, style: `--side: ${color}`, "aria-label": name, ...dropping(onFile) },
    h(
      "div.main",
      {},
      button(`${id}.face`, [faceImage(face, ref().name, fighter), h("i", {}, icon("pencil"))], chooseFace, faceProps),
      row(
        text("Name", at("name"), name),
        field(
          "Weapon",
          `${id}.weapon`,
          button("", h("span", {}, capital(weapon) || "Choose…"), chooseWeapon, { class: "picker" }),
        ),
        wholeNumber("HP", at("hp"), 100),
      ),
    ),
    ["", ".face", ".zoom", ".offset"].map((key) => mistakeAt(id + key)),
    h(
      "div.top",
      {},
      button(`${id}-more`, [icon("more"), h("span", {}, summary(fighter))], fold, {
        class: "link",
        "aria-expanded": String(unfolded),
      }),
      isFile(face) && button(`${id}-frame`, "Frame the photo", () => frame(index), { class: "link" }),
      chanceOf(index),
    ),
    unfolded && details(fighter, index, color),
  );
}

async function add() {
  const { weapons } = state.catalog;
  const unused = weapons.filter(({ name }) => !tables("fighter").some(({ weapon }) => same(weapon, name)));
  const from = unused.length ? unused : weapons;
  await edit({ match: [{ table: "fighter", value: { weapon: from[Math.floor(Math.random() * from.length)].name } }] });
  byId(`fighter[${tables("fighter").length - 1}].face`)?.focus();
}

/** @type {Record<string, string>} */
const orders = {
  knockout: "Neighbours meet in the first round. Unfold a fighter to move it.",
  gauntlet: "The first fighter takes on the others, in this order. Unfold a fighter to move it.",
};

export function fightersPanel() {
  const order = orders[String(values().format).toLowerCase()];
  return [
    order && hint(order),
    h("div.stack", {}, tables("fighter").map(fighterCard)),
    button("add", [icon("add"), "Add a fighter"], add, { class: "add" }),
    tables("weapon").map(weaponCard),
  ];
}
