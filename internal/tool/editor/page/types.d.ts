// What the editor's server sends, and what the page's modules share.

export type Point = { X: number; Y: number };
export type Rect = { Min: Point; Max: Point };
export type Box = { Test: boolean; Number: number; Rect: Rect; Mask: number };
export type Cycle = { indexes: number[]; palette: number; frames: number };
export type Bank = { file: string; native: boolean; colors: string; cycles: Cycle[] };
export type Limb = {
  number: number;
  page: number;
  block: number;
  picture: number;
  palette: number;
  flipX: boolean;
  flipY: boolean;
  offset: Point;
  size: Point;
};
export type Pose = { limbs: Limb[]; frames: number; step: Point; boxes: Box[] };
export type Anim = {
  number: number;
  line: number;
  inline: boolean;
  page: number;
  like: number;
  loops: boolean;
  solid: Rect;
  bank: number;
  poses: Pose[];
};
export type GobState = {
  number: number;
  line: number;
  name: string;
  node: string;
  anim: number;
  palette: number;
  selfMove: boolean;
  boxes: Box[];
};
export type Transition = { line: number; first: number; last: number; to: number; on: string; creates: number[] };
export type Script = { file: string; bank: number; anims: Anim[]; states: GobState[]; transitions: Transition[] };
export type Start = { number: number; state: number; at: Point; hero: boolean; evil: boolean; palette: number; vars: number[] };
export type Gob = Start & { script: number; own: number; focus: boolean };
export type Plane = { file: string; plane: number; bank: number; offset: Point };
export type Outline = {
  screen: Point;
  size: Point;
  backdrop: number[];
  next: string;
  planes: Plane[];
  tiled: string;
  banks: Bank[];
  scripts: Script[];
  gobs: Gob[];
  pieces: Gob[];
};
export type FileState = {
  name: string;
  kind: "script" | "sheet" | "map" | "";
  version: number;
  unsaved: boolean;
  conflict: boolean;
  gone: boolean;
};
export type Mistake = { file: string; line: number; column: number; message: string; warning: boolean };
export type State = {
  revision: number;
  first: string;
  files: FileState[];
  levels: string[];
  current: string;
  outline: Outline | null;
  mistakes: Mistake[];
  undo: string;
  redo: string;
  art: number;
};

export type Page = { set: number; size: Point; columns: number; blocks: number[] };
type Shared = { version: number; text: string; lengths: number[]; pages: Page[]; size: Point };
export type SentContents = Shared & { colors: string; tiles: string[]; planes: string[] };
export type Contents = Shared & { error?: string; colors: Uint32Array; tiles: Uint8Array[]; planes: Uint16Array[] };
export type Moment = { pose: number; at: Point };
export type Reply = {
  error?: string;
  revision: number;
  note?: string;
  warning?: string;
  made?: string;
  file?: SentContents;
  walk?: Moment[];
};

/** The fields of the server's type change. */
export type Change = { do: string } & Partial<
  Record<"file" | "name" | "text" | "data", string> &
    Record<"page" | "block" | "set" | "palette" | "index" | "to" | "frames" | "plane" | "script" | "anim" | "state", number> & {
      color: number[];
      size: Point;
      rect: Rect;
      loops: boolean;
      poses: Pose[];
      boxes: Box[];
      gob: Start;
    }
>;

export type Tool = "pencil" | "fill" | "line" | "rect" | "box" | "pick" | "select";
export type Tab = "Sprites" | "Animations" | "Level" | "Behaviour";
export type Layer = "Front" | "Back" | "Types" | "Gobs";
/** What a tool paints with. With snap, it keeps to multiples of its size. */
export type Brush = { width: number; height: number; values: number[]; snap?: boolean };
/** Pixels or cells. Tools change only the bits of the mask. */
export type Grid = {
  key: string;
  width: number;
  height: number;
  values: Uint8Array | Uint16Array;
  mask: number;
  brush: Brush;
  pick: (brush: Brush) => void;
  mirror: (value: number, across: boolean) => number;
  changed: (rect: Rect, group: string) => void;
};
export type Drag = { move: (at: Point, event: PointerEvent) => void; up?: () => void };
/** Seen is the part of the picture that a board shows, and pixel how wide one of the screen's is there. */
export type View = { seen: Rect; pixel: number; hover: Point | null };
export type Pen = CanvasRenderingContext2D;
export type Question = { title: string; text?: string; action: string; fields: () => unknown; answer: (form: FormData) => void };
