// Carries requests to the engine one at a time, and stores each turn before it is shown.

import { language, say } from "./card.js";
import { byId } from "./dom.js";
import { download } from "./download.js";
import { identityOf } from "./inherit.js";
import { foundEndings, groupSaves, logOf, randomId, transcriptOf, typedLinesOf } from "./record.js";
import { Store } from "./store.js";
import { plainBlock } from "./story.js";

/** @import { Engine } from "./engine.js" */
/** @import { Block, Save, Snapshot, Turn, View } from "./protocol.d.ts" */
/** @import { StoredSave, StoredTurn } from "./record.js" */

/**
 * @typedef {object} Display
 * @property {import("./story.js").Story} story
 * @property {(lines: string[]) => void} setHistory
 * @property {(words: string | null, blocks: Block[], view: View) => void} show
 * @property {(error: unknown) => void} fail
 */

/**
 * @typedef {{ words: string | null, line?: string, isTyped?: boolean }} Command
 */

/**
 * @param {Command} command
 * @param {Turn} turn
 * @returns {StoredTurn}
 */
function storedTurn({ words, line, isTyped = false }, { blocks, head, kept, moves, view }) {
  return {
    id: randomId(),
    words,
    line: line ?? null,
    isTyped,
    blocks,
    lang: language(),
    status: view.status,
    ending: view.ending,
    head,
    kept,
    moves,
  };
}

export class Game {
  /** Hears that the saves have changed. */
  onSaves = () => {};
  /** @type {Store} It is there before any job but the first runs, and before anything is shown. */
  #store = /** @type {never} */ (null);
  /** How this export's move logs begin. */
  #header = "";
  #hasAskedToPersist = false;
  #queue = Promise.resolve();
  #engine;
  #display;

  /**
   * @param {Engine} engine
   * @param {Display} display
   */
  constructor(engine, display) {
    this.#engine = engine;
    this.#display = display;
    this.#enqueue(() => this.#open());
  }

  get isStored() {
    // The studio keeps the moves itself.
    return this.#store.isStored || window.studio !== undefined;
  }

  get saves() {
    return groupSaves(this.#store.saves);
  }

  get turns() {
    return this.#store.turns;
  }

  downloadLog = () => download("", "log", logOf(this.#store.turns));
  downloadTranscript = () =>
    download(say("Transcript").toLowerCase(), "txt", transcriptOf(this.#store.turns));

  /** Goes on in the page's language. */
  retell() {
    this.#enqueue(() => this.#resume());
  }

  /** @type {(line: string, words?: string) => void} */
  enter = (line, words) =>
    this.#take({ words: words ?? line, line, isTyped: words === undefined }, () =>
      this.#engine.ask("enter", line),
    );
  /** @type {(name: string) => void} */
  save = (name) => this.#take({ words: say("Save") }, () => this.#engine.ask("save", name));
  /** @type {(save: Save) => void} */
  load = (save) => this.#take({ words: say("Load") }, () => this.#engine.ask("load", save));

  /** @type {(save: StoredSave) => Promise<void>} */
  discard = (save) => this.#changeSaves(async () => this.#store.discard(save));
  erase = () => this.#changeSaves(() => this.#store.erase());

  /** @param {() => Promise<void>} job */
  #enqueue(job) {
    return (this.#queue = this.#queue.then(job).catch(this.#display.fail));
  }

  async #open() {
    const world = await this.#engine.ask("identify", null);
    let isWaiting = false;
    const catchUp = () => {
      if (document.hidden || isWaiting) return;
      isWaiting = true;
      this.#enqueue(async () => {
        isWaiting = false;
        if (await this.#store.refresh()) await this.#resumeOtherTab();
        else await this.#shelve();
      });
    };
    this.#header = world.header;
    this.#store = new Store(identityOf(world), catchUp);
    document.addEventListener("visibilitychange", catchUp);
    await this.#store.open(this.#engine);
    await this.#resume(this.isStored ? [] : [plainBlock("refusal", say("CannotSave"))]);
  }

  /** Tells the engine which saves `load` can find. */
  async #shelve() {
    await this.#engine.ask(
      "shelve",
      this.saves.named.map(({ name, log, isOwn }) => ({ name: name ?? "", log, isOwn })),
    );
    this.onSaves();
  }

