// The one dialog, in which things are chosen and confirmed.

/** @import { Dialog } from "./types" */
import { byId, h, patch } from "./dom.js";
import { button, iconButton } from "./fields.js";
import { set, state } from "./state.js";

const element = /** @type {HTMLDialogElement} */ (byId("dialog"));
let pressedOutside = false;

export function closeDialog() {
  state.dialog?.closed?.();
  // A clip that is still on its way would hold one of the browser's few connections.
  for (const clip of element.querySelectorAll("video")) {
    clip.removeAttribute("src");
    clip.load();
  }
  element.close();
  element.replaceChildren();
  set({ dialog: null });
}

// Escape closes the element itself.
element.addEventListener("close", () => !element.open && state.dialog && closeDialog());
// A drag that starts inside and ends on the backdrop is no click on it.
element.onpointerdown = (event) => {
  pressedOutside = event.target === element;
};
element.addEventListener("click", (event) => pressedOutside && event.target === element && closeDialog());

/** @param {Dialog} dialog */
export function openDialog(dialog) {
  closeDialog();
  set({ dialog });
  drawDialog();
  element.showModal();
}

export function drawDialog() {
  if (!state.dialog) return;
  const { title, kind, body } = state.dialog;
  element.className = kind;
  const top = h("div.top", {}, h("h2", { id: "dialog-title" }, title), iconButton("close", "close", "Close", closeDialog));
  patch(element, top, h("div.body", {}, body()));
}

/** Returns a handler that closes the dialog first. @template {unknown[]} T @param {(...args: T) => unknown} then */
export const closing =
  (then) =>
  (/** @type {T} */ ...args) => {
    closeDialog();
    then(...args);
  };

/** @param {string} title @param {string} text @param {string} verb @param {() => unknown} then */
export function ask(title, text, verb, then) {
  const body = () => [
    h("p", {}, text),
    h(
      "div.chips.end",
      {},
      button("", "Cancel", closeDialog, { autofocus: true }),
      button("confirm", verb, closing(then), { class: "primary" }),
    ),
  ];
  openDialog({ title, kind: "small", body });
}
