// Opens and changes the project, one action after another.

/** @import { Change, FileName, Project, Upload } from "./types" */
import { call, loadLibrary, upload } from "./api.js";
import { ref, set, state } from "./state.js";
import { messageOf } from "./text.js";

let queue = Promise.resolve(true);

/**
 * Runs an action after those before it, and shows a refusal at a field.
 * @param {() => Promise<unknown>} action
 * @returns {Promise<boolean>} whether it was done
 */
export function act(action, anchor = "") {
  queue = queue.then(async () => {
    set({ refusal: null });
    try {
      await action();
      return true;
    } catch (error) {
      set({ refusal: { anchor, message: messageOf(error) } });
      return false;
    }
  });
  return queue;
}

/** @param {Project} project */
function show(project) {
  const old = state.project;
  if (old?.match.name !== project.match.name) {
    const ids = project.match.ids?.fighter ?? [];
    set({ unfolded: new Set(ids.length === 2 ? [ids[0]] : []), notice: "" });
  } else if (project.problem) {
    // The game gives none of these while it refuses the file, and the page need not flicker.
    for (const key of /** @type {const} */ (["fighters", "title", "command", "own", "rules", "suddenDeath"]))
      Reflect.set(project, key, old[key]);
  }
  set(old?.contest === project.contest ? { project } : { project, fightsPage: 0 });
}

/** Replaces the project. The preview is stale from this moment. @param {() => Promise<Project>} get */
export async function replace(get, anchor = "") {
  set({ pending: state.pending + 1 });
  const done = await act(async () => show(await get()), anchor);
  set({ pending: state.pending - 1 });
  return done;
}

/** @typedef {{back: Change, forth: Change, visit: unknown}} Step one visit to a field is one step */

/** @type {{undo: Step[], redo: Step[]}} */
export const steps = { undo: [], redo: [] };

/** An undo must not reach into another match, or over another program's change. */
const forgetSteps = () => Object.assign(steps, { undo: [], redo: [] });

/** @type {(from: string, to: string) => void} */
let followOwn = () => {};

/** Tells of each revision that this page alone has made from another. @param {typeof followOwn} listener */
export function onOwnChange(listener) {
  followOwn = listener;
}

/** @param {Change} change @param {string} revision is the one that it was made on */
async function send(change, revision) {
  const now = await call("edit", { name: ref().name, revision, ...change });
  if (now.merged) forgetSteps();
  else followOwn(revision, now.made);
  return now;
}

/** @param {Project} from @param {Project} to @returns {Change} */
function textsOf(from, to) {
  const files = /** @type {FileName[]} */ (["match", "channel", "weapons"]);
  const changed = files.filter((file) => from[file].name === to[file].name && from[file].text !== to[file].text);
  return { texts: Object.fromEntries(changed.map((file) => [file, to[file].text])) };
}

/**
 * Stores a change at once, and remembers how to undo it. Call it within replace.
 * @param {Change & {undo?: Change}} change says how to undo it, if restoring this match's files would not
 * @param {unknown} [visit]
 */
export async function store({ undo, ...change }, revision = ref().revision, visit = null) {
  const old = state.project;
  const now = await send(change, revision);
  if (now.merged || now.revision === old.revision) return now;
  const step = { back: undo ?? textsOf(now, old), forth: undo ? change : textsOf(old, now), visit };
  if (visit && steps.undo.at(-1)?.visit === visit) step.back = steps.undo.pop()?.back ?? step.back;
  steps.undo.push(step);
  steps.redo = [];
  return now;
}

/**
 * A change that depends on the project is given as a function, which is called once earlier ones are stored.
 * @param {Change | (() => Change | Promise<Change>)} change
 */
export const edit = (change, anchor = "") =>
  replace(async () => store(typeof change === "function" ? await change() : change), anchor);

/** @param {"undo" | "redo"} way */
export function step(way) {
  return replace(async () => {
    const last = steps[way].at(-1);
    if (!last) return state.project;
    const now = await send(way === "undo" ? last.back : last.forth, ref().revision);
    if (steps[way].pop()) steps[way === "undo" ? "redo" : "undo"].push({ ...last, visit: null });
    return now;
  });
}

/** @param {Upload} kind @param {File} file @param {(name: string) => Change} use @param {string} anchor */
export const editWithFile = (kind, file, use, anchor) => edit(async () => use(await upload(kind, file)), anchor);

/** @param {() => Promise<Project>} get */
function startFrom(get) {
  return replace(async () => {
    const project = await get();
    forgetSteps();
    await loadLibrary();
    return project;
  });
}

/** @param {string} name */
export const open = (name) => startFrom(() => call("open", { name }));

/** Shows what another tab or program has done. A refusal stays, since that change may be its cause. */
export function catchUp() {
  queue = queue.then(async () => {
    const project = await call("open", ref()).catch(() => state.project); // the next look finds that it has stopped
    if (project.revision !== ref().revision) forgetSteps();
    show(project);
    return true;
  });
  return queue;
}

/** @param {string} template */
export const create = (template) => startFrom(() => call("new", { template, like: state.project?.match.name }));

/** Makes a new match of a take. @param {string} name */
export async function reopen(name) {
  let notice = "";
  const done = await startFrom(async () => {
    const project = await call("reopen", { name });
    notice = project.note;
    return project;
  });
  set({ notice });
  return done;
}
