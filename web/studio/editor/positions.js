// Between the language server's lines and columns, and the editor's offsets.

/** @import { Text } from "@codemirror/state" */
/** @import { Position, Range } from "../protocol.d.ts" */

/**
 * Past the end of a line is its end.
 * @type {(doc: Text, position: Position) => number}
 */
export function offsetOf(doc, { line, character }) {
  if (line >= doc.lines) return doc.length;
  const { from, to } = doc.line(line + 1);
  return Math.min(from + character, to);
}

/** @type {(doc: Text, range: Range) => { from: number, to: number }} */
export const spanOf = (doc, { start, end }) => ({ from: offsetOf(doc, start), to: offsetOf(doc, end) });

/** @type {(doc: Text, offset: number) => Position} */
export function positionOf(doc, offset) {
  const { number, from } = doc.lineAt(offset);
  return { line: number - 1, character: offset - from };
}

/**
 * The one change that makes the first text into the second, and leaves their common start and end alone.
 * @type {(old: string, text: string) => { from: number, to: number, insert: string }}
 */
export function difference(old, text) {
  const shorter = Math.min(old.length, text.length);
  let [start, end] = [0, 0];
  while (start < shorter && old[start] === text[start]) start++;
  while (end < shorter - start && old.at(-1 - end) === text.at(-1 - end)) end++;
  return { from: start, to: old.length - end, insert: text.slice(start, text.length - end) };
}
