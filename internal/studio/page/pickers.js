// The dialogs in which a face or a weapon is chosen.

/** @import { Child, Choice } from "./types" */
import { byId, capital, emoji, fileURL, h, inputOf, patch } from "./dom.js";
import { chip, dropping, fileButton, hint } from "./fields.js";
import { call, messageOf, state } from "./store.js";

const dialog = /** @type {HTMLDialogElement} */ (byId("dialog"));
dialog.onclose = () => dialog.open || dialog.replaceChildren();
dialog.onclick = (event) => event.target === dialog && dialog.close();

/** @param {string} title @param {Child[]} children */
function show(title, ...children) {
  const top = h("div.top", {}, h("h2", { id: "dialog-title" }, title), h("button", { onclick: () => dialog.close() }, "Close"));
  dialog.replaceChildren(h("div", {}, top, children));
  dialog.showModal();
}

/** @template T @param {(chosen: T) => unknown} then @returns {(chosen: T) => void} */
const closing = (then) => (chosen) => {
  dialog.close();
  then(chosen);
};

/** @param {string} face */
export const isFile = (face) => /[./\\]/.test(face);

/** @param {string} face an emoji, or a path from the file `from` @param {string} from */
export function faceImage(face, from) {
  if (!isFile(face)) return emoji(face);
  const path = from.slice(0, from.lastIndexOf("/") + 1) + face;
  return h("img.photo", { loading: "lazy", alt: "", src: fileURL(path) });
}

/** @type {Record<string, Choice[]> | undefined} */
let faces;

/** @param {(choice: Choice, fromCast: boolean) => unknown} onFace @param {(file: File) => unknown} onFile */
export async function pickFace(onFace, onFile) {
  const [groups, grid] = [h("div.chips"), h("div.faces", {}, hint("Loading…"))];
  let [group, query] = ["animals", ""];
  const draw = () => {
    if (!faces) return;
    const names = [...state.catalog.casts, "emoji"];
    /** @param {string} name */
    const choose = (name) => {
      group = name;
      draw();
    };
    patch(groups, ...names.map((name) => chip(capital(name), !query && name === group, () => choose(name))));
    const found = (query ? names : [group]).flatMap((from) =>
      (faces?.[from] ?? [])
        .filter(({ name, face }) => name.toLowerCase().includes(query) || face === query)
        .map((choice) => ({ choice, pick: closing(() => onFace(choice, from !== "emoji")) })),
    );
    const buttons = found.map(({ choice, pick }) =>
      h("button", { title: choice.name, "aria-label": choice.name, onclick: pick }, emoji(choice.face)),
    );
    // Flags and joined emoji are not all listed, so a pasted one is offered as it is.
    if (!found.length && /\p{Extended_Pictographic}|\p{RI}/u.test(query)) {
      buttons.push(
        h(
          "button",
          { "aria-label": query, onclick: closing(() => onFace({ name: "", about: "", face: query }, false)) },
          emoji(query),
        ),
      );
    }
    patch(grid, buttons.length ? buttons : hint("Nothing has that name. You can paste any emoji here."));
  };
  /** @param {Event} event */
  const oninput = (event) => {
    query = inputOf(event).value.trim().toLowerCase();
    draw();
  };
  show(
    "Choose a face",
    h("input", {
      id: "search",
      type: "search",
      placeholder: "Search: frog, Brazil, pizza…",
      "aria-label": "Search",
      autofocus: true,
      oninput,
    }),
    h(
      "div.drop",
      dropping(closing(onFile)),
      fileButton("Use a photo", "photo", "image/png,image/jpeg", closing(onFile)),
      hint(`or drop one here: PNG or JPEG, up to ${state.catalog.uploadMB} MB`),
    ),
    groups,
    grid,
  );
  try {
    faces ??= await call("faces", {});
    draw();
  } catch (error) {
    patch(grid, hint(capital(messageOf(error))));
  }
}

/** @param {string} now @param {string[]} own the names of the file's own weapons @param {(name: string) => unknown} onWeapon */
export function pickWeapon(now, own, onWeapon) {
  // A clip is made and played only while its card is in view.
  const watcher = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) {
      const clip = /** @type {HTMLVideoElement} */ (target);
      clip.muted = true;
      if (isIntersecting) clip.play().catch(() => {});
      else clip.pause();
    }
  });
  const cards = state.catalog.weapons.map(({ name, about, face }) => {
    const clip = h("video", {
      preload: "none",
      loop: true,
      playsinline: true,
      tabindex: -1,
      "aria-hidden": "true",
      src: `weapon/${name}`,
    });
    watcher.observe(clip);
    const props = { id: `weapon-${name}`, "aria-pressed": String(name === now), onclick: closing(() => onWeapon(name)) };
    return h("button", props, h("div.clip", {}, emoji(face), clip), h("b", {}, capital(name)), h("small", {}, capital(about)));
  });
  const stop = () => {
    watcher.disconnect();
    // A clip that is still on its way would hold up the preview.
    for (const clip of cards.flatMap((card) => [...card.querySelectorAll("video")])) {
      clip.removeAttribute("src");
      clip.load();
    }
  };
  dialog.addEventListener("close", stop, { once: true });
  const ownChips = own.map((name) => chip(name, name === now, () => closing(onWeapon)(name)));
  show("Choose a weapon", own.length > 0 && h("div.chips", {}, ownChips), h("div.weapons", {}, cards));
}
