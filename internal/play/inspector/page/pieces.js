// Adding things to a level from a list of their pictures, and removing them.

import { $, make } from "./dom.js";
import { toBlob } from "./files.js";
import { on, send } from "./link.js";
import { notify, withdraw } from "./notice.js";

const dialog = /** @type {HTMLDialogElement} */ ($("pieces"));
let chosen = "";
let removable = "";

on("game", ({ script }) => {
  $("add").hidden = !script;
});
on("frame", ({ node }) => {
  removable = node?.removable ? node.id : "";
  $("node-remove").hidden = !removable;
});
on("close", () => dialog.close());

$("add").onclick = () => send("pieces");
$("pieces-cancel").onclick = () => dialog.close();
$("node-remove").onclick = () => send("remove", removable);

on("pieces", ({ pieces }) => {
  const buttons = pieces.map(({ name, label, png }) => {
    const canvas = make("canvas");
    createImageBitmap(toBlob(png)).then((picture) => {
      Object.assign(canvas, { width: picture.width, height: picture.height });
      canvas.getContext("2d")?.drawImage(picture, 0, 0);
    });
    const button = make("button", "piece", canvas, make("b", "", name), make("span", "dim", label));
    button.dataset.key = name;
    button.title = label;
    button.onclick = () => {
      dialog.close();
      choose(name);
    };
    return button;
  });
  $("pieces-list").replaceChildren(...buttons);
  if (!dialog.open) dialog.showModal();
});

/** @param {string} name a piece, or "" for none */
function choose(name) {
  chosen = name;
  $("stage").classList.toggle("placing", Boolean(name));
  if (!name) return withdraw("placing");
  send("pause");
  const stop = () => choose("");
  notify("placing", `Click in the picture to place ${name}.`, { label: "Cancel", run: stop, dismiss: stop });
}

/**
 * Adds the chosen piece at a pixel of the picture, and reports whether there was one.
 * @param {number} x
 * @param {number} y
 */
export function placePiece(x, y) {
  if (!chosen) return false;
  send("add", chosen, x, y);
  send("watch");
  choose("");
  return true;
}

addEventListener("keydown", ({ key, target, defaultPrevented }) => {
  if (defaultPrevented || (target instanceof Element && target.closest("input, textarea, dialog"))) return;
  if (key === "Escape") choose("");
  if (key === "Delete" && removable) send("remove", removable);
});
