// Carries requests to the engine one at a time, and stores each move before it is shown.

import { language, say } from "./card.js";
import { byId } from "./dom.js";
import { hasMoves, keepReplaced, keepSave, list, read, watchStorage, write } from "./storage.js";
import { plainBlock } from "./story.js";

/** @import { Engine } from "./engine.js" */
/** @import { Block, Save, Turn, View } from "./protocol.d.ts" */

/**
 * @typedef {object} Display
 * @property {import("./story.js").Story} story
 * @property {(lines: string[]) => void} setHistory
 * @property {(words: string | null, blocks: Block[], view: View) => void} show
 * @property {(error: unknown) => void} fail
 */

export class Game {
  /** The move log of the game as it stands. */
  log = "";
  /** Whether the last try at storing it worked. */
  isStored = true;
  /** @type {string | null} What this tab last saw in storage. Anything else is another tab's work. */
  #seen = null;
  #queue = Promise.resolve();
  /** @type {View | undefined} */
  #view;
  #engine;
  #display;

  /**
   * @param {Engine} engine
   * @param {Display} display
   */
  constructor(engine, display) {
    this.#engine = engine;
    this.#display = display;
    const catchUp = () => document.hidden || this.#enqueue(() => this.#catchUp());
    watchStorage(() => {
      this.shelve();
      catchUp();
    });
    document.addEventListener("visibilitychange", catchUp);
    this.shelve();
    this.#enqueue(() => this.#resume((this.#seen = read("game")), []));
  }

  /** Tells the engine which saves `load` can find. */
  shelve() {
    this.#engine.ask("shelve", list("save/")).catch(this.#display.fail);
  }

  /** Shows the game afresh, in the page's language. */
  retell() {
    this.#enqueue(() => this.#resume(this.log, []));
  }

  /** @type {(line: string, words?: string) => void} */
  enter = (line, words) => this.#take(words ?? line, () => this.#engine.ask("enter", line));
  /** @type {(name: string) => void} */
  save = (name) => this.#take(say("Save"), () => this.#engine.ask("save", name));
  /** @type {(save: Save) => void} */
  load = (save) => this.#take(say("Load"), () => this.#engine.ask("load", save));
  /** @type {(message: string) => void} */
  refuse = (message) =>
    this.#view && this.#display.show(say("Load"), [plainBlock("refusal", message)], this.#view);

  /** @param {() => Promise<void>} job */
  #enqueue(job) {
    this.#queue = this.#queue.then(job).catch(this.#display.fail);
  }

  /**
   * @param {string} words
   * @param {() => Promise<Turn>} ask
   */
  #take(words, ask) {
    this.#enqueue(async () => {
      await this.#catchUp();
      const aside = byId("aside");
      const waiting = setTimeout(() => (aside.textContent = say("Thinking")), 250);
      const turn = await ask().finally(() => clearTimeout(waiting));
      if (aside.textContent === say("Thinking")) aside.textContent = "";
      this.#view = turn.view;
      this.#display.show(words, this.#store(turn), turn.view);
    });
  }

  async #catchUp() {
    const stored = read("game");
    if (stored === this.#seen || stored === null || !this.isStored) return;
    await this.#resume((this.#seen = stored), [plainBlock("note", say("OtherTab"))]);
  }

  /**
   * @param {string | null} log
   * @param {Block[]} notes
   */
  async #resume(log, notes) {
    const turn = await this.#engine.ask("resume", { log, lang: language() });
    // Were a game that fits written back, two tabs with different exports would answer each other for ever.
    const isAsStored = log !== null && log === this.#seen && turn.replaced.length === 0;
    const blocks = isAsStored ? turn.blocks : this.#store(turn);
    const misfit = turn.replaced.length > 0 ? [plainBlock("refusal", say("NoLongerFits"))] : [];
    [this.log, this.#view] = [turn.log, turn.view];
    this.#display.story.clear();
    this.#display.show(null, blocks, turn.view);
    if (notes.length + misfit.length > 0) this.#display.show(null, [...notes, ...misfit], turn.view);
  }

  /**
   * Gives the blocks to show.
   * @param {Turn} turn
   */
  #store({ blocks, log, replaced, saves }) {
    const wasStored = this.isStored;
    const found = read("game");
    const isUnchanged = log === this.log && wasStored && found !== null;
    // Another tab may have moved while this one was thinking.
    const overtaken =
      !isUnchanged && found !== null && found !== this.#seen && hasMoves(found) ? [found] : [];
    this.log = log;
    this.isStored = isUnchanged || write("game", log);
    if (this.isStored && !isUnchanged) this.#seen = log;
    const areKept = [...replaced, ...overtaken].map(keepReplaced).every(Boolean);
    const areSaved = saves.map(keepSave).every(Boolean);
    if (saves.length > 0) this.shelve();

    const warning = plainBlock("refusal", say("CannotSave"));
    if (!areSaved) return [...blocks.filter((block) => block.style !== "note"), warning];
    return wasStored && !(this.isStored && areKept) ? [...blocks, warning] : blocks;
  }
}
