// Small things to remember, none of which is an author's text. A tab has its own, and starts from the last that was set.

const PREFIX = "mazewright-studio/";

/** @param {string} key */
export function recall(key) {
  try {
    return sessionStorage.getItem(PREFIX + key) ?? localStorage.getItem(PREFIX + key);
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {string} value
 */
export function remember(key, value) {
  try {
    sessionStorage.setItem(PREFIX + key, value);
    localStorage.setItem(PREFIX + key, value);
  } catch {
    // Storage is blocked or full, so it lasts only for this visit.
  }
}
