// Save to script: shows what would change in the game's files, and then writes it.

import { $, make, setText, toast } from "./dom.js";
import { on, send } from "./link.js";

const dialog = /** @type {HTMLDialogElement} */ ($("diff"));
let digest = "";

on("game", ({ script }) => {
  $("save-script").hidden = !script;
});
on("frame", ({ edited }) => $("save-script").classList.toggle("pending", Boolean(edited)));

$("save-script").onclick = () => {
  send("pause");
  send("diff");
};
$("diff-write").onclick = () => {
  if (digest) send("write", digest);
  digest = ""; // a double click must write once
};
$("diff-cancel").onclick = () => dialog.close();

on("diff", (diff) => {
  digest = diff.digest;
  const files = diff.files.map(({ path, hunks }) => make("section", "", make("h3", "", path), ...hunks.map(showHunk)));
  const none = diff.changes.length === 0;
  const changes = none ? make("p", "", "No edit has a place in the script yet.") : list(diff.changes);
  const left = diff.left.length > 0 ? [make("h3", "", "Not saved: these stay in the run's log"), list(diff.left)] : [];
  show([changes, ...files, ...left], "", !none);
});

on("error", ({ command, message }) => {
  if (/^(diff|write)\b/.test(command)) show([], message, false);
});

on("write", ({ paths }) => {
  dialog.close();
  toast(paths.length > 0 ? `Saved ${paths.map((path) => path.split("/").at(-1)).join(", ")}` : "The files already say that");
});
on("close", () => dialog.close());

/**
 * @param {HTMLElement[]} parts
 * @param {string} problem
 * @param {boolean} canWrite
 */
function show(parts, problem, canWrite) {
  $("diff-body").replaceChildren(...parts);
  setText($("diff-problem"), problem);
  $("diff-write").hidden = !canWrite;
  setText($("diff-cancel"), canWrite ? "Cancel" : "Close");
  if (!dialog.open) dialog.showModal();
  $(canWrite ? "diff-write" : "diff-cancel").focus();
}

/** @param {string[]} items */
const list = (items) => make("ul", "", ...items.map((item) => make("li", "", item)));

/** @param {import("./link.js").Hunk} hunk */
function showHunk(hunk) {
  const paired = hunk.old.length === hunk.new.length;
  const removed = hunk.old.map((line, i) => make("del", "", ...marked(line, paired ? hunk.new[i] : line)));
  const added = hunk.new.map((line, i) => make("ins", "", ...marked(line, paired ? hunk.old[i] : line)));
  return make("div", "hunk", make("span", "dim", `line ${hunk.line}`), ...removed, ...added);
}

/**
 * Returns a line with a mark on the words in which it differs from another.
 * @param {string} line
 * @param {string} other
 */
function marked(line, other) {
  const [mine, theirs] = [line, other].map((text) => text.match(/[\w-]+|[^\w-]/gu) ?? []);
  const most = Math.min(mine.length, theirs.length);
  let head = 0;
  let tail = 0;
  while (head < most && mine[head] === theirs[head]) head++;
  while (head + tail < most && mine.at(-1 - tail) === theirs.at(-1 - tail)) tail++;
  const end = mine.length - tail;
  return [mine.slice(0, head).join(""), make("mark", "", mine.slice(head, end).join("")), mine.slice(end).join("")];
}
