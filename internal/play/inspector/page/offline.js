// What the page says once the program is gone, and its way back if only the connection was.

import { $, copy, setText } from "./dom.js";
import { download } from "./files.js";
import { address, hangUp, on } from "./link.js";

const retryMilliseconds = 2000;
/** @type {import("./link.js").Replies["bye"] | undefined} */
let bye;
let edited = 0;

on("frame", (frame) => {
  edited = frame.edited ?? 0;
});
on("bye", (message) => {
  bye = message;
  hangUp();
});

on("close", () => {
  for (const part of document.querySelectorAll("body > :not(#offline, #toast, dialog)")) part.setAttribute("inert", "");
  $("offline").hidden = false;
  if (bye) return showStopped(bye);
  setText($("offline-title"), "The connection to the program is lost");
  const lost = edited ? `, and with it ${count(edited)} that no file holds` : "";
  setText(
    $("offline-text"),
    `If it is still running, as behind a tunnel that broke, nothing is lost and this page will reconnect by itself. ` +
      `If it crashed or was killed, the run is gone${lost}: see its terminal, run inspect again and open the new address.`,
  );
  retry();
});

/** @param {number} edits */
const count = (edits) => (edits === 1 ? "1 edit" : `${edits} edits`);

/** @param {import("./link.js").Replies["bye"]} message */
function showStopped({ reason, edits, source, path, data }) {
  setText($("offline-title"), reason === "interrupted" ? "The program was stopped in its terminal" : "The program has quit");
  const unsaved = edits ? `The run has ${count(edits)} that no script holds. ` : "The run has no unsaved edits. ";
  const kept = data ? `This page keeps its take until you close it: save that, and go on with inspect --take ${path}. ` : "";
  setText($("offline-text"), `${unsaved}${kept}A new inspect has a new address.`);
  $("offline-save").hidden = !data;
  $("offline-save").onclick = () => download(path, data ?? "");
  $("offline-copy").hidden = !source;
  $("offline-copy").onclick = () => copy(source);
}

// Only the same program knows the token in the address, so this cannot join another run.
function retry() {
  const probe = new WebSocket(address);
  probe.onopen = () => location.reload();
  probe.onclose = () => setTimeout(retry, retryMilliseconds);
}
