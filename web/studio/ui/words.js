// The studio's own words, from `locales/<language>/studio/`.

import { make } from "../../page/dom.js";
import { fillMessage, translateDocument } from "../../page/messages.js";
import { embedded } from "../embedded.js";

export const language = () => document.documentElement.lang;

const isApple = /Mac|iPhone|iPad/.test(navigator.platform);

/**
 * `{mod}` is the key that this system's shortcuts use.
 * @param {string} key
 * @param {Record<string, string | number>} given
 */
export function say(key, given = {}) {
  const values = { mod: isApple ? "⌘" : "Ctrl", ...given };
  return fillMessage(embedded.strings[language()][key], values);
}

/** @param {string} tag */
export const speak = (tag) => translateDocument(tag, say);

/**
 * A message of the engine's, with what it quotes in backticks set as code.
 * @param {string} message
 */
export const withCode = (message) =>
  message.split(/`([^`]*)`/).map((piece, at) => (at % 2 ? make("code", "", piece) : piece));

/**
 * The engine's messages start in lower case, as a compiler's do.
 * @param {string} message
 */
export const asSentence = (message) => withCode(message.replace(/^[a-z]/, (letter) => letter.toUpperCase()));

/** @param {unknown} error */
export const reasonOf = (error) => (error instanceof Error ? error.message : String(error));
