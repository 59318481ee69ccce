// A switch for each kind of event that has been seen, and for each other breakpoint.

import { on, send } from "./link.js";
import { $, isPressed, make, setPressed, syncList } from "./dom.js";
import { eventColor } from "./marks.js";

const counts = new Map();
let active = [];

on("timeline", ({ reset, events }) => {
  if (reset) counts.forEach((_, name) => counts.set(name, 0));
  for (const { type } of events) counts.set(type.toLowerCase(), (counts.get(type.toLowerCase()) ?? 0) + 1);
  render();
});
on("frame", ({ breakpoints }) => {
  active = breakpoints;
  render();
});

function render() {
  syncList($("breakpoints"), [...new Set([...counts.keys(), ...active])], (name) => name, createChip, (chip, name) => {
    setPressed(chip, active.includes(name));
    if (!counts.has(name)) return;
    chip.dataset.count = counts.get(name);
    chip.style.setProperty("--color", eventColor(name));
  });
}

function createChip(name) {
  const chip = make("button", "chip", name);
  chip.title = `Pause on ${name}`;
  chip.onclick = () => send(isPressed(chip) ? "unbreak" : "break", counts.has(name) ? `event ${name}` : name);
  return chip;
}

$("break-name").onkeydown = ({ key, target }) => {
  if (key !== "Enter" || !target.value.trim()) return;
  send("break event", target.value);
  target.value = "";
  target.blur();
};
