// What passes between the page and `web/binding`.

import type { Block, Chart, Suggestion, View } from "./view.d.ts";

export type * from "./exported.d.ts";
export type * from "./view.d.ts";

export interface Save {
  name: string;
  log: string;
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

/** Sends a line to the game. A button gives `words` for the story to show; a typed line has none. */
export type Play = (line: string, words?: string) => void;

declare global {
  interface Window {
    engineWorker: Worker;
  }
}
