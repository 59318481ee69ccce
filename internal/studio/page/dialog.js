// The one dialog, in which things are chosen and confirmed.

/** @import { Dialog } from "./types" */
import { button, hint, iconButton } from "./controls.js";
import { byId, inputOf } from "./events.js";
import { mistakeAt } from "./fields.js";
import { html, useLayoutEffect, useRef } from "./shared/ui.js";
import { set, state } from "./state.js";

let opened = 0;

export function closeDialog() {
  const [{ dialog }, element] = [state, document.querySelector("dialog")];
  set({ dialog: null });
  dialog?.closed?.();
  // A clip that is still on its way would hold one of the browser's few connections.
  for (const clip of element?.querySelectorAll("video") ?? []) {
    clip.removeAttribute("src");
    clip.load();
  }
  element?.close(); // which gives the focus back
}

/** @param {Dialog} dialog */
export function openDialog(dialog) {
  closeDialog();
  opened++;
  set({ dialog });
}

/** @param {{dialog: Dialog}} props */
function Modal({ dialog }) {
  const element = useRef(/** @type {HTMLDialogElement | null} */ (null));
  const pressedOutside = useRef(false);
  useLayoutEffect(() => element.current?.showModal(), []);
  // A drag that starts inside and ends on the backdrop is no click on it.
  const press = (/** @type {Event} */ event) => Object.assign(pressedOutside, { current: event.target === element.current });
  const click = (/** @type {Event} */ event) => pressedOutside.current && event.target === element.current && closeDialog();
  // Escape closes the element itself.
  const closed = () => state.dialog === dialog && closeDialog();
  return html`<dialog ref=${element} class=${dialog.kind} aria-labelledby="dialog-title" onPointerDown=${press} onClick=${click} onClose=${closed}>
    <div class="top"><h2 id="dialog-title">${dialog.title}</h2>${iconButton("close", "close", "Close", closeDialog)}</div>
    <div class="body">${dialog.body()}</div>
  </dialog>`;
}

export const dialog = () => state.dialog && html`<${Modal} key=${opened} dialog=${state.dialog} />`;

/** Returns a handler that closes the dialog first. @template {unknown[]} T @param {(...args: T) => unknown} then */
export const closing =
  (then) =>
  (/** @type {T} */ ...args) => {
    closeDialog();
    return then(...args);
  };

/** @param {string} title @param {string} text @param {string} verb @param {() => unknown} then */
export function ask(title, text, verb, then) {
  const body = () => html`<p>${text}</p>
    <div class="chips end">
      ${button("", "Cancel", closeDialog, { autofocus: true })}${button("confirm", verb, closing(then), { class: "primary" })}
    </div>`;
  openDialog({ title, kind: "small", body });
}

/** What was typed in a dialog that was closed, by its title, so that a stray click loses nothing. @type {Map<string, string>} */
const unsent = new Map();

/**
 * Asks for some text, and stays open to say why that was refused.
 * @param {{title: string, about: string, verb: string, start?: string, rows?: number}} how
 * @param {(text: string) => Promise<boolean>} then refuses at the anchor "answer"
 */
export function askFor({ title, about, verb, start = "", rows }, then) {
  const text = () => unsent.get(title) ?? start;
  const onInput = (/** @type {Event} */ event) => unsent.set(title, inputOf(event).value);
  const send = async () => {
    if (!(await then(text()))) return;
    unsent.delete(title);
    closeDialog();
  };
  /** @param {Event} event */
  const onSubmit = (event) => {
    event.preventDefault();
    byId("confirm").click();
  };
  const props = {
    id: "answer",
    "aria-label": title,
    autofocus: true,
    autocomplete: "off",
    spellcheck: false,
    onInput,
  };
  const body = () => html`${hint(about)}
    <form onSubmit=${onSubmit}><${rows ? "textarea" : "input"} rows=${rows} value=${text()} ...${props} /></form>
    ${mistakeAt({ id: "answer" })}
    <div class="chips end">${button("confirm", verb, send, { class: "primary" })}</div>`;
  set({ refusal: null });
  openDialog({ title, kind: rows ? "fitted" : "small", body, closed: () => set({ refusal: null }) });
}
