// What `mazewright studio` writes into the page, and what passes between the studio and `web/binding`.

import type { Requests as PageRequests } from "../page/protocol.d.ts";

/** A file that can be edited is text. */
export type Contents = string | Uint8Array<ArrayBuffer>;
/** By path from the project's folder. A change makes a new map. */
export type Files = ReadonlyMap<string, Contents>;

export interface Seed {
  name: string;
  title: string;
  files: Record<string, string | { base64: string }>;
}

export interface PageParts {
  worker: string;
  player: string;
  notices: string;
}

export interface Embedded {
  /** The same for each studio that opens on the same files. */
  key: string;
  world: Seed | null;
  template: Seed;
  examples: Seed[];
  language: string | null;
  strings: Record<string, Record<string, string>>;
  guide: { name: string; text: string }[];
  steps: { name: string; text: string }[];
  notices: string;
  parts: PageParts;
}

/** As in `check --json`: lines and columns count from 1, and columns count characters. */
export interface Location {
  file: string;
  line: number;
  column: number;
  end_line: number;
  end_column: number;
}

export interface ReportedProblem extends Partial<Location> {
  code: string;
  severity: "error" | "warning";
  message: string;
  help?: string;
  commands?: string[];
  related?: (Location & { message: string })[];
}

export interface Drawing {
  svg: string;
  /** In the order of the drawing's groups. */
  rooms: { id: string; at: Location }[];
}

export interface Ending {
  title: string;
  wins: boolean;
  /** Null is undecided. */
  reachable: boolean | null;
  commands: string[];
  /** A win that has no name has no place. */
  at?: Location;
}

export interface Report {
  winnable: boolean | null;
  deadEnds: "none" | "found" | "undecided";
  isComplete: boolean;
  isUntimed: boolean;
  problems: ReportedProblem[];
  endings: Ending[];
  map: Drawing | null;
}

/** Each request: what it takes, and what it gives. */
export interface Requests {
  open: [{ slug: string; lang: string }, null];
  write: [{ path: string; text?: string; bytes?: Uint8Array }, null];
  /** Messages of the Language Server Protocol. */
  serve: [string[], string[]];
  /** `looks` is null if the world does not load. */
  survey: [null, { problems: ReportedProblem[]; looks: string | null; map: Drawing | null }];
  export: [{ parts: PageParts; isPreview: boolean }, string];
  list: [{ text: string; field: string; path: string }, string | null];
  /** These take a budget in seconds. */
  check: [number, Report];
  solve: [number, string[] | null];
  replay: [{ commands: string[]; lang: string }, PageRequests["replay"][1]];
  /** A request of the game's page. */
  play: [unknown, unknown];
}

/** As in the Language Server Protocol: both count from 0, and `character` counts UTF-16 units. */
export interface Position {
  line: number;
  character: number;
}

export interface Range {
  start: Position;
  end: Position;
}

export interface Place {
  path: string;
  range: Range;
}

export interface TextEdit {
  range: Range;
  newText: string;
}

export interface WorkspaceEdit {
  changes: Record<string, TextEdit[]>;
}

export interface Diagnostic {
  range: Range;
  severity: 1 | 2;
  code: string;
  message: string;
  relatedInformation: { location: { uri: string; range: Range }; message: string }[];
}

type InDocument<More = unknown> = { textDocument: { uri: string } } & More;
type AtPosition = InDocument<{ position: Position }>;
type Markdown = { value: string };

/** The requests to the language server that the studio makes. */
export interface Methods {
  "textDocument/semanticTokens/full": [InDocument, { data: number[] }];
  "textDocument/completion": [
    AtPosition,
    { label: string; kind: number; textEdit: TextEdit; documentation?: Markdown }[] | null,
  ];
  "textDocument/hover": [AtPosition, { range: Range; contents: Markdown } | null];
  "textDocument/definition": [AtPosition, { uri: string; range: Range } | null];
  "textDocument/prepareRename": [AtPosition, Range | null];
  "textDocument/rename": [AtPosition & { newName: string }, WorkspaceEdit | null];
  "textDocument/codeAction": [
    InDocument<{ range: Range }>,
    { title: string; diagnostics: Diagnostic[]; edit: WorkspaceEdit }[] | null,
  ];
}

/** A problem as the studio shows it, whether the language server or the prover found it. */
export interface Problem extends Place {
  code: string;
  severity: "error" | "warning";
  message: string;
  help: string;
  commands: string[] | null;
  related: (Place & { message: string })[];
  fixes: { title: string; edit: WorkspaceEdit }[];
}
