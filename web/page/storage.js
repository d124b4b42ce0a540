// The reader's settings. They are in `localStorage`, which can be read before the first paint.

import { card } from "./card.js";

const PREFIX = `mazewright/${card.ifid}/`;

/** @param {string} key */
export function read(key) {
  try {
    return localStorage.getItem(PREFIX + key);
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {string} value
 */
export function write(key, value) {
  try {
    localStorage.setItem(PREFIX + key, value);
  } catch {
    // Storage is blocked or full, so the setting lasts only for this visit.
  }
}

/** Everything that is there under this game's IFID. Release 0.1.0 kept its games and saves there too. */
export function localEntries() {
  try {
    const own = Object.entries(localStorage).filter(([key]) => key.startsWith(PREFIX));
    return own.map(([key, value]) => ({ key: key.slice(PREFIX.length), value: String(value) }));
  } catch {
    return [];
  }
}
