// Shows the language server's semantic tokens. Until the next arrive, they move with the text.

import { RangeSetBuilder, StateEffect, StateField, Text } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";
import { make } from "../../page/dom.js";
import { offsetOf } from "./positions.js";

/** @typedef {{ data: number[], legend: string[] }} Tokens */

/**
 * @param {Text} doc
 * @param {number[]} data
 */
function* tokensIn(doc, data) {
  let [line, character] = [0, 0];
  for (let at = 0; at < data.length; at += 5) {
    line += data[at];
    character = data[at + 1] + (data[at] ? 0 : character);
    const from = offsetOf(doc, { line, character });
    yield { from, to: Math.min(from + data[at + 2], doc.length), kind: data[at + 3] };
  }
}

/** @type {import("@codemirror/state").StateEffectType<Tokens>} */
export const setTokens = StateEffect.define();

export const colours = StateField.define({
  create: () => Decoration.none,
  update(old, { changes, effects, newDoc }) {
    const tokens = effects.find((effect) => effect.is(setTokens))?.value;
    if (!tokens) return old.map(changes);
    const marks = tokens.legend.map((kind) => Decoration.mark({ class: `token-${kind}` }));
    /** @type {RangeSetBuilder<Decoration>} */
    const builder = new RangeSetBuilder();
    for (const { from, to, kind } of tokensIn(newDoc, tokens.data)) builder.add(from, to, marks[kind]);
    return builder.finish();
  },
  provide: (field) => EditorView.decorations.from(field),
});

/**
 * The same colours, for a text that is not being edited.
 * @param {string} text
 * @param {Tokens} tokens
 */
export function coloured(text, { data, legend }) {
  const pieces = [];
  let end = 0;
  for (const { from, to, kind } of tokensIn(Text.of(text.split("\n")), data)) {
    pieces.push(text.slice(end, from), make("span", `token-${legend[kind]}`, text.slice(from, to)));
    end = to;
  }
  return [...pieces, text.slice(end)];
}
