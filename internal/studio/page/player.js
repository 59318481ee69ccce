// Plays the preview.

import { iconButton } from "./controls.js";
import { byId, inputOf } from "./events.js";
import { html, useEffect, useLayoutEffect, useState } from "./shared/ui.js";
import { set, state, values } from "./state.js";
import { clock } from "./text.js";

/** The page holds on to one element, so that it can be asked about before it is drawn. */
const video = Object.assign(document.createElement("video"), {
  id: "video",
  muted: true,
  loop: true,
  playsInline: true,
  ariaLabel: "The video",
});

/** Whether it should play, as long as it is current. */
let playing = true;
let loadedVideo = "";

/** Whether the browser has a picture of the file that it was last given. */
export const loaded = () => video.readyState >= video.HAVE_CURRENT_DATA || video.seeking;
export const failed = () => Boolean(video.error);
export const lacksCodec = () => !video.canPlayType('video/mp4; codecs="avc1.42E028, mp4a.40.2"');

export function unload() {
  video.removeAttribute("src");
  video.load();
}

video.onloadeddata = video.onseeked = video.onerror = () => set();
video.onclick = () => document.fullscreenElement || playOrPause();
video.onfullscreenchange = () => {
  video.controls = Boolean(document.fullscreenElement);
  playing = !video.paused;
};

/** Another file of the same video goes on from the same moment. @param {string} address @param {string} which */
export function load(address, which) {
  if (video.getAttribute("src") === address) return;
  const from = which === loadedVideo ? video.currentTime : 0;
  [video.src, loadedVideo] = [address, which];
  if (from) video.currentTime = from;
}

/** A stale preview stands still. @param {boolean} current */
function run(current) {
  if (!current || !playing) video.pause();
  else if (video.paused && !document.fullscreenElement) {
    // A browser that wants a click first gets a play button.
    video.play().catch((error) => error.name === "NotAllowedError" && pause());
  }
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

/** @param {{current: boolean}} props */
export function Screen({ current }) {
  useLayoutEffect(() => run(current));
  return html`<div ref=${(/** @type {Element | null} */ element) => video.isConnected || element?.append(video)} />`;
}

/** It draws itself as the video plays, and the rest of the page need not. @param {{current: boolean}} props */
export function Transport({ current }) {
  const [, redraw] = useState({});
  useEffect(() => {
    video.ontimeupdate = video.onvolumechange = () => redraw({});
  }, []);
  const [at, length] = current ? [video.currentTime, video.duration || 0] : [0, 0];
  const seek = (/** @type {Event} */ event) => Object.assign(video, { currentTime: Number(inputOf(event).value) });
  const mute = () => Object.assign(video, { muted: !video.muted });
  const safeArea = () => set({ safeArea: !state.safeArea });
  return html`<div id="transport">
    ${iconButton("play", playing ? "pause" : "play", playing ? "Pause" : "Play", playOrPause)}
    <input id="seek" type="range" min="0" max=${length || 1} step="any" value=${at} disabled=${!current} onInput=${seek}
      aria-label="Time" aria-valuetext=${clock(at)} style=${`--share: ${(100 * at) / (length || 1)}%`} />
    <time>${clock(at)} / ${clock(length)}</time>
    ${iconButton("sound", video.muted ? "muted" : "sound", video.muted ? "Turn the sound on" : "Turn the sound off", mute)}
    ${Boolean(values().portrait) && iconButton("safe-area", "phone", "Show the phone's safe area", safeArea, { "aria-pressed": Boolean(state.safeArea) })}
    ${iconButton("fullscreen", "expand", "Full screen", () => video.requestFullscreen(), { disabled: !current })}
  </div>`;
}
