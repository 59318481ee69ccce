// Saves and batches, which the program goes on with whatever the page does.

/** @import { Job } from "./types" */
import { call, loadLibrary } from "./api.js";
import { act } from "./project.js";
import { ref, set, state } from "./state.js";

export const isBusy = () => state.job?.state === "running";

/** @param {() => Promise<Job>} start */
export const startJob = (start, anchor = "") => act(async () => followJob(await start()), anchor);

export const save = () => startJob(() => call("save", ref()));
export const cancel = () => act(() => call("cancel", {}));

/** @param {Job} job */
export async function followJob(job) {
  const old = state.job;
  if (JSON.stringify(job) === JSON.stringify(old) || (old && job.id < old.id)) return;
  if (job.id !== old?.id || job.state !== old.state || job.step !== old.step) await loadLibrary();
  // A page that has just opened need not hear of what went well before.
  set(old || job.state === "running" || job.state === "failed" ? { job } : { job, dismissed: job.id });
}
