// The open project. After each edit it has the text analysed, and after each pause it has the world played and proved.

import { byId } from "../page/dom.js";
import { Editor } from "./editor/editor.js";
import { spanOf } from "./editor/positions.js";
import { Cancelled, Engine, withRetry } from "./engine/engine.js";
import { Judge } from "./engine/judge.js";
import { LanguageClient } from "./engine/language.js";
import { merged, placesIn, problemsOf } from "./engine/reports.js";
import { pictureField, showBytes, showTabs } from "./panes/files.js";
import { Findings, verdictOf } from "./panes/findings.js";
import { GamePane, PREVIEW_PARTS } from "./panes/game.js";
import { MapPane } from "./panes/map.js";
import { isRon, MAIN_FILE, withoutPictures } from "./project/paths.js";
import { showPane } from "./ui/layout.js";
import { tell } from "./ui/notices.js";
import { selectById } from "./ui/settings.js";
import { language, reasonOf, say } from "./ui/words.js";

/** @import { Verdict } from "./panes/findings.js" */
/** @import { Folder } from "./project/folder.js" */
/** @import { Ending, Files, Location, Place, Problem, Report, Requests, WorkspaceEdit } from "./protocol.d.ts" */

const PAUSE_MS = 300;

export class Workspace {
  folder = /** @type {Folder} */ (/** @type {unknown} */ (null));
  /** It has the language server, and all else that is quick. */
  engine = new Engine();
  client = new LanguageClient(this.engine);
  editor = new Editor();
  game = new GamePane();
  /** Hears of each change to the files. */
  onChange = () => {};
  #judge = new Judge(this.engine, {
    onSurvey: (survey, files, ifWanted) => this.#showSurvey(survey, files, ifWanted),
    onReport: (report, files) => this.#showReport(report, files),
    onFailure: (error) => this.#fail(error),
  });
  #goToLocation = (/** @type {Location} */ location) => this.goTo(placesIn(this.folder.files)(location));
  #map = new MapPane(this.#goToLocation);
  #findings = new Findings({
    goTo: (place) => this.goTo(place),
    goToLocation: this.#goToLocation,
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
  /** @type {{ verdict: Verdict, problems: Problem[] }} From the loader or the prover. */
  #judged = { verdict: ["busy", ""], problems: [] };
  /** @type {{ files: Files | null, errors: Problem[], endings: Ending[] }} The last proof, and what it was of. */
  #proved = { files: null, errors: [], endings: [] };
  /** @type {Problem[]} */
  #problems = [];
  /** @type {string[]} */
  #copies = [];
  #isAnalysing = false;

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
    this.#judge.open(project);
    this.game.open(folder.id, project);
    this.#map.show(null);
    this.#analysed = { files: null, problems: [] };
    this.#proved = { files: null, errors: [], endings: [] };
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
    this.#findings.focus(Math.max(this.#problems.findIndex(isHere), 0));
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
    this.#judged = { verdict: ["busy", say("Checking")], problems: [] };
    this.#findings.showVerdict(this.#judged.verdict, this.#analysed.problems);
    this.#judge.judgeAfter(pause, Number(selectById("budget").value));
  }

  /**
   * @param {Requests["survey"][1]} survey
   * @param {Files} files
   * @param {import("./engine/judge.js").IfWanted} ifWanted
   */
  async #showSurvey({ problems, looks, map }, files, ifWanted) {
    byId("stale").hidden = looks !== null;
    if (looks === null) {
      byId("stale").textContent = this.game.looks === null ? say("NoGameYet") : say("LastGoodVersion");
      this.#judged = { verdict: ["bad", say("DoesNotLoad")], problems: problemsOf(problems, files) };
      return this.#showFindings();
    }
    const preview = { parts: PREVIEW_PARTS, isPreview: true };
    const page = looks === this.game.looks ? null : await ifWanted(this.engine.ask("export", preview));
    this.game.show(withoutPictures(files), looks, page);
    this.#map.show(map);
  }

  /**
   * @param {Report} report
   * @param {Files} files
   */
  #showReport(report, files) {
    const problems = problemsOf(report.problems, files);
    this.#judged = { verdict: verdictOf(report), problems };
    const errors = problems.filter(({ severity }) => severity === "error");
    this.#proved = { files, errors, endings: report.endings };
    this.#map.show(report.map);
    this.#showFindings();
  }

  /** @param {unknown} error */
  #fail(error) {
    if (error instanceof Cancelled) return;
    this.#judged = { verdict: ["open", say("EngineFailed", { reason: reasonOf(error) })], problems: [] };
    this.#showFindings();
  }

  #showFindings() {
    const { verdict, problems } = this.#judged;
    const { files } = this.folder;
    const isProved = this.#proved.files === files && verdict[0] !== "busy";
    this.#problems = merged(this.#analysed.problems, problems);
    this.#findings.showVerdict(verdict, this.#problems);
    this.#findings.showProblems(this.#problems, isProved ? [] : this.#proved.errors);
    this.#findings.showEndings(this.#proved.endings, isProved);
    // Until the text has been analysed, the underlines that moved with it are the better ones.
    if (verdict[0] !== "busy" || this.#analysed.files === files) {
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
