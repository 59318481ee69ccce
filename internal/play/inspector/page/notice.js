// A message over the picture that stays until it is dealt with.

import { $, setText } from "./dom.js";

/** @typedef {{label: string, run: () => void, dismiss?: () => void}} Action */

let subject = "";

/**
 * Shows a notice in place of any other.
 * @param {string} about what `withdraw` knows it by
 * @param {string} text
 * @param {Action} action
 */
export function notify(about, text, action) {
  subject = about;
  setText($("notice-text"), text);
  setText($("notice-action"), action.label);
  $("notice-action").onclick = () => {
    $("notice").hidden = true;
    action.run();
  };
  $("notice-close").onclick = () => {
    withdraw(about);
    action.dismiss?.();
  };
  $("notice").hidden = false;
}

/** @param {string} about */
export function withdraw(about) {
  if (about === subject) $("notice").hidden = true;
}
