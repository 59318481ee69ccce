// Moves, as cards that read as sentences. All that they offer comes from the game's own table.

/** @import { CardKey, Clause, Edit, Place, Slot, Value, Weapon } from "./types" */
import { button, chip, iconButton, link, menu } from "./controls.js";
import { pickFace } from "./faces.js";
import { choice, idOf, input, mistakeAt, options, removals, slot, store, uploadTo } from "./fields.js";
import { faceImage, icon } from "./pictures.js";
import { edit } from "./project.js";
import { html } from "./shared/ui.js";
import { asTable, asTables, set, state, tableAt } from "./state.js";
import { capital, same, toNumber } from "./text.js";
import { ownNames } from "./weapons.js";

/** The details that were asked for and have no value yet, by anchor. @type {Set<string>} */
const asked = new Set();

/** @param {"when" | "do"} kind @param {Value | undefined} name */
const clauseOf = (kind, name) => state.catalog.cards[kind].find((clause) => same(clause.name, name));

/** @param {Value | undefined} when @param {Value | undefined} action */
const keysOf = (when, action) => [...(clauseOf("when", when)?.keys ?? []), ...(clauseOf("do", action)?.keys ?? [])];

/** @param {Place} move */
const ownerOf = ({ file, table, id }) => ({ file, table, id });

/** A number, or else what the game will read as the name of one. @param {string} text */
const toAmount = (text) => (/\p{L}|[*/×]/u.test(text) ? text.trim() : toNumber(text));

/** Gives a move another trigger or action. It keeps only the keys that mean the same there. @param {Place} move @param {"when" | "do"} kind @param {string} name */
function withClause(move, kind, name) {
  const old = tableAt(move);
  /** @type {Record<string, Value | undefined>} */
  const next = { when: old.when, do: old.do, ...clauseOf(kind, name)?.start, [kind]: name };
  if (kind === "do" && next.when !== old.when) Object.assign(next, clauseOf("when", next.when)?.start);
  const now = keysOf(next.when, next.do);
  const stays = (/** @type {CardKey} */ key) => now.some(({ name, about }) => name === key.name && about === key.about);
  const [kept, gone] = [keysOf(old.when, old.do).filter(stays), keysOf(old.when, old.do).filter((key) => !stays(key))];
  const added = Object.entries(next).filter(([key]) => !(key in old) || !kept.some(({ name }) => name === key));
  const dropped = gone.map(({ name }) => name).filter((name) => !(name in next));
  return { edits: [...removals(move, dropped), ...added.map(([key, value]) => ({ ...move, key, value }))] };
}

/** Makes one of a move's numbers the weapon's own, and adds a card that raises it. @param {Place} move @param {CardKey} key */
function withGrowth(move, key) {
  const [owner, table] = [ownerOf(move), tableAt(move)];
  const [numbers, start] = [asTable(tableAt(owner).numbers), Number(table[key.name] ?? key.usual)];
  const stem = key.name === "amount" ? String(table.do) : key.name;
  let name = stem;
  for (let n = 2; name in numbers; n++) name = `${stem} ${n}`;
  const share = 0.2; // of its start, which each hit adds
  /** @type {Edit[]} */
  const edits = [
    { ...owner, key: "numbers", value: /** @type {Value} */ ({ ...numbers, [name]: start }) },
    { ...move, key: key.name, value: name },
    { ...owner, part: "move", value: { when: "hit", do: "grow", number: name, add: Number((start * share).toPrecision(2)) } },
  ];
  return { edits };
}

/** @param {Place} move @param {CardKey} key @param {Weapon | undefined} base */
function control(move, key, base) {
  const at = slot(key.name, move);
  const props = { "aria-label": `${key.name}: ${key.about}`, title: key.about };
  const shown = { ...at, value: at.value ?? key.usual ?? undefined };
  /** @param {string[][]} all */
  const among = (all) => choice(shown, shown.value === undefined ? [["", `its ${key.name}`], ...all] : all, props);
  const own = Object.keys(asTable(tableAt(ownerOf(move)).numbers));
  if (key.kind === "choice") return among(key.choices.map(({ name, about }) => [name, name.replaceAll("_", " "), about]));
  if (key.name === "number") return among([...new Set([...own, ...(base?.changeable ?? [])])].map((name) => [name, name]));
  if (key.name === "weapon")
    return among(options(["self", "other", ...ownNames(), ...state.catalog.weapons.map(({ name }) => name)]));
  if (key.kind === "switch") return chip(at.id, at.value ? "Yes" : "No", Boolean(at.value), () => store(at, !at.value), props);
  if (key.kind === "picture") {
    const pick = () => pickFace(capital(key.about), (face) => store(at, face), uploadTo(key.name, move, "picture"), "emoji");
    return button(at.id, at.value ? faceImage(String(at.value), state.project[move.file].name) : "Choose…", pick, props);
  }
  const isNumber = key.kind === "number";
  const size = Math.max(String(shown.value ?? "").length, isNumber ? 2 : 8);
  const list = isNumber ? `${idOf(ownerOf(move))}-numbers` : undefined;
  return input(at, { ...props, size, list, placeholder: key.usual ?? "" }, isNumber ? toAmount : String);
}

