// A set of stored files, and those that have been deleted from it.

import { freePath } from "./paths.js";
import { randomId } from "./storage.js";

/** @import { Contents, Files } from "../protocol.d.ts" */
/** @import { Revision, Revisions } from "./storage.js" */

export class Folder {
  /** @type {Files} */
  files = new Map();
  /** @type {string[]} Where the older texts now are, of files that two tabs changed at once. */
  copies = [];
  onChange = () => {};
  /** @type {Revision[]} */
  #revisions = [];
  /** @type {Map<string, Revision>} By path. */
  #live = new Map();
  #storage;

  /**
   * @param {Revisions} storage
   * @param {string} id
   */
  constructor(storage, id) {
    this.#storage = storage;
    this.id = id;
  }

  /** Newest first. */
  get deleted() {
    return this.#revisions.filter(({ isDeleted }) => isDeleted);
  }

  /** Reads what is stored. @returns {Promise<void>} */
  async refresh() {
    const known = this.#revisions;
    const found = await this.#storage.read(this.id, known);
    if (known !== this.#revisions) return this.refresh();
    // No edit makes a file vanish, so the browser has cleared its data.
    const files = new Set(found.map(({ file }) => file));
    const lost = known.filter(({ file, isDeleted }) => !isDeleted && !files.has(file));
    for (const revision of lost) this.#storage.put({ ...revision, replaces: [] });
    const [all, ids] = [[...found, ...lost], new Set(known.map(({ id }) => id))];
    if (all.length !== known.length || all.some(({ id }) => !ids.has(id))) this.#adopt(all);
  }

  /**
   * @param {string} path
   * @param {Contents} contents
   */
  write(path, contents) {
    if (contents !== this.files.get(path)) this.#revise(this.#live.get(path), { path, contents });
  }

  /**
   * Unlike `write`, it leaves any other file of that path among the deleted.
   * @param {string} path
   * @param {Contents} contents
   */
  replace(path, contents) {
    if (contents !== this.files.get(path)) this.delete(path);
    this.write(path, contents);
  }

  /** @type {(from: string, to: string) => void} */
  rename = (from, to) => this.#revise(this.#live.get(from), { path: to });

  /** @param {string} path */
  delete(path) {
    if (this.#live.has(path)) this.#revise(this.#live.get(path), { path, isDeleted: true });
  }

  /**
   * Gives its path, which is a new one if the old has been taken.
   * @param {Revision} revision
   */
  restore(revision) {
    const path = freePath(revision.path, (path) => this.files.has(path));
    if (this.#revisions.includes(revision)) this.#revise(revision, { path, isDeleted: false });
    return path;
  }

  async eraseDeleted() {
    const { deleted } = this;
    this.#adopt(this.#revisions.filter(({ isDeleted }) => !isDeleted));
    await this.#storage.erase(deleted);
  }

  /**
   * @param {Revision | undefined} old
   * @param {Partial<Revision> & { path: string }} changes
   */
  #revise(old, changes) {
    const revision = {
      file: randomId(),
      contents: "",
      isDeleted: false,
      ...old,
      ...changes,
      id: `${this.id}/${randomId()}`,
      // The order must not depend on the clock, which may stand still or be set back.
      time: Math.max(Date.now(), (this.#revisions[0]?.time ?? 0) + 1),
      replaces: old ? [old.id] : [],
    };
    this.#storage.put(revision);
    this.#adopt([revision, ...this.#revisions.filter((other) => other !== old)]);
  }

  /** @param {Revision[]} revisions */
  #adopt(revisions) {
    this.#revisions = revisions.sort((a, b) => b.time - a.time || (a.id < b.id ? -1 : 1));
    const live = revisions.filter(({ isDeleted }) => !isDeleted);
    const paths = new Set(live.map(({ path }) => path));
    [this.#live, this.copies] = [new Map(), []];
    for (const revision of live) {
      const isCopy = this.#live.has(revision.path);
      const path = isCopy ? freePath(revision.path, (path) => paths.has(path)) : revision.path;
      if (isCopy) this.copies.push(path);
      paths.add(path);
      this.#live.set(path, revision);
    }
    this.files = new Map([...this.#live].map(([path, { contents }]) => [path, contents]));
    this.onChange();
  }
}
