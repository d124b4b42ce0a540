// How the studio holds two engines: its own, and the player that it exports. They have much in common, so they are
// compressed as one, and the player is gzipped anew for an export. `web/build.js` gzips it with the same function, so
// the studio's page and the command's are the same to the byte.

import { gzip } from "pako";

/** @param {Uint8Array} wasm */
export const packPlayer = (wasm) => gzip(wasm, { level: 9 });

/**
 * The player's length, the player, and the studio's engine.
 * @param {Uint8Array} player
 * @param {Uint8Array} studio
 */
export function joinEngines(player, studio) {
  const both = new Uint8Array(4 + player.length + studio.length);
  new DataView(both.buffer).setUint32(0, player.length);
  both.set(player, 4);
  both.set(studio, 4 + player.length);
  return both;
}

/** @param {Uint8Array} both */
export function splitEngines(both) {
  const end = 4 + new DataView(both.buffer, both.byteOffset).getUint32(0);
  return { player: both.slice(4, end), studio: both.slice(end) };
}