  /** @param {() => Promise<void>} change */
  #changeSaves(change) {
    return this.#enqueue(async () => {
      await change();
      while (!(await this.#store.write())) await this.#resumeOtherTab();
      await this.#shelve();
    });
  }

  /**
   * @param {Command} command
   * @param {() => Promise<Turn>} ask
   */
  #take(command, ask) {
    this.#enqueue(async () => {
      const wasStored = this.isStored;
      let turn, stored;
      for (;;) {
        turn = await this.#thinking(ask());
        stored = storedTurn(command, {
          ...turn,
          blocks: [...turn.blocks, ...this.#endingsTally(turn.view), ...this.#whereKept(turn.snapshots)],
        });
        if (await this.#store.add(stored, turn.snapshots)) break;
        // Another tab moved first, so the command is given again, after that tab's.
        await this.#resumeOtherTab([stored]);
      }
      const hasSaves = turn.snapshots.length > 0;
      if (!this.isStored && (wasStored || hasSaves)) {
        // "Saved" would not be true.
        const isSaving = turn.snapshots.some(({ name }) => name !== null);
        const blocks = stored.blocks.filter(({ style }) => !isSaving || style !== "note");
        stored.blocks = [...blocks, plainBlock("refusal", say("CannotSave"))];
      }
      const recovery = this.isStored && !wasStored ? [plainBlock("note", say("SavesAgain"))] : [];
      if (hasSaves) await this.#shelve();
      this.#display.show(command.words, [...stored.blocks, ...recovery], turn.view);
      if (turn.wantsTranscript) this.downloadTranscript();
      // Firefox asks the player, so this waits until there is something to lose.
      if (!this.#hasAskedToPersist) navigator.storage?.persist?.().catch(() => {});
      this.#hasAskedToPersist = true;
    });
  }

  /** @param {Promise<Turn>} answer */
  async #thinking(answer) {
    const aside = byId("aside");
    const waiting = setTimeout(() => (aside.textContent = say("Thinking")), 250);
    const turn = await answer.finally(() => clearTimeout(waiting));
    if (aside.textContent === say("Thinking")) aside.textContent = "";
    return turn;
  }

  /**
   * Says how many endings have been found, on the turn that comes to one.
   * @param {View} view
   */
  #endingsTally(view) {
    if (view.ending === null || view.ending === this.turns.at(-1)?.ending || view.endings.length < 2)
      return [];
    const found = foundEndings(view.endings, [...this.turns, view]).filter((title) => title !== null);
    return [plainBlock("note", say("EndingsFound", { n: found.length, all: view.endings.length }))];
  }

  /**
   * Says where the games and saves that a turn replaces will be.
   * @param {Snapshot[]} snapshots
   */
  #whereKept(snapshots) {
    const notes = snapshots.flatMap(({ name, log }) => {
      if (name === null) return [say("LeftGameKept")];
      return this.saves.named.some((old) => old.name === name && old.log !== log) ? [say("OldSaveKept")] : [];
    });
    return [...new Set(notes)].map((note) => plainBlock("note", note));
  }

  /** @param {StoredTurn[]} waiting Turns that are about to be played again. */
  async #resumeOtherTab(waiting = []) {
    await this.#resume([plainBlock("note", say("OtherTab"))]);
    this.#display.setHistory(typedLinesOf([...this.#store.turns, ...waiting]));
  }

  /**
   * Brings the engine and the story to where the record ends. It stores nothing, or two tabs with different exports
   * or languages would answer each other for ever: what it adds is stored with the next turn.
   * @param {Block[]} notes
   */
  async #resume(notes = []) {
    if (window.studio) return this.#replay();
    const store = this.#store;
    store.dropOpening();
    const last = store.turns.at(-1);
    const { opening, fits } = await this.#engine.ask("resume", {
      turns: store.turns.map(({ line, kept, moves }) => ({ line, kept, moves })),
      log: logOf(store.turns),
      lang: language(),
    });
    if (!fits) {
      store.keepGame();
      opening.blocks.push(plainBlock("refusal", say("NoLongerFits")));
    }
    const isUnchanged = fits && last?.lang === language() && last.head.startsWith(this.#header);
    if (!isUnchanged) store.turns.push(storedTurn({ words: null }, opening));
    await this.#shelve();

    const shown = store.turns.filter(({ words, blocks }) => words !== null || blocks.length > 0);
    const { words, blocks } = /** @type {StoredTurn} */ (shown.pop());
    this.#display.story.restore(shown, opening.view);
    this.#display.show(words, [...blocks, ...notes], opening.view);
    this.#display.setHistory(typedLinesOf(store.turns));
  }

  /** In the studio, the story is told again from its start, in the world as it now stands. */
  async #replay() {
    const { story, end } = await this.#engine.ask("replay", language());
    this.#store.turns = story.map(({ words, blocks }, at) =>
      storedTurn({ words }, { ...end, blocks, moves: at === story.length - 1 ? end.moves : [] }),
    );
    await this.#shelve();
    const { words, blocks } = story[story.length - 1];
    this.#display.story.restore(story.slice(0, -1), end.view);
    this.#display.show(words, blocks, end.view);
  }
}
