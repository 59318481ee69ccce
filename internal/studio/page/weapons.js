// The dialog in which a weapon is chosen, and the card of a weapon that a file makes.

/** @import { Change, Edit, Table, Value } from "./types" */
import { closing, openDialog } from "./dialog.js";
import { byId, h, moveFocus } from "./dom.js";
import { pickFace } from "./faces.js";
import {
  button,
  chip,
  chips,
  dropping,
  field,
  iconButton,
  input,
  mistakeAt,
  number,
  row,
  select,
  slot,
  store,
  text,
  tile,
  wholeNumber,
} from "./fields.js";
import { emoji, faceImage, icon } from "./pictures.js";
import { edit, editWithFile } from "./project.js";
import { ref, state, tables } from "./state.js";
import { capital, pathFrom, same } from "./text.js";
import { traits } from "./traits.js";

const builtIn = () => [...state.catalog.weapons, ...state.catalog.bases];

/** The built-in weapon that a name is, or is made from. Of a fusion, it is the first. @param {Value | undefined} name */
export function baseOf(name) {
  const own = tables("weapon").find((weapon) => same(weapon.name, name));
  const base = String(own?.base ?? name ?? "").split("+")[0];
  return builtIn().find((weapon) => same(weapon.name, base)) ?? (own?.move ? state.catalog.bases[0] : undefined);
}

/** @param {string} now @param {(name: string) => unknown} onWeapon */
export function pickWeapon(now, onWeapon) {
  const own = tables("weapon").map(({ name }) => String(name));
  const pick = closing(onWeapon);
  const focused = state.catalog.weapons.find(({ name }) => same(name, now)) ?? state.catalog.weapons[0];
  const cards = () =>
    state.catalog.weapons.map(({ name, about, face }) => {
      const clip = h("video", {
        preload: "none",
        loop: true,
        playsinline: true,
        tabindex: -1,
        "aria-hidden": "true",
        src: `sample/weapon/${name}`,
      });
      const content = [h("div.clip", {}, emoji(face), clip), h("b", {}, capital(name)), h("small", {}, capital(about))];
      return tile(`weapon-${name}`, content, same(name, now), () => pick(name), { autofocus: name === focused.name });
    });
  const body = () => [
    chips(own.map((name) => chip("", name, same(name, now), () => pick(name)))),
    h("div.weapons", { id: "weapons", onkeydown: moveFocus }, cards()),
  ];
  // A clip is made and played only while its card is in view.
  const watcher = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) {
      const clip = /** @type {HTMLVideoElement} */ (target);
      clip.muted = true;
      if (isIntersecting)
        clip.play().catch(() => {}); // the weapon's animal stands in for it
      else clip.pause();
    }
  });
  openDialog({ title: "Choose a weapon", kind: "large", body, closed: () => watcher.disconnect() });
  for (const clip of byId("weapons").querySelectorAll("video")) watcher.observe(clip);
}

/** Gives a fighter a weapon of the file's own, made from the one that it has. @param {number} index */
export async function customize(index) {
  const base = baseOf(tables("fighter")[index].weapon)?.name ?? state.catalog.weapons[0].name;
  let name = `my ${base}`;
  for (let n = 2; tables("weapon").some((own) => same(own.name, name)); n++) name = `my ${base} ${n}`;
  await edit({
    match: [
      { table: "weapon", value: { name, base } },
      { table: "fighter", index, key: "weapon", value: name },
    ],
  });
  showWeapon(name);
}

/** @param {Value | undefined} name */
export function showWeapon(name) {
  const control = byId(`weapon[${tables("weapon").findIndex((own) => same(own.name, name))}].name`);
  control?.focus({ preventScroll: true });
  control?.closest("section")?.scrollIntoView({ block: "nearest" });
}

/** Changes a weapon, and what its holders call it. @param {number} index @param {Edit[]} edits @param {Value} name @returns {Change} */
function withHolders(index, edits, name) {
  const old = tables("weapon")[index].name;
  const holders = tables("fighter").flatMap(({ weapon }, i) => (same(weapon, old) ? [i] : []));
  return { match: [...edits, ...holders.map((index) => ({ table: "fighter", index, key: "weapon", value: name }))] };
}

