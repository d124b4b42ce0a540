// The engine runs in a worker, so that a long search for a hint never holds up the page. This script comes first, so
// that the worker starts while the rest of the page is read.

/** @import { Exports } from "./protocol.d.ts" */

/** The whole of the worker. It is started from its own source, so it may use nothing outside itself. */
function work() {
  /** @param {string} text Thirteen bits to two characters, and the length in the first four bytes. */
  const base91 = (text) => {
    const digit = (/** @type {number} */ code) => code - (code < 60 ? 33 : 34);
    const bytes = new Uint8Array(text.length);
    for (let at = 0, end = 0, bits = 0, count = 0; at < text.length; at += 2) {
      bits |= (digit(text.charCodeAt(at)) + 91 * digit(text.charCodeAt(at + 1))) << count;
      for (count += 13; count >= 8; count -= 8, bits >>= 8) bytes[end++] = bits;
    }
    return bytes.subarray(4, 4 + new DataView(bytes.buffer).getUint32(0, true));
  };

  /** @param {string} text */
  const gunzip = async (text) => {
    const stream = new Response(base91(text)).body?.pipeThrough(new DecompressionStream("gzip"));
    return new Uint8Array(await new Response(stream).arrayBuffer());
  };

  /**
   * Gives the function that sends a module a request, and gives its answer.
   * @param {Uint8Array<ArrayBuffer>} code
   */
  const connect = async (code) => {
    const { instance } = await WebAssembly.instantiate(code, { page: { now: () => performance.now() } });
    const wasm = /** @type {Exports} */ (/** @type {unknown} */ (instance.exports));
    const port = wasm.open();
    return (/** @type {Uint8Array} */ request) => {
      const inbox = wasm.reserve(port, request.length) >>> 0;
      new Uint8Array(wasm.memory.buffer).set(request, inbox);
      const outbox = wasm.answer(port) >>> 0;
      return new Uint8Array(wasm.memory.buffer, outbox, wasm.length(port));
    };
  };

  /** @param {{ unpacker: string, player: string, world: string }} packed */
  const open = async (packed) => {
    const unpacking = Promise.all([gunzip(packed.unpacker).then(connect), gunzip(packed.world)]);
    const code = base91(packed.player);
    const [unpack, world] = await unpacking;
    const player = await connect(unpack(code));
    const send = (/** @type {Uint8Array} */ request) => new TextDecoder().decode(player(request));
    const opened = JSON.parse(send(world));
    if ("Err" in opened) throw new Error(opened.Err);
    return send;
  };

  onmessage = (first) => {
    const opening = open(first.data);
    onmessage = ({ data }) =>
      opening
        .then((send) => postMessage(send(new TextEncoder().encode(data))))
        .catch((error) => postMessage(JSON.stringify({ Err: String(error) })));
  };
}

window.engineWorker = new Worker(URL.createObjectURL(new Blob([`(${work})()`], { type: "text/javascript" })));
