// What the page knows of its game, and its own words.

import { byId } from "./dom.js";
import { fillMessage, translateDocument } from "./messages.js";

/** @type {import("./protocol.d.ts").Card} */
export const card = JSON.parse(byId("card").textContent);

export const language = () => document.documentElement.lang;

/**
 * A message from `locales/<language>/page/`.
 * @param {string} key
 * @param {Record<string, string | number>} values
 */
export function say(key, values = {}) {
  return fillMessage(card.strings[language()][key], values);
}

/** @param {string} tag */
export const speak = (tag) => translateDocument(tag, say);

export function preferredLanguage() {
  const wanted = card.followsBrowser ? navigator.languages : [];
  const offered = wanted.flatMap((tag) =>
    card.languages.filter((own) => own.slice(0, 2) === tag.slice(0, 2)),
  );
  return offered[0] ?? card.languages[0];
}