/** @param {number} index @param {Value} name */
function renamed(index, name) {
  if (name === null) throw new Error("a weapon needs a name");
  const { name: old, base } = tables("weapon")[index];
  if (tables("weapon").some((other, i) => i !== index && same(other.name, name))) throw new Error("another weapon has that name");
  const at = { table: "weapon", index };
  // One that retunes a built-in weapon has its base from its name.
  return withHolders(
    index,
    [{ ...at, key: "name", value: name }, ...(base || !old ? [] : [{ ...at, key: "base", value: baseOf(old)?.name ?? old }])],
    name,
  );
}

/** @type {Record<string, string>} */
const labels = { reach: "Reach, px", spin: "Spin, turns/s", cooldown: "Cooldown, s", speed: "Speed, px/s" };

/** @param {Table} weapon @param {number} index */
export function weaponCard(weapon, index) {
  const at = (/** @type {string} */ key) => slot(key, "weapon", index);
  const base = baseOf(weapon.name) ?? state.catalog.weapons[0];
  const usual = state.project.weapons[String(weapon.name)] ?? base.numbers;
  const labelOf = (/** @type {string} */ key) => base.stats.find((stat) => stat.key === key)?.label ?? key;
  const grown = base.stats.find(({ key, label }) => same(key, weapon.grows) || same(label, weapon.grows))?.key;
  const keys = ["amount", "reach", "spin", "cooldown", "speed"].filter(
    (key) => key in weapon || base.stats.some((stat) => stat.key === key),
  );
  const art = at("emoji");
  const onFile = (/** @type {File} */ file) =>
    editWithFile("picture", file, (name) => art.change(pathFrom(ref().name, name)), art.id);
  const pickArt = () => pickFace("Choose the weapon's art", (face) => store(art, face), onFile, "emoji");
  const remove = () => edit(() => withHolders(index, [{ table: "weapon", index }], base.name));
  const name = { ...at("name"), change: (/** @type {Value} */ to) => renamed(index, to) };
  const bases = builtIn().map(({ name }) => [name, capital(name)]);
  const stats = base.stats.map(({ key, label }) => [key, capital(label)]);
  return h(
    "section.card",
    { id: `weapon[${index}]`, "aria-label": `Custom weapon ${weapon.name}`, ...dropping(onFile) },
    h("div.top", {}, h("h2", {}, "Custom weapon"), iconButton("", "trash", `Remove ${weapon.name}`, remove)),
    h(
      "div.main",
      {},
      button(art.id, art.value ? faceImage(String(art.value), ref().name) : [icon("add"), h("small", {}, "Art")], pickArt, {
        class: "face square",
        "aria-label": "Change the weapon's art",
      }),
      row(
        field("Name", name.id, input(name, {}, String, true)),
        select("Behaves as", { ...at("base"), value: weapon.base ?? base.name }, bases),
      ),
    ),
    mistakeAt(art.id),
    mistakeAt(`weapon[${index}]`),
    (art.value !== undefined || "angle" in weapon) &&
      row(
        number("Tip, degrees from up", at("angle"), "Guessed"),
        button("", "Use the base's art", () =>
          edit({ match: ["emoji", "angle"].map((key) => ({ table: "weapon", index, key })) }),
        ),
      ),
    row(
      select("Each hit raises", { ...at("grows"), value: grown ?? weapon.grows ?? base.grows }, stats),
      number("By", at("growth"), usual.growth ?? 0),
      text("Called", at("label"), labelOf(grown ?? base.grows)),
    ),
    h(
      "div.row.numbers",
      {},
      wholeNumber("Damage", at("damage"), usual.damage),
      number("Added per hit", at("heft"), usual.heft ?? 0),
      keys.map((key) => number(labels[key] ?? capital(labelOf(key)), at(key), usual[key] ?? "")),
    ),
    traits("weapon", index),
  );
}
