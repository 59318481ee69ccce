// Buttons and arrangements, which know nothing of the files.

/** @import { Command, Markup, Props } from "./types" */
/** @import { Icon } from "./pictures.js" */
import { inputOf } from "./events.js";
import { emoji, icon } from "./pictures.js";
import { html, useState } from "./shared/ui.js";
import { same } from "./text.js";

/** The buttons whose action is still on its way. @type {WeakSet<EventTarget>} */
const busy = new WeakSet();

/** @param {string} id @param {Markup} label @param {() => unknown} act @param {Props} props */
export function button(id, label, act, props = {}) {
  /** @param {Event} event */
  const onClick = async ({ currentTarget }) => {
    if (!currentTarget || busy.has(currentTarget)) return;
    // A choice may be changed again at once.
    if (!("aria-pressed" in props || "aria-checked" in props || "data-repeats" in props)) busy.add(currentTarget);
    try {
      await act();
    } finally {
      busy.delete(currentTarget);
    }
  };
  return html`<button id=${id || undefined} onClick=${onClick} ...${props}>${label}</button>`;
}

/** @param {string} id @param {Icon} name @param {string} label @param {() => unknown} act @param {Props} props */
export const iconButton = (id, name, label, act, props = {}) =>
  button(id, icon(name), act, { class: "plain", title: label, "aria-label": label, ...props });

/** @param {string} id @param {Markup} label @param {() => unknown} act */
export const link = (id, label, act) => button(id, label, act, { class: "link" });

/** @param {string} id @param {Markup} label @param {boolean} on @param {() => unknown} act @param {Props} props */
export const chip = (id, label, on, act, props = {}) => button(id, label, act, { class: "chip", "aria-pressed": on, ...props });

/** A large choice, with a picture. @param {string} id @param {Markup} content @param {boolean} on @param {() => unknown} act @param {Props} props */
export const tile = (id, content, on, act, props = {}) => chip(id, content, on, act, { class: "tile", ...props });

/** @param {string} id @param {string} label @param {string} about @param {boolean} on @param {() => unknown} act */
export const toggle = (id, label, about, on, act) =>
  button(id, html`<span><b>${label}</b><small>${about}</small></span><i />`, act, {
    class: "toggle",
    role: "switch",
    "aria-checked": on,
  });

/** @param {string} now @param {string[][]} options each a value, its text and perhaps a tip @param {(value: string) => unknown} pick @param {Props} props */
export function menu(now, options, pick, props = {}) {
  const found = options.find(([value]) => same(value, now));
  const items = (found ? options : [...options, [now, now]]).map(
    ([value, text, tip]) => html`<option value=${value} title=${tip}>${text}</option>`,
  );
  const onChange = (/** @type {Event} */ event) => pick(inputOf(event).value);
  return html`<select ...${props} value=${found?.[0] ?? now} onChange=${onChange}>${items}</select>`;
}

/** @param {string} label @param {string} id @param {Markup} control */
export const labelled = (label, id, control) => html`<div class="field"><label for=${id}>${label}</label>${control}</div>`;

/** @param {string} title @param {Markup[]} children */
export const card = (title, ...children) => html`<section class="card" tabindex="-1"><h2>${title}</h2>${children}</section>`;

/** @param {Markup[]} children */
export const row = (...children) => html`<div class="row">${children}</div>`;

/** Puts its children at the two ends of a line. @param {Markup[]} children */
export const spread = (...children) => html`<div class="top">${children}</div>`;

/** @param {Markup[]} children */
export const chips = (...children) => html`<div class="chips">${children}</div>`;

/** @param {Markup[]} children */
export const hint = (...children) => html`<p class="hint">${children}</p>`;

/** @param {string} face @param {string} title @param {string} text @param {Markup[]} more */
export const empty = (face, title, text, ...more) =>
  html`<div class="empty">${emoji(face)}<b>${title}</b>${hint(text)}${more}</div>`;

/** @param {number} share @param {string} label */
export const progress = (share, label) =>
  html`<div class="progress" role="progressbar" aria-label=${label} aria-valuenow=${Math.round(100 * share)}>
    <i style=${`width: ${100 * share}%`} />
  </div>`;

/** @param {string} label @param {string} id @param {string} accept @param {(file: File) => unknown} take */
export function fileButton(label, id, accept, take) {
  /** @param {Event} event */
  const onChange = (event) => {
    const file = inputOf(event).files?.[0];
    if (file) take(file);
    inputOf(event).value = "";
  };
  return html`<label class="button">${label}<input class="unseen" id=${id} type="file" accept=${accept} onChange=${onChange} /></label>`;
}

/** @param {{text: string, id: string}} props */
function Copyable({ text, id }) {
  const [said, say] = useState({ text: "", word: "" });
  /** @param {Event} event */
  const copy = async (event) => {
    getSelection()?.selectAllChildren(/** @type {Node} */ (inputOf(event).previousSibling));
    const word = await navigator.clipboard.writeText(text).then(
      () => "Copied",
      () => "Press Ctrl+C",
    );
    say({ text, word });
  };
  // A flag must not break after its dashes.
  const words = text.split(/(--\S+)/).map((part, i) => (i % 2 ? html`<span>${part}</span>` : part));
  return html`<div class="copyable"><code id=${id}>${words}</code><button onClick=${copy}>${said.text === text ? said.word : "Copy"}</button></div>`;
}

/** @param {string} text @param {string} id */
export const copyable = (text, id) => html`<${Copyable} text=${text} id=${id} />`;

/** Shows a command for each of the system's terminals. @param {Command} command @param {string} id */
export const pastable = (command, id) =>
  command.map(({ shell, line }, i) => [command.length > 1 && hint(`In ${shell}`), copyable(line, i ? `${id}-${shell}` : id)]);
