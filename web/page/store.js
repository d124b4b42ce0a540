// One game's record and saves. They are held in memory, and what the browser has not yet taken is offered again with
// each write. Turns are only ever added, so no tab can overwrite another's.

import { card } from "./card.js";
import { resultOf, rowsOf, transact } from "./database.js";
import { formerSelf, fromLocalStorage } from "./inherit.js";
import { groupSaves, logOf, movesIn, randomId } from "./record.js";

/** @import { Tables } from "./database.js" */
/** @import { Engine } from "./engine.js" */
/** @import { Identity } from "./inherit.js" */
/** @import { Snapshot } from "./protocol.d.ts" */
/** @import { StoredSave, StoredTurn } from "./record.js" */
/** @typedef {{ turns: StoredTurn[], saves: StoredSave[] }} Contents */

/**
 * @param {Tables} tables
 * @param {string} key
 * @returns {Promise<Contents>}
 */
async function contentsOf({ turns, saves }, key) {
  return {
    turns: await resultOf(turns.getAll(rowsOf(key))),
    saves: await resultOf(saves.getAll(rowsOf(key))),
  };
}

export class Store {
  /** @type {StoredTurn[]} */
  turns = [];
  /** Whether the last write worked. */
  isStored = true;
  /** How many of the turns the browser has. */
  #storedTurns = 0;
  /** @type {StoredSave[]} */
  #storedSaves = [];
  /** @type {Map<string, StoredSave>} New and changed saves, by id. */
  #unstoredSaves = new Map();
  /** @type {BroadcastChannel | undefined} */
  #otherTabs;
  #identity;

  /**
   * @param {Identity} identity
   * @param {() => void} onOtherTab
   */
  constructor(identity, onOtherTab) {
    this.#identity = identity;
    try {
      this.#otherTabs = new BroadcastChannel(`mazewright/${card.ifid}`);
      this.#otherTabs.onmessage = onOtherTab;
    } catch {
      // Firefox refuses a channel where it blocks storage, and then tabs share nothing.
    }
  }

