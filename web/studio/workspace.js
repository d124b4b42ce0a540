// The open project. After each edit it has the text analysed, and after each pause it has the world played and proved.

import { byId } from "../page/dom.js";
import { Editor } from "./editor/editor.js";
import { spanOf } from "./editor/positions.js";
import { Cancelled, Engine, withRetry } from "./engine/engine.js";
import { LanguageClient } from "./engine/language.js";
import { merged, placesIn, problemsOf } from "./engine/reports.js";
import { pictureField, showBytes, showTabs } from "./panes/files.js";
import { Findings, verdictOf } from "./panes/findings.js";
import { GamePane, PREVIEW_PARTS } from "./panes/game.js";
import { MapPane } from "./panes/map.js";
import { isRon, MAIN_FILE, pictureType } from "./project/paths.js";
import { showPane } from "./ui/layout.js";
import { tell } from "./ui/notices.js";
import { selectById } from "./ui/settings.js";
import { language, reasonOf, say } from "./ui/words.js";

/** @import { Verdict } from "./panes/findings.js" */
/** @import { Folder } from "./project/folder.js" */
/** @import { Ending, Files, Place, Problem, WorkspaceEdit } from "./protocol.d.ts" */

const PAUSE_MS = 300;

/**
 * Neither a game nor a proof reads them, and they would have to be sent to each new worker.
 * @param {Files} files
 */
const withoutPictures = (files) => new Map([...files].filter(([path]) => !pictureType(path)));

