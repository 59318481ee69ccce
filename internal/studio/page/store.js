// Holds what the page shows, and talks to the program.

/** @import { Calls, Change, Project, State, Table } from "./types" */

/** The catalog, project and library are there before the first drawing. */
export const state = /** @type {State} */ ({ tab: "Fighters", pending: 0, fightsPage: 0, dismissed: 0 });

let draw = () => {};

/** @param {() => void} drawPage */
export function onChange(drawPage) {
  draw = drawPage;
}

/** @param {Partial<State>} changes */
export function set(changes) {
  Object.assign(state, changes);
  draw();
}

/** @param {string} address @param {BodyInit} body @param {AbortSignal} [signal] */
async function post(address, body, signal) {
  const response = await fetch(`api/${address}`, { method: "POST", body, signal }).catch((error) => {
    if (signal?.aborted) throw error;
  });
  // Another run of the program on this port has another secret.
  if (!response || response.status === 403) {
    set({ stopped: true });
    throw new Error("the studio has stopped, so this was not done");
  }
  if (state.stopped) set({ stopped: false });
  if (!response.ok) throw new Error(await response.text());
  const reply = await response.json();
  if (reply.error) throw new Error(reply.error);
  return reply.value;
}

/** @template {keyof Calls} K @param {K} name @param {Calls[K][0]} request @param {AbortSignal} [signal] @returns {Promise<Calls[K][1]>} */
export const call = (name, request, signal) => post(name, JSON.stringify(request), signal);

/** @param {string} kind @param {File} file @returns {Promise<string>} its path from the file `from` @param {string} from */
export async function upload(kind, file, from) {
  const { uploadMB } = state.catalog;
  if (file.size > uploadMB * 2 ** 20) throw new Error(`this file is larger than the limit of ${uploadMB} MB`);
  return (
    "../".repeat(from.split("/").length - 1) + (await post(`upload?${new URLSearchParams({ kind, name: file.name })}`, file))
  );
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

export const ref = () => ({ name: state.project.name, revision: state.project.revision });
export const flags = () => state.project.settings.flags;
export const values = () => state.project.match.values ?? {};
export const isShow = () => String(values().format ?? "fight").toLowerCase() !== "fight";

/** @param {string} name @returns {Table[]} */
export function tables(name) {
  const list = values()[name];
  return Array.isArray(list) ? list.map((item) => (item && typeof item === "object" && !Array.isArray(item) ? item : {})) : [];
}

let queue = Promise.resolve();

/** Runs actions one after another, and shows a refusal at a field. @param {() => Promise<unknown>} action */
export function act(action, field = "") {
  queue = queue.then(async () => {
    try {
      set({ refusal: null });
      await action();
    } catch (error) {
      set({ refusal: { field, message: messageOf(error) } });
    }
  });
  return queue;
}

let work = new AbortController();

/** Replaces the project. The preview is stale from this moment. @param {() => Promise<Project>} get */
export async function replace(get, field = "") {
  work.abort();
  set({ pending: state.pending + 1 });
  await act(async () => {
    const [old, project] = [state.project, await get()];
    state.project = project;
    history.replaceState(null, "", `#${encodeURIComponent(project.name)}`);
    if (old?.name !== project.name || old.revision !== project.revision) state.preview = null;
    if (old?.name !== project.name || old.match.text !== project.match.text) state.odds = null;
    if (!state.odds || old.settings.flags.story !== flags().story) Object.assign(state, { fights: null, fightsPage: 0 });
  }, field);
  state.pending--;
  if (state.project && !state.pending) refresh();
}

/** @param {Change} change */
export const edit = (change, field = "") => replace(() => call("edit", { ...ref(), ...change }), field);

/** @param {string} name */
export const open = (name) => replace(() => call("open", { name }));

/** @param {string} template */
export function create(template) {
  return replace(() => call("new", { template, flags: state.project ? flags() : { portrait: "true" } }));
}

/** Makes what is missing: the preview first, since the user waits for that. A newer call cancels this one. */
export async function refresh(whole = false) {
  work.abort();
  work = new AbortController();
  const { signal } = work;
  /** @param {() => Promise<Partial<State>>} get @param {(message: string) => Partial<State>} failed */
  const step = async (get, failed) => {
    const changes = signal.aborted ? {} : await get().catch((error) => failed(messageOf(error)));
    if (!signal.aborted) set(changes);
  };
  set({ previewError: "", fightsError: "", preview: whole ? null : state.preview });
  if (state.project.problem) return;
  if (!state.preview) {
    await step(
      async () => ({ preview: await call("preview", { ...ref(), whole }, signal) }),
      (previewError) => ({ previewError }),
    );
  }
  if (state.tab === "Fight" && !state.fights && !isShow()) {
    await step(
      async () => ({ fights: await call("fights", { ...ref(), page: state.fightsPage }, signal) }),
      (fightsError) => ({ fightsError }),
    );
  }
  if (!state.odds) {
    await step(
      async () => ({ odds: await call("odds", ref(), signal) }),
      () => ({ odds: { runs: 0, sides: [] } }),
    );
  }
}

export async function loadLibrary() {
  set({ library: await call("library", {}) });
}

/** Follows the job, and changes that another tab or program makes. */
export async function poll() {
  const asked = ref();
  const { job, revision } = await call("status", asked);
  if (JSON.stringify(job) !== JSON.stringify(state.job)) {
    const moved =
      job.state !== state.job?.state || job.id !== state.job.id || (state.tab === "Library" && job.step !== state.job.step);
    if (moved) await loadLibrary();
    set({ job });
  }
  if (revision && revision !== asked.revision && !state.pending && asked.revision === ref().revision) open(asked.name);
}