  get saves() {
    const unchanged = this.#storedSaves.filter((save) => !this.#unstoredSaves.has(save.id));
    return [...unchanged, ...this.#unstoredSaves.values()];
  }

  /** @param {Engine} engine */
  async open(engine) {
    const found = await transact("readonly", async (tables) => {
      /** @type {Identity[]} */
      const games = await resultOf(tables.games.getAll());
      const own = games.find((game) => game.key === this.#identity.key);
      const source = own ?? formerSelf(this.#identity, games);
      return source && { isOwn: source === own, ...(await contentsOf(tables, source.key)) };
    });
    if (found?.isOwn) {
      this.#adopt(found);
    } else {
      const { turns, saves } = found ?? (await fromLocalStorage(engine));
      this.turns = turns;
      for (const save of saves) this.#unstoredSaves.set(save.id, save);
    }
    await this.write();
  }

  /** Reads what other tabs have stored. Gives whether that changed the record. */
  async refresh() {
    const found = await transact("readonly", (tables) => contentsOf(tables, this.#identity.key));
    if (!found) return false;
    this.#storedSaves = found.saves;
    if (found.turns.at(-1)?.id === this.turns[found.turns.length - 1]?.id) return false;
    this.#adopt(found);
    return true;
  }

  /**
   * Adds a turn and the games that it saved or left. If another tab has added a turn first, it adds nothing, takes
   * that tab's record, and gives false.
   * @param {StoredTurn} turn
   * @param {Snapshot[]} snapshots
   */
  async add(turn, snapshots) {
    const before = new Map(this.#unstoredSaves);
    this.turns.push(turn);
    for (const snapshot of snapshots) this.keep(snapshot);
    return this.write(() => {
      this.turns.pop();
      this.#unstoredSaves = before;
    });
  }

  /**
   * Adds a save, to be stored with the next write. An identical one only has its date changed.
   * @param {Snapshot} snapshot
   */
  keep(snapshot) {
    const { saves } = this;
    const same = saves.find(({ name, log }) => name === snapshot.name && log === snapshot.log);
    // The order of saves must not depend on the clock, which may stand still or be set back.
    const time = saves.reduce((latest, save) => Math.max(latest, save.time + 1), Date.now());
    const id = same?.id ?? randomId();
    this.#unstoredSaves.set(id, { ...snapshot, id, time, isOwn: true, isDeleted: false });
  }

  /**
   * Marks a save as deleted, to be stored with the next write.
   * @param {StoredSave} save
   */
  discard(save) {
    this.#unstoredSaves.set(save.id, { ...save, isDeleted: true });
  }

  /** Erases the replaced and deleted saves. It writes nothing, so it works when storage is full. */
  async erase() {
    const ids = new Set(groupSaves(this.saves).discarded.map((save) => save.id));
    // A save whose replacement is not stored yet is all that the browser has of that name.
    for (const save of groupSaves(this.#storedSaves).named)
      if (!this.#unstoredSaves.has(save.id)) ids.delete(save.id);
    const isErased = await transact("readwrite", async ({ saves }) => {
      for (const id of ids) saves.delete([this.#identity.key, id]);
      return true;
    });
    if (!isErased) return;
    this.#storedSaves = this.#storedSaves.filter((save) => !ids.has(save.id));
    for (const id of ids) this.#unstoredSaves.delete(id);
  }

  /** Drops an opening that no turn has followed, and that is not stored. */
  dropOpening() {
    const last = this.turns.slice(this.#storedTurns).at(-1);
    if (last?.words === null && last.blocks.length > 0) this.turns.pop();
  }

  /**
   * Stores all that is not stored yet, or none of it. If another tab has added a turn, it calls `onOvertaken`, takes
   * that tab's record, and gives false.
   */
  async write(onOvertaken = () => {}) {
    const { key } = this.#identity;
    const outcome = await transact("readwrite", async (tables) => {
      const last = await resultOf(tables.turns.openCursor(rowsOf(key), "prev"));
      const count = last ? /** @type {[string, number]} */ (last.key)[1] + 1 : 0;
      if (last?.value.id !== this.turns[count - 1]?.id) return { newer: await contentsOf(tables, key) };
      tables.games.put(this.#identity, key);
      for (let at = count; at < this.turns.length; at++) tables.turns.put(this.turns[at], [key, at]);
      // With no turn stored, the browser may have cleared its data while the page was open.
      for (const save of count === 0 ? this.saves : this.#unstoredSaves.values())
        tables.saves.put(save, [key, save.id]);
      return {};
    });
    if (outcome?.newer) {
      onOvertaken();
      this.#adopt(outcome.newer);
      return false;
    }
    this.isStored = outcome !== null;
    if (this.isStored) {
      this.#storedTurns = this.turns.length;
      if (this.#unstoredSaves.size > 0) this.#storedSaves = this.saves;
      this.#unstoredSaves.clear();
      this.#otherTabs?.postMessage(null);
    }
    return true;
  }

  /**
   * Takes the stored record. Moves that this tab could not store become an earlier game.
   * @param {Contents} contents
   */
  #adopt({ turns, saves }) {
    const hasUnstoredPlay = this.turns.slice(this.#storedTurns).some((turn) => turn.words !== null);
    const isContinued = turns[this.#storedTurns - 1]?.id === this.turns[this.#storedTurns - 1]?.id;
    this.#storedSaves = saves;
    if (hasUnstoredPlay || !isContinued) this.keepGame();
    this.turns = turns;
    this.#storedTurns = turns.length;
  }

  /** Adds the recorded game to the earlier games. */
  keepGame() {
    const log = logOf(this.turns);
    if (movesIn(log).length > 0) this.keep({ name: null, log, status: this.turns.at(-1)?.status ?? null });
  }
}