export class Workspace {
  folder = /** @type {Folder} */ (/** @type {unknown} */ (null));
  /** It has the language server, and all else that is quick. */
  engine = new Engine();
  client = new LanguageClient(this.engine);
  editor = new Editor();
  game = new GamePane();
  /** Hears of each change to the files. */
  onChange = () => {};
  #prover = new Engine();
  #map = new MapPane((location) => this.goTo(placesIn(this.folder.files)(location)));
  #findings = new Findings({
    goTo: (place) => this.goTo(place),
    play: (commands) => {
      showPane("game");
      this.game.play(commands);
    },
    fix: (edit) => {
      // A fix is for the text as it was analysed.
      if (this.#analysed.files !== this.folder.files) return;
      this.show(Object.keys(edit.changes)[0]);
      this.editor.apply(edit);
      this.editor.view.focus();
    },
  });
  /** The file on show, which may be a picture. */
  #shown = MAIN_FILE;
  /** @type {{ files: Files | null, problems: Problem[] }} From the language server. */
  #analysed = { files: null, problems: [] };
  /** @type {{ verdict: Verdict, problems: Problem[], endings: Ending[] }} From the loader or the prover. */
  #judged = { verdict: ["busy", ""], problems: [], endings: [] };
  /** @type {Problem[]} */
  #problems = [];
  /** @type {string[]} */
  #copies = [];
  #isAnalysing = false;
  /** Counts the judgements that have been called for, so that only the last is shown. */
  #round = 0;
  #pause = 0;

  constructor() {
    this.game.onTurn = ({ view: { nearby } }) =>
      this.#map.mark(nearby && "here" in nearby ? nearby.here : null);
    selectById("budget").onchange = () => this.#judgeSoon(0);
  }

  /**
   * Also starts the engines afresh, with the project's name and the author's language.
   * @param {Folder} folder
   * @param {string} slug
   */
  open(folder, slug) {
    const project = { slug, lang: language() };
    if (folder !== this.folder) {
      if (this.folder) this.folder.onChange = () => {};
      [this.folder, this.#shown, this.#copies] = [folder, MAIN_FILE, []];
      this.editor.open(folder);
    }
    this.engine.open(project);
    this.#prover.open(project);
    this.game.open(folder.id, project);
    this.#map.show(null);
    this.#analysed = { files: null, problems: [] };
    this.#judged = { verdict: ["busy", ""], problems: [], endings: [] };
    byId("stale").hidden = true;
    folder.onChange = () => this.#follow(PAUSE_MS);
    this.#follow(0);
    this.editor.reword();
    this.#showFindings();
  }

  /** @param {string} path */
  show(path) {
    const contents = this.folder.files.get(path);
    if (contents === undefined) return;
    this.#shown = path;
    [byId("editor").hidden, byId("viewer").hidden] = [
      typeof contents !== "string",
      typeof contents === "string",
    ];
    if (typeof contents === "string") this.editor.show(path);
    else showBytes(path, contents, () => this.insertPicture(path));
    this.#showTabs();
    byId("file-tabs")
      .querySelector("[aria-current]")
      ?.scrollIntoView({ inline: "nearest", block: "nearest" });
    this.#analyse();
  }

  /** @param {Place} place */
  goTo({ path, range }) {
    this.show(path);
    if (path === this.editor.path) this.editor.select(range);
  }

  focusEditor() {
    this.show(this.editor.path);
    this.editor.view.focus();
  }

  /** Moves the focus to the fixes of the problem at the cursor, or else of the first problem. */
  offerFixes() {
    const { doc, selection } = this.editor.view.state;
    const isHere = (/** @type {Problem} */ { path, range }) => {
      const { from, to } = spanOf(doc, range);
      return path === this.editor.path && from <= selection.main.head && selection.main.head <= to;
    };
    this.#findings.focus(this.#problems.find(isHere) ?? this.#problems[0]);
  }

  /**
   * Leaves the cursor where its description goes.
   * @param {string} path
   * @param {number} [offset]
   */
  insertPicture(path, offset) {
    this.focusEditor();
    const { view } = this.editor;
    const from = offset ?? view.state.selection.main.head;
    const insert = `${pictureField(path)} `;
    view.dispatch({ changes: { from, insert }, selection: { anchor: from + insert.lastIndexOf('"') } });
  }

  /**
   * The editor's own undo knows only one file at a time.
   * @param {WorkspaceEdit} edit
   * @param {string} message
   */
  applyWithUndo(edit, message) {
    const { folder } = this;
    const before = folder.files;
    this.editor.apply(edit);
    const after = folder.files;
    const undo = () => {
      const paths = Object.keys(edit.changes);
      if (paths.some((path) => folder.files.get(path) !== after.get(path))) return tell(say("TooLateToUndo"));
      for (const path of paths) folder.write(path, before.get(path) ?? "");
    };
    tell(message, { undo });
  }

  /**
   * Has the main file name another file. Gives false if its text is too broken for that.
   * @param {"include" | "walkthroughs"} field
   * @param {string} path
   * @returns {Promise<boolean>}
   */
  async list(field, path) {
    const { folder } = this;
    const text = folder.files.get(MAIN_FILE);
    const listed =
      typeof text === "string" ? await withRetry(() => this.engine.ask("list", { text, field, path })) : null;
    if (text !== folder.files.get(MAIN_FILE)) return this.list(field, path);
    if (listed !== null) folder.write(MAIN_FILE, listed);
    return listed !== null;
  }

  /** @param {number} pause */
  #follow(pause) {
    const { files, copies } = this.folder;
    this.engine.files = files;
    this.#judgeSoon(pause);
    if (!files.has(this.editor.path) && typeof files.get(MAIN_FILE) === "string") this.editor.show(MAIN_FILE);
    this.editor.show(this.editor.path);
    this.show(files.has(this.#shown) ? this.#shown : MAIN_FILE);
    const copy = copies.find((path) => !this.#copies.includes(path));
    if (copy) tell(say("TwoTabs", { file: copy }), { isRefusal: true });
    this.#copies = copies;
    this.onChange();
  }

  /** Edits that are made while it waits are analysed together. */
  async #analyse() {
    if (this.#isAnalysing) return;
    this.#isAnalysing = true;
    const { files } = this.folder;
    const { path } = this.editor;
    const isCurrent = () => files === this.folder.files && path === this.editor.path;
    let isCancelled = false;
    try {
      const data = await this.client.tokens(path);
      if (isCurrent() && isRon(path)) this.editor.colour({ data, legend: this.client.legend });
      const problems = isCurrent() ? await this.client.problems() : [];
      if (isCurrent()) {
        this.#analysed = { files, problems };
        this.#showFindings();
      }
    } catch (error) {
      isCancelled = error instanceof Cancelled;
      if (isCurrent()) this.#fail(error);
    }
    this.#isAnalysing = false;
    if (isCancelled || !isCurrent()) this.#analyse();
  }

  /** @param {number} pause */
  #judgeSoon(pause) {
    const round = ++this.#round;
    if (this.#prover.isBusy) this.#prover.stop();
    this.#judged.verdict = ["busy", say("Checking")];
    clearTimeout(this.#pause);
    this.#pause = window.setTimeout(() => {
      this.#showFindings();
      withRetry(() => this.#judge(round)).catch((error) => round === this.#round && this.#fail(error));
    }, pause);
  }

  /** @param {number} round */
  async #judge(round) {
    const { files } = this.folder;
    /** @type {<T>(answer: T) => T} */
    const ifWanted = (answer) => {
      if (round !== this.#round) throw new Cancelled();
      return answer;
    };
    const { problems, looks, map } = ifWanted(await this.engine.ask("survey", null));
    byId("stale").hidden = looks !== null;
    if (looks === null) {
      byId("stale").textContent = this.game.looks === null ? say("NoGameYet") : say("LastGoodVersion");
      this.#judged = {
        verdict: ["bad", say("DoesNotLoad")],
        problems: problemsOf(problems, files),
        endings: [],
      };
      return this.#showFindings();
    }
    const preview = { parts: PREVIEW_PARTS, isPreview: true };
    const page = looks === this.game.looks ? null : ifWanted(await this.engine.ask("export", preview));
    this.#prover.files = withoutPictures(files);
    this.game.show(this.#prover.files, looks, page);
    this.#map.show(map);

    const budget = Number(selectById("budget").value);
    const report = ifWanted(await this.#prover.ask("check", budget));
    const { endings, winnable } = report;
    const verdict = verdictOf(report);
    this.#judged = { verdict, problems: problemsOf(report.problems, files), endings };
    this.#map.show(report.map);
    this.#showFindings();
    if (!winnable || endings.some(({ wins, reachable }) => wins && reachable)) return;
    const commands = ifWanted(await this.#prover.ask("solve", budget));
    if (commands)
      this.#judged.endings = [{ title: say("TheWin"), wins: true, reachable: true, commands }, ...endings];
    this.#showFindings();
  }

  /** @param {unknown} error */
  #fail(error) {
    if (error instanceof Cancelled) return;
    this.#judged = {
      verdict: ["open", say("EngineFailed", { reason: reasonOf(error) })],
      problems: [],
      endings: [],
    };
    this.#showFindings();
  }

  /** The prover's findings are for one text, so an edit takes them away. */
  #showFindings() {
    const { verdict, problems, endings } = this.#judged;
    const isBusy = verdict[0] === "busy";
    this.#problems = merged(this.#analysed.problems, isBusy ? [] : problems);
    this.#findings.show(verdict, this.#problems, isBusy ? [] : endings);
    if (!isBusy || this.#analysed.files === this.folder.files) {
      this.editor.underline(this.#problems, (problem) => this.#findings.render(problem));
    }
    this.#showTabs();
  }

  #showTabs() {
    const faulty = new Set(
      this.#problems.flatMap(({ severity, path }) => (severity === "error" ? [path] : [])),
    );
    showTabs(this.folder.files, this.#shown, faulty, (path) => {
      this.show(path);
      if (path === this.editor.path) this.editor.view.focus();
    });
  }
}
