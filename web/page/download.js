// Hands the player a text file.

import { card } from "./card.js";
import { make } from "./dom.js";

/**
 * @param {string} name What follows the game's own name in the file's.
 * @param {"log" | "txt"} extension
 * @param {string} text
 */
export function download(name, extension, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "text/plain;charset=utf-8" }));
  const stem = `${card.slug}-${name}`.replace(/[^\p{L}\p{N}]+/gu, "-").replace(/^-|-$/g, "");
  Object.assign(make("a", ""), { href, download: `${stem}.${extension}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
