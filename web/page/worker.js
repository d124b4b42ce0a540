// The engine runs in a worker, so that a long search for a hint never holds up the page. This script comes first, so
// that the worker starts while the rest of the page is read.

/** @import { Exports } from "./protocol.d.ts" */

/** The whole of the worker. It is started from its own source, so it may use nothing outside itself. */
function work() {
  /** @param {string} base64 */
  const gunzip = async (base64) => {
    const text = atob(base64);
    const bytes = new Uint8Array(text.length);
    for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
    const stream = new Response(bytes).body?.pipeThrough(new DecompressionStream("gzip"));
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

  /** @param {{ player: string, world: string }} packed */
  const open = async (packed) => {
    const [player, world] = await Promise.all([gunzip(packed.player).then(connect), gunzip(packed.world)]);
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
