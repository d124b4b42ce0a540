// What the engine tells the page about the game: a reply, and what is in sight after it.

export interface Span {
  text: string;
  isLight: boolean;
  isStrong: boolean;
}

export interface Block {
  style: "heading" | "text" | "note" | "refusal" | "ending" | "art" | "choice" | "picture";
  picture?: { file: string; alt: string } | null;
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
  /** The world's own `status`. */
  text: string | null;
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
  /** The id of the named ending that the game has come to. */
  ending: string | null;
  endings: { id: string; title: string }[];
  exits: Exit[];
  /** Every direction, whether or not it is an exit. */
  directions: Suggestion[];
  here: Thing[];
  carried: Thing[];
  hasMenu: boolean;
  /** The rooms around the player, unless it is a grid. */
  nearby: Chart;
  /** Only in a grid. */
  tiles: Tile[][] | null;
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
