// The timeline: events, cues and edits as far as the run has got. Dragging on it seeks.

import { on, paced, send } from "./link.js";
import { $, paint, themeColor } from "./dom.js";
import { columns, eventColor } from "./marks.js";

const tickRate = 120;
const ticksPerFrame = 2;
const spanStep = 10 * tickRate;
const margin = { left: 64, right: 16 };
const rulerHeight = 22;
const laneHeight = 20;
const laneStep = 22;
const snapPixels = 4;

const canvas = $("timeline");
const seek = paced("at");
// A mark's tick is the first at which its effect can be seen.
const lanes = { events: [], cues: [], edits: [] };
let now = 0;
let reached = 0;
let span = spanStep;
let hover = null;
let scrubbing = false;
let scheduled = false;

export function formatTime(tick) {
  const hundredths = Math.floor((tick * 100) / tickRate);
  return `${Math.floor(hundredths / 6000)}:${((hundredths % 6000) / 100).toFixed(2).padStart(5, "0")}`;
}

on("stats", () => send("timeline"));
on("timeline", (timeline) => {
  if (timeline.reset) lanes.events.length = lanes.cues.length = 0;
  const [cueColor, editColor] = ["dim", "accent"].map(themeColor);
  for (const { tick, type } of timeline.events) lanes.events.push({ tick: tick + 1, name: type, color: eventColor(type.toLowerCase()) });
  for (const { tick, name } of timeline.cues) lanes.cues.push({ tick: tick + 1, name, color: cueColor });
  lanes.edits = timeline.edits.map((tick) => ({ tick, name: "edit", color: editColor }));
  reached = timeline.reached;
  redraw();
});
on("frame", ({ tick }) => {
  now = tick;
  redraw();
});
new ResizeObserver(redraw).observe(canvas);

const pixelsPerTick = () => (canvas.clientWidth - margin.left - margin.right) / span;

// pointed returns the mark under the mouse, or else the frame there.
function pointed({ offsetX, offsetY }) {
  const scale = pixelsPerTick();
  const tick = Math.min(Math.max((offsetX - margin.left) / scale, 0), span);
  const lane = Object.values(lanes)[Math.floor((offsetY - rulerHeight) / laneStep)] ?? [];
  const away = (mark) => Math.abs(mark.tick - tick) * scale;
  const nearest = lane.reduce((best, mark) => (away(mark) < away(best) ? mark : best), lane[0]);
  if (!nearest || away(nearest) > snapPixels) return { tick: Math.round(tick / ticksPerFrame) * ticksPerFrame };
  return { tick: nearest.tick, name: [...new Set(lane.filter((mark) => mark.tick === nearest.tick).map((mark) => mark.name))].join(" + ") };
}

canvas.onpointerdown = (event) => {
  canvas.setPointerCapture(event.pointerId);
  scrubbing = true;
  send("pause");
  canvas.onpointermove(event);
};
canvas.onpointermove = (event) => {
  hover = pointed(event);
  if (scrubbing) seek("seek", hover.tick);
  redraw();
};
canvas.onlostpointercapture = () => (scrubbing = false);
canvas.onpointerleave = () => {
  hover = null;
  redraw();
};

function redraw() {
  if (!scheduled) requestAnimationFrame(draw);
  scheduled = true;
}

function draw() {
  scheduled = false;
  reached = Math.max(reached, now);
  if (!scrubbing) span = (Math.floor(reached / spanStep) + 1) * spanStep;
  const { pen, width, height } = paint(canvas);
  const scale = pixelsPerTick();
  const x = (tick) => Math.round(margin.left + tick * scale);
  const fill = (color, ...rect) => {
    pen.fillStyle = color;
    pen.fillRect(...rect);
  };
  const label = (color, ...text) => {
    pen.fillStyle = themeColor(color);
    pen.fillText(...text);
  };

  const seconds = [1, 2, 5, 10, 30, 60, 300].find((s) => s * tickRate * scale > 56) ?? 1800;
  for (let tick = 0; tick < span; tick += seconds * tickRate) {
    fill(themeColor("hover"), x(tick), 5, 1, rulerHeight - 5);
    label("dim", formatTime(tick).slice(0, -3), x(tick) + 5, 11);
  }

  Object.entries(lanes).forEach(([name, marks], i) => {
    const top = rulerHeight + i * laneStep;
    label("dim", name, 12, top + laneHeight / 2);
    fill(themeColor("ground"), x(0), top, x(span) - x(0), laneHeight);
    fill(themeColor("raised"), x(0), top, x(reached) - x(0), laneHeight);
    for (const [left, stacked] of columns(marks, (tick) => x(tick) & ~1)) {
      const tall = (laneHeight - (stacked.length > 1 ? 2 : 8)) / stacked.length;
      stacked.forEach((mark, row) => {
        pen.globalAlpha = mark.tick > now ? 0.45 : 1;
        fill(mark.color, left, top + laneHeight / 2 + (row - stacked.length / 2) * tall, 2, tall);
      });
    }
    pen.globalAlpha = 1;
  });

  fill(themeColor("accent"), x(now) - 1, 4, 2, height - 8);
  pen.fill(new Path2D(`M${x(now) - 5} 1h10v5l-5 5-5-5z`));

  if (hover) {
    const text = [hover.name, formatTime(hover.tick), `tick ${hover.tick}`].filter(Boolean).join(" · ");
    const wide = pen.measureText(text).width + 12;
    const left = Math.min(x(hover.tick) + 8, width - wide - 4);
    fill(themeColor("text"), x(hover.tick), rulerHeight, 1, height - rulerHeight - 4);
    fill(themeColor("hover"), left, 1, wide, rulerHeight - 3);
    label("text", text, left + 6, 11);
  }
}
