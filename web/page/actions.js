// The sheet of actions that a button opens.

import { language } from "./card.js";
import { button, byId, dialogById } from "./dom.js";

/** @import { Play, Suggestion } from "./protocol.d.ts" */

/** A longer list is cut into ranges, as a dictionary is. */
const LONGEST_LIST = 100;
const RANGES = 24;

/**
 * @param {Suggestion[]} suggestions
 * @returns {Suggestion[]}
 */
function inRanges(suggestions) {
  if (suggestions.length <= LONGEST_LIST) return suggestions;
  const { compare } = new Intl.Collator(language());
  const sorted = suggestions.toSorted((a, b) => compare(a.label, b.label));
  const size = Math.max(RANGES, Math.ceil(sorted.length / RANGES));
  return Array.from({ length: Math.ceil(sorted.length / size) }, (_, at) => {
    const choose = sorted.slice(at * size, (at + 1) * size);
    return { label: `${choose[0].label} – ${choose.at(-1)?.label}`, next: { choose } };
  });
}

/** Each word that the story has shown, once. */
export function storyWords() {
  const segmenter = new Intl.Segmenter(language(), { granularity: "word" });
  const words = new Set();
  for (const block of byId("story").querySelectorAll(".turn > :not(.echo, .art)")) {
    for (const { segment, isWordLike } of segmenter.segment(block.textContent)) {
      if (isWordLike) words.add(segment.toLowerCase());
    }
  }
  return [...words].sort(new Intl.Collator(language()).compare);
}

export class Actions {
  #dialog = dialogById("actions");
  #play;
  #begin;

  /**
   * @param {Play} play
   * @param {(line: string) => void} begin Leaves a line in the prompt, for the player to finish.
   */
  constructor(play, begin) {
    this.#play = play;
    this.#begin = begin;
  }

  /**
   * @param {string} title
   * @param {Suggestion[]} suggestions
   * @param {{ back?: () => void, isCompass?: boolean }} options `back` shows the list that led to this one.
   */
  show(title, suggestions, options = {}) {
    const buttons = inRanges(suggestions).map(({ label, next }) => {
      const element = button(label, () => {
        const back = () => this.show(title, suggestions, options);
        if ("choose" in next) return this.show(`${title} › ${label}`, next.choose, { back });
        this.#dialog.close();
        if ("play" in next) this.#play(next.play.command, next.play.words);
        else this.#begin(next.finish);
      });
      if (!("choose" in next)) element.value = "play" in next ? next.play.command : next.finish;
      if (options.isCompass) element.style.gridArea = element.value;
      return element;
    });
    byId("actions-title").textContent = title;
    Object.assign(byId("actions-back"), { hidden: !options.back, onclick: options.back });
    const list = byId("action-list");
    list.classList.toggle("compass", options.isCompass === true);
    list.replaceChildren(...buttons);
    if (!this.#dialog.open) this.#dialog.showModal();
    buttons[0]?.focus();
    list.scrollTop = 0;
  }
}
