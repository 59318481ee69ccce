// What checked files may import from link.js, and the parts of docs/live-link.md's replies that they read.

export type Setting = { id: string; property: string; value: string };
export type Change = { number: number; what: string; dropped: number };
export type Hunk = { line: number; old: string[]; new: string[] };
export type Frame = {
  tick: number;
  paused: boolean;
  ended: boolean;
  width: number;
  height: number;
  problem: string;
  shown: string[];
  ahead?: number;
  edited?: number;
  undo?: Change;
  redo?: Change;
  overwritten?: Setting;
  held?: Setting[];
  node: { id: string; name: string; removable?: boolean } | null;
};
export type Replies = {
  open: undefined;
  close: undefined;
  bye: { reason: string; edits: number; source: string; path: string; data?: string };
  diff: { changes: string[]; files: { path: string; hunks: Hunk[] }[]; left: string[]; digest: string };
  error: { command: string; message: string };
  frame: Frame;
  game: { actions: { name: string; keys: string[] }[]; script?: boolean };
  note: { message: string };
  pieces: { pieces: { name: string; label: string; png: string }[] };
  pixels: ArrayBuffer;
  reload: { ok: boolean };
  tree: { nodes: { id: string; name: string; type: string }[] };
  redo: { what: string };
  undo: { what: string };
  write: { paths: string[] };
};

export const address: string;
export function on<Type extends keyof Replies>(type: Type, listener: (reply: Replies[Type]) => void): void;
export function send(...words: (string | number)[]): void;
export function hangUp(): void;
