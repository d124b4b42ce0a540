// What passes between the page and `web/binding`.

import type { Block, Chart, Status, Suggestion, View } from "./view.d.ts";

export type * from "./exported.d.ts";
export type * from "./view.d.ts";

/** A game to load. */
export interface Save {
  name: string;
  log: string;
  /** It was stored for this game, so its header is not asked whose it is. */
  isOwn: boolean;
}

/** A game to store. One that was left, and not saved, has no name. */
export interface Snapshot {
  name: string | null;
  log: string;
  /** Unknown for a game that release 0.1.0 stored and that no longer fits. */
  status: Status | null;
}

/** How a turn changed the game's move log. */
export interface LogChange {
  /** The log's `#` lines. */
  head: string;
  /** How many of the earlier moves still stand. */
  kept: number;
  /** The moves that follow those. */
  moves: string[];
}

export interface Turn extends LogChange {
  blocks: Block[];
  view: View;
  snapshots: Snapshot[];
  wantsTranscript: boolean;
}

/** Each request: what it takes, and what it gives. */
export interface Requests {
  identify: [null, { title: string; header: string }];
  inspect: [string, { isOwn: boolean; status: Status | null }];
  resume: [
    { turns: { line: string | null; kept: number; moves: string[] }[]; log: string; lang: string },
    { opening: Turn; fits: boolean },
  ];
  enter: [string, Turn];
  save: [string, Turn];
  load: [Save, Turn];
  shelve: [Save[], null];
  suggest: [string | null, Suggestion[]];
  complete: [string, { stem: string; words: string[] }];
  chart: [null, Chart];
  /** Only the studio answers this. It takes a language. */
  replay: [string, { story: { words: string | null; blocks: Block[] }[]; end: Turn }];
}

export interface Exports {
  memory: WebAssembly.Memory;
  open(): number;
  /** Only the studio's engine has this. */
  open_studio(): number;
  reserve(port: number, length: number): number;
  answer(port: number): number;
  length(port: number): number;
}

/** Sends a line to the game. A button gives `words` for the story to show; a typed line has none. */
export type Play = (line: string, words?: string) => void;

declare global {
  interface Window {
    engineWorker: Worker;
    /** Only a page that is the studio's game pane has this. */
    studio?: { attach(game: { retell(): void; enter(line: string, words?: string): void }): void };
  }
}
