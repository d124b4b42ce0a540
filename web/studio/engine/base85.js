// Bytes as text that can stand in a script element. It adds a quarter to their size, where base64 adds a third.

/** The digits run from `)` to `~`, without `<`. */
const [FIRST, SKIPPED] = [41, 60];
const BASE = 85;

/**
 * Each four bytes become five digits. As in Ascii85, a last group that is short loses as many digits as it lacks bytes.
 * @param {Uint8Array} bytes
 */
export function toBase85(bytes) {
  const padded = new Uint8Array(Math.ceil(bytes.length / 4) * 4);
  padded.set(bytes);
  const [groups, codes] = [new DataView(padded.buffer), new Uint8Array((padded.length / 4) * 5)];
  for (let at = 0; at < codes.length; at++) {
    const group = groups.getUint32(Math.floor(at / 5) * 4);
    const code = FIRST + (Math.floor(group / BASE ** (4 - (at % 5))) % BASE);
    codes[at] = code < SKIPPED ? code : code + 1;
  }
  return new TextDecoder().decode(codes.subarray(0, Math.ceil((bytes.length * 5) / 4)));
}

/** @param {string} text */
export function fromBase85(text) {
  const padded = text.padEnd(Math.ceil(text.length / 5) * 5, "~");
  const groups = new DataView(new ArrayBuffer((padded.length / 5) * 4));
  for (let start = 0; start < padded.length; start += 5) {
    let group = 0;
    for (let at = start; at < start + 5; at++) {
      const code = padded.charCodeAt(at);
      group = group * BASE + (code < SKIPPED ? code : code - 1) - FIRST;
    }
    groups.setUint32((start / 5) * 4, group);
  }
  return new Uint8Array(groups.buffer, 0, Math.floor((text.length * 4) / 5));
}
