// What `export` writes into the page, and what passes between the page and `web/binding`.

export interface Card {
  ifid: string;
  /** A name that is safe in a file name. */
  slug: string;
  /** The languages on offer. The first is the default. */
  languages: string[];
  /** Whether the browser's own languages come before the default. */
  followsBrowser: boolean;
  strings: Record<string, Record<string, string>>;
  maxLogBytes: number;
}

export interface Save {
  name: string;
  log: string;
}

export interface Span {
  text: string;
  isLight: boolean;
  isStrong: boolean;
}

export interface Block {
  style: "heading" | "text" | "note" | "refusal" | "ending" | "art" | "choice";
  spans: Span[];
}

export interface Thing {
  id: string;
  name: string;
  holder: string | null;
  is_worn: boolean;
  is_shut: boolean;
  is_scenery: boolean;
}

export interface Exit {
  command: string;
  direction: string;
  destination: string | null;
  door: Thing | null;
}

export interface Status {
  room: string;
  moves: number;
  moves_left: number | null;
  score: number | null;
  best_score: number | null;
  is_asking: boolean;
}

export type Tile = "unseen" | "wall" | "floor" | "walked" | "goal" | "player";

export interface View {
  title: string;
  status: Status;
  outcome: "playing" | "won" | "lost" | "quit";
  exits: Exit[];
  here: Thing[];
  carried: Thing[];
  hasMenu: boolean;
  /** Only in a grid. */
  tiles: Tile[][] | null;
}

export interface Turn {
  blocks: Block[];
  view: View;
  /** The game as it now stands. */
  log: string;
  /** Games that it has replaced. */
  replaced: string[];
  saves: Save[];
}

export interface RoomMap {
  rooms: { id: string | null; name: string; x: number; y: number }[];
  links: { from: number; to: number; out: string; back: string | null; door: string | null }[];
}

export type Chart = { rooms: RoomMap; here: string } | { tiles: Tile[][] } | null;

export interface Suggestion {
  label: string;
  next: { play: { command: string; words: string } } | { choose: Suggestion[] } | { finish: string };
}

/** Each request: what it takes, and what it gives. */
export interface Requests {
  resume: [{ log: string | null; lang: string }, Turn];
  enter: [string, Turn];
  save: [string, Turn];
  load: [Save, Turn];
  shelve: [Save[], null];
  suggest: [string | null, Suggestion[]];
  complete: [string, { stem: string; words: string[] }];
  chart: [null, Chart];
}

export interface Exports {
  memory: WebAssembly.Memory;
  open(): number;
  reserve(port: number, length: number): number;
  answer(port: number): number;
  length(port: number): number;
}

/** Sends a line to the game. `words` is what the story shows as having been typed. */
export type Play = (line: string, words?: string) => void;

declare global {
  interface Window {
    engineWorker: Worker;
  }
}
