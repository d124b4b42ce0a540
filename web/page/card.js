// What the page knows of its game, and its own words.

import { byId } from "./dom.js";

/** @type {import("./protocol.d.ts").Card} */
export const card = JSON.parse(byId("card").textContent);

export const language = () => document.documentElement.lang;

/**
 * A message from `locales/<language>/page/`.
 * @param {string} key
 * @param {Record<string, string | number>} values
 */
export function say(key, values = {}) {
  return card.strings[language()][key].replace(/\{(\w+)(?:\|(.*?)\|(.*?))?\}/g, (_, name, one, many) =>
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
    if (element instanceof HTMLInputElement) element.placeholder = label;
    if (element instanceof HTMLButtonElement) element.title = label;
  }
}

export function preferredLanguage() {
  const wanted = card.followsBrowser ? navigator.languages : [];
  const offered = wanted.flatMap((tag) =>
    card.languages.filter((own) => own.slice(0, 2) === tag.slice(0, 2)),
  );
  return offered[0] ?? card.languages[0];
}
