// The game in play, the saves and the settings, in the browser's storage. Each game is a move log.

import { card } from "./card.js";

/** @typedef {{ key: string, name: string, log: string, time: number, moves: number }} Stored */

const PREFIX = `mazewright/${card.ifid}/`;
const MOST_REPLACED = 20;

/** @param {string} key */
export function read(key) {
  try {
    return localStorage.getItem(PREFIX + key);
  } catch {
    return null;
  }
}

/**
 * Gives whether it worked. Storage may be blocked, or full.
 * @param {string} key
 * @param {string | null} value
 */
export function write(key, value) {
  try {
    if (value === null) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, value);
    return true;
  } catch {
    return false;
  }
}

/** @param {string} log */
const commandsOf = (log) => log.split("\n").filter((line) => line && !line.startsWith("#"));

/** @param {string} log */
export const hasMoves = (log) => commandsOf(log).length > 0;

/**
 * Newest first.
 * @param {"save/" | "replaced/"} folder
 * @returns {Stored[]}
 */
export function list(folder) {
  let keys;
  try {
    keys = Object.keys(localStorage);
  } catch {
    return [];
  }
  const stored = keys
    .filter((key) => key.startsWith(PREFIX + folder))
    .map((whole) => {
      const key = whole.slice(PREFIX.length);
      const log = read(key) ?? "";
      const time = Date.parse(/# saved: (.*)\n$/.exec(log)?.[1] ?? "") || 0;
      return { key, name: key.slice(folder.length), log, time, moves: commandsOf(log).length };
    });
  return stored.sort((a, b) => b.time - a.time);
}

/** @param {string} log */
const dated = (log) => `${log.trimEnd()}\n# saved: ${new Date().toISOString()}\n`;

/**
 * Keeps a game that something else has taken the place of. Gives whether it worked.
 * @param {string} log
 */
export function keepReplaced(log) {
  const earlier = list("replaced/");
  const commands = commandsOf(log).join("\n");
  if (!commands || earlier.some((game) => commandsOf(game.log).join("\n") === commands)) return true;
  if (!write(`replaced/${Date.now()}-${Math.random()}`, dated(log))) return false;
  for (const game of earlier.slice(MOST_REPLACED - 1)) write(game.key, null);
  return true;
}

/**
 * Gives whether it worked.
 * @param {import("./protocol.d.ts").Save} save
 */
export function keepSave({ name, log }) {
  const old = read(`save/${name}`);
  return (old === null || keepReplaced(old)) && write(`save/${name}`, dated(log));
}

/** @param {() => void} listener Hears of each change that another tab makes. */
export function watchStorage(listener) {
  addEventListener("storage", ({ key }) => key?.startsWith(PREFIX) && listener());
}
