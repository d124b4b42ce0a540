// The studio's own words, from `locales/<language>/studio/`.

import { make } from "../../page/dom.js";
import { embedded } from "../embedded.js";

export const language = () => document.documentElement.lang;

const isApple = /Mac|iPhone|iPad/.test(navigator.platform);

/**
 * `{mod}` is the key that this system's shortcuts use.
 * @param {string} key
 * @param {Record<string, string | number>} given
 */
export function say(key, given = {}) {
  /** @type {typeof given} */
  const values = { mod: isApple ? "⌘" : "Ctrl", ...given };
  return embedded.strings[language()][key].replace(/\{(\w+)(?:\|(.*?)\|(.*?))?\}/g, (_, name, one, many) =>
    one === undefined ? String(values[name]) : values[name] === 1 ? one : many,
  );
}

/** @param {string} tag */
export function speak(tag) {
  document.documentElement.lang = tag;
  for (const element of document.querySelectorAll("[data-say]")) {
    element.textContent = say(element.getAttribute("data-say") ?? "");
  }
  for (const element of document.querySelectorAll("[data-label]")) {
    const label = say(element.getAttribute("data-label") ?? "");
    element.setAttribute("aria-label", label);
    if (element instanceof HTMLButtonElement) element.title = label;
  }
}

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
