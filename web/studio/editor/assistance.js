// Completion, hover, go to definition and rename. The language server has all the answers.

import { autocompletion, insertCompletionText, pickedCompletion } from "@codemirror/autocomplete";
import { EditorView, hoverTooltip, keymap } from "@codemirror/view";
import { make } from "../../page/dom.js";
import { askFor } from "../ui/dialogs.js";
import { markdown } from "../ui/markdown.js";
import { tell } from "../ui/notices.js";
import { reasonOf, say } from "../ui/words.js";
import { positionOf, spanOf } from "./positions.js";

/** @import { Completion, CompletionContext } from "@codemirror/autocomplete" */
/** @import { LanguageClient } from "../engine/language.js" */
/** @import { Place, WorkspaceEdit } from "../protocol.d.ts" */
/** @import { Editor } from "./editor.js" */

/** @type {Record<number, string | undefined>} The protocol's kinds of completion, by the colour that each has. */
const KINDS = { 5: "property", 14: "keyword", 20: "enumMember" };
/** A word, an opening quote, a sigil, or the colon of a field. */
const INVITES_COMPLETION = /[\p{L}\p{N}_#$]$|[\s([{,:]"$|[^\s:]\s?\{$|: $/u;

/** @param {string} text */
function explanation(text) {
  const element = make("div", "explanation", markdown(text));
  for (const link of element.querySelectorAll("a")) link.replaceWith(...link.childNodes);
  return element;
}

/**
 * @typedef {object} Host
 * @property {(place: Place) => void} goTo
 * @property {(edit: WorkspaceEdit, message: string) => void} applyWithUndo
 */

export class Assistance {
  #editor;
  #client;
  #host;

  /**
   * @param {Editor} editor
   * @param {LanguageClient} client
   * @param {Host} host
   */
  constructor(editor, client, host) {
    this.#editor = editor;
    this.#client = client;
    this.#host = host;
  }

  get extensions() {
    /** @param {MouseEvent} event */
    const click = (event) => {
      const offset = this.#editor.view.posAtCoords(event);
      if (event.button === 0 && (event.ctrlKey || event.metaKey) && offset !== null)
        this.goToDefinition(offset);
    };
    return [
      autocompletion({
        override: [(context) => this.#complete(context)],
        activateOnCompletion: ({ type }) => type === "property",
        icons: false,
        optionClass: ({ type }) => `token-${type}`,
      }),
      hoverTooltip((_, offset) => this.#hover(offset), { hideOnChange: true }),
      EditorView.domEventHandlers({ click }),
      EditorView.clickAddsSelectionRange.of((event) => event.altKey),
      keymap.of([
        { key: "F12", run: () => Boolean(this.goToDefinition()) },
        { key: "F2", run: () => Boolean(this.rename()) },
        { key: "F1", run: () => Boolean(this.explain()) },
      ]),
    ];
  }

  /** @param {number} [offset] */
  async goToDefinition(offset) {
    const found = await this.#client.request("textDocument/definition", this.#at(offset));
    if (found) this.#host.goTo({ path: found.uri, range: found.range });
    else tell(say("NoIdHere"));
  }

  /** What hovering shows, for those with no pointer. */
  async explain() {
    const found = await this.#client.request("textDocument/hover", this.#at());
    tell(found ? explanation(found.contents.value) : say("NothingToExplain"));
  }

  async rename() {
    const at = this.#at();
    const range = await this.#client.request("textDocument/prepareRename", at).catch(reasonOf);
    if (range === null || typeof range === "string") return tell(range ?? say("NoIdHere"));
    const { view } = this.#editor;
    const { from, to } = spanOf(view.state.doc, range);
    const old = view.state.sliceDoc(from, to);
    askFor({ title: say("RenameId"), label: say("NewId"), value: old }, async (name) => {
      const edit =
        name === old ? null : await this.#client.request("textDocument/rename", { ...at, newName: name });
      if (edit) this.#host.applyWithUndo(edit, say("Renamed", { old, name }));
      return () => view.focus();
    });
  }

  #at(offset = this.#editor.view.state.selection.main.head) {
    const { path: uri, view } = this.#editor;
    return { textDocument: { uri }, position: positionOf(view.state.doc, offset) };
  }

  /** @param {CompletionContext} context */
  async #complete({ state, pos, explicit }) {
    if (!explicit && !INVITES_COMPLETION.test(state.sliceDoc(Math.max(pos - 3, 0), pos))) return null;
    const items = await this.#client.request("textDocument/completion", this.#at(pos)).catch(() => null);
    if (!items?.length) return null;
    const { from, to } = spanOf(state.doc, items[0].textEdit.range);
    /** @type {Completion[]} */
    const options = items.map(({ label, kind, textEdit, documentation }, at) => ({
      label,
      type: KINDS[kind] ?? "variable",
      // The server's order is that of the reference, with the commonest first.
      sortText: String(at).padStart(9, "0"),
      info: documentation && (() => explanation(documentation.value)),
      apply: (view, completion, start, cursor) =>
        view.dispatch({
          ...insertCompletionText(view.state, textEdit.newText, start, cursor + to - pos),
          annotations: pickedCompletion.of(completion),
        }),
    }));
    return { from, options, validFor: /^[\p{L}\p{N}_#$-]*$/u };
  }

  /** @param {number} offset */
  async #hover(offset) {
    const { doc } = this.#editor.view.state;
    const found = await this.#client.request("textDocument/hover", this.#at(offset)).catch(() => null);
    if (!found) return null;
    const { from, to } = spanOf(doc, found.range);
    return { pos: from, end: to, create: () => ({ dom: explanation(found.contents.value) }) };
  }
}
