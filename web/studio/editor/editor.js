// The editor. The project's folder has the texts; this has each file's cursor and undo history.

import { isolateHistory } from "@codemirror/commands";
import { setDiagnostics } from "@codemirror/lint";
import { Compartment, EditorState, Text } from "@codemirror/state";
import { EditorView, placeholder } from "@codemirror/view";
import { byId } from "../../page/dom.js";
import { say } from "../ui/words.js";
import { basics, phrases } from "./basics.js";
import { colours, setTokens } from "./colours.js";
import { difference, spanOf } from "./positions.js";

/** @import { Extension, StateEffect } from "@codemirror/state" */
/** @import { Folder } from "../project/folder.js" */
/** @import { Problem, Range, WorkspaceEdit } from "../protocol.d.ts" */

export class Editor {
  /** The file that is in the editor. */
  path = "";
  view = new EditorView({ parent: byId("editor") });
  /** @type {Extension} What each file has besides the basics. */
  extensions = [];
  /** The view's text, as a string. */
  #text = "";
  /** @type {Map<string, { state: EditorState, scroll: StateEffect<unknown> }>} The files that have been left. */
  #others = new Map();
  #words = new Compartment();
  #folder = /** @type {Folder} */ (/** @type {unknown} */ (null));

  /** @param {Folder} folder */
  open(folder) {
    [this.#folder, this.path] = [folder, ""];
    this.#others.clear();
  }

  /** @param {string} path A text file. */
  show(path) {
    if (path !== this.path) {
      this.#others.set(this.path, { state: this.view.state, scroll: this.view.scrollSnapshot() });
      const left = this.#others.get(path);
      this.path = path;
      this.view.setState(left?.state ?? this.#newState(String(this.#folder.files.get(path))));
      this.#text = this.view.state.doc.toString();
      if (left) this.view.dispatch({ effects: left.scroll });
      else this.view.scrollDOM.scrollTop = 0;
      this.reword();
    }
    const text = this.#folder.files.get(path);
    if (typeof text !== "string" || text === this.#text) return;
    this.view.dispatch({ changes: difference(this.#text, text), annotations: isolateHistory.of("full") });
  }

  /** Takes up the author's language. */
  reword() {
    const label = {
      "aria-label": say("SourceOf", { file: this.path }),
      "aria-describedby": "editor-keys",
      tabindex: "0",
    };
    const words = [phrases(), placeholder(say("EmptyFile")), EditorView.contentAttributes.of(label)];
    this.view.dispatch({ effects: this.#words.reconfigure(words) });
  }

  /** @param {Range} range */
  select(range) {
    const { from, to } = spanOf(this.view.state.doc, range);
    this.view.dispatch({
      selection: { anchor: to, head: from },
      effects: EditorView.scrollIntoView(from, { y: "center" }),
    });
    this.view.focus();
  }

  /** @param {import("./colours.js").Tokens} tokens */
  colour(tokens) {
    this.view.dispatch({ effects: setTokens.of(tokens) });
  }

  /**
   * @param {Problem[]} problems Those of every file.
   * @param {(problem: Problem) => HTMLElement} render
   */
  underline(problems, render) {
    const { state } = this.view;
    const own = problems.filter(({ path }) => path === this.path);
    const diagnostics = own.map((problem) => ({
      ...spanOf(state.doc, problem.range),
      severity: problem.severity,
      message: problem.message,
      renderMessage: () => render(problem),
    }));
    this.view.dispatch(setDiagnostics(state, diagnostics));
  }

  /** @param {WorkspaceEdit} edit */
  apply({ changes: byPath }) {
    for (const [path, edits] of Object.entries(byPath)) {
      const doc = Text.of(String(this.#folder.files.get(path)).split("\n"));
      const changes = edits.map(({ range, newText }) => ({ ...spanOf(doc, range), insert: newText }));
      if (path === this.path) this.view.dispatch({ changes, annotations: isolateHistory.of("full") });
      else this.#folder.write(path, EditorState.create({ doc }).update({ changes }).newDoc.toString());
    }
  }

  /** @param {string} doc */
  #newState(doc) {
    const store = EditorView.updateListener.of(({ docChanged, state }) => {
      if (docChanged) this.#folder.write(this.path, (this.#text = state.doc.toString()));
    });
    return EditorState.create({
      doc,
      extensions: [this.extensions, basics, colours, store, this.#words.of([])],
    });
  }
}
