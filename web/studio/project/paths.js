// The names and kinds of a project's files.

/** @import { Contents, Files } from "../protocol.d.ts" */

export const MAIN_FILE = "world.ron";
export const WALKTHROUGH = "win.log";

/** @type {Record<string, string | undefined>} */
const PICTURE_TYPES = {
  png: "image/png",
  jpg: "image/jpeg",
  jpeg: "image/jpeg",
  webp: "image/webp",
  gif: "image/gif",
  svg: "image/svg+xml",
};

/** @param {string} path */
export const extensionOf = (path) => /\.([a-z\d]+)$/i.exec(path)?.[1].toLowerCase() ?? "";
/** @param {string} path */
export const pictureType = (path) =>
  Object.hasOwn(PICTURE_TYPES, extensionOf(path)) ? PICTURE_TYPES[extensionOf(path)] : undefined;
/** @param {string} path */
export const isRon = (path) => extensionOf(path) === "ron";
/** @param {string} path */
export const fileName = (path) => path.slice(path.lastIndexOf("/") + 1);

/**
 * Neither a game nor a proof reads them, and they would have to be sent to each new worker.
 * @param {Files} files
 */
export const withoutPictures = (files) => new Map([...files].filter(([path]) => !pictureType(path)));

/**
 * The path in one spelling, or null if on some system it could lead out of its folder.
 * @param {string} written
 */
export function withinFolder(written) {
  const parts = written.split(/[/\\]/).filter((part) => part !== "" && part !== ".");
  const escapes = /^[/\\]|[:\p{Cc}]/u.test(written) || parts.some((part) => /^[. ]+$/.test(part));
  return escapes ? null : parts.join("/");
}

/**
 * Whether two files could not both be in a folder, on a system that ignores case.
 * @type {(a: string, b: string) => boolean}
 */
export const clash = (a, b) =>
  `${a}/`.toLowerCase().startsWith(`${b}/`.toLowerCase()) ||
  `${b}/`.toLowerCase().startsWith(`${a}/`.toLowerCase());

/**
 * The path, with a number added if need be.
 * @param {string} path
 * @param {(path: string) => boolean} isTaken
 */
export function freePath(path, isTaken) {
  let free = path;
  for (let n = 2; isTaken(free); n++) free = path.replace(/(\.[^./]*)?$/, `-${n}$1`);
  return free;
}

/**
 * The name of a project's folder. The command line makes no change to such a name.
 * @param {string} name
 */
export const slugOf = (name) =>
  [...name.toLowerCase().replace(/[^\p{Alphabetic}\p{N}]+/gu, "-")]
    .slice(0, 40)
    .join("")
    .replace(/^-|-$/g, "") || "world";

/**
 * Text if it can be edited as text. Anything else stays as it is, and the loader says what is wrong with it.
 * @param {string} path
 * @param {Uint8Array<ArrayBuffer>} bytes
 * @returns {Contents}
 */
export function contentsOf(path, bytes) {
  if (pictureType(path)) return bytes;
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.subarray(0, 2).join()] ?? "utf-8";
  try {
    const text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
    return text.includes("\0") ? bytes : text.replace(/\r\n?/g, "\n");
  } catch {
    return bytes;
  }
}
