// Talks to the program.

/** @import { Calls, Upload } from "./types" */
import { set, state } from "./state.js";

/** @param {NonNullable<Response["body"]>} body */
async function* lines(body) {
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    const whole = (rest + part.value).split("\n");
    rest = whole.pop() ?? "";
    yield* whole;
  }
}

/** @template T @param {string} address @param {RequestInit} request @param {(value: T) => void} [report] */
async function lastReply(address, request, report) {
  const response = await fetch(`api/${address}`, { method: "POST", ...request });
  // A refusal comes from another run of the program on this port, which has another secret.
  if (!response.ok || !response.body) return null;
  for await (const line of lines(response.body)) {
    /** @type {{value: T, error?: string, more?: boolean}} */
    const reply = JSON.parse(line);
    if (!reply.more) return reply;
    report?.(reply.value);
  }
  return null;
}

/** @template T @param {string} address @param {RequestInit} request @param {(value: T) => void} [report] */
async function post(address, request, report) {
  const reply = await lastReply(address, request, report).catch(() => null);
  request.signal?.throwIfAborted();
  if (!reply) throw new Unanswered("the studio did not answer, so this was not done");
  if (reply.error) throw new Error(reply.error);
  return reply.value;
}

export class Unanswered extends Error {}

/**
 * @template {keyof Calls} K
 * @param {K} name
 * @param {Calls[K][0]} request
 * @param {{signal?: AbortSignal, keepalive?: boolean, report?: (value: Calls[K][1]) => void}} how
 * @returns {Promise<Calls[K][1]>}
 */
export const call = (name, request, { report, ...how } = {}) => post(name, { body: JSON.stringify(request), ...how }, report);

/** @param {Upload} kind @param {File} file @returns {Promise<string>} its name in the folder */
export async function upload(kind, file) {
  const { uploadMB } = state.catalog;
  if (file.size > uploadMB * 2 ** 20) throw new Error(`this file is larger than the limit of ${uploadMB} MB`);
  const body = await file.arrayBuffer().catch(() => null);
  if (!body) throw new Error("this cannot be read as a file; is it a folder?");
  return post(`upload?${new URLSearchParams({ kind, name: file.name })}`, { body });
}

export async function loadLibrary() {
  set({ library: await call("library", {}) });
}
