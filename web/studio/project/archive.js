// A project as a zip, and a project from a zip or from loose files. A refusal is thrown, in the author's language.

import { strToU8, Unzip, UnzipInflate, zipSync } from "fflate";
import { say } from "../ui/words.js";
import { contentsOf, extensionOf, fileName, isRon, MAIN_FILE, pictureType, withinFolder } from "./paths.js";

/** @import { Contents, Files } from "../protocol.d.ts" */

/** As for an exported page. */
const MOST_MIB = 64;
const MOST_FILES = 2000;
/** So much of a zip can swell to about 16 MiB. */
const CHUNK = 1 << 14;
/** What archivers and version control add. */
const CLUTTER = /(^|\/)(__MACOSX|\.DS_Store|Thumbs\.db|\.git)(\/|$)/;

/** @param {number} bytes */
export function checkSize(bytes) {
  if (bytes > MOST_MIB << 20) throw new Error(say("TooLarge", { limit: MOST_MIB }));
}

/**
 * @param {string} folder
 * @param {Files} files
 */
export function zip(folder, files) {
  const entries = [...files].map(([path, contents]) => [
    `${folder}/${path}`,
    [typeof contents === "string" ? strToU8(contents) : contents, { level: pictureType(path) ? 0 : 6 }],
  ]);
  return /** @type {Uint8Array<ArrayBuffer>} */ (zipSync(Object.fromEntries(entries)));
}

/**
 * Many archivers write names in UTF-8 without saying so, and those arrive as Latin-1.
 * @param {string} name
 */
function repairedName(name) {
  if (/[^\0-\xFF]/.test(name)) return name;
  const decoded = new TextDecoder().decode(Uint8Array.from(name, (byte) => byte.charCodeAt(0)));
  return decoded.includes("\uFFFD") ? name : decoded;
}

/**
 * It counts the bytes as they come out, since the sizes that a zip states may be false.
 * @param {Uint8Array} bytes
 */
async function unzip(bytes) {
  /** @type {{ name: string, chunks: Uint8Array<ArrayBuffer>[], isWhole: boolean }[]} */
  const entries = [];
  let size = 0;
  const reader = new Unzip((file) => {
    /** @type {(typeof entries)[0]} */
    const entry = { name: repairedName(file.name), chunks: [], isWhole: false };
    entries.push(entry);
    file.ondata = (error, chunk, isLast) => {
      if (error) throw error;
      entry.chunks.push(chunk.slice());
      size += chunk.length;
      entry.isWhole = isLast;
    };
    file.start();
  });
  reader.register(UnzipInflate);
  for (let at = 0; at < bytes.length; at += CHUNK) {
    try {
      reader.push(bytes.subarray(at, at + CHUNK), at + CHUNK >= bytes.length);
    } catch {
      throw new Error(say("DamagedZip"));
    }
    checkSize(size);
    if (entries.length > MOST_FILES) throw new Error(say("TooManyFiles", { limit: MOST_FILES }));
  }
  // A zip that was cut short between two files lacks only its closing record.
  const hasEnd = new TextDecoder("latin1").decode(bytes.subarray(-0x10016)).includes("PK\x05\x06");
  if (!hasEnd || entries.some(({ isWhole }) => !isWhole)) throw new Error(say("DamagedZip"));
  const outside = entries.find(({ name }) => withinFolder(name) === null);
  if (outside) throw new Error(say("LeadsOutside", { path: outside.name }));
  const kept = entries.filter(({ name }) => !/[/\\]$/.test(name) && !CLUTTER.test(name));
  return read(kept.map(({ name, chunks }) => new File(chunks, name)));
}

/**
 * @param {File[]} files
 * @returns {Promise<Map<string, Contents>>}
 */
export async function read(files) {
  checkSize(files.reduce((sum, { size }) => sum + size, 0));
  const contents = new Map();
  for (const file of files) {
    const path = withinFolder(file.name);
    if (!path) throw new Error(say("BadPath"));
    contents.set(path, contentsOf(path, new Uint8Array(await file.arrayBuffer())));
  }
  return contents;
}

/**
 * A `world.ron`, or else a RON file that no other names. The nearest to the top wins.
 * @param {Files} files
 */
function mainOf(files) {
  const paths = [...files.keys()].filter(isRon).sort((a, b) => a.split("/").length - b.split("/").length);
  const isNamed = (/** @type {string} */ path) =>
    paths.some((other) => other !== path && String(files.get(other)).includes(`${fileName(path)}"`));
  return (
    paths.find((path) => fileName(path) === MAIN_FILE) ?? paths.find((path) => !isNamed(path)) ?? paths[0]
  );
}

/**
 * The project in a zip, or in some loose files. `leftOut` counts the files that lie outside the main file's folder.
 * @param {File[]} chosen
 */
export async function projectFrom(chosen) {
  const archive = chosen.find(({ name }) => extensionOf(name) === "zip");
  if (archive) checkSize(archive.size);
  const all = archive ? await unzip(new Uint8Array(await archive.arrayBuffer())) : await read(chosen);
  const main = mainOf(all);
  if (!main) throw new Error(say("NoWorld"));
  const folder = main.slice(0, -fileName(main).length);
  const inside = [...all].filter(([path]) => path.startsWith(folder));
  const files = new Map(
    inside.map(([path, file]) => [path === main ? MAIN_FILE : path.slice(folder.length), file]),
  );
  const source =
    fileName(main) === MAIN_FILE ? fileName(folder.slice(0, -1)) || archive?.name : fileName(main);
  const name = source?.replace(/\.(ron|zip)$/i, "") || say("Untitled");
  return { name, files, leftOut: all.size - inside.length + (archive ? chosen.length - 1 : 0) };
}
