// The panel of fighters.

/** @import { Change, Edit, Place, Slot, Table } from "./types" */
import { build, customize } from "./builder.js";
import { button, chip, chips, hint, iconButton, link, row } from "./controls.js";
import { byId, dropping } from "./events.js";
import { hasGivenName, pickFace } from "./faces.js";
import {
  field,
  group,
  idOf,
  input,
  mistakeAt,
  mistakeOf,
  named,
  number,
  removals,
  slot,
  store,
  text,
  wholeNumber,
} from "./fields.js";
import { frame } from "./framing.js";
import { goalsNow } from "./match.js";
import { moveCards } from "./moves.js";
import { chanceOf } from "./odds.js";
import { faceImage, icon, isFile } from "./pictures.js";
import { edit, editWithFile } from "./project.js";
import { html } from "./shared/ui.js";
import { asTables, formatName, isShow, placesOf, ref, set, state, tableAt, top } from "./state.js";
import { teamFields } from "./teams.js";
import { anyOf, capital, counted, pathFrom, same } from "./text.js";
import { strengths, traits } from "./traits.js";
import { baseOf, give, ownNamed, pickWeapon } from "./weapons.js";

/** A new face loses the old one's framing. @param {Place} place @param {string} face @returns {Change} */
function withFace(place, face, name = "") {
  /** @type {Edit[]} */
  const edits = [...removals(place, ["zoom", "offset"]), { ...place, key: "face", value: face }];
  // A name follows the face only until the user has written one.
  if (name && (!tableAt(place).name || hasGivenName(tableAt(place)))) edits.push({ ...place, key: "name", value: name });
  return { edits };
}

/** @param {Slot} color @param {string} shown */
function colors(color, shown) {
  const swatches = state.catalog.colors.map(({ name, hex }) => {
    const props = { class: "swatch", style: `background: ${hex}`, title: capital(name), "aria-label": name };
    return chip(`${color.id}-${name}`, "", same(color.value, name), () => store(color, name), props);
  });
  const own = input({ ...color, id: `${color.id}-own`, value: shown }, { type: "color", title: "Any colour" }, String);
  const automatic = chip(`${color.id}-auto`, "Auto", color.value === undefined, () => store(color, null));
  return group("Colour", color, html`<div class="chips swatches">${automatic}${swatches}${own}</div>`);
}

/** @param {Place} place @param {number} index @param {string} color */
function details(place, index, color) {
  const [id, all, own] = [idOf(place), placesOf("fighter"), ownNamed(tableAt(place).weapon)];
  const fewest = !isShow() && goalsNow()[0].solo ? 1 : 2;
  /** @param {"up" | "down"} way @param {Place | undefined} other */
  const mover = (way, other) =>
    iconButton(`${id}-${way}`, way, `Move ${way}`, () => edit({ edits: [{ ...place, with: other?.id }] }), { disabled: !other });
  const remove = () => edit({ edits: [place] });
  return html`<div class="details">
    ${row(teamFields(place), number("Size", slot("size", place), 1), wholeNumber("Copies", slot("count", place), 1))}
    ${"power" in tableAt(place) && row(number("Power", slot("power", place), 1))}
    ${colors(slot("color", place), color)}${traits(place)}
    ${state.project.rules === state.catalog.rules && moveCards(place, baseOf(tableAt(place).weapon), "Add a move of its own")}
    ${chips(
      own
        ? button(`${id}-custom`, "Edit its weapon", () => build(own))
        : button(`${id}-custom`, "Customise its weapon", () => customize(place)),
      html`<div class="chips end">
        ${mover("up", all[index - 1])}${mover("down", all[index + 1])}
        ${iconButton(`${id}-remove`, "trash", "Remove this fighter", remove, { disabled: all.length <= fewest })}
      </div>`,
    )}
  </div>`;
}

/** What a folded card hides. @param {Table} fighter */
function summary({ team, size, count, traits, move }) {
  const moves = move && counted(asTables(move).length, "move");
  const parts = [
    team && `team ${team}`,
    size && `size ${size}`,
    count && `${count} copies`,
    moves,
    ...Object.keys(strengths(traits)),
  ];
  return capital(parts.filter(Boolean).join(" · ")) || "Team, size, colour and traits";
}

