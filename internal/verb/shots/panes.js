// What a comparison's panes do besides zooming and panning: the slider's line can be dragged, and small changes stay visible.

const gripPixels = 12;
const dotPixels = 3;
/** The colour that the diff image gives a changed pixel. */
const pink = [255, 45, 125];

/** @param {HTMLElement} panes */
function letLineBeDragged(panes) {
  const wipe = /** @type {HTMLInputElement} */ (panes.querySelector(".wipe"));
  /** @param {PointerEvent} event */
  const share = ({ clientX }) => (100 * (clientX - panes.getBoundingClientRect().left)) / panes.clientWidth;
  /** @param {PointerEvent} event */
  const onLine = (event) =>
    panes.classList.contains("slider") &&
    event.target !== wipe &&
    (Math.abs(share(event) - wipe.valueAsNumber) * panes.clientWidth) / 100 <= gripPixels;
  /** @param {PointerEvent} event */
  const grab = (event) => {
    if (!onLine(event)) return;
    event.stopPropagation(); // or the pane would pan
    panes.setPointerCapture(event.pointerId);
  };
  panes.addEventListener("pointerdown", grab, { capture: true });
  panes.addEventListener("pointermove", (event) => {
    if (panes.hasPointerCapture(event.pointerId)) {
      wipe.valueAsNumber = share(event);
      wipe.dispatchEvent(new Event("input"));
    }
    panes.classList.toggle("on-line", onLine(event));
  });
}

/**
 * Returns the index of each changed pixel.
 * @param {HTMLImageElement} marked
 */
function changedPixels(marked) {
  const { naturalWidth: width, naturalHeight: height } = marked;
  const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(width, height).getContext("2d"));
  pen.drawImage(marked, 0, 0);
  const { data } = pen.getImageData(0, 0, width, height);
  const changed = [];
  for (let i = 0; i < data.length; i += 4) {
    if (data[i] === pink[0] && data[i + 1] === pink[1] && data[i + 2] === pink[2]) changed.push(i / 4);
  }
  return changed;
}

/**
 * Draws a dot on each changed pixel while the picture is shrunk, which would otherwise skip most of them.
 * @param {HTMLElement} panes
 */
function keepChangesVisible(panes) {
  const marked = /** @type {HTMLImageElement} */ (panes.querySelector(".marked img"));
  const pane = /** @type {HTMLElement} */ (marked.parentElement);
  const dots = pane.appendChild(document.createElement("canvas"));
  /** @type {number[] | undefined} */
  let changed;
  const draw = () => {
    const { a: zoom, e: left, f: top } = new DOMMatrix(panes.style.getPropertyValue("--place"));
    const { clientWidth: width, clientHeight: height } = pane;
    Object.assign(dots, { width, height });
    if (zoom >= 1 || width === 0) return;
    changed ??= changedPixels(marked);
    const pen = /** @type {CanvasRenderingContext2D} */ (dots.getContext("2d"));
    pen.fillStyle = `rgb(${pink})`;
    const drawn = new Uint8Array(width * height);
    for (const i of changed) {
      const x = Math.floor(left + (i % marked.naturalWidth) * zoom);
      const y = Math.floor(top + Math.floor(i / marked.naturalWidth) * zoom);
      if (x < 0 || x >= width || drawn[y * width + x] !== 0) continue;
      drawn[y * width + x] = 1;
      pen.fillRect(x - 1, y - 1, dotPixels, dotPixels);
    }
  };
  new MutationObserver(draw).observe(panes, { attributeFilter: ["style"] });
  new ResizeObserver(draw).observe(pane);
}

addEventListener("load", () => {
  for (const panes of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".tools + .panes"))) {
    letLineBeDragged(panes);
    keepChangesVisible(panes);
  }
});
