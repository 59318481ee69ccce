// A script's states round a circle, with its transitions. The state that the watched gob is in lights up.

import { minus, plus, point, times } from "./shapes.js";
import { html, useRef, useState } from "./shared/ui.js";
import { set } from "./store.js";

/** @import { Point, Script } from "./types.js" */

const [nil, self] = [-1, -2];
const size = point(420, 420);
const radius = 22;
/** More than this many cannot be told apart. */
const mostStates = 48;

/** @param {Script} script */
function edgesOf(script) {
  /** @type {Map<string, {from: number, to: number, creates: boolean, line: number, events: Set<string>}>} */
  const edges = new Map();
  for (const t of script.transitions) {
    for (const { number: from } of script.states.filter(({ number }) => number >= t.first && number <= t.last)) {
      for (const [i, to] of [t.to === self ? from : t.to, ...t.creates].entries()) {
        const key = [from, to, i > 0].join();
        const edge = edges.get(key) ?? { from, to, creates: i > 0, line: t.line, events: new Set() };
        edges.set(key, edge);
        edge.events.add(i > 0 ? "create" : t.on);
      }
    }
  }
  return [...edges.values()];
}

/** @param {Point} p */
const direction = (p) => times(p, 1 / (Math.hypot(p.X, p.Y) || 1));

/** Returns the path of an arrow between two nodes, and the place for its label. @type {(from: Point, to: Point) => {path: string, label: Point}} */
function arrow(from, to) {
  const text = (/** @type {Point[]} */ ...points) => points.map((p) => `${p.X.toFixed(1)} ${p.Y.toFixed(1)}`).join(" ");
  const along = direction(from === to ? minus(from, times(size, 0.5)) : minus(to, from));
  const aside = point(along.Y, -along.X);
  /** @type {(p: Point, forward: number, sideways: number) => Point} */
  const off = (p, forward, sideways) => plus(p, plus(times(along, forward), times(aside, sideways)));
  if (from === to)
    return {
      path: `M${text(off(from, 20, 8))}C${text(off(from, 48, 24), off(from, 48, -24), off(from, 22, -9))}`,
      label: off(from, 50, 0),
    };
  // Each bends to its own side, so that the way there and the way back stay apart.
  const middle = times(plus(from, to), 0.5);
  const bend = off(middle, 0, 26);
  const rim = (/** @type {Point} */ p) => plus(p, times(direction(minus(bend, p)), radius + 2));
  return { path: `M${text(rim(from))}Q${text(bend, rim(to))}`, label: off(middle, 0, 14) };
}

/** @param {{script: Script, node: string | undefined}} props */
export function Diagram({ script, node }) {
  const [pointed, setPointed] = useState(/** @type {number | undefined} */ (undefined));
  const active = script.states.find((state) => state.node === node)?.number;
  const trail = useRef(/** @type {(number | undefined)[]} */ ([]));
  if (trail.current[0] !== active) trail.current = [active, trail.current[0]];
  if (script.states.length > mostStates) return html`<p class="hint">The diagram shows at most ${mostStates} states.</p>`;

  const edges = edgesOf(script);
  const others = [...new Set(edges.map(({ to }) => to))].filter((to) => !script.states.some(({ number }) => number === to));
  const nodes = [
    ...script.states,
    ...others.map((number) => ({ number, name: number === nil ? "nil" : `state${number}`, line: 0 })),
  ];
  const around = nodes.length < 2 ? 0 : Math.min(60 + 14 * nodes.length, size.X / 2 - 62);
  const places = new Map(
    nodes.map(({ number }, i) => {
      const angle = Math.PI * ((2 * i) / nodes.length - 1);
      return [number, plus(times(size, 0.5), times(point(Math.cos(angle), Math.sin(angle)), around))];
    }),
  );
  const place = (/** @type {number} */ number) => places.get(number) ?? size;
  const named = pointed ?? active;
  const isNear = (/** @type {{from: number}} */ { from }) => from === named || edges.length < 12;
  return html`<svg id="diagram" viewBox="0 0 ${size.X} ${size.Y}">
    <marker id="head" viewBox="0 0 8 8" refX="7" refY="4" markerWidth="7" markerHeight="7" markerUnits="userSpaceOnUse" orient="auto"><path d="M0 0l8 4-8 4z" /></marker>
    ${edges.map((edge) => {
      const taken = edge.from === trail.current[1] && edge.to === active && !edge.creates;
      return html`<path class="edge ${taken ? "taken" : isNear(edge) ? "near" : ""} ${edge.creates ? "creates" : ""}" marker-end="url(#head)"
        d=${arrow(place(edge.from), place(edge.to)).path} />`;
    })}
    ${nodes.map(
      ({
        number,
        name,
        line,
      }) => html`<g class="node ${number === active ? "active" : ""}" transform="translate(${place(number).X} ${place(number).Y})"
        onPointerEnter=${() => setPointed(number)} onPointerLeave=${() => setPointed(undefined)} onClick=${() => set({ line })}>
        <circle r=${nodes.length > 20 ? radius / 2 : radius} /><text>${name}</text>
      </g>`,
    )}
    ${edges.filter(isNear).map(({ from, to, events, line }) => {
      const { label } = arrow(place(from), place(to));
      return html`<text class="event" x=${label.X} y=${label.Y} onClick=${() => set({ line })}>${[...events].join(" ")}</text>`;
    })}
  </svg>`;
}
