// The panel in which weapons are built, tried and made fair.

/** @import { Change, Place, Value } from "./types" */
import { call } from "./api.js";
import { baseFields, numbersCard } from "./base.js";
import { button, card, chip, chips, empty, hint, iconButton, progress, row } from "./controls.js";
import { ask, askFor } from "./dialog.js";
import { dropping } from "./events.js";
import { pickFace } from "./faces.js";
import { group, idOf, mistakeAt, slot, store, text, uploadTo } from "./fields.js";
import { moveCards } from "./moves.js";
import { percent } from "./odds.js";
import { emoji, faceImage, fileURL, icon } from "./pictures.js";
import { edit } from "./project.js";
import { html } from "./shared/ui.js";
import { ownWeapons, placesOf, set, state, tableAt } from "./state.js";
import { showField, showTab } from "./tabs.js";
import { builtWeapon, chance, clip, trialProblem, trialRequest } from "./tasks.js";
import { anyOf, capital, messageOf, same } from "./text.js";
import { baseOf, give, underNewestRules } from "./weapons.js";

/** The slow work that a button has started, with the share of it that is done. @type {Map<string, number>} */
const working = new Map();

/** @param {Place} place */
export function build(place) {
  set({ weapon: place.id });
  return showTab("Weapons");
}

/** Adds weapons to the collection, and shows the first. @param {string} paste @param {Place} [holder] */
async function collect(paste, holder, anchor = "") {
  const had = ownWeapons().map(({ id }) => id);
  const done = await edit({ paste, holder: holder?.id }, anchor);
  const made = ownWeapons().find(({ id }) => !had.includes(id));
  if (done && made) await build(made);
  return done;
}

/** The program finds it another name if that one is taken. @param {string} name @param {string} base */
const tableText = (name, base) => `[[weapon]]\nname = ${JSON.stringify(name)}\nbase = ${JSON.stringify(base)}\n`;

/** Gives a fighter a weapon of the user's own, made from the one that it has. @param {Place} fighter */
export function customize(fighter) {
  const base = String(tableAt(fighter).weapon ?? "blade");
  return underNewestRules(() => collect(tableText(`my ${base}`, base), fighter));
}

/** Joins the weapon that is open, or else a fighter's, with another. */
function fuse() {
  const { weapons } = state.catalog;
  const [built, held] = [builtWeapon(), placesOf("fighter").map((place) => tableAt(place).weapon)];
  const own = built && !String(tableAt(built).base).includes("+") ? String(tableAt(built).name) : "";
  const first = own || (baseOf(held[0]) ?? anyOf(weapons)).name;
  const second = anyOf(weapons.filter(({ name }) => name !== baseOf(first)?.name)).name;
  return collect(tableText(`${second} ${first}`, `${first}+${second}`));
}

function paste() {
  const about = "Paste one or more [[weapon]] tables, such as a chat assistant's whole answer. Nothing else in the text is kept.";
  askFor({ title: "Paste a weapon", about, verb: "Add it", rows: 12 }, (text) => collect(text || " ", undefined, "answer"));
}

/**
 * A button for work that takes seconds, during which the page goes on.
 * @param {string} id @param {string} face @param {string} label
 * @param {(report: (now: {share: number}) => void) => Promise<unknown>} work
 */
function slowButton(id, face, label, work, props = {}) {
  /** @param {{share: number}} now */
  const report = ({ share }) => {
    working.set(id, share);
    set();
  };
  const run = async () => {
    report({ share: 0 });
    await work(report).catch((error) => set({ refusal: { anchor: id, message: messageOf(error) } }));
    working.delete(id);
    set();
  };
  return button(id, [working.has(id) ? html`<i class="spinner" />` : emoji(face), label], run, props);
}

/** @param {Place} place @param {(now: {share: number}) => void} report */
async function makeFair(place, report) {
  await edit({}); // what is still on its way counts too
  const before = JSON.stringify(tableAt(place));
  const { power } = await call("fair", trialRequest(), { report });
  if (JSON.stringify(tableAt(place)) !== before) throw new Error("the weapon was changed meanwhile; press it again");
  await store(slot("power", place), power === 1 ? null : power);
}

/** The last clip plays until there is a newer one. */
let shown = { id: 0, clip: "" };

