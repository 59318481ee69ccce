// The header, the transport and the keyboard. Each panel is a module of its own.

import { on, send } from "./link.js";
import { $, copy, setPressed, setText, toast } from "./dom.js";
import { formatTime } from "./timeline.js";
import { control, sendWaiting } from "./controls.js";
import { download } from "./files.js";
import "./breakpoints.js";
import "./graph.js";
import "./offline.js";
import "./properties.js";
import "./script.js";
import "./stage.js";
import "./tree.js";
import "./undo.js";

let frame = { paused: true };
let lastBreak = null;
let stack = "";

on("open", () => ["game", "watch", "frame"].forEach((command) => send(command)));
on("close", () => {
  document.body.classList.add("offline");
  showState("failed", "Disconnected");
});

on("game", (game) => {
  document.title = `${game.name} · Retake inspector`;
  setText($("game"), game.name);
  setText($("run"), [game.label, `seed ${game.seed}`].filter(Boolean).join(" · "));
  if (game.script) $("copy-edits").hidden = false;
  $("run").title = $("run").textContent;
  gameKeys = new Set(game.actions.flatMap((a) => a.keys.map((key) => key.toLowerCase())));
});

on("frame", (message) => {
  frame = message;
  // Asking for one frame at a time lets a slow page skip frames instead of falling behind.
  if (document.hidden) requestAnimationFrame(() => send("frame"));
  else send("frame");

  if (!frame.problem) stack = "";
  $("problem").hidden = !frame.problem;
  setText($("problem"), `${frame.problem}\n\n${stack}`.trim());
  if (frame.problem) showState("failed", "Error");
  else if (!frame.paused) showState("playing", frame.ended ? "Playing past the end" : "Playing");
  else showState("paused", lastBreak?.tick === frame.tick ? `Break: ${lastBreak.reason}` : "Paused");

  $("play").setAttribute("aria-label", frame.paused ? "Resume" : "Pause");
  setText($("time"), formatTime(frame.tick));
  if (document.activeElement !== $("tick")) $("tick").value = frame.tick;
  for (const button of $("speeds").children) setPressed(button, Number(button.dataset.speed) === frame.speed);
  if (frame.node?.source) $("copy-edits").hidden = false;
});

function showState(className, text) {
  $("state").className = className;
  setText($("state"), text);
}

on("break", (message) => (lastBreak = message));
on("error", (error) => {
  if (/^(diff|write)\b/.test(error.command)) return;
  if (error.command) toast(error.message);
  else stack = error.stack ?? "";
});
on("reload", (reload) => {
  if (!reload.ok) return;
  toast(`Reloaded ${reload.path}`);
  send("game");
});
on("note", ({ message }) => toast(message));
on("source", ({ text, left = [] }) => {
  if (text) copy(text, left.length ? `Copied, without ${left.join(", ")}` : "Copied");
  else toast(left.length ? `There is no script text up to this tick for ${left.join(", ")}` : "Nothing has been edited yet");
});
for (const type of ["shot", "save"]) {
  on(type, ({ path, data, note }) => {
    download(path, data);
    toast(note ? `Saved ${path}, but ${note}` : `Saved ${path}`);
  });
}

const buttons = { start: "seek 0", back: "back", restart: "restart", shot: "shot", save: "save", "copy-edits": "source" };
for (const [id, command] of Object.entries(buttons)) $(id).onclick = () => send(command);
$("step").onclick = () => goOn("step");
$("play").onclick = () => (frame.paused ? goOn("resume") : send("pause"));
function goOn(command) {
  sendWaiting();
  send(command);
}
for (const button of $("speeds").children) button.onclick = () => send("speed", button.dataset.speed);
$("tick").onfocus = () => $("tick").select();
$("tick").onblur = () => ($("tick").value = frame.tick);
$("tick").onkeydown = ({ key }) => {
  if (key === "Escape") $("tick").blur();
  if (key !== "Enter") return;
  send("pause");
  send("seek", $("tick").value);
  $("tick").blur();
};

// A key goes to the game if one of its actions has it, and is otherwise a shortcut.
const shortcuts = { Space: "play", KeyP: "play", Comma: "back", ArrowLeft: "back", Period: "step", ArrowRight: "step", Home: "start" };
const held = new Set();
let gameKeys = new Set();

addEventListener("keydown", (event) => {
  if (event.target.closest("input, textarea, dialog") || event.metaKey) return;
  const activates = event.target.matches("button, summary") && ["Space", "Enter"].includes(event.code);
  const isChord = event.ctrlKey && !held.has("ControlLeft") && !held.has("ControlRight") && event.key !== "Control";
  const typed = [...event.key].length === 1 ? event.key : { Backspace: "\b", Enter: "\n" }[event.key];
  const types = frame.typing && !frame.paused && typed && !activates && (!isChord || event.altKey);
  if (types) send("type", JSON.stringify(typed));
  if (activates || isChord) return;
  if (gameKeys.has(event.code.toLowerCase())) {
    if (!held.has(event.code)) control(event.code, true);
    held.add(event.code);
  } else if (event.code in shortcuts && !event.altKey && !types) {
    $(shortcuts[event.code]).click();
  } else if (!types) {
    return;
  }
  event.preventDefault();
});

function release(code) {
  if (held.delete(code)) control(code, false);
}
addEventListener("keyup", (event) => release(event.code));
addEventListener("blur", () => held.forEach(release));

// A button that was clicked with the mouse gives up the focus, or the game's next Space would press it again.
addEventListener("click", (event) => event.detail > 0 && event.target.closest("button, summary")?.blur());