/** @param {Clause | undefined} clause */
const fieldsIn = (clause) => [...(clause?.words.matchAll(/{(\w+)}/g) ?? [])].map(([, key]) => key);

/** The menu of triggers or of actions has the words before the first field. @param {Place} move @param {"when" | "do"} kind @param {Weapon | undefined} base */
function clauseWords(move, kind, base) {
  const at = slot(kind, move);
  const clause = clauseOf(kind, at.value);
  const all = state.catalog.cards[kind].map(({ name, words, about }) => [name, words.split(" {")[0], about.replaceAll("`", "")]);
  /** @type {Slot} */
  const whole = { ...at, change: (name) => withClause(move, kind, String(name)) };
  const rest = (clause?.words.split(/{(\w+)}/) ?? []).slice(1).map((piece, i) => {
    const key = clause?.keys.find(({ name }) => i % 2 === 0 && name === piece);
    return key ? control(move, key, base) : piece.trim() && html`<span>${piece}</span>`;
  });
  return html`<div class="clause" key=${kind}>${choice(whole, all, { class: kind, "aria-label": capital(kind) })}${rest}</div>`;
}

/** @param {Place} move @param {number} count @param {Weapon | undefined} base */
function moveCard(move, count, base) {
  const [table, id, item] = [tableAt(move), idOf(move), move.item ?? 0];
  const keys = [...keysOf(table.when, table.do), ...state.catalog.cards.common];
  const spoken = [...fieldsIn(clauseOf("when", table.when)), ...fieldsIn(clauseOf("do", table.do))];
  const rest = keys.filter(({ name }) => !spoken.includes(name));
  const isShown = (/** @type {CardKey} */ { name }) => name in table || asked.has(slot(name, move).anchor);
  /** @param {CardKey} key */
  const detail = (key) => {
    const at = slot(key.name, move);
    const remove = () => {
      asked.delete(at.anchor);
      return store(at, null);
    };
    return html`<div class="clause detail" key=${key.name} title=${key.about}>
      <span>${key.name}</span>${control(move, key, base)}${iconButton(`${at.id}-remove`, "close", `Remove ${key.name}`, remove)}
    </div>`;
  };
  /** @param {string} name */
  const ask = (name) => {
    asked.add(slot(name, move).anchor);
    set();
  };
  const more = [
    ["", "More…"],
    ...rest.filter((key) => !isShown(key)).map(({ name, about }) => [name, `${capital(name)}: ${about}`]),
  ];
  const grows = clauseOf("do", table.do)?.keys.find(
    ({ name, usual }) => spoken.includes(name) && table.do !== "grow" && typeof (table[name] ?? usual) === "number",
  );
  const strangers = Object.keys(table).filter((name) => !["when", "do"].includes(name) && !keys.some((key) => key.name === name));
  /** @param {Edit} change */
  const shift = (change) => {
    asked.clear();
    return edit({ edits: [change] });
  };
  return html`<div class="move" id=${id} key=${item} role="group" aria-label=${`Move ${item + 1}`}>
    ${clauseWords(move, "when", base)}${clauseWords(move, "do", base)}
    <div class="chips">
      ${rest.filter(isShown).map(detail)}
      ${strangers.map((name) => link("", `Remove ${name}`, () => store(slot(name, move), null)))}
    </div>
    ${[{ id }, ...["when", "do", ...keys.map(({ name }) => name), ...strangers].map((name) => slot(name, move))].map((at) => mistakeAt(at))}
    <div class="chips">
      ${menu("", more, ask, { id: `${id}-more`, class: "more", "aria-label": "Add a detail" })}
      ${grows && link(`${id}-grow`, "Make it grow", () => edit(() => withGrowth(move, grows)))}
      <div class="chips end">
        ${item < count - 1 && iconButton(`${id}-down`, "down", "Move down", () => shift({ ...move, value: item + 1 }))}
        ${iconButton(`${id}-remove`, "trash", "Remove this move", () => shift(move))}
      </div>
    </div>
  </div>`;
}

/** @param {Place} owner is a weapon or a fighter @param {Weapon | undefined} base @param {string} label */
export function moveCards(owner, base, label) {
  const [{ move, numbers }, id] = [tableAt(owner), idOf(owner)];
  const moves = asTables(move);
  const value = { when: "every", seconds: 2, do: "shoot" };
  const add = () => edit({ edits: [{ ...owner, part: "move", value }] });
  const names = new Set([...Object.keys(asTable(numbers)), ...(base?.readable ?? [])]);
  return html`<div class="stack" tabindex="-1">
    ${moves.map((_, item) => moveCard({ ...owner, part: "move", item }, moves.length, base))}
    ${mistakeAt(slot("move", owner))}
    ${button(`${id}-add-move`, [icon("add"), label], add, { class: "add" })}
    <datalist id=${`${id}-numbers`}>${[...names].map((name) => html`<option value=${name} />`)}</datalist>
  </div>`;
}
