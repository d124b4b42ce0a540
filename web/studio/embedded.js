// What the command wrote into the page.

import { decompress } from "brotli";
import { byId } from "../page/dom.js";
import { fromBase85 } from "./engine/base85.js";
import { packPlayer, splitEngines } from "./engine/packing.js";

/** @param {string} base64 */
export function bytesOf(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}

const engines = splitEngines(decompress(fromBase85(byId("engines").textContent)));

/** It is compiled once, and each worker starts from it. */
export const compiledEngine = WebAssembly.compile(engines.studio);

const data = new Blob([bytesOf(byId("data").textContent)]).stream();

/** @type {import("./protocol.d.ts").Embedded} */
export const embedded = await new Response(data.pipeThrough(new DecompressionStream("gzip"))).json();

/** The parts of an exported page. The first call takes a moment, to pack the player. */
export function partsWithPlayer() {
  embedded.parts.player ||= btoa(
    Array.from(packPlayer(engines.player), (byte) => String.fromCharCode(byte)).join(""),
  );
  return embedded.parts;
}
