// The author's pictures. They are shown only through `img`, in which an SVG can neither run a script nor fetch.

import { card } from "./card.js";
import { byId, make } from "./dom.js";

/** @import { PictureFile } from "./exported.d.ts" */

/** The pictures come last in the file, and may still be arriving when play starts. */
const picturesArrived = new Promise((resolve) =>
  document.readyState === "loading" ? addEventListener("DOMContentLoaded", resolve) : resolve(null),
);

/** @type {Map<PictureFile, Promise<string>>} */
const pictureUrls = new Map();

/** @param {PictureFile} file */
async function decodePicture({ id, type }) {
  await picturesArrived;
  // Let the reply be painted first.
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  const base64 = byId(id).textContent;
  // Opened in a tab of its own, an SVG at a blob URL could run a script with the page's origin.
  if (type === "image/svg+xml") return `data:${type};base64,${base64}`;
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return URL.createObjectURL(new Blob([bytes], { type }));
}

/**
 * Each picture is decoded once, when it is first shown.
 * @param {PictureFile} file
 */
function pictureUrl(file) {
  const url = pictureUrls.get(file) ?? decodePicture(file);
  pictureUrls.set(file, url);
  return url;
}

/**
 * @param {{ file: string, alt: string }} picture
 * @param {(Node | string)[]} words What the terminal gives, which is shown if the picture cannot be.
 */
export function pictureElement({ file: path, alt }, words) {
  const caption = make("figcaption", "note", ...words);
  const figure = make("figure", path === card.looks.cover ? "picture cover" : "picture", caption);
  figure.dataset.file = path;
  // A story that was stored by an earlier export may name a picture that has since gone.
  if (!Object.hasOwn(card.looks.pictures, path)) return figure;
  const file = card.looks.pictures[path];
  const image = Object.assign(make("img", ""), { alt, decoding: "async" });
  if (file.size) {
    // With its room kept for it, a picture does not move the text when it appears.
    const [width, height] = file.size;
    image.style.setProperty("--ratio", String(width / height));
    if (file.type !== "image/svg+xml") image.style.setProperty("--natural-width", `${width}px`);
  }
  image.onerror = () => ([image.hidden, caption.hidden] = [true, false]);
  pictureUrl(file).then((url) => (image.src = url));
  caption.hidden = true;
  figure.prepend(image);
  return figure;
}

/** Sets the page's icon, and marks what the world has switched off. */
export function applyLooks() {
  const { cover, pictures, hasMap } = card.looks;
  document.documentElement.classList.toggle("no-map", !hasMap);
  if (cover === null) return;
  pictureUrl(pictures[cover]).then((url) =>
    document.querySelector("link[rel=icon]")?.setAttribute("href", url),
  );
}
