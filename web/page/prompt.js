// The line that the player types, with its history and completion.

import { say } from "./card.js";
import { button, byId, inputById, update } from "./dom.js";

/** @import { Engine } from "./engine.js" */
/** @import { Play } from "./protocol.d.ts" */

/**
 * Whether a key belongs to an input method. Safari ends the composition just before it sends the Enter that ended it.
 * @param {KeyboardEvent} event
 */
export const isComposing = (event) => event.isComposing || event.keyCode === 229;

/**
 * Calls `listener` on the button or on Enter, but never on an Enter that only picks a character. There is no form,
 * since a sandboxed frame may not send one.
 * @param {HTMLInputElement} input
 * @param {HTMLElement} sender
 * @param {() => void} listener
 */
export function onSend(input, sender, listener) {
  sender.onclick = listener;
  input.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || isComposing(event)) return;
    event.preventDefault();
    listener();
  });
}

export class Prompt {
  #input = inputById("line");
  /** @type {string[]} */
  #history = [];
  /** How far back the history has been walked, and what was being typed before that. */
  #back = 0;
  #draft = "";
  /** @type {string[]} The lines that the one in the field could become. */
  #completed = [];
  /** Settles when they are known. */
  #completing = Promise.resolve();
  #isFinishing = false;
  #engine;

  /**
   * @param {Engine} engine
   * @param {Play} play
   */
  constructor(engine, play) {
    this.#engine = engine;
    onSend(this.#input, byId("send"), () => {
      const line = this.#input.value.trim();
      if (!line) return;
      if (this.#history.at(-1) !== line) this.#history.push(line);
      this.clear();
      play(line);
    });
    this.#input.addEventListener("keydown", (event) => this.#onKey(event));
    this.#input.oninput = () => (this.isEmpty ? this.clear() : this.#complete());
    byId("cancel").onclick = () => {
      this.clear();
      this.focusIfHandy();
    };
    // Pressing these must not put the on-screen keyboard away.
    for (const id of ["send", "completions"]) byId(id).onmousedown = (event) => event.preventDefault();
  }

  get isEmpty() {
    return this.#input.value === "";
  }

  /** Whether the line waits for words that are tapped. */
  get isFinishing() {
    return this.#isFinishing;
  }

  /** @param {string[]} lines What was typed before, oldest first. */
  setHistory(lines) {
    [this.#history, this.#back] = [lines, 0];
  }

  /** On a touch screen the focus would bring up the keyboard, and in the studio it would leave the editor. */
  focusIfHandy() {
    if (window.studio && !document.hasFocus()) return;
    if (matchMedia("(pointer: fine)").matches) this.focus();
  }

  focus() {
    this.#input.focus({ preventScroll: true });
  }

  clear() {
    this.#back = 0;
    this.#set("");
    this.#setFinishing(false);
  }

  /** @param {string} line The start of a command, for the player to finish. */
  begin(line) {
    this.#set(line);
    this.#setFinishing(true);
    this.focusIfHandy();
  }

  /** @param {string} word */
  append(word) {
    if (!this.#isFinishing) return;
    this.begin(this.followedBy(word));
  }

  /** @param {string} word */
  followedBy(word) {
    const line = this.#input.value;
    return line + (/[^\s\p{Script=Han}]$/u.test(line) ? " " : "") + word;
  }

  /** @param {boolean} isFinishing */
  #setFinishing(isFinishing) {
    if (isFinishing !== this.#isFinishing) byId("aside").textContent = isFinishing ? say("TapWords") : "";
    byId("finishing").hidden = !isFinishing;
    this.#isFinishing = isFinishing;
  }

  /** @param {string} line */
  #set(line) {
    this.#input.value = line;
    this.#input.scrollLeft = this.#input.scrollWidth;
    this.#offer("", []);
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (isComposing(event) || event.defaultPrevented || event.shiftKey || event.altKey || event.ctrlKey)
      return;
    if (event.key === "ArrowUp") this.#recall(this.#back + 1);
    else if (event.key === "ArrowDown") this.#recall(this.#back - 1);
    else if (event.key === "Escape") this.clear();
    else if (event.key === "Tab" && !this.isEmpty) this.#completing.then(() => this.#extend());
    else return;
    event.preventDefault();
  }

  /** @param {number} back */
  #recall(back) {
    if (back < 0 || back > this.#history.length) return;
    if (this.#back === 0) this.#draft = this.#input.value;
    this.#back = back;
    this.#set(this.#history[this.#history.length - back] ?? this.#draft);
  }

  /** Adds what all the completions share, or if that is nothing goes on to the next of them. */
  #extend() {
    const [first = "", ...others] = this.#completed;
    const shared = [...first];
    while (!others.every((other) => other.startsWith(shared.join("")))) shared.pop();
    if (shared.join("").length > this.#input.value.length) this.#accept(shared.join(""));
    else if (first)
      this.#input.value = this.#completed[this.#completed.indexOf(this.#input.value) + 1] ?? first;
  }

  /** @param {string} line */
  #accept(line) {
    this.#set(line);
    this.#complete();
  }

  #complete() {
    const line = this.#input.value;
    this.#completed = [];
    this.#completing = this.#engine.ask("complete", line).then(({ stem, words }) => {
      if (line === this.#input.value) this.#offer(stem, words);
    });
  }

  /**
   * @param {string} stem
   * @param {string[]} words
   */
  #offer(stem, words) {
    this.#completed = words.map((word) => stem + word + (/[!-~]$/.test(word) ? " " : ""));
    const chips = words.slice(0, 12).map((word, at) =>
      button(word, () => {
        this.#accept(this.#completed[at] ?? this.#input.value);
        this.focus();
      }),
    );
    update(byId("completions"), chips);
  }
}
