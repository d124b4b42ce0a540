// Adding, renaming, deleting and restoring the files of the open project.

import { button, byId, dialogById, inputById, make } from "../page/dom.js";
import { inOrder } from "./panes/files.js";
import { checkSize, read } from "./project/archive.js";
import {
  clash,
  extensionOf,
  isRon,
  MAIN_FILE,
  pictureType,
  WALKTHROUGH,
  withinFolder,
} from "./project/paths.js";
import { askFor, closeDialogs, row, trashSection } from "./ui/dialogs.js";
import { refuse, tell } from "./ui/notices.js";
import { wirePicker } from "./ui/transfer.js";
import { reasonOf, say } from "./ui/words.js";

/** @import { Workspace } from "./workspace.js" */

const PICTURE_FOLDER = "art";

export class FileManager {
  #workspace;

  /** @param {Workspace} workspace */
  constructor(workspace) {
    this.#workspace = workspace;
    workspace.onChange = () => dialogById("files").open && this.#list();
    byId("open-files").onclick = () => {
      this.#list();
      dialogById("files").showModal();
    };
    byId("new-file").onclick = () => this.#create();
    byId("keep-walkthrough").onclick = () => this.#keepWalkthrough();
    wirePicker(byId("add-files"), inputById("file-picker"), (files) => this.add(files));
  }

  /**
   * A file replaces one of its name, which is kept among the deleted.
   * @param {File[]} chosen
   * @param {number | null} offset Where in the text they were dropped, if they were.
   */
  async add(chosen, offset = null) {
    const workspace = this.#workspace;
    const { folder } = workspace;
    closeDialogs();
    try {
      const sizes = [...folder.files.values()].map(({ length }) => length);
      checkSize([...sizes, ...chosen.map(({ size }) => size)].reduce((a, b) => a + b));
      const added = [...(await read(chosen))].map(([name, contents]) => {
        const namesakes = [...folder.files.keys()].filter((path) => `/${path}`.endsWith(`/${name}`));
        const path =
          namesakes.length === 1 ? namesakes[0] : pictureType(name) ? `${PICTURE_FOLDER}/${name}` : name;
        return { path: this.#checked(path, path), contents };
      });
      const isReplacing = added.some(({ path }) => folder.files.has(path));
      for (const { path, contents } of added) folder.replace(path, contents);
      const [{ path }] = added;
      if (offset !== null && added.length === 1 && pictureType(path) && !isReplacing)
        workspace.insertPicture(path, offset);
      else workspace.show(path);
      const files = added.map(({ path }) => `\`${path}\``).join(", ");
      tell(isReplacing ? say("AddedReplacing", { files }) : say("Added", { files }));
    } catch (error) {
      refuse(reasonOf(error));
    }
  }

  /**
   * Gives the path in its one spelling, or throws why no file can have it.
   * @param {string} written
   * @param {string} [own] A file that may be in the way.
   */
  #checked(written, own) {
    const path = withinFolder(written);
    if (!path || /[<>"|?*]/.test(path)) throw new Error(say("BadPath"));
    const other = [...this.#workspace.folder.files.keys()].find(
      (other) => other !== own && clash(other, path),
    );
    if (other) throw new Error(say("PathTaken", { file: other }));
    return path;
  }

  #create() {
    askFor({ title: say("NewFile"), label: say("FileName"), note: say("AboutNewFile") }, async (name) => {
      const workspace = this.#workspace;
      const path = this.#checked(extensionOf(name) || !name ? name : `${name}.ron`);
      if (pictureType(path)) throw new Error(say("DropPictures"));
      workspace.folder.write(path, isRon(path) ? "Part(\n    \n)\n" : "");
      if (isRon(path) && !(await workspace.list("include", path)))
        refuse(say("NotListed", { file: path, field: "include" }));
      const inside = { line: 1, character: 4 };
      return () => {
        closeDialogs();
        workspace.goTo({ path, range: { start: inside, end: inside } });
      };
    });
  }

  async #keepWalkthrough() {
    const workspace = this.#workspace;
    workspace.folder.replace(WALKTHROUGH, workspace.game.log);
    const values = { file: WALKTHROUGH, field: "walkthroughs" };
    if (await workspace.list("walkthroughs", WALKTHROUGH)) tell(say("KeptWalkthrough", values));
    else refuse(say("NotListed", values));
  }

  #list() {
    const { folder } = this.#workspace;
    const rows = inOrder(folder.files).map((path) => {
      const show = () => {
        closeDialogs();
        this.#workspace.show(path);
      };
      const rename = () =>
        askFor(
          { title: say("Rename"), label: say("FileName"), value: path, note: say("AboutRenameFile") },
          (name) => folder.rename(path, this.#checked(name, path)),
        );
      const actions = { [say("Rename")]: rename, [say("Delete")]: () => folder.delete(path) };
      return row(button(path, show, "name"), path === MAIN_FILE ? {} : actions);
    });
    const deleted = folder.deleted.map((revision) =>
      row(make("span", "name", revision.path), { [say("Restore")]: () => folder.restore(revision) }),
    );
    byId("file-list").replaceChildren(
      make("ul", "rows", ...rows),
      ...trashSection(deleted, () => folder.eraseDeleted()),
    );
    // The button that had the focus has gone.
    if (document.activeElement === document.body) byId("file-list").focus();
  }
}
