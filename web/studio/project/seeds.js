// The files with which a new project starts.

import { bytesOf, embedded } from "../embedded.js";
import { contentsOf, MAIN_FILE } from "./paths.js";

/** @import { Contents, Seed } from "../protocol.d.ts" */

const BLANK_IFID = "00000000-0000-4000-8000-000000000000";

/**
 * @param {Seed} seed
 * @returns {Map<string, Contents>}
 */
export const filesOf = ({ files }) =>
  new Map(
    Object.entries(files).map(([path, file]) => [
      path,
      typeof file === "string" ? file : contentsOf(path, bytesOf(file.base64)),
    ]),
  );

/**
 * As `mazewright new` makes it.
 * @param {string} title
 */
export function fromTemplate(title) {
  const files = filesOf(embedded.template);
  const digit = () => (crypto.getRandomValues(new Uint8Array(1))[0] % 16).toString(16).toUpperCase();
  const text = String(files.get(MAIN_FILE))
    .replace(BLANK_IFID, BLANK_IFID.replaceAll("0", digit))
    .replace("Untitled", () => title.replace(/["\\]/g, "\\$&").replace(/[{}]/g, "$&$&"));
  return files.set(MAIN_FILE, text);
}
