// What the program sends, as package studio declares it; and then the page's own types.

import type { Markup } from "./shared/ui.js";

export type { Markup };
export type Value = string | number | boolean | null | Value[] | { [key: string]: Value };
export type Table = Record<string, Value | undefined>;
export type FileName = "match" | "channel" | "weapons";
/** The top of a file, a fighter or a weapon in it, or one of their moves. */
export type Place = { file: FileName; table?: string; id?: number; part?: string; item?: number };
export type Edit = Place & { key?: string; value?: Value; with?: number };
export type Change = {
  edits?: Edit[];
  texts?: Partial<Record<FileName, string>>;
  language?: string;
  paste?: string;
  holder?: number;
};
export type Ref = { name: string; revision?: string };
export type Problem = { field: string; message: string; whole: string; file: FileName };
export type Document = { name: string; text: string; values: Table | null; ids: Record<string, number[]> | null };
export type Command = { shell: string; line: string }[];
export type Project = Record<FileName, Document> & {
  revision: string;
  video: string;
  contest: string;
  stamp: string;
  language: string;
  tag: string;
  unread: boolean;
  problem: Problem | null;
  title: string;
  command: Command | null;
  fighters: { name: string; color: string; side: number }[] | null;
  own: string[] | null;
  rules: number;
  suddenDeath: number;
};
export type Choice = { name: string; about: string; face: string };
export type Face = { face: string; name: string; region?: string; also?: string };
export type Weapon = Choice & {
  numbers: Record<string, number>;
  stats: { key: string; label: string }[];
  grows: string;
  readable: string[];
  changeable: string[];
};
export type Goal = Choice & { arena: boolean; byHP: boolean; armed: boolean; solo: boolean };
export type CardKey = Choice & { kind: "number" | "switch" | "text" | "choice" | "picture"; usual: Value; choices: Choice[] };
export type Clause = Choice & { words: string; keys: CardKey[]; start: Record<string, Value> };
export type Catalog = {
  folder: string;
  restart: Command;
  uploadMB: number;
  rules: number;
  templates: Choice[];
  weapons: Weapon[];
  bases: Weapon[];
  traits: (Choice & { usual: number })[];
  arenas: Choice[];
  themes: (Choice & { colors: Record<string, string> })[];
  goals: Goal[];
  pickups: Choice[];
  melodies: string[];
  instruments: string[];
  teams: string[];
  cards: { when: Clause[]; do: Clause[]; common: CardKey[] };
  colors: { name: string; hex: string }[];
  stories: string[];
  casts: string[];
  languages: string[];
};
export type TrialRequest = Ref & { file: FileName; id?: number };
export type Trial = {
  share: number;
  problem: Problem | null;
  about: string;
  clip: string;
  wins: number;
  fights: number;
  power: number;
  text: string;
};
export type Side = { name: string; color: string; wins: number };
export type Odds = { runs: number; sides: Side[] };
export type Candidate = {
  seed: string;
  seconds: number;
  score: number;
  tells: boolean;
  winner: number;
  fights: number;
  reasons: string[];
  chart: { side: number; shares: number[] }[];
};
export type Fights = { runs: number; total: number; sides: Side[]; best: Candidate[] };
export type Preview = { file: string; share: number; partial: boolean; draft: boolean; notes: string[] | null };
export type Job = {
  id: number;
  state: "" | "running" | "done" | "cancelled" | "failed";
  target: string;
  step: string;
  share: number;
  notes: string[] | null;
};
export type MatchItem = { name: string; modified: string; title: string; fighters: Table[]; names: string; channel: string };
export type VideoItem = {
  stem: string;
  modified: string;
  video: string;
  take: string;
  thumbnail: string;
  description: string;
  words: string;
  command: Command | null;
};
export type BatchItem = { name: string; count: number; made: number; command: Command };
export type Library = { matches: MatchItem[]; channels: string[]; videos: VideoItem[]; batches: BatchItem[] };

/** Each call of the program: what it is sent, and what it answers. */
export type Calls = {
  catalog: [object, Catalog];
  faces: [object, Record<string, Face[]>];
  status: [Ref, { job: Job; revision: string }];
  quit: [object, object];
  new: [{ template: string; like?: string }, Project];
  open: [Ref, Project];
  edit: [Ref & Change & { after?: Change }, Project & { made: string; merged: boolean }];
  library: [object, Library];
  reopen: [Ref, Project & { note: string }];
  discard: [Ref, object];
  rename: [{ name: string; to: string }, string];
  clip: [TrialRequest, Trial];
  chance: [TrialRequest, Trial];
  fair: [TrialRequest, Trial];
  invent: [object, Trial];
  course: [Ref, Candidate];
  preview: [Ref & { detail: number }, Preview];
  odds: [Ref & { soFar: Odds | null }, Odds];
  fights: [Ref & { page: number; soFar: Fights | null }, Fights];
  save: [Ref, Job];
  batch: [Ref & { cast: string; count: string; episodes: boolean }, Job];
  resume: [Ref, Job];
  cancel: [object, object];
};

/**
 * A key of a file. Its id is that of its control, and names it in a Problem.
 * Its anchor stays the same when its fighter moves.
 */
export type Slot = { id: string; anchor: string; value: Value | undefined; change: (value: Value) => Change };
export type Upload = "picture" | "song" | "melody" | "font";
export type Dialog = { title: string; kind: "large" | "fitted" | "small"; body: () => Markup; closed?: () => void };

export type State = {
  catalog: Catalog;
  project: Project;
  library: Library;
  tab: string;
  /** The number of changes that are on their way to the program. */
  pending: number;
  /** Whether a field has text that has not been sent yet. */
  typing: boolean;
  /** How much of a preview is asked for, and of which video. */
  detail: { video: string; level: number };
  fightsPage: number;
  winners: boolean;
  safeArea: boolean;
  /** The fighters whose cards are unfolded, by id. */
  unfolded: Set<number>;
  /** The id of the weapon that is being built. */
  weapon: number;
  /** The search whose best fight is to be chosen once it ends. */
  choosing: string;
  job: Job | null;
  /** The last job that the user has closed. */
  dismissed: number;
  /** Why the last action was refused, and the anchor of the field at which it was tried. */
  refusal: { anchor: string; message: string } | null;
  /** What else the user should know of the last action. */
  notice: string;
  dialog: Dialog | null;
  stopped: boolean;
};

export type Props = Record<string, unknown>;
