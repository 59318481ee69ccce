// The selected node, and the editing of its properties.

import { on, send } from "./link.js";
import { $, copy, isPressed, make, setPressed, setText, syncList, toast } from "./dom.js";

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
  syncList($("properties"), node.properties, (p) => `${node.id} ${p.kind} ${p.name} ${hasLines(p)}`, createRow, updateRow);
}

const hasLines = ({ kind, value }) => kind === "text" && (value.includes("\n") || value.length > 40);

on("set", (reply) => {
  const focused = submitted === document.activeElement;
  if (reply.ok && focused) submitted.blur();
  else if (focused) submitted.setAttribute("aria-invalid", true);
  submitted = null;
  $("refusal").hidden = reply.ok && !reply.note;
  setText($("refusal"), reply.message ?? reply.note ?? "");
  if (!$("refusal").hidden && reply.id !== node?.id) toast(reply.message ?? reply.note);
});

function createRow({ name, kind, value }) {
  const { id } = node;
  const input = make(hasLines({ kind, value }) ? "textarea" : "input", kind);
  input.name = name;
  input.spellcheck = false;
  if (kind === "bool") {
    input.type = "checkbox";
    input.onclick = () => {
      send("set", id, name, input.checked);
      input.blur();
    };
  } else {
    let typed = false;
    const submit = () => {
      typed = false;
      submitted = input;
      send("set", id, name, input.value);
    };
    input.onfocus = () => input.select();
    input.oninput = () => (typed = true);
    input.onblur = () => {
      if (!document.hasFocus()) return;
      if (input.hasAttribute("aria-invalid")) $("refusal").hidden = true;
      input.removeAttribute("aria-invalid");
      if (typed) submit();
      if (node) showProperties();
    };
    input.onkeydown = (event) => {
      if (event.key === "Escape") {
        typed = false;
        input.blur();
      }
      if (event.key !== "Enter" || event.shiftKey || event.isComposing || input.readOnly) return;
      event.preventDefault();
      submit();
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
