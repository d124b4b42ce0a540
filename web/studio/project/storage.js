// Keeps revisions of files in the browser.
//
// A revision is never changed. Storing one deletes only those that it was made from, and reads nothing first. So the
// write has left the page before the next key is handled, and two tabs that edit one revision leave two, not one.
//
// All the studios of one site share the database, so its version must never rise.

/** @import { Contents } from "../protocol.d.ts" */

/**
 * Authors' browsers hold these, so a later release must go on reading them.
 * @typedef {object} Revision
 * @property {string} id The folder's id, a slash, and something random.
 * @property {string} file The same for each revision of a file, even after it is renamed.
 * @property {string} path
 * @property {Contents} contents
 * @property {number} time
 * @property {boolean} isDeleted
 * @property {string[]} replaces The earlier revisions that may still be stored.
 */

const NAME = "mazewright-studio";
const TABLE = "revisions";
/** Text that the database refuses goes to `localStorage`, which has room of its own. */
const SPARE = `${NAME}/revision/`;
const RETRY_MS = 5000;

export const randomId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/**
 * Gives `undefined` if `localStorage` is blocked or full.
 * @template T
 * @param {(storage: Storage) => T} use
 */
function withSpare(use) {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

const hasSpare = (/** @type {string} */ id) => withSpare((spare) => SPARE + id in spare) === true;
const dropSpare = (/** @type {string} */ id) => withSpare((spare) => spare.removeItem(SPARE + id));

export class Revisions {
  /** Hears that what is stored may have been changed from outside this tab. */
  onOutsideChange = () => {};
  /** Hears that `isSafe` may have changed. */
  onStatus = () => {};
  /** @type {Map<string, Revision>} Those that the database has not taken yet. */
  #unstored = new Map();
  /** @type {Set<string>} Those that it refused when they were last offered. */
  #refused = new Set();
  /** @type {IDBDatabase | undefined} */
  #database;
  /** @type {BroadcastChannel | undefined} */
  #otherTabs;

  constructor() {
    try {
      this.#otherTabs = new BroadcastChannel(NAME);
      this.#otherTabs.onmessage = () => this.onOutsideChange();
    } catch {
      // Firefox refuses a channel where it blocks storage, and then tabs share nothing.
    }
    document.addEventListener("visibilitychange", () => document.hidden || this.onOutsideChange());
    setInterval(() => this.#retry(), RETRY_MS);
  }

  /** False while something would be lost with the tab. */
  get isSafe() {
    return [...this.#unstored.keys()].every((id) => !this.#refused.has(id) || hasSpare(id));
  }

  /** @param {Revision} revision */
  put(revision) {
    const earlier = revision.replaces.flatMap((id) => [id, ...(this.#unstored.get(id)?.replaces ?? [])]);
    for (const id of earlier) this.#unstored.delete(id);
    const replaces = earlier.filter((id) => !this.#refused.has(id) || hasSpare(id));
    this.#unstored.set(revision.id, { ...revision, replaces });
    this.#offer({ ...revision, replaces });
  }

  /**
   * A folder's latest revisions. If the database cannot be read, the `known` ones stand in for it.
   * @param {string} folder
   * @param {Revision[]} known These are not read again.
   */
  async read(folder, known = []) {
    for (const [key, json] of withSpare(Object.entries) ?? []) {
      if (!key.startsWith(`${SPARE}${folder}/`) || this.#refused.has(key.slice(SPARE.length))) continue;
      const revision = JSON.parse(json);
      this.#unstored.set(revision.id, revision);
      this.#refused.add(revision.id);
    }
    const unstored = [...this.#unstored.values()].filter(({ id }) => id.startsWith(`${folder}/`));
    const stored = await this.#readStored(folder, known).catch(() => known);
    const all = new Map([...stored, ...unstored].map((revision) => [revision.id, revision]));
    for (const id of [...all.values()].flatMap(({ replaces }) => replaces)) all.delete(id);
    return [...all.values()];
  }

  /**
   * It writes nothing, so it works when storage is full.
   * @param {Revision[]} revisions
   */
  async erase(revisions) {
    const ids = revisions.flatMap(({ id, replaces }) => [id, ...replaces]);
    for (const id of ids) {
      this.#unstored.delete(id);
      dropSpare(id);
    }
    await this.#change((table) => ids.forEach((id) => table.delete(id)));
    this.#retry();
    this.onStatus();
  }

  /** @type {(folder: string, known: Revision[]) => Promise<Revision[]>} */
  #readStored = async (folder, known) => {
    const table = (this.#database ?? (await this.#connect())).transaction(TABLE).objectStore(TABLE);
    const ids = await resultOf(table.getAllKeys(IDBKeyRange.bound(`${folder}/`, `${folder}/\uFFFF`)));
    const byId = new Map(known.map((revision) => [revision.id, revision]));
    return Promise.all(ids.map((id) => byId.get(String(id)) ?? resultOf(table.get(id))));
  };

  #retry() {
    for (const revision of this.#unstored.values()) if (this.#refused.has(revision.id)) this.#offer(revision);
  }

  /**
   * Each revision has a transaction of its own, so that a picture too large to store does not take text with it.
   * @param {Revision} revision
   */
  async #offer(revision) {
    const { id, replaces, contents } = revision;
    const isStored = await this.#change((table) => {
      for (const old of replaces) table.delete(old);
      table.put(revision, id);
    });
    if (isStored) {
      this.#unstored.delete(id);
      this.#refused.delete(id);
      [id, ...replaces].forEach(dropSpare);
    } else {
      this.#refused.add(id);
      if (this.#unstored.has(id) && typeof contents === "string" && !hasSpare(id)) {
        withSpare((spare) => spare.setItem(SPARE + id, JSON.stringify(revision)));
        if (hasSpare(id)) replaces.forEach(dropSpare);
      }
    }
    this.onStatus();
  }

  /**
   * Makes all of the change or none of it, and gives which.
   * @param {(table: IDBObjectStore) => void} change
   */
  async #change(change) {
    /** @type {IDBTransaction | undefined} */
    let transaction;
    try {
      transaction = (this.#database ?? (await this.#connect())).transaction(TABLE, "readwrite");
      change(transaction.objectStore(TABLE));
      transaction.commit();
    } catch {
      transaction?.abort();
      // Safari can lose a connection without saying so.
      if (!transaction) this.#database = undefined;
      return false;
    }
    const isDone = await new Promise((resolve) => {
      transaction.oncomplete = () => resolve(true);
      transaction.onabort = () => resolve(false);
    });
    if (isDone) this.#otherTabs?.postMessage(null);
    return isDone;
  }

  async #connect() {
    const request = indexedDB.open(NAME);
    request.onupgradeneeded = () => request.result.createObjectStore(TABLE);
    const database = await resultOf(request);
    // The site's data has been cleared. What is open in this tab will be stored again.
    database.onclose = database.onversionchange = () => {
      database.close();
      this.#database = undefined;
      this.onOutsideChange();
    };
    return (this.#database = database);
  }
}
