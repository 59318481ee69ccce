// Plays the preview.

import { byId, h, inputOf, patch } from "./dom.js";
import { iconButton } from "./fields.js";
import { set, state, values } from "./state.js";
import { clock } from "./text.js";

const video = /** @type {HTMLVideoElement} */ (byId("video"));

/** Whether it should play, as long as it is current. */
let playing = true;
let loadedRevision = "";
let current = false;

/** Whether the browser has a picture of the file that it was last given. */
export const loaded = () => video.readyState >= video.HAVE_CURRENT_DATA || video.seeking;
export const failed = () => Boolean(video.error);
export const lacksCodec = () => !video.canPlayType('video/mp4; codecs="avc1.42E028, mp4a.40.2"');

export function unload() {
  video.removeAttribute("src");
  video.load();
}

video.onloadeddata = video.onseeked = video.onerror = () => set();
video.ontimeupdate = video.onvolumechange = video.onplay = video.onpause = drawTransport;
video.onclick = () => document.fullscreenElement || playOrPause();
video.onfullscreenchange = () => {
  video.controls = Boolean(document.fullscreenElement);
  playing = !video.paused;
};

/** Another file of the same revision goes on from the same moment. @param {string} address @param {string} revision */
export function load(address, revision) {
  if (video.getAttribute("src") === address) return;
  const from = revision === loadedRevision ? video.currentTime : 0;
  [video.src, loadedRevision] = [address, revision];
  if (from) video.currentTime = from;
}

/** A stale preview stands still. @param {boolean} isCurrent */
export function run(isCurrent) {
  current = isCurrent;
  if (!current || !playing) video.pause();
  else if (video.paused && !document.fullscreenElement) {
    // A browser that wants a click first gets a play button.
    video.play().catch((error) => error.name === "NotAllowedError" && pause());
  }
  drawTransport();
}

export function pause() {
  playing = false;
  set();
}

function playOrPause() {
  playing = !playing;
  set();
}

export function playFromStart() {
  [playing, video.muted, video.currentTime] = [true, false, 0];
  byId("screen").scrollIntoView({ block: "nearest", behavior: "smooth" });
  set();
}

function drawTransport() {
  const [at, length] = current ? [video.currentTime, video.duration || 0] : [0, 0];
  const oninput = (/** @type {Event} */ event) => Object.assign(video, { currentTime: Number(inputOf(event).value) });
  const seek = { id: "seek", type: "range", min: 0, max: length || 1, step: "any", value: at, disabled: !current, oninput };
  const safeProps = { "aria-pressed": String(Boolean(state.safeArea)) };
  patch(
    byId("transport"),
    iconButton("play", playing ? "pause" : "play", playing ? "Pause" : "Play", playOrPause),
    h("input", { ...seek, "aria-label": "Time", "aria-valuetext": clock(at), style: `--share: ${(100 * at) / (length || 1)}%` }),
    h("time", {}, `${clock(at)} / ${clock(length)}`),
    iconButton("sound", video.muted ? "muted" : "sound", video.muted ? "Turn the sound on" : "Turn the sound off", () =>
      Object.assign(video, { muted: !video.muted }),
    ),
    Boolean(values().portrait) &&
      iconButton("safe-area", "phone", "Show the phone's safe area", () => set({ safeArea: !state.safeArea }), safeProps),
    iconButton("fullscreen", "expand", "Full screen", () => video.requestFullscreen(), { disabled: !current }),
  );
}
