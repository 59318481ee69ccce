// The picture: zooming and panning it, the shapes shown on it, and selecting and dragging in it.

import { on, paced, send } from "./link.js";
import { $, isPressed, make, setPressed, setText, syncList } from "./dom.js";
import { control, explainClick } from "./controls.js";
import { placePiece } from "./pieces.js";

const zooms = [0.25, 0.5, 1, 2, 3, 4, 6, 8, 12, 16, 24, 32];
const fitMargin = 16;
const dragPixels = 8; // a press that moves less is a click
const labelGap = 10;
const labelStep = 18;
const wheelStep = 50;
const mouseButtons = ["MouseLeft", "MouseRight", "MouseMiddle"]; // as the bits of an event's buttons

const px = (n) => `${Math.round(n)}px`;
const stage = $("stage");
const picture = $("picture");
const edit = paced("set");
let frame = null;
let pixels = null;
let shapeColors = new Map();
let gameKeys = new Set();
let fitted = true;
let view = { left: 0, top: 0, zoom: 1 };
let drag = null;
let heldButtons = 0;

on("game", ({ shapes, actions }) => {
  shapeColors = new Map(shapes.map((shape) => [shape.kind, shape.color]));
  gameKeys = new Set(actions.flatMap((action) => action.keys.map((key) => key.toLowerCase())));
  syncList($("shapes"), shapes, (shape) => shape.kind, createShapeChip, () => {});
});

function createShapeChip({ kind, color }) {
  const chip = make("button", "chip", kind);
  chip.style.setProperty("--color", color);
  chip.title = `Show ${kind} shapes`;
  chip.onclick = () => send(isPressed(chip) ? "hide" : "show", kind);
  return chip;
}

on("pixels", (buffer) => (pixels = buffer));
on("frame", (message) => {
  const resized = message.width !== frame?.width || message.height !== frame?.height || message.density !== frame?.density;
  frame = message;
  if (resized) {
    const density = frame.density ?? 1;
    Object.assign(picture, { width: frame.width * density, height: frame.height * density });
    picture.style.imageRendering = density > 1 ? "auto" : "";
    stage.style.setProperty("--tallness", frame.height / frame.width);
    layOut();
  }
  if (pixels) picture.getContext("2d").putImageData(new ImageData(new Uint8ClampedArray(pixels), picture.width), 0, 0);
  pixels = null;
  for (const chip of $("shapes").children) setPressed(chip, frame.shown.includes(chip.dataset.key));
  showBoxes();
});

// showBoxes outlines the selection. The labels of its movable boxes stand in a
// column beside it, because the boxes themselves often lie on top of each other.
function showBoxes() {
  const edges = (side) => frame.boxes.map((box) => box.rect[side] * view.zoom);
  const column = { left: Math.max(...edges(2)) + labelGap, top: Math.min(...edges(1)) };
  syncList($("boxes"), [...frame.boxes.entries()], ([i]) => String(i), () => make("div", "box", make("span")), (element, [, box]) => {
    const [left, top, right, bottom] = box.rect.map((n) => n * view.zoom);
    const { property = "" } = box;
    const label = element.firstChild;
    Object.assign(element.style, { left: px(left), top: px(top), width: px(right - left), height: px(bottom - top) });
    element.style.setProperty("--color", property ? (shapeColors.get(box.kind) ?? "") : "");
    element.dataset.property = property;
    Object.assign(label.style, { left: px(column.left - left), top: px(column.top - top) });
    label.title = "Drag to move this box";
    setText(label, property);
    if (property) column.top += labelStep;
  });
}

function layOut() {
  if (!frame) return;
  if (fitted) {
    const { clientWidth: width, clientHeight: height } = stage;
    const room = Math.max(zooms[0], Math.min((width - 2 * fitMargin) / frame.width, (height - 2 * fitMargin) / frame.height));
    // A whole zoom keeps the pixels square, and is worth a little room.
    const zoom = Math.floor(room) > room * 0.8 ? Math.floor(room) : room;
    view = { zoom, left: (width - frame.width * zoom) / 2, top: (height - frame.height * zoom) / 2 };
  }
  const { left, top, zoom } = view;
  Object.assign($("picture-frame").style, { left: px(left), top: px(top), width: px(frame.width * zoom), height: px(frame.height * zoom) });
  setText($("zoom-fit"), `${Math.round(zoom * 100)}%`);
  showBoxes();
}
new ResizeObserver(layOut).observe(stage);