/** @param {Place} place @param {number} index */
function fighterCard(place, index) {
  const at = (/** @type {string} */ key) => slot(key, place);
  const [fighter, id, key] = [tableAt(place), idOf(place), place.id ?? 0];
  const [weapon, own] = [String(fighter.weapon ?? ""), ownNamed(fighter.weapon)];
  const face = String(fighter.face || (own && tableAt(own).face) || (baseOf(weapon)?.face ?? "❔"));
  const { color = "#8a8fa8", name: shown = "" } = state.project.fighters?.[index] ?? {};
  const name = String(fighter.name || shown || capital(weapon));
  /** @param {File} file */
  const onFile = async (file) => {
    if (await editWithFile("picture", file, (name) => withFace(place, pathFrom(ref().name, name)), at("face").anchor))
      frame(place);
  };
  const chooseFace = () =>
    pickFace(`Choose a face for ${name}`, (face, name) => edit(() => withFace(place, face, name), at("face").anchor), onFile);
  const chooseWeapon = () => pickWeapon(weapon, (name) => give(place, name));
  const hidden = ["team", "size", "count", "color", "power"].some((key) => mistakeOf(at(key)));
  if (hidden || /^\.(traits|move)/.test(state.project.problem?.field.split(id)[1] ?? "")) state.unfolded.add(key);
  const unfolded = state.unfolded.has(key);
  const fold = () => {
    if (!state.unfolded.delete(key)) state.unfolded.add(key);
    set();
  };
  const faceProps = { class: "face", "aria-label": `Change the face of ${name}`, title: "Choose a face, or drop a photo here" };
  const picker = button("", html`<span>${capital(weapon) || "None"}</span>`, chooseWeapon, {
    class: "picker",
    ...named(at("weapon")),
  });
  const translated =
    state.project.language !== "english" && !state.pending && !state.project.problem && fighter.name && shown !== name;
  return html`<section key=${key} id=${id} class="card fighter" style=${`--side: ${color}`} aria-label=${name} ...${dropping(onFile)}>
    <div class="main">
      ${button(at("face").id, [faceImage(face, ref().name, fighter), html`<i>${icon("pencil")}</i>`], chooseFace, faceProps)}
      ${row(text(translated ? `Name, shown as ${shown}` : "Name", at("name"), name), field("Weapon", at("weapon"), picker), wholeNumber("HP", at("hp"), 100))}
    </div>
    ${[{ id }, at("face"), at("zoom"), at("offset")].map((slot) => mistakeAt(slot))}
    <div class="top">
      ${button(`${id}-more`, [icon("more"), html`<span>${summary(fighter)}</span>`], fold, { class: "link", "aria-expanded": unfolded })}
      ${isFile(face) && link(`${id}-frame`, "Frame the photo", () => frame(place))}${chanceOf(index)}
    </div>
    ${unfolded && details(place, index, color)}
  </section>`;
}

async function add() {
  const { weapons } = state.catalog;
  const unused = weapons.filter(({ name }) => !placesOf("fighter").some((place) => same(tableAt(place).weapon, name)));
  /** @type {Record<string, string>} */
  const value = goalsNow().some(({ armed }) => armed) ? { weapon: anyOf(unused.length ? unused : weapons).name } : { face: "🙂" };
  await edit({ edits: [{ ...top.match, table: "fighter", value }] });
  byId(`fighter[${placesOf("fighter").length - 1}].face`)?.focus();
}

/** @type {Record<string, string>} */
const orders = {
  knockout: "Neighbours meet in the first round. Unfold a fighter to move it.",
  gauntlet: "The first fighter takes on the others, in this order. Unfold a fighter to move it.",
  ladder: "The first two meet, and the winner meets the next. Unfold a fighter to move it.",
};

export const fightersPanel = () => [
  hint(orders[formatName()]),
  html`<div class="stack" tabindex="-1">${placesOf("fighter").map(fighterCard)}</div>`,
  button("add", [icon("add"), "Add a fighter"], add, { class: "add" }),
];
