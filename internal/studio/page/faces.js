// The dialog in which an emoji or a picture is chosen.

/** @import { Choice } from "./types" */
import { call } from "./api.js";
import { closing, openDialog } from "./dialog.js";
import { byId, h, inputOf, moveFocus } from "./dom.js";
import { chip, chips, dropping, fileButton, hint } from "./fields.js";
import { emoji } from "./pictures.js";
import { set, state } from "./state.js";
import { capital, messageOf, same } from "./text.js";

/** @type {Record<string, Choice[]> | undefined} */
let groups;

const regions = new Intl.DisplayNames("en", { type: "region" });

async function loadGroups() {
  const { flags, ...all } = await call("faces", {});
  const others = flags.filter(({ face }) => !all.countries.some((known) => known.face === face));
  all.countries.push(...others.map((flag) => ({ ...flag, name: regions.of(flag.name) ?? flag.name })));
  all.countries.sort((a, b) => a.name.localeCompare(b.name));
  return all;
}

/** Returns a name as the channel's words have it. @param {string} name */
function translated(name) {
  const words = Object.entries(state.project.channel.values?.words ?? {});
  return String(words.find(([phrase]) => same(phrase, name))?.[1] ?? name);
}

/** Whether a name came with a face, so that the user has not written it. @param {string} name */
export const isGivenName = (name) =>
  [...state.catalog.castNames, ...(groups?.countries ?? []).map((country) => country.name)].some(
    (given) => given === name || translated(given) === name,
  );

/** @param {string} text */
const fold = (text) =>
  text
    .normalize("NFD")
    .replace(/\p{Diacritic}/gu, "")
    .toLowerCase();

/** Returns each face once, those with a word that starts so first. The emoji's names are no names for fighters. @param {string} query @param {string[]} from */
function search(query, from) {
  /** @type {Map<string, Choice & {named: boolean}>} */
  const found = new Map();
  const wanted = fold(query);
  for (const group of from) {
    for (const choice of groups?.[group] ?? []) {
      const fits = wanted.split(" ").every((word) => fold(choice.name).includes(word)) || choice.face === query;
      if (fits && !found.has(choice.face)) found.set(choice.face, { ...choice, named: group !== "emoji" });
    }
  }
  // Joined emoji are not listed, so a pasted one is offered as it is.
  if (!found.size && /\p{Extended_Pictographic}|\p{RI}|\u20e3/u.test(query)) return [{ name: query, face: query, named: false }];
  const late = (/** @type {Choice} */ { name }) => Number(!` ${fold(name)}`.includes(` ${wanted}`));
  return [...found.values()].sort((a, b) => late(a) - late(b));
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
  const body = () => {
    const found = query.trim() ? search(query.trim(), names) : search("", [group]);
    const buttons = found.map(({ name, face, named }, i) => {
      const onclick = closing(() => onFace(face, named ? translated(name) : ""));
      const props = { title: capital(name), "aria-label": name, tabindex: i ? -1 : 0, onclick };
      return h("button", props, emoji(face), (named || query) && h("small", {}, capital(name)));
    });
    const first = () => byId("faces").querySelector("button");
    /** @param {Event} event */
    const onsubmit = (event) => {
      event.preventDefault();
      first()?.click();
    };
    const onkeydown = (/** @type {KeyboardEvent} */ event) => event.key === "ArrowDown" && first()?.focus();
    const oninput = (/** @type {Event} */ event) => look(inputOf(event).value);
    const placeholder = "Search: frog, Brazil, pizza…";
    const empty = groups ? "Nothing has that name in English. You can paste any emoji here." : capital(failure) || "Loading…";
    return [
      h(
        "form",
        { onsubmit },
        h("input", {
          id: "search",
          placeholder,
          "aria-label": "Search",
          autocomplete: "off",
          autofocus: true,
          value: query,
          oninput,
          onkeydown,
        }),
      ),
      h(
        "div.drop",
        dropping(closing(onFile)),
        fileButton("Use a photo", "photo", "image/*", closing(onFile)),
        hint(`or drop one here. PNG, JPEG, WebP or GIF, up to ${state.catalog.uploadMB} MB.`),
      ),
      chips(names.map((name) => chip(`group-${name}`, capital(name), !query && name === group, () => look("", name)))),
      h("div.faces", { id: "faces", onkeydown: moveFocus }, buttons.length ? buttons : hint(empty)),
    ];
  };
  openDialog({ title, kind: "large", body });
  try {
    groups ??= await loadGroups();
  } catch (error) {
    failure = messageOf(error);
  }
  set();
}
