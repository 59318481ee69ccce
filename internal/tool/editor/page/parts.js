// Small controls.

import { html, useEffect, useLayoutEffect, useRef } from "./shared/ui.js";
import { now, set, state } from "./store.js";

/** @import { Markup } from "./shared/ui.js" */
/** @import { Pen, Point, Question } from "./types.js" */

/** @param {Event} event */
export const typed = (event) => /** @type {HTMLInputElement} */ (event.currentTarget).value;

/** @param {number} n */
export const hex = (n) => n.toString(16).toUpperCase();

/** @param {number} count */
export const upTo = (count) => Array.from({ length: count }, (_, i) => i);

/** @param {number[]} color */
export const cssColor = (color) => `#${color.map((n) => n.toString(16).padStart(2, "0")).join("")}`;

/** @param {string} text as in #ff8000 */
export const channels = (text) => [1, 3, 5].map((at) => Number.parseInt(text.slice(at, at + 2), 16));

/** @param {{title: string, side?: Markup, children: Markup}} props */
export const Panel = ({ title, side, children }) => html`<section><h2>${title}<span>${side}</span></h2>${children}</section>`;

/** @param {{label: string, children: Markup}} props */
export const Field = ({ label, children }) => html`<label class="field"><span>${label}</span>${children}</label>`;

/** @param {{label: string, on: boolean, toggle: (on: boolean) => void, title?: string}} props */
export const Chip = ({ label, on, toggle, title }) =>
  html`<button type="button" class="chip" name=${label} title=${title} aria-pressed=${String(on)} onClick=${() => toggle(!on)}>${label}</button>`;

/** @param {{label: string, run: () => void, title?: string, disabled?: boolean}} props */
export const Action = ({ label, run, title, disabled }) =>
  html`<button type="button" name=${label} title=${title} disabled=${disabled} onClick=${run}>${label}</button>`;

/** @param {{names: string[], chosen: string, pick: (name: string) => void}} props */
export const Segments = ({ names, chosen, pick }) => html`<div class="segments">
  ${names.map((name) => html`<button name=${name} aria-pressed=${String(name === chosen)} onClick=${() => pick(name)}>${name}</button>`)}
</div>`;

/** @param {{name: string, options: [string | number, string][], value: string | number, pick?: (value: string) => void}} props */
export const Select = ({ name, options, value, pick }) => html`<select name=${name} aria-label=${name}
  value=${pick && String(value)} onChange=${(/** @type {Event} */ event) => pick?.(typed(event))}>
  ${options.map(([key, label]) => html`<option value=${String(key)} selected=${pick ? undefined : key === value}>${label}</option>`)}
</select>`;

/**
 * A whole number, which counts once it is entered. What is being typed is left alone when the page is drawn again.
 * @param {{name: string, value: number, least: number, most: number, enter?: (value: number) => void}} props
 */
export function Whole({ name, value, least, most, enter }) {
  const field = useRef(/** @type {HTMLInputElement | null} */ (null));
  useLayoutEffect(() => {
    if (field.current && (enter || !field.current.value) && document.activeElement !== field.current)
      field.current.value = String(value);
  });
  const onChange = () => field.current?.reportValidity() && enter?.(field.current.valueAsNumber);
  return html`<input ref=${field} type="number" required name=${name} aria-label=${name} min=${least} max=${most} onChange=${onChange} />`;
}

/**
 * A picture with hard pixels. With moving, it is drawn for each of the game's frames.
 * @param {{size: Point, draw: (pen: Pen, frame: number) => void, moving?: boolean, class?: string, id?: string, onPointerDown?: (event: PointerEvent) => void}} props
 */
export function Picture({ size, draw, moving, ...rest }) {
  const canvas = useRef(/** @type {HTMLCanvasElement | null} */ (null));
  useLayoutEffect(() => {
    let request = 0;
    const paint = () => {
      const pen = canvas.current?.getContext("2d");
      pen?.reset();
      if (pen) draw(pen, Math.floor((performance.now() * 60) / 1000));
      if (moving) request = requestAnimationFrame(paint);
    };
    paint();
    return () => cancelAnimationFrame(request);
  });
  return html`<canvas ref=${canvas} width=${size.X} height=${size.Y} ...${rest} />`;
}

/**
 * Listens for the keys that no field, question or game is taking. The listener gets a name such as "Ctrl+z", and says if it used it.
 * @param {(key: string, event: KeyboardEvent) => unknown} listener
 */
export function useKeys(listener) {
  useLayoutEffect(() => {
    /** @param {KeyboardEvent} event */
    const listen = (event) => {
      const chord = event.ctrlKey || event.metaKey;
      const key = `${chord ? "Ctrl+" : ""}${event.key.length === 1 ? event.key.toLowerCase() : event.key}`;
      const inField = event.target instanceof Element && event.target.closest("input, select, textarea, #game canvas");
      if (now.question || now.dragging || event.defaultPrevented || (inField && !/^Ctrl\+[szy]$/.test(key))) return;
      if (listener(key, event)) event.preventDefault();
    };
    addEventListener("keydown", listen);
    return () => removeEventListener("keydown", listen);
  });
}

/** @param {{question: Question}} props */
export function Dialog({ question }) {
  const dialog = useRef(/** @type {HTMLDialogElement | null} */ (null));
  useEffect(() => dialog.current?.showModal(), []);
  const close = () => set({ question: null });
  /** @param {SubmitEvent} event */
  const submit = (event) => {
    event.preventDefault();
    if (now.question) question.answer(new FormData(/** @type {HTMLFormElement} */ (event.currentTarget)));
    close();
  };
  return html`<dialog ref=${dialog} onClose=${close}><form onSubmit=${submit}>
    <h1>${question.title}</h1>
    ${question.text && html`<p class="hint">${question.text}</p>`}
    ${question.fields()}
    <div class="actions"><${Action} label="Cancel" run=${close} /><button class="primary">${question.action}</button></div>
  </form></dialog>`;
}

/**
 * @param {string} title
 * @param {string} text
 * @param {(name: string) => void} answer
 */
export function askName(title, text, answer) {
  const fields = () => html`<${Field} label="Name"><input name="name" required autofocus spellcheck=${false} /><//>`;
  set({ question: { title, text, action: "Create", fields, answer: (form) => answer(String(form.get("name"))) } });
}

/** @param {{names: string[], chosen: string, pick: (name: string) => void}} props */
export const FileList = ({ names, chosen, pick }) => html`<div class="list">
  ${names.map((name) => {
    const unsaved = state.files.some((file) => file.name === name && file.unsaved);
    return html`<button name=${name} class=${unsaved ? "unsaved" : ""} aria-pressed=${String(name === chosen)} onClick=${() => pick(name)}>${name}</button>`;
  })}
</div>`;
