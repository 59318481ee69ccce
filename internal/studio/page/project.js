// Opens and changes the project, one action after another.

/** @import { Change, Project } from "./types" */
import { call, loadLibrary, upload } from "./api.js";
import { ref, set, state } from "./state.js";
import { messageOf } from "./text.js";

let queue = Promise.resolve(true);

/**
 * Runs an action after those before it, and shows a refusal at a field.
 * @param {() => Promise<unknown>} action
 * @returns {Promise<boolean>} whether it was done
 */
export function act(action, field = "") {
  queue = queue.then(async () => {
    set({ refusal: null });
    try {
      await action();
      return true;
    } catch (error) {
      set({ refusal: { field, message: messageOf(error) } });
      return false;
    }
  });
  return queue;
}

/** Replaces the project. The preview is stale from this moment. @param {() => Promise<Project>} get */
async function replace(get, field = "") {
  set({ pending: state.pending + 1 });
  const done = await act(async () => {
    const [old, project] = [state.project, await get()];
    if (old?.match.name !== project.match.name) set({ unfolded: new Set(project.fighters?.length === 2 ? [0] : []), notice: "" });
    else if (project.problem) {
      // The game gives none of these while it refuses the file, and the page need not flicker.
      for (const key of /** @type {const} */ (["fighters", "title", "command", "weapons", "suddenDeath"]))
        Reflect.set(project, key, old[key]);
    }
    set(old?.contest === project.contest ? { project } : { project, fightsPage: 0 });
  }, field);
  set({ pending: state.pending - 1 });
  return done;
}

/** Steps back and forward. Each has the texts to go back to, and names the field if it was typed. */
export const steps = {
  /** @type {{change: Change, typedAt: string}[]} */ undo: [],
  /** @type {{change: Change, typedAt: string}[]} */ redo: [],
};

/** @param {Change} change @returns {Promise<[Project, Change | null]>} the result, and what would undo it */
async function store(change) {
  const { match, channel } = state.project;
  const now = await call("edit", { ...ref(), ...change });
  const channelChanged = now.channel.name === channel.name && now.channel.text !== channel.text;
  if (channelChanged) return [now, { matchText: match.text, channelText: channel.text }];
  return [now, now.match.text === match.text ? null : { matchText: match.text }];
}

/**
 * A change that depends on the project is given as a function, which is called once earlier ones are stored.
 * @param {Change | (() => Change | Promise<Change>)} change
 * @param {string} field
 * @param {string} typedAt is the same for changes that one undo takes back
 */
export function edit(change, field = "", typedAt = "") {
  return replace(async () => {
    const [project, back] = await store(typeof change === "function" ? await change() : change);
    if (back && (!typedAt || steps.undo.at(-1)?.typedAt !== typedAt)) steps.undo.push({ change: back, typedAt });
    if (back) steps.redo = [];
    return project;
  }, field);
}

/** @param {"undo" | "redo"} way */
export function step(way) {
  return replace(async () => {
    const last = steps[way].at(-1);
    if (!last) return state.project;
    const [project, back] = await store(last.change);
    steps[way].pop();
    if (back) steps[way === "undo" ? "redo" : "undo"].push({ change: back, typedAt: "" });
    return project;
  });
}

/** @param {"picture" | "song"} kind @param {File} file @param {(name: string) => Change} use @param {string} field */
export const editWithFile = (kind, file, use, field) => edit(async () => use(await upload(kind, file)), field);

/** An undo must not reach into another match, or over another program's change. @param {() => Promise<Project>} get */
function startFrom(get) {
  return replace(async () => {
    const project = await get();
    Object.assign(steps, { undo: [], redo: [] });
    await loadLibrary();
    return project;
  });
}

/** @param {string} name */
export const open = (name) => startFrom(() => call("open", { name }));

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
