// Files that leave the browser, and files that enter it.

import { make } from "../../page/dom.js";

/**
 * @param {string} name
 * @param {BlobPart} contents
 * @param {string} type
 */
export function download(name, contents, type) {
  const href = URL.createObjectURL(new Blob([contents], { type }));
  Object.assign(make("a", ""), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * @param {HTMLElement} opener
 * @param {HTMLInputElement} picker
 * @param {(files: File[]) => void} onFiles
 */
export function wirePicker(opener, picker, onFiles) {
  opener.onclick = () => picker.click();
  picker.onchange = () => {
    const files = [...(picker.files ?? [])];
    picker.value = "";
    if (files.length > 0) onFiles(files);
  };
}

/**
 * Takes files that are dropped anywhere, before the editor can paste their contents.
 * @param {(files: File[], event: DragEvent) => void} onFiles
 */
export function onDrop(onFiles) {
  const hasFiles = (/** @type {DragEvent} */ event) => event.dataTransfer?.types.includes("Files") ?? false;
  let leaving = 0;
  const mark = (/** @type {boolean} */ isOver) => document.body.classList.toggle("dropping", isOver);
  addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    mark(true);
    // No event tells for certain that a drag has left the window.
    clearTimeout(leaving);
    leaving = window.setTimeout(() => mark(false), 400);
  });
  const drop = (/** @type {DragEvent} */ event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    mark(false);
    onFiles([...(event.dataTransfer?.files ?? [])], event);
  };
  addEventListener("drop", drop, { capture: true });
}
