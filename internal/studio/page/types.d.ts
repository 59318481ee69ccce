// What the program sends, as package studio declares it; and then the page's own types.

export type Value = string | number | boolean | null | Value[] | { [key: string]: Value };
export type Table = Record<string, Value | undefined>;
export type Edit = { table?: string; index?: number; key?: string; value?: Value };
export type Change = {
  match?: Edit[];
  channel?: Edit[];
  matchText?: string;
  channelText?: string;
  language?: string;
};
export type Ref = { name: string; revision?: string };
export type Problem = { field: string; message: string; whole: string; inChannel: boolean };
export type Document = { name: string; text: string; values: Table | null };
export type Project = {
  match: Document;
  channel: Document;
  revision: string;
  contest: string;
  stamp: string;
  language: string;
  unread: boolean;
  problem: Problem | null;
  title: string;
  command: string;
  fighters: { color: string; side: number }[] | null;
  weapons: Record<string, Record<string, number>>;
  rules: number;
  suddenDeath: number;
};
export type Choice = { name: string; about: string; face: string };
export type Weapon = Choice & { numbers: Record<string, number>; stats: { key: string; label: string }[]; grows: string };
export type Catalog = {
  folder: string;
  command: string;
  uploadMB: number;
  rules: number;
  templates: Choice[];
  weapons: Weapon[];
  bases: Weapon[];
  traits: (Choice & { usual: number })[];
  arenas: Choice[];
  themes: string[];
  colors: { name: string; hex: string }[];
  stories: string[];
  casts: string[];
  castNames: string[];
  languages: string[];
};
export type Side = { name: string; color: string; wins: number };
export type Odds = { runs: number; sides: Side[] };
export type Candidate = {
  seed: string;
  seconds: number;
  score: number;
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
export type MatchItem = { name: string; modified: string; title: string; fighters: Table[] };
export type VideoItem = {
  stem: string;
  modified: string;
  video: string;
  take: string;
  thumbnail: string;
  description: string;
  words: string;
  command: string;
};
export type BatchItem = { name: string; count: number; made: number; command: string };
export type Library = { matches: MatchItem[]; channels: string[]; videos: VideoItem[]; batches: BatchItem[] };

/** Each call of the program: what it is sent, and what it answers. */
export type Calls = {
  catalog: [object, Catalog];
  faces: [object, Record<string, Choice[]>];
  status: [Ref, { job: Job; revision: string }];
  quit: [object, object];
  new: [{ template: string; like?: string }, Project];
  open: [Ref, Project];
  edit: [Ref & Change, Project];
  library: [object, Library];
  reopen: [Ref, Project & { note: string }];
  discard: [Ref, object];
  preview: [Ref & { detail: number }, Preview];
  odds: [Ref & { soFar: Odds | null }, Odds];
  fights: [Ref & { page: number; soFar: Fights | null }, Fights];
  save: [Ref, Job];
  batch: [Ref & { cast: string; count: string }, Job];
  resume: [Ref, Job];
  cancel: [object, object];
};

/** A key of the match or the channel. Its id is that of its control, and names it in a Problem. */
export type Slot = { id: string; value: Value | undefined; change: (value: Value) => Change };

export type Dialog = { title: string; kind: "large" | "fitted" | "small"; body: () => Child; closed?: () => void };

export type State = {
  catalog: Catalog;
  project: Project;
  library: Library;
  tab: string;
  /** The number of changes that are on their way to the program. */
  pending: number;
  /** Whether a field has text that has not been sent yet. */
  typing: boolean;
  /** How much of a preview is asked for, and of which revision. */
  detail: { revision: string; level: number };
  fightsPage: number;
  winners: boolean;
  safeArea: boolean;
  /** The fighters whose cards are unfolded, by number. */
  unfolded: Set<number>;
  job: Job | null;
  /** The last job that the user has closed. */
  dismissed: number;
  /** Why the last action was refused, and the field at which it was tried. */
  refusal: { field: string; message: string } | null;
  /** What else the user should know of the last action. */
  notice: string;
  dialog: Dialog | null;
  stopped: boolean;
};

export type Child = Node | string | false | null | undefined | Child[];
export type Props = Record<string, string | number | boolean | undefined | ((event: never) => unknown)>;
