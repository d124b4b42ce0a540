// Which project is open, and how projects come and go.

import { button, byId, dialogById, inputById, make } from "../page/dom.js";
import { embedded, partsWithPlayer } from "./embedded.js";
import { withRetry } from "./engine/engine.js";
import { projectFrom, zip } from "./project/archive.js";
import { Library } from "./project/library.js";
import { MAIN_FILE, slugOf } from "./project/paths.js";
import { filesOf, fromTemplate } from "./project/seeds.js";
import { Revisions } from "./project/storage.js";
import { askFor, closeDialogs, row, trashSection } from "./ui/dialogs.js";
import { refuse, tell } from "./ui/notices.js";
import { recall, remember } from "./ui/preferences.js";
import { download, wirePicker } from "./ui/transfer.js";
import { reasonOf, say } from "./ui/words.js";

/** @import { Folder } from "./project/folder.js" */
/** @import { Files } from "./protocol.d.ts" */
/** @import { Workspace } from "./workspace.js" */

/** A studio that was made from other files opens on those, and not on an earlier project. */
const LAST_PROJECT = `project/${embedded.key}`;

/**
 * @param {string} title
 * @param {string} value
 * @param {(name: string) => void} accept
 */
const askForName = (title, value, accept) =>
  askFor({ title, label: say("ProjectName"), value }, (name) => () => accept(name || say("Untitled")));

export class ProjectManager {
  #storage = new Revisions();
  #library = new Library(this.#storage);
  #slug = "";
  #workspace;

  /** @param {Workspace} workspace */
  constructor(workspace) {
    this.#workspace = workspace;
    this.#storage.onStatus = () => (byId("unstored").hidden = this.#storage.isSafe);
    addEventListener("beforeunload", (event) => this.#storage.isSafe || event.preventDefault());
    // Firefox asks the author, so this waits until there is something to lose.
    byId("editor").addEventListener("beforeinput", () => navigator.storage?.persist?.().catch(() => {}), {
      once: true,
    });

    byId("open-projects").onclick = () => {
      this.#list();
      dialogById("projects").showModal();
    };
    byId("new-project").onclick = () =>
      askForName(say("NewProject"), "", (name) => this.create(name, fromTemplate(name)));
    byId("empty-project").onclick = () =>
      askForName(say("EmptyProject"), "", (name) => this.create(name, new Map([[MAIN_FILE, ""]])));
    wirePicker(byId("import"), inputById("project-picker"), (files) => this.import(files));
    byId("download").onclick = byId("rescue").onclick = () =>
      download(`${this.#slug}.zip`, zip(this.#slug, workspace.folder.files), "application/zip");
    byId("export").onclick = () => this.#export();
    byId("examples").append(
      ...embedded.examples.map((seed) => button(seed.title, () => this.create(seed.name, filesOf(seed)))),
    );
  }

  async start() {
    const { index } = this.#library;
    await index.refresh();
    const last = recall(LAST_PROJECT) ?? (embedded.world ? "" : this.#library.projects[0]?.id);
    if (index.files.has(last)) this.#open(await this.#library.open(last));
    else if (embedded.world) this.create(embedded.world.name, filesOf(embedded.world));
    else this.create(say("Untitled"), fromTemplate("Untitled"));
    index.onChange = () => {
      if (dialogById("projects").open) this.#list();
      this.#showName();
    };
    this.#storage.onOutsideChange = () => Promise.all([index.refresh(), this.#workspace.folder.refresh()]);
  }

  /** Starts the engines afresh, as a change of language needs. */
  reopen() {
    this.#open(this.#workspace.folder);
  }

  /**
   * @param {string} name
   * @param {Files} files
   */
  create(name, files) {
    closeDialogs();
    this.#open(this.#library.create(name, files));
    this.#workspace.focusEditor();
  }

  /** @param {File[]} chosen */
  async import(chosen) {
    closeDialogs();
    try {
      const { name, files, leftOut } = await projectFrom(chosen);
      this.create(name, files);
      tell(leftOut ? say("OpenedInPart", { name, n: leftOut }) : say("Opened", { name }));
    } catch (error) {
      refuse(say("NotOpened", { reason: reasonOf(error) }));
    }
  }

  /** @param {Folder} folder */
  #open(folder) {
    // A tab may have closed before a new project was stored.
    if (!folder.files.has(MAIN_FILE)) folder.write(MAIN_FILE, "");
    remember(LAST_PROJECT, folder.id);
    this.#slug = slugOf(this.#library.nameOf(folder.id));
    this.#workspace.open(folder, this.#slug);
    this.#showName();
  }

  #showName() {
    const name = this.#library.nameOf(this.#workspace.folder.id);
    byId("project-name").textContent = name;
    document.title = `${name} · ${say("Studio")}`;
    if (slugOf(name) !== this.#slug) this.reopen();
  }

  async #export() {
    const [{ engine }, file] = [this.#workspace, `${this.#slug}.html`];
    try {
      const { looks } = await withRetry(() => engine.ask("survey", null));
      if (looks === null) return refuse(say("MendFirst"));
      const page = await withRetry(() =>
        engine.ask("export", { parts: partsWithPlayer(), isPreview: false }),
      );
      download(file, page, "text/html");
      tell(say("Exported", { file }));
    } catch (error) {
      refuse(reasonOf(error));
    }
  }

  /** @param {string} id */
  async #delete(id) {
    this.#library.index.delete(id);
    if (id !== this.#workspace.folder.id) return;
    const [next] = this.#library.projects;
    this.#open(
      next
        ? await this.#library.open(next.id)
        : this.#library.create(say("Untitled"), fromTemplate("Untitled")),
    );
    this.#list();
  }

  #list() {
    const library = this.#library;
    const rows = library.projects.map(({ id, name }) => {
      const open = async () => {
        closeDialogs();
        if (id !== this.#workspace.folder.id) this.#open(await library.open(id));
        this.#workspace.focusEditor();
      };
      const opener = button(name, open, "name");
      if (id === this.#workspace.folder.id) opener.ariaCurrent = "true";
      return row(opener, {
        [say("Rename")]: () => askForName(say("Rename"), name, (name) => library.index.write(id, name)),
        [say("Delete")]: () => this.#delete(id),
      });
    });
    const deleted = library.index.deleted.map((revision) =>
      row(make("span", "name", String(revision.contents)), {
        [say("Restore")]: () => library.index.restore(revision),
      }),
    );
    byId("project-list").replaceChildren(
      make("ul", "rows", ...rows),
      ...trashSection(deleted, () => library.eraseDeleted()),
    );
    // The button that had the focus has gone.
    if (document.activeElement === document.body) byId("project-list").focus();
  }
}