/** @param {Place} place */
function trialCard(place) {
  const [problem, tried] = [trialProblem(), chance.done ? chance.value : null];
  if (clip.value?.clip || shown.id !== place.id) shown = { id: place.id ?? 0, clip: clip.value?.clip ?? "" };
  const verdict = !tried ? "" : tried.wins > 0.57 ? "Too strong" : tried.wins < 0.43 ? "Too weak" : "Fair";
  const odds = tried
    ? html`<b id="verdict">${verdict}: it wins ${percent(tried.wins)}</b><small>Of ${tried.fights} duels with the built-in weapons</small>`
    : html`<b>${capital(clip.error || chance.error) || "Trying it out…"}</b>${progress(chance.value?.share ?? 0, "Trial")}`;
  const mend = problem && [
    html`<small class="mistake">${capital(problem.message)}</small>`,
    button("", "Show me", () => showField(problem)),
  ];
  return html`<section class="card trial">
    <div class=${clip.value?.clip ? "clip" : "clip old"}>
      ${shown.clip && html`<video id="loop" src=${fileURL(shown.clip)} autoplay muted loop playsinline aria-label="The weapon at work" />`}
    </div>
    <div class="stack">
      <div class="stack odds-line" role="status">${mend || odds}</div>
      ${working.has("fair") && progress(working.get("fair") ?? 0, "Making it fair")}
      ${!problem && slowButton("fair", "⚖️", "Make it fair", (report) => makeFair(place, report), { class: "primary" })}
      ${mistakeAt({ id: "fair" })}
    </div>
  </section>`;
}

/** @param {Place} place */
function holders(place) {
  const name = String(tableAt(place).name);
  const all = placesOf("fighter").map((fighter, i) => {
    const holds = same(tableAt(fighter).weapon, name);
    const plain = state.catalog.weapons.find((weapon) => weapon === baseOf(name)) ?? state.catalog.weapons[0];
    const label = String(tableAt(fighter).name ?? `Fighter ${i + 1}`);
    return chip(`give-${i}`, label, holds, () => give(fighter, holds ? plain.name : name));
  });
  return group("In this match it is held by", { id: "holders" }, chips(all));
}

/** @param {Place} place */
function weaponCard(place) {
  const at = (/** @type {string} */ key) => slot(key, place);
  const [weapon, art, onFile] = [tableAt(place), at("emoji"), uploadTo("emoji", place, "picture")];
  const file = state.project[place.file].name;
  const pickArt = () => pickFace("Choose the weapon's art", (face) => store(art, face), onFile, "emoji");
  const picture = art.value ? faceImage(String(art.value), file) : [icon("add"), html`<small>Art</small>`];
  const remove = () =>
    ask(`Remove ${weapon.name}?`, "Whoever holds it here gets a built-in weapon. Undo brings it back.", "Remove it", () =>
      edit({ edits: [place] }),
    );
  // Other matches follow its name, so restoring this one's files would not undo that.
  /** @param {Value} to @returns {Change & {undo: Change}} */
  const rename = (to) => ({ ...at("name").change(to ?? ""), undo: at("name").change(tableAt(place).name ?? "") });
  return html`<section class="card" id=${idOf(place)} ...${dropping(onFile)}>
    <div class="main">
      ${button(art.id, picture, pickArt, { class: "face square", "aria-label": "Change the weapon's art" })}
      ${row(text("Name", { ...at("name"), change: rename }, "", true))}
      ${iconButton("remove-weapon", "trash", `Remove ${weapon.name}`, remove)}
    </div>
    ${mistakeAt(art)}${mistakeAt({ id: idOf(place) })}${baseFields(place)}
    ${row(text("Its rule, as the video says it", at("rule"), "Such as: Pulls its enemy in"))}
    ${holders(place)}
    ${hint(place.file === "match" ? "It is this match's own." : `It is kept in ${file}, so every match that has it changes with it.`)}
  </section>`;
}

export function weaponsPanel() {
  const [place, { weapons }] = [builtWeapon(), state.project];
  if (!weapons.values) return empty("📄", `${weapons.name} cannot be read`, "Mend it under File.");
  const all = ownWeapons().map((own) =>
    chip("", capital(String(tableAt(own).name ?? "?")), own.id === place?.id, () => set({ weapon: own.id })),
  );
  const invent = async () => collect((await call("invent", {})).text);
  const makers = html`<div class="makers">
    ${button("new-weapon", [emoji("✨"), "New"], () => collect(tableText("my weapon", "blade")))}
    ${slowButton("invent", "💡", "Invent one", invent)}
    ${button("fuse", [emoji("🧬"), "Fuse"], fuse)}${button("paste", [emoji("📋"), "Paste"], paste)}
  </div>`;
  const shelf = card("Your weapons", chips(all), makers, mistakeAt({ id: "invent" }));
  if (!place)
    return [
      shelf,
      empty("🧲", "Build a weapon from cards", "Each card says when something happens, and what the weapon does then."),
    ];
  const moves = html`<section class="card">
    <h2>Its moves</h2>${hint(capital(clip.value?.about ?? "") || "\u00a0")}
    ${
      state.project.rules < state.catalog.rules && place.file === "match" && !tableAt(place).move
        ? button("", "Give it moves", () => underNewestRules(() => {}))
        : moveCards(place, baseOf(tableAt(place).name), "Add a move")
    }
  </section>`;
  return [
    shelf,
    html`<div class="stack" key=${place.id}>${weaponCard(place)}${trialCard(place)}${moves}${numbersCard(place)}</div>`,
  ];
}
