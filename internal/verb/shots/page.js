"use strict";

// Each comparison has one view, a zoom and a centre, which all its panes share.
function animate(section) {
  const find = selector => section.querySelector(selector);
  const tools = find(".tools"), panes = find(".panes"), zoomBar = find(".zoom");
  const [want, got, marked] = section.querySelectorAll("img");
  const width = marked.naturalWidth, height = marked.naturalHeight;
  const [left, top, boxWidth, boxHeight] = tools.dataset.box.split(" ").map(Number);
  const pane = want.parentElement;
  let zoom, x, y, fitted;

  const corner = () => [Math.round(pane.clientWidth / 2 - x * zoom), Math.round(pane.clientHeight / 2 - y * zoom)];
  function look(newZoom, newX, newY) {
    const clamp = (v, lo, hi) => Math.max(lo, Math.min(hi, v));
    [zoom, x, y, fitted] = [Math.min(newZoom, 2 ** zoomBar.max), clamp(newX, 0, width), clamp(newY, 0, height), false];
    const [dx, dy] = corner();
    panes.style.setProperty("--place", `translate(${dx}px, ${dy}px) scale(${zoom})`);
    zoomBar.value = Math.log2(zoom);
    find("output").value = `${+zoom.toPrecision(2)}×`;
  }
  function frame(l, t, w, h) {
    const most = Math.min(pane.clientWidth / w, pane.clientHeight / h);
    look(most < 1 ? most : Math.floor(most), l + w / 2, t + h / 2);
  }
  const zooms = {
    fit() { frame(0, 0, width, height); fitted = true; },
    box() { frame(left - 6, top - 6, boxWidth + 12, boxHeight + 12); },
  };

  const probe = new OffscreenCanvas(1, 1).getContext("2d", {willReadFrequently: true});
  function colour(img, px, py) {
    if (px >= img.naturalWidth || py >= img.naturalHeight) return "none";
    probe.clearRect(0, 0, 1, 1);
    probe.drawImage(img, -px, -py);
    const hex = [...probe.getImageData(0, 0, 1, 1).data].map(v => v.toString(16).padStart(2, "0")).join("");
    return "#" + hex.replace(/ff$/, "");
  }

  tools.onclick = ({target}) => {
    if (target.dataset.zoom) zooms[target.dataset.zoom]();
    if (!target.dataset.view) return;
    for (const button of target.parentElement.children) button.ariaPressed = button === target;
    panes.classList.toggle("slider", target.dataset.view === "slider");
  };
  zoomBar.oninput = () => look(zoomBar.value < 0 ? 2 ** zoomBar.value : Math.round(2 ** zoomBar.value), x, y);
  find(".wipe").oninput = ({target}) => panes.style.setProperty("--wipe", target.value + "%");
  for (const each of section.querySelectorAll(".pane")) {
    each.onpointerdown = e => each.setPointerCapture(e.pointerId);
    each.onpointermove = e => {
      if (each.hasPointerCapture(e.pointerId)) look(zoom, x - e.movementX / zoom, y - e.movementY / zoom);
      const bounds = each.getBoundingClientRect(), [dx, dy] = corner();
      const px = Math.floor((e.clientX - bounds.left - dx) / zoom), py = Math.floor((e.clientY - bounds.top - dy) / zoom);
      const inside = px >= 0 && py >= 0 && px < width && py < height;
      find("code").textContent = inside ? `${px},${py}  ${colour(want, px, py)} → ${colour(got, px, py)}` : "";
    };
  }

  panes.classList.add("live");
  panes.style.setProperty("--shape", `${width} / ${height}`);
  zooms.fit();
  new ResizeObserver(() => fitted ? zooms.fit() : look(zoom, x, y)).observe(pane);
}

addEventListener("load", () => document.querySelectorAll("section:has(.tools)").forEach(animate));
