// What the editor does with any text: keys, undo, search, brackets and indentation.

import { acceptCompletion, closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { bracketMatching, indentService, indentUnit } from "@codemirror/language";
import { lintGutter, nextDiagnostic, previousDiagnostic } from "@codemirror/lint";
import { highlightSelectionMatches, search, searchKeymap } from "@codemirror/search";
import { EditorState, RangeSetBuilder } from "@codemirror/state";
import {
  Decoration,
  drawSelection,
  dropCursor,
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  ViewPlugin,
} from "@codemirror/view";
import { say } from "../ui/words.js";

const INDENT = 4;
/** Deeper than this, a wrapped line would have too little room left. */
const DEEPEST_HANG = 18;

/**
 * A line is indented as the last that has any text: a step more after a bracket opens, and a step less if it closes one.
 * `position` is the start of a line, or where a line is about to be broken.
 */
const indentation = indentService.of((context, position) => {
  const { doc } = context.state;
  let line = doc.lineAt(position);
  let before = doc.sliceString(line.from, position);
  while (before.trim() === "" && line.number > 1) before = (line = doc.line(line.number - 1)).text;
  const opens = /[([{]\s*$/.test(before);
  const closes = /^\s*[)\]}]/.test(context.textAfterPos(position));
  const steps = Number(opens) - Number(closes);
  return Math.max(context.countColumn(before, before.search(/\S|$/)) + steps * INDENT, 0);
});

/** Prose makes long lines, so the rest of a wrapped line hangs inside its indentation. */
const hangingLines = ViewPlugin.define(
  (view) => {
    const hang = () => {
      /** @type {RangeSetBuilder<Decoration>} */
      const builder = new RangeSetBuilder();
      for (const { from } of view.viewportLineBlocks) {
        const depth = Math.min(view.state.doc.lineAt(from).text.search(/[^ ]|$/) + 2, DEEPEST_HANG);
        builder.add(from, from, Decoration.line({ attributes: { style: `--hang: ${depth}ch` } }));
      }
      return builder.finish();
    };
    return {
      decorations: hang(),
      update({ docChanged, viewportChanged }) {
        if (docChanged || viewportChanged) this.decorations = hang();
      },
    };
  },
  { decorations: (plugin) => plugin.decorations },
);

/** CodeMirror's own words, in the author's language. */
export const phrases = () =>
  EditorState.phrases.of({
    Find: say("Find"),
    Replace: say("ReplaceWith"),
    next: say("Next"),
    previous: say("Previous"),
    all: say("SelectAll"),
    "match case": say("MatchCase"),
    regexp: say("Regexp"),
    "by word": say("WholeWord"),
    replace: say("Replace"),
    "replace all": say("ReplaceAll"),
    close: say("Close"),
    "Go to line": say("GoToLine"),
    go: say("Ok"),
    Completions: say("Completions"),
  });

export const basics = [
  lintGutter(),
  lineNumbers(),
  highlightActiveLine(),
  highlightActiveLineGutter(),
  highlightSpecialChars(),
  highlightSelectionMatches({ minSelectionLength: 2 }),
  history(),
  drawSelection(),
  dropCursor(),
  search({ top: true }),
  bracketMatching(),
  closeBrackets(),
  indentation,
  indentUnit.of(" ".repeat(INDENT)),
  EditorView.lineWrapping,
  hangingLines,
  EditorState.allowMultipleSelections.of(true),
  EditorState.languageData.of(() => [
    { commentTokens: { line: "//" }, closeBrackets: { brackets: ["(", "[", "{", '"'], before: ")]}:," } },
  ]),
  keymap.of([
    ...closeBracketsKeymap,
    ...defaultKeymap,
    ...searchKeymap,
    ...historyKeymap,
    { key: "F8", run: nextDiagnostic, shift: previousDiagnostic },
    { key: "Tab", run: acceptCompletion },
    indentWithTab,
  ]),
];
