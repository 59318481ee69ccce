// The slow work that follows a change: the preview, the best fights, and each side's chance.

/** @import { Fights, Odds, Preview } from "./types" */
import { call } from "./api.js";
import { isSettled, ref, set, state, values } from "./state.js";
import { messageOf } from "./text.js";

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

const detailAsked = () => (state.detail.revision === ref().revision ? state.detail.level : details.quick);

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
  set({ detail: { revision: ref().revision, level } });
}

/** Runs one task at a time, that for which the user waits most. The others go on later from where they were. */
export function followProject() {
  const { revision, contest, problem } = state.project;
  const { story, replay, cold_open: coldOpen } = values();
  let free = isSettled() && !problem && !state.stopped;
  free = !preview.follow(revision, free) && free;
  free = !fuller.follow(`${revision} ${detailAsked()}`, free && detailAsked() > details.quick) && free;
  if (fuller.done && !fuller.error) Object.assign(preview, { value: fuller.value, error: "" });
  const search = [contest, story, replay, coldOpen, state.fightsPage].join();
  free = !fights.follow(search, free && state.tab === "Fight") && free;
  const saving = state.job?.state === "running" && state.job.target.endsWith(".mp4");
  odds.follow(contest, free && !saving);
}
