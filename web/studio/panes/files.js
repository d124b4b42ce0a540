// The row of files above the editor, and what is shown of a file that is not text.

import { button, byId, make, update } from "../../page/dom.js";
import { fileName, MAIN_FILE, pictureType } from "../project/paths.js";
import { say } from "../ui/words.js";

/** @import { Files } from "../protocol.d.ts" */

/**
 * The main file, the other texts, and then the pictures.
 * @param {Files} files
 */
export function inOrder(files) {
  const rank = (/** @type {string} */ path) =>
    path === MAIN_FILE ? 0 : typeof files.get(path) === "string" ? 1 : 2;
  return [...files.keys()].sort((a, b) => rank(a) - rank(b) || a.localeCompare(b));
}

/**
 * A picture has a tab only while it is on show, and a folder is named only to tell two files apart.
 * @param {Files} files
 * @param {string} shown
 * @param {Set<string>} faulty
 * @param {(path: string) => void} show
 */
export function showTabs(files, shown, faulty, show) {
  const paths = inOrder(files).filter((path) => path === shown || !pictureType(path));
  const names = paths.map(fileName);
  const tabs = paths.map((path, at) => {
    const isUnique = names.indexOf(names[at]) === names.lastIndexOf(names[at]);
    const tab = button(isUnique ? names[at] : path, () => show(path), faulty.has(path) ? "faulty" : "");
    tab.title = path;
    if (path === shown) tab.ariaCurrent = "true";
    return tab;
  });
  update(byId("file-tabs"), tabs);
}

/**
 * How a picture is written in a world.
 * @param {string} path
 */
export const pictureField = (path) => `picture: (file: ${JSON.stringify(path)}, alt: ""),`;

/**
 * A picture is shown only through `img` and a data URL, with which an SVG can neither run a script nor fetch.
 * @param {string} path
 * @param {Uint8Array<ArrayBuffer>} bytes
 * @param {() => void} insert
 */
export function showBytes(path, bytes, insert) {
  const type = pictureType(path);
  if (!type) return byId("viewer").replaceChildren(make("p", "detail", say("NotText")));
  const [image, reader] = [Object.assign(make("img", ""), { alt: path }), new FileReader()];
  reader.onload = () => (image.src = String(reader.result));
  reader.readAsDataURL(new Blob([bytes], { type }));
  const usage = make(
    "div",
    "actions",
    button(say("InsertPicture"), insert, "primary"),
    make("code", "", pictureField(path)),
  );
  byId("viewer").replaceChildren(image, usage);
}
