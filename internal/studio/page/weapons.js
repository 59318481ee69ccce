// Finds weapons by name, and the dialog in which one is chosen.

/** @import { Place, Value, Weapon } from "./types" */
import { chip, chips, tile } from "./controls.js";
import { ask, closing, openDialog } from "./dialog.js";
import { moveFocus } from "./events.js";
import { slot, store } from "./fields.js";
import { goalsNow } from "./match.js";
import { emoji } from "./pictures.js";
import { html } from "./shared/ui.js";
import { ownWeapons, state, tableAt } from "./state.js";
import { capital, same } from "./text.js";

export const builtIn = () => [...state.catalog.weapons, ...state.catalog.bases];

/** @param {Value | undefined} name */
export const ownNamed = (name) => ownWeapons().find((place) => same(tableAt(place).name, name));

/** The user's weapons, in the files that the page edits and in any other that the match lists. */
export const ownNames = () => [
  ...new Set([...ownWeapons().map((place) => String(tableAt(place).name)), ...(state.project.own ?? [])]),
];

/** The built-in weapon that a name is, or is made from. Of a fusion, it is the first. @param {Value | undefined} name @returns {Weapon | undefined} */
export function baseOf(name, steps = ownWeapons().length) {
  const first = String(name ?? "").split("+")[0];
  const place = ownNamed(first);
  const own = place && tableAt(place);
  const found = builtIn().find((weapon) => same(weapon.name, String(own?.base ?? first).split("+")[0]));
  if (found || !own) return found;
  return own.base && steps > 0 ? baseOf(own.base, steps - 1) : state.catalog.bases[0];
}

/** Does something that needs the newest rules, once the user has agreed to them. @param {() => unknown} then */
export function underNewestRules(then) {
  const [now, { rules }] = [state.project.rules, state.catalog];
  if (!now || now === rules) return then();
  const why = `This match plays by rules ${now}, which has no weapons made of cards. Under rules ${rules} its seed gives another fight.`;
  ask("Move to the newest rules?", why, "Move", async () => (await store(slot("rules"), rules)) && then());
}

/** @param {Place} fighter @param {string} name */
export function give(fighter, name) {
  const hand = () => store(slot("weapon", fighter), name || null);
  return ownNamed(name)?.file === "weapons" ? underNewestRules(hand) : hand();
}

/** @param {string} now @param {(name: string) => unknown} onWeapon */
export function pickWeapon(now, onWeapon) {
  const pick = closing(onWeapon);
  const focused = state.catalog.weapons.find(({ name }) => same(name, now)) ?? state.catalog.weapons[0];
  // A clip is made and played only while its card is in view.
  const watcher = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) {
      const clip = /** @type {HTMLVideoElement} */ (target);
      if (isIntersecting)
        clip.play().catch(() => {}); // the weapon's animal stands in for it
      else clip.pause();
    }
  });
  const watch = (/** @type {Element | null} */ clip) => clip && watcher.observe(clip);
  const cards = () =>
    state.catalog.weapons.map(({ name, about, face }) => {
      const content = html`<div class="clip">
          ${emoji(face)}<video ref=${watch} preload="none" muted loop playsinline tabindex="-1" aria-hidden="true" src=${`sample/weapon/${name}`} />
        </div>
        <b>${capital(name)}</b><small>${capital(about)}</small>`;
      return tile(`weapon-${name}`, content, same(name, now), () => pick(name), { autofocus: name === focused.name });
    });
  const others = () => [...(goalsNow().some(({ armed }) => armed) ? [] : [""]), ...ownNames()];
  const body = () => [
    chips(others().map((name) => chip("", capital(name) || "None", same(name, now), () => pick(name)))),
    html`<div class="weapons" id="weapons" onKeyDown=${moveFocus}>${cards()}</div>`,
  ];
  openDialog({ title: "Choose a weapon", kind: "large", body, closed: () => watcher.disconnect() });
}
