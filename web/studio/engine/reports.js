// Puts what the loader and the prover report into the language server's terms.

import { MAIN_FILE } from "../project/paths.js";

/** @import { Files, Location, Place, Problem, ReportedProblem } from "../protocol.d.ts" */

/**
 * Gives the function that finds a location in these files. What has none is put at the start of the main file.
 * @param {Files} files
 * @returns {(location: Partial<Location>) => Place}
 */
export function placesIn(files) {
  /** @type {Map<string, string[]>} */
  const lines = new Map();
  return ({ file = MAIN_FILE, line = 1, column = 1, end_line = line, end_column = column }) => {
    const path = file.replace(/(^|\/)(\.\/)+/g, "$1");
    const text = files.get(path);
    if (!lines.has(path)) lines.set(path, typeof text === "string" ? text.split("\n") : []);
    const position = (/** @type {number} */ line, /** @type {number} */ column) => ({
      line: line - 1,
      character: [...(lines.get(path)?.[line - 1] ?? "")].slice(0, column - 1).join("").length,
    });
    return { path, range: { start: position(line, column), end: position(end_line, end_column) } };
  };
}

/**
 * @param {ReportedProblem[]} problems
 * @param {Files} files
 * @returns {Problem[]}
 */
export function problemsOf(problems, files) {
  const place = placesIn(files);
  return problems.map(
    ({ code, severity, message, help = "", commands = null, related = [], ...location }) => ({
      ...place(location),
      code,
      severity,
      message,
      help,
      commands,
      related: related.map((other) => ({ ...place(other), message: other.message })),
      fixes: [],
    }),
  );
}

/**
 * Errors first. Both lists have the lints: the server's entry has the quick fixes, and the report's the commands.
 * @param {Problem[]} served
 * @param {Problem[]} reported
 */
export function merged(served, reported) {
  const keyOf = (/** @type {Problem} */ { code, path, range, message }) =>
    [code, path, range.start.line, range.start.character, message].join();
  const all = new Map(served.map((problem) => [keyOf(problem), problem]));
  for (const problem of reported)
    all.set(keyOf(problem), { ...problem, fixes: all.get(keyOf(problem))?.fixes ?? [] });
  return [...all.values()].sort((a, b) => Number(b.severity === "error") - Number(a.severity === "error"));
}