// zoomBy goes one step in or out, keeping a point of the stage still.
function zoomBy(direction, x = stage.clientWidth / 2, y = stage.clientHeight / 2) {
  const zoom = (direction > 0 ? zooms.find((z) => z > view.zoom) : zooms.findLast((z) => z < view.zoom)) ?? view.zoom;
  const ratio = zoom / view.zoom;
  view = { zoom, left: x - (x - view.left) * ratio, top: y - (y - view.top) * ratio };
  fitted = false;
  layOut();
}

$("zoom-in").onclick = () => zoomBy(1);
$("zoom-out").onclick = () => zoomBy(-1);
$("zoom-fit").onclick = () => {
  fitted = true;
  layOut();
};
$("mouse").onclick = () => setPressed($("mouse"), !isPressed($("mouse")));

let wheeled = 0;
stage.addEventListener("wheel", (event) => {
  if (event.target === $("problem")) return;
  event.preventDefault();
  wheeled += event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : event.deltaY * wheelStep;
  if (Math.abs(wheeled) < wheelStep) return;
  const { left, top } = stage.getBoundingClientRect();
  zoomBy(-wheeled, event.clientX - left, event.clientY - top);
  wheeled = 0;
}, { passive: false });

function inPicture({ clientX, clientY }) {
  const { left, top } = picture.getBoundingClientRect();
  return [(clientX - left) / view.zoom, (clientY - top) / view.zoom];
}

const inside = (x, y) => x >= 0 && y >= 0 && x < frame.width && y < frame.height;

// sendMouse compares all the buttons, since a second one goes down or up with only a "pointermove".
function sendMouse(event) {
  const at = inPicture(event).map(Math.floor);
  if (inside(...at)) send("pointer", ...at);
  const changed = event.buttons ^ heldButtons;
  heldButtons = event.buttons;
  mouseButtons.forEach((name, bit) => {
    if ((changed >> bit) & 1 && gameKeys.has(name.toLowerCase())) control(name, Boolean((heldButtons >> bit) & 1));
  });
}

// A drag moves a property of the selected node or, if it has none to move, the view.
stage.onpointerdown = (event) => {
  if (!frame || event.target.closest("#problem, #notice")) return;
  if (event.button === 0 && inside(...inPicture(event)) && placePiece(...inPicture(event))) return;
  stage.setPointerCapture(event.pointerId);
  if (isPressed($("mouse"))) return sendMouse(event);
  drag = { x: event.clientX, y: event.clientY, view, at: inPicture(event), property: "" };
  if (event.button !== 0) return;
  const box = event.target.closest(".box");
  if (box) {
    const grabsBox = box.dataset.property && (event.target !== box || event.shiftKey);
    drag.property = grabsBox ? box.dataset.property : "position";
    drag.node = frame.node;
    drag.pickOnClick = !grabsBox; // something else may lie within the selection's box
  } else {
    drag.picking = true;
    send("pick", ...drag.at);
  }
};

on("node", (node) => drag?.picking && Object.assign(drag, { node, property: "position" }));
on("pick", ({ id }) => {
  if (!drag?.picking) return;
  drag.picking = false;
  if (!id) drag.property = "";
  if (drag.latest) moveDrag(drag.latest);
});

stage.onpointermove = (event) => {
  if (!frame) return;
  const [x, y] = inPicture(event).map(Math.floor);
  setText($("cursor"), inside(x, y) ? `${x}, ${y}` : "");
  if (isPressed($("mouse"))) sendMouse(event);
  if (drag) drag.latest = event;
  if (drag && !drag.picking) moveDrag(event);
};

function moveDrag({ clientX, clientY }) {
  const moved = [clientX - drag.x, clientY - drag.y];
  if (!drag.moving) {
    if (Math.hypot(...moved) < dragPixels) return;
    drag.moving = true;
    stage.classList.add("dragging");
    const box = drag.property === "position" ? "" : drag.property;
    drag.grabbed = Boolean(box || (drag.property && drag.node.movable));
    if (drag.grabbed) send("grab", drag.node.id, box);
  }
  if (!drag.grabbed) {
    view = { zoom: view.zoom, left: drag.view.left + moved[0], top: drag.view.top + moved[1] };
    fitted = false;
    return layOut();
  }
  edit("drag", ...moved.map((n) => n / view.zoom));
}

stage.onpointerup = stage.onpointercancel = (event) => {
  if (frame && isPressed($("mouse"))) sendMouse(event);
  if (drag && !drag.moving && event.button === 0) explainClick();
  if (drag?.pickOnClick && !drag.moving) send("pick", ...drag.at);
  drag = null;
  stage.classList.remove("dragging");
};
stage.oncontextmenu = (event) => isPressed($("mouse")) && event.preventDefault();
