// The frame-time graph: where the work of each of the latest frames went.

import { on, send } from "./link.js";
import { $, paint, setText, themeColor } from "./dom.js";

const columns = 120;
const parts = ["update", "physics", "draw"];
const scales = [1, 2, 4, 8, 17, 33, 100]; // milliseconds at the top of the graph

on("stats", (stats) => {
  setText($("fps"), `${stats.fps.toFixed(1)} fps · worst ${stats.worst.toFixed(0)} ms`);
  for (const part of parts) setText($(part), stats[part].toFixed(2));
  send("profile");
});

on("profile", ({ frames }) => {
  const { pen, width, height } = paint($("graph"));
  const costs = frames.map(([, ...work]) => work);
  // One stall may go off the top rather than flatten everything else.
  const totals = costs.map((work) => work.reduce((a, b) => a + b)).sort((a, b) => a - b);
  const typical = totals[Math.floor(totals.length * 0.95)] ?? 0;
  const top = scales.find((ms) => ms > typical * 1.3) ?? scales.at(-1);
  const step = width / columns;
  const colors = parts.map(themeColor);
  costs.forEach((work, i) => {
    let y = height;
    work.forEach((ms, part) => {
      const tall = (ms / top) * height;
      pen.fillStyle = colors[part];
      pen.fillRect(width - (costs.length - i) * step, (y -= tall), step * 0.8, tall);
    });
  });
  pen.fillStyle = themeColor("ground");
  pen.fillRect(0, 0, pen.measureText(`${top} ms`).width + 12, 19);
  pen.fillStyle = themeColor("dim");
  pen.fillText(`${top} ms`, 6, 10);
});
