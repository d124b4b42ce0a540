// The record of a game: every turn, as it was entered and answered. The move log and the transcript are made from it.

/** @import { Block, LogChange, Snapshot, Status, View } from "./protocol.d.ts" */

/**
 * Players' browsers hold these, so a later release must go on reading them.
 * @typedef {LogChange & TurnText} StoredTurn
 */

/**
 * @typedef {object} TurnText
 * @property {string} id Tells it from another tab's turn in the same position.
 * @property {string | null} words What the story shows as the command. An opening has none.
 * @property {string | null} line What the engine was given, if it was a line.
 * @property {boolean} isTyped
 * @property {Block[]} blocks
 * @property {string} lang
 * @property {Status | null} status
 * @property {string | null} [ending] The id of the named ending at which the game stood.
 */

/**
 * @typedef {Snapshot & { id: string, time: number, isOwn: boolean, isDeleted: boolean }} StoredSave
 */

export const randomId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

/** @param {string} log */
export const movesIn = (log) => log.split("\n").filter((line) => line && !line.startsWith("#"));

/** @param {StoredTurn[]} turns */
export function logOf(turns) {
  /** @type {string[]} */
  const moves = [];
  for (const turn of turns) {
    moves.length = turn.kept;
    for (const move of turn.moves) moves.push(move);
  }
  return (turns.at(-1)?.head ?? "") + moves.map((move) => `${move}\n`).join("");
}

/** @param {StoredTurn[]} turns */
export function transcriptOf(turns) {
  const texts = turns.map(({ words, blocks }) => {
    const answer = blocks.map(({ spans }) => `${spans.map((span) => span.text).join("")}\n`).join("");
    return words === null ? answer : `> ${words}\n${answer}`;
  });
  return texts.filter(Boolean).join("\n");
}

/**
 * For each of the world's endings, its title if some turn came to it, and otherwise null.
 * @param {View["endings"]} endings
 * @param {{ ending?: string | null }[]} turns
 */
export function foundEndings(endings, turns) {
  const found = new Set(turns.map(({ ending }) => ending));
  return endings.map(({ id, title }) => (found.has(id) ? title : null));
}

/** @param {StoredTurn[]} turns */
export function typedLinesOf(turns) {
  const lines = turns.flatMap(({ line, isTyped }) => (isTyped && line ? [line] : []));
  return lines.filter((line, at) => line !== lines[at - 1]);
}

/**
 * Sorts saves into the menu's lists, each newest first. A save is replaced by adding a newer one of its name.
 * @param {StoredSave[]} saves
 */
export function groupSaves(saves) {
  /** @type {Record<"named" | "earlier" | "discarded" | "foreign", StoredSave[]>} */
  const groups = { named: [], earlier: [], discarded: [], foreign: [] };
  const names = new Set();
  for (const save of [...saves].sort((a, b) => b.time - a.time)) {
    if (save.isDeleted) groups.discarded.push(save);
    else if (!save.isOwn) groups.foreign.push(save);
    else if (save.name === null) groups.earlier.push(save);
    else groups[names.has(save.name) ? "discarded" : "named"].push(save);
    if (save.isOwn) names.add(save.name);
  }
  return groups;
}
