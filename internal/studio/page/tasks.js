// The slow work that follows a change: the preview, the best fights, and the chances of each side and weapon.

/** @import { Candidate, Fights, Odds, Preview, Trial } from "./types" */
import { call } from "./api.js";
import { edit } from "./project.js";
import { asTables, isSettled, ownWeapons, ref, set, state, tableAt, top, values } from "./state.js";
import { messageOf, same, toSeed } from "./text.js";

/** How much of a preview can be asked for. */
export const details = { quick: 0, whole: 1, finished: 2 };

/** A task holds a result only for as long as its subject stays the same. @template T */
class Task {
  subject = "";
  /** @type {T | null} */
  value = null;
  done = false;
  error = "";
  /** @type {AbortController | null} */
  running = null;

  /** @param {(how: {signal: AbortSignal, report: (value: T) => void}, soFar: T | null) => Promise<T>} work */
  constructor(work) {
    this.work = work;
  }

  /** Starts, stops or forgets the work, and returns whether it is running. @param {string} subject @param {boolean} allowed */
  follow(subject, allowed) {
    if (subject !== this.subject || !allowed) {
      this.running?.abort();
      this.running = null;
    }
    if (subject !== this.subject) Object.assign(this, { subject, value: null, done: false, error: "" });
    if (allowed && !this.done && !this.running) this.start();
    return Boolean(this.running);
  }

  start() {
    this.running = new AbortController();
    const { signal } = this.running;
    /** @param {Partial<Task<T>>} changes */
    const tell = (changes) => {
      if (!signal.aborted) Object.assign(this, changes);
      set();
    };
    this.work({ signal, report: (value) => tell({ value }) }, this.value).then(
      (value) => tell({ value, done: true, running: null }),
      (error) => tell({ error: messageOf(error), done: true, running: null }),
    );
  }

  retry() {
    this.subject = "";
    set();
  }
}

const detailAsked = () => (state.detail.video === state.project.video ? state.detail.level : details.quick);

/** @type {Task<Preview>} */
export const preview = new Task((how) => call("preview", { ...ref(), detail: details.quick }, how));

/** A longer or finer preview, during whose making the first goes on playing. @type {Task<Preview>} */
export const fuller = new Task((how) => call("preview", { ...ref(), detail: detailAsked() }, how));

/** @type {Task<Fights>} */
export const fights = new Task((how, soFar) => call("fights", { ...ref(), page: state.fightsPage, soFar }, how));

/** @type {Task<Odds>} */
export const odds = new Task((how, soFar) => call("odds", { ...ref(), soFar }, how));

/** @param {number} level */
export function askForDetail(level) {
  fuller.retry();
  set({ detail: { video: state.project.video, level } });
}

/** The whole of the video, of which a preview may be only the start. @type {Task<Candidate>} */
export const course = new Task((how) => call("course", ref(), how));

/** The weapon that is being built: the chosen one, or else one that a fighter holds, or else any. */
export function builtWeapon() {
  const [all, fighters] = [ownWeapons(), asTables(values().fighter)];
  const held = all.find((place) => fighters.some(({ weapon }) => same(weapon, tableAt(place).name)));
  return all.find(({ id }) => id === state.weapon) ?? held ?? all.at(0);
}

export const trialRequest = () => ({ ...ref(), file: builtWeapon()?.file ?? "weapons", id: builtWeapon()?.id });

/** @type {Task<Trial>} */
export const clip = new Task((how) => call("clip", trialRequest(), how));

/** @type {Task<Trial>} */
export const chance = new Task((how) => call("chance", trialRequest(), how));

/** A mistake in the collection, which the match may not list. */
export const trialProblem = () => clip.value?.problem ?? null;

function searchSubject() {
  const { story, replay, cold_open: coldOpen } = values();
  return [state.project.contest, story, replay, coldOpen, state.fightsPage].join();
}

/** Searches for the match's story, and then chooses the best fight. */
export const chooseBest = () => set({ choosing: searchSubject() });

export const isChoosing = () => state.choosing === searchSubject();

function choose() {
  const { best = [], runs = 0 } = fights.value ?? {};
  const found = best.find(({ tells }) => tells || !values().story);
  const notice =
    found || !best.length
      ? ""
      : `none of ${runs} fights was a real ${values().story}. This is the nearest; Try other fights looks further`;
  set({ choosing: "", notice });
  if (best.length) edit({ edits: [{ ...top.match, key: "seed", value: toSeed((found ?? best[0]).seed) }] });
}

/** Runs one task at a time, that for which the user waits most. The others go on later from where they were. */
export function followProject() {
  const { video, contest, problem, weapons } = state.project;
  const built = builtWeapon();
  const weapon = [built?.id, weapons.text, built?.file === "match" && video].join();
  const choosing = isChoosing();
  let free = isSettled() && !state.stopped;
  const building = Boolean(built) && state.tab === "Weapons";
  free = !clip.follow(weapon, free && building) && free;
  const trying = free && building && !trialProblem();
  free &&= !problem && !choosing;
  free = !preview.follow(video, free) && free;
  free = !chance.follow(weapon, trying && !preview.running) && free;
  free = !fuller.follow(`${video} ${detailAsked()}`, free && detailAsked() > details.quick) && free;
  if (fuller.done && !fuller.error) Object.assign(preview, { value: fuller.value, error: "" });
  free = !course.follow(video, free && Boolean(preview.value?.partial || values().story)) && free;
  free = !fights.follow(searchSubject(), choosing ? isSettled() && !problem : free && state.tab === "Fight") && free;
  if (choosing && fights.done && isSettled()) choose();
  const saving = state.job?.state === "running" && state.job.target.endsWith(".mp4");
  odds.follow(contest, free && !saving);
}
