// The dialog in which an emoji or a picture is chosen.

/** @import { Face, Table } from "./types" */
import { call } from "./api.js";
import { chip, chips, fileButton, hint } from "./controls.js";
import { closing, openDialog } from "./dialog.js";
import { byId, dropping, inputOf, moveFocus } from "./events.js";
import { emoji } from "./pictures.js";
import { html } from "./shared/ui.js";
import { set, state } from "./state.js";
import { capital, fits, fold, messageOf } from "./text.js";

/** @type {Record<string, Face[]> | undefined} */
let groups;

/** @type {Record<string, Intl.DisplayNames>} */
const regions = {};

/** @param {string | undefined} region */
function country(region, language = state.project.tag) {
  regions[language] ??= new Intl.DisplayNames([language, "en"], { type: "region" });
  return (region && regions[language].of(region)) || "";
}

/** A cast's name stays in English, which the game translates. Any other flag's is in the channel's language. @param {Face} face */
const nameOf = ({ name, region }) => name || country(region);

/** Whether a fighter's name came with its face, so that the user has not written it. @param {Table} fighter */
export const hasGivenName = ({ name, face }) =>
  state.catalog.casts.some((cast) =>
    groups?.[cast].some((given) => given.face === face && [nameOf(given), country(given.region, "en")].includes(String(name))),
  );

/** Returns each face once, those with a word that starts so first. The emoji's names are no names for fighters. @param {string} query @param {string[]} from */
function search(query, from) {
  /** @type {Map<string, {face: string, name: string, named: boolean}>} */
  const found = new Map();
  for (const group of from) {
    for (const one of groups?.[group] ?? []) {
      const { face, name, region, also = "" } = one;
      if (found.has(face) || !(face === query || fits(`${name} ${country(region)} ${country(region, "en")} ${also}`, query)))
        continue;
      found.set(face, { face, name: nameOf(one), named: group !== "emoji" });
    }
  }
  // Joined emoji are not listed, so a pasted one is offered as it is.
  if (!found.size && /\p{Extended_Pictographic}|\p{RI}|\u20e3/u.test(query)) return [{ name: query, face: query, named: false }];
  const late = (/** @type {{name: string}} */ { name }) => Number(!` ${fold(name)}`.includes(` ${fold(query)}`));
  const byName = !query && from[0] === "countries";
  return [...found.values()].sort((a, b) => (byName ? a.name.localeCompare(b.name) : late(a) - late(b)));
}

/** @param {string} title @param {(face: string, name: string) => unknown} onFace the name may be empty @param {(file: File) => unknown} onFile */
export async function pickFace(title, onFace, onFile, group = "animals") {
  const names = [...state.catalog.casts, "emoji"];
  let [query, failure] = ["", ""];
  /** @param {string} text */
  const look = (text, inGroup = group) => {
    [query, group] = [text, inGroup];
    set();
  };
  const first = () => byId("faces").querySelector("button");
  const onKeyDown = (/** @type {KeyboardEvent} */ event) => event.key === "ArrowDown" && first()?.focus();
  /** @param {Event} event */
  const onSubmit = (event) => {
    event.preventDefault();
    first()?.click();
  };
  const onInput = (/** @type {Event} */ event) => look(inputOf(event).value);
  const body = () => {
    const found = query.trim() ? search(query.trim(), names) : search("", [group]);
    const buttons = found.map(
      ({ name, face, named }, i) =>
        html`<button key=${face} title=${capital(name)} aria-label=${name} tabindex=${i ? -1 : 0} onClick=${closing(() => onFace(face, named ? name : ""))}>
          ${emoji(face)}${(named || query) && html`<small>${capital(name)}</small>`}
        </button>`,
    );
    const none = groups ? "Nothing has that name in English. You can paste any emoji here." : capital(failure) || "Loading…";
    return html`<form onSubmit=${onSubmit}><input id="search" placeholder="Search: frog, Brazil, pizza…" aria-label="Search" autocomplete="off" autofocus
        value=${query} onInput=${onInput} onKeyDown=${onKeyDown} /></form>
      <div class="drop" ...${dropping(closing(onFile))}>
        ${fileButton("Use a photo", "photo", "image/*", closing(onFile))}
        ${hint(`or drop one here. PNG, JPEG, WebP or GIF, up to ${state.catalog.uploadMB} MB.`)}
      </div>
      ${chips(names.map((name) => chip(`group-${name}`, capital(name), !query && name === group, () => look("", name))))}
      <div class="faces" id="faces" onKeyDown=${moveFocus}>${buttons.length ? buttons : hint(none)}</div>`;
  };
  openDialog({ title, kind: "large", body });
  try {
    groups ??= await call("faces", {});
  } catch (error) {
    failure = messageOf(error);
  }
  set();
}
