// The text of the game: one live region, to which each reply is added whole and once.

import { byId, make } from "./dom.js";
import { pictureElement } from "./looks.js";

/** @import { Block, Play, Span, View } from "./protocol.d.ts" */

/** Older turns are only in the transcript, so that a long game stays quick. */
const MOST_TURNS = 500;

/** @param {Span} span */
function stressed({ text, isLight, isStrong }) {
  const words = isLight ? make("em", "", text) : text;
  return isStrong ? make("strong", "", words) : words;
}

/**
 * @param {Block["style"]} style
 * @param {string} text
 * @returns {Block}
 */
export const plainBlock = (style, text) => ({ style, spans: [{ text, isLight: false, isStrong: false }] });

export class Story {
  #story = byId("story");
  #scroller = byId("scroller");
  #readOn = byId("read-on");
  /** @type {HTMLButtonElement[]} */
  #choices = [];
  #play;

  /** @param {Play} play */
  constructor(play) {
    this.#play = play;
    this.#scroller.onscroll = () => this.#markUnread();
    this.#readOn.onclick = () => this.turnPage(1);
    // The on-screen keyboard, or a row of buttons, has come or gone.
    new ResizeObserver(() => this.#showLatest()).observe(this.#scroller);
  }

  /**
   * Replaces the story with earlier turns. The last turn is left to `add`, which scrolls to it.
   * @param {{ words: string | null, blocks: Block[] }[]} turns
   * @param {View} view
   */
  restore(turns, view) {
    const elements = turns.slice(1 - MOST_TURNS).map(({ words, blocks }) => this.#turn(words, blocks, view));
    this.#story.replaceChildren(...elements);
  }

  /** @param {number} pages */
  turnPage(pages) {
    this.#scroller.scrollBy({ top: pages * this.#scroller.clientHeight * 0.8 });
  }

  /**
   * @param {string | null} words What the player said, if anything.
   * @param {Block[]} blocks
   * @param {View} view
   */
  add(words, blocks, view) {
    this.#story.append(this.#turn(words, blocks, view));
    if (this.#story.childElementCount > MOST_TURNS) this.#story.firstElementChild?.remove();
    this.#showLatest();
  }

  /**
   * @param {string | null} words
   * @param {Block[]} blocks
   * @param {View} view
   */
  #turn(words, blocks, view) {
    if (!view.hasMenu || blocks.some((block) => block.style === "choice")) {
      for (const choice of this.#choices.splice(0)) choice.disabled = true;
    }
    const turn = make("div", "turn");
    if (words !== null) turn.append(make("p", "echo", words));
    // A grid has its own drawing of what is around.
    const shown = blocks.filter((block) => block.style !== "art" || !view.tiles || blocks.length === 1);
    turn.append(...shown.map((block, at) => this.#element(block, shown[at - 1])));
    return turn;
  }

  /**
   * @param {Block} block
   * @param {Block | undefined} previous
   */
  #element({ style, spans, picture }, previous) {
    const words = spans.map(stressed);
    if (picture) return pictureElement(picture, words);
    if (style === "heading") return make("h2", style, ...words);
    if (style === "art") return Object.assign(make("pre", style, ...words), { tabIndex: 0 });
    if (style !== "choice") return make("p", style, ...words);
    // A chain of commands may list the menu more than once.
    if (previous?.style !== "choice") for (const old of this.#choices.splice(0)) old.disabled = true;
    const choice = make("button", style, ...words);
    const number = this.#choices.push(choice);
    choice.onclick = () => this.#play(String(number), choice.textContent);
    return choice;
  }

  /** A reply that is taller than the window is shown from its start. */
  #showLatest() {
    const turn = this.#story.lastElementChild;
    const isFirst = turn === this.#story.firstElementChild;
    if (turn instanceof HTMLElement) this.#scroller.scrollTop = isFirst ? 0 : turn.offsetTop - 8;
    this.#markUnread();
  }

  #markUnread() {
    const { scrollTop, scrollHeight, clientHeight } = this.#scroller;
    this.#readOn.hidden = scrollHeight - scrollTop - clientHeight < 32;
  }

  /** @param {(word: string) => void} listener Hears of each word of the story that is tapped. */
  onWord(listener) {
    this.#story.onclick = ({ clientX, clientY }) => {
      const position = document.caretPositionFromPoint?.(clientX, clientY);
      const range = position ? null : document.caretRangeFromPoint?.(clientX, clientY);
      const node = position?.offsetNode ?? range?.startContainer;
      if (!(node instanceof Text) || node.parentElement?.closest("button")) return;
      const offset = position?.offset ?? range?.startOffset ?? 0;
      const segments = new Intl.Segmenter(document.documentElement.lang, { granularity: "word" }).segment(
        node.data,
      );
      const word = [offset, offset - 1]
        .map((at) => segments.containing(at))
        .find((found) => found?.isWordLike);
      if (word) listener(word.segment);
    };
  }
}
