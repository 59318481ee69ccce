// The selected node, and the editing of its properties.

import { on, send } from "./link.js";
import { $, copy, isPressed, make, setPressed, setText, syncList } from "./dom.js";

let node = null;
let submitted = null; // the input whose value is on its way to the game

on("frame", (frame) => {
  if (frame.node?.id !== node?.id) $("refusal").hidden = true;
  node = frame.node;
  $("no-node").hidden = node !== null;
  $("node").hidden = node === null;
  if (!node) return;
  setText($("node-name"), node.name);
  setText($("node-kind"), `${node.kind} · #${node.id}`);
  setPressed($("node-enabled"), node.enabled);
  setPressed($("node-visible"), node.visible);
  setPressed($("node-overlap"), frame.breakpoints.includes(`overlap ${node.id}`));
  $("node-overlap").hidden = frame.boxes.every((box) => box.kind === "position");
  $("source").hidden = !node.source;
  setText($("source-text"), node.source ?? "");
  showProperties();
});

function showProperties() {
  syncList($("properties"), node.properties, (p) => `${node.id} ${p.kind} ${p.name}`, createRow, updateRow);
}

on("set", (reply) => {
  $("refusal").hidden = reply.ok;
  setText($("refusal"), reply.message ?? "");
  submitted?.setAttribute("aria-invalid", !reply.ok);
  if (reply.ok) submitted?.blur();
  submitted = null;
});

function createRow({ name, kind }) {
  const { id } = node;
  const input = make("input", kind);
  input.name = name;
  input.spellcheck = false;
  if (kind === "bool") {
    input.type = "checkbox";
    input.onclick = () => {
      send("set", id, name, input.checked);
      input.blur();
    };
  } else {
    input.onfocus = () => input.select();
    input.onblur = () => {
      input.removeAttribute("aria-invalid");
      $("refusal").hidden = true;
      if (node) showProperties();
    };
    input.onkeydown = ({ key }) => {
      if (key === "Escape") input.blur();
      if (key !== "Enter" || input.readOnly) return;
      submitted = input;
      send("set", id, name, input.value);
    };
  }
  const row = make("label", "property", make("span", "", name), input);
  row.title = name;
  return row;
}

function updateRow({ lastChild: input }, { kind, value, readonly = false }) {
  if (kind === "bool") {
    input.checked = value === "true";
    input.disabled = readonly;
    return;
  }
  input.readOnly = readonly;
  input.title = value;
  if (document.activeElement !== input) input.value = value;
  if (kind === "color") input.style.setProperty("--color", value);
}

// change sends a command whose effect shows in the list of nodes, and refreshes that.
function change(...words) {
  send(...words);
  send("watch");
}

$("node-enabled").onclick = ({ target }) => change(isPressed(target) ? "disable" : "enable", node.id);
$("node-visible").onclick = ({ target }) => change("set", node.id, "visible", !isPressed(target));
$("node-overlap").onclick = ({ target }) => send(isPressed(target) ? "unbreak" : "break", "overlap", node.id);
$("copy-source").onclick = () => copy(node.source);
