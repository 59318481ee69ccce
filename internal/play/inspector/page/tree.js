// The list of nodes.

import { on, send } from "./link.js";
import { $, make, setText, syncList } from "./dom.js";

const maxRows = 2000;
const folded = new Set(["c1"]); // the cosmetic root, whose children come and go too fast to read
let nodes = [];
let selected = "";

on("tree", (tree) => {
  nodes = tree.nodes;
  render();
});
on("frame", ({ node }) => {
  if (selected === (node?.id ?? "")) return;
  selected = node?.id ?? "";
  render();
  // Not scrollIntoView, which in a narrow window would scroll the picture away too.
  const row = $("tree").querySelector('[aria-selected="true"]')?.getBoundingClientRect();
  const list = $("tree").getBoundingClientRect();
  if (row) $("tree").scrollTop += Math.min(row.top - list.top, 0) + Math.max(row.bottom - list.bottom, 0);
});
for (const jump of ["at", "break"]) on(jump, () => send("watch"));
$("filter").oninput = render;

function render() {
  const filter = $("filter").value.trim().toLowerCase();
  const parents = new Set(nodes.map((node) => node.parent));
  const depths = new Map([["", -1]]); // of the nodes whose children are listed
  const rows = [];
  for (const node of nodes) {
    if (filter) {
      if (`${node.name} ${node.type}`.toLowerCase().includes(filter)) rows.push({ node, depth: 0 });
    } else if (depths.has(node.parent)) {
      const depth = depths.get(node.parent) + 1;
      rows.push({ node, depth, open: parents.has(node.id) ? !folded.has(node.id) : undefined });
      if (!folded.has(node.id)) depths.set(node.id, depth);
    }
  }
  setText($("node-count"), rows.length > maxRows ? `first ${maxRows} of ${nodes.length}` : nodes.length);
  syncList($("tree"), rows.slice(0, maxRows), (row) => row.node.id, createRow, updateRow);
  const stop = $("tree").querySelector(":focus") ?? $("tree").querySelector('[aria-selected="true"]') ?? $("tree").firstChild;
  for (const row of $("tree").children) row.tabIndex = row === stop ? 0 : -1;
}

function createRow({ node: { id } }) {
  const row = make("div", "row", make("span", "fold"), make("span", "name"), make("span", "kind"));
  row.setAttribute("role", "treeitem");
  const keys = {
    Enter: () => send("select", id),
    " ": () => send("select", id),
    ArrowUp: () => row.previousSibling?.focus(),
    ArrowDown: () => row.nextSibling?.focus(),
    Home: () => $("tree").firstChild.focus(),
    End: () => $("tree").lastChild.focus(),
    ArrowLeft: () => row.hasAttribute("aria-expanded") && folded.add(id),
    ArrowRight: () => folded.delete(id),
  };
  row.onkeydown = (event) => {
    if (!Object.hasOwn(keys, event.key)) return;
    event.preventDefault();
    event.stopPropagation();
    keys[event.key]();
    render();
  };
  row.onclick = ({ target }) => {
    row.blur();
    if (target !== row.firstChild || !row.hasAttribute("aria-expanded")) return send("select", id);
    if (!folded.delete(id)) folded.add(id);
    render();
  };
  return row;
}

function updateRow(row, { node, depth, open }) {
  setText(row.children[1], node.name);
  setText(row.children[2], `${node.type} #${node.id}`);
  row.title = `${node.name} · ${node.type} #${node.id}`;
  row.style.setProperty("--depth", depth);
  row.classList.toggle("invisible", !node.visible);
  row.classList.toggle("disabled", Boolean(node.disabled));
  row.setAttribute("aria-selected", node.id === selected);
  if (open === undefined) row.removeAttribute("aria-expanded");
  else row.setAttribute("aria-expanded", open);
}
