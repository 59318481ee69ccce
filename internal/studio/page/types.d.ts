export type Value = string | number | null | Value[] | { [key: string]: Value };
export type Table = Record<string, Value | undefined>;
export type Flags = Record<string, string>;
export type Edit = { table?: string; index?: number; key?: string; value?: Value };
export type Change = { match?: Edit[]; channel?: Edit[]; text?: string; language?: string; seed?: string; flags?: Flags };
export type Ref = { name: string; revision?: string };
export type Problem = { field: string; message: string; whole: string };
export type Document = { text: string; values: Table | null };
export type Project = {
  name: string;
  revision: string;
  settings: { seed: string; flags: Flags };
  match: Document;
  channel: Document;
  language: string;
  command: string;
  problem: Problem | null;
  colors: string[] | null;
};
export type Choice = { name: string; about: string; face: string };
export type Catalog = {
  folder: string;
  uploadMB: number;
  templates: Choice[];
  weapons: (Choice & { numbers: Record<string, number> })[];
  traits: (Choice & { usual: number })[];
  arenas: string[];
  themes: string[];
  stories: string[];
  casts: string[];
  castNames: string[];
  languages: string[];
};
export type Side = { name: string; color: string; wins: number };
export type Odds = { runs: number; sides: Side[] };
export type Candidate = { seed: string; seconds: number; score: number; why: string; winner: number; chart: number[][] | null };
export type Fights = { runs: number; sides: Side[]; best: Candidate[] };
export type Preview = { file: string; partial: boolean; notes: string[] | null };
export type Job = { id: number; state: string; target: string; step: string; share: number; command: string; notes?: string[] };
export type Item = { name: string; modified: string; beside: string[] };
export type Library = {
  matches: Item[];
  channels: Item[];
  videos: Item[];
  batches: { name: string; count: number; made: number }[];
};

/** Each call of the program: what it is sent, and what it answers. */
export type Calls = {
  catalog: [object, Catalog];
  faces: [object, Record<string, Choice[]>];
  library: [object, Library];
  status: [Ref, { job: Job; revision: string }];
  new: [{ template: string; flags: Flags }, Project];
  open: [Ref, Project];
  reopen: [Ref, Project];
  edit: [Ref & Change, Project];
  preview: [Ref & { whole: boolean }, Preview];
  odds: [Ref, Odds];
  fights: [Ref & { page: number }, Fights];
  save: [Ref, Job];
  batch: [Ref & { cast: string; count: number }, Job];
  resume: [Ref, Job];
  cancel: [object, object];
};

export type State = {
  catalog: Catalog;
  project: Project;
  library: Library;
  tab: string;
  /** The number of changes that are not yet stored. */
  pending: number;
  /** Null unless it is of the project as it stands. */
  preview: Preview | null;
  previewError: string;
  odds: Odds | null;
  fights: Fights | null;
  fightsError: string;
  fightsPage: number;
  winners: boolean;
  safeArea: boolean;
  job: Job | null;
  /** The last job that the user has closed. */
  dismissed: number;
  /** Why the last action was refused, and the field at which it was tried. */
  refusal: { field: string; message: string } | null;
  stopped: boolean;
};

export type Child = Node | string | false | null | undefined | Child[];
export type Props = Record<string, string | number | boolean | undefined | ((event: never) => unknown)>;
