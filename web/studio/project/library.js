// The author's projects. Their list is a folder too, in which a path is a project's id and the contents are its name.

import { Folder } from "./folder.js";
import { freePath } from "./paths.js";
import { randomId } from "./storage.js";

/** @import { Files } from "../protocol.d.ts" */
/** @import { Revisions } from "./storage.js" */

export class Library {
  #storage;

  /** @param {Revisions} storage */
  constructor(storage) {
    this.#storage = storage;
    this.index = new Folder(storage, "projects");
  }

  /** Newest first. */
  get projects() {
    const entries = [...this.index.files].filter(([id]) => !this.index.copies.includes(id));
    return entries.map(([id, name]) => ({ id, name: String(name) }));
  }

  /**
   * A project that another tab has deleted keeps its name.
   * @param {string} id
   */
  nameOf(id) {
    return String(
      this.index.files.get(id) ?? this.index.deleted.find(({ path }) => path === id)?.contents ?? "",
    );
  }

  /**
   * @param {string} name
   * @param {Files} files
   */
  create(name, files) {
    const folder = new Folder(this.#storage, randomId());
    for (const [path, contents] of files) folder.write(path, contents);
    const isTaken = (/** @type {string} */ wanted) => this.projects.some((other) => other.name === wanted);
    this.index.write(folder.id, freePath(name, isTaken));
    return folder;
  }

  /** @param {string} id */
  async open(id) {
    const folder = new Folder(this.#storage, id);
    await folder.refresh();
    return folder;
  }

  async eraseDeleted() {
    const ids = this.index.deleted.map(({ path }) => path).filter((id) => !this.index.files.has(id));
    for (const id of ids) await this.#storage.erase(await this.#storage.read(id));
    await this.index.eraseDeleted();
  }
}
