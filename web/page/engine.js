// The engine runs in a worker, so that a long search for a hint never holds up the page.

import { byId } from "./dom.js";

/** @import { Exports, Requests } from "./protocol.d.ts" */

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
    const [unpack, world] = await Promise.all([gunzip(packed.unpacker).then(connect), gunzip(packed.world)]);
    const player = await connect(unpack(base91(packed.player)));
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

/**
 * Half of a surrogate pair is not text to the engine.
 * @param {string} _key
 * @param {unknown} value
 */
const wellFormed = (_key, value) =>
  typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\uFFFD") : value;

export class Engine {
  #worker = new Worker(URL.createObjectURL(new Blob([`(${work})()`], { type: "text/javascript" })));
  /** @type {((answer: string) => void)[]} */
  #waiting = [];

  /** @param {(error: unknown) => void} onFailure */
  constructor(onFailure) {
    this.#worker.onmessage = ({ data }) => this.#waiting.shift()?.(data);
    this.#worker.onerror = (event) => onFailure(event.message);
    const parts = ["unpacker", "player", "world"].map((id) => [id, byId(id).textContent]);
    this.#worker.postMessage(Object.fromEntries(parts));
  }

  /**
   * @template {keyof Requests} Name
   * @param {Name} name
   * @param {Requests[Name][0]} request
   * @returns {Promise<Requests[Name][1]>}
   */
  async ask(name, request) {
    this.#worker.postMessage(JSON.stringify({ [name]: request }, wellFormed));
    const answer = JSON.parse(await new Promise((resolve) => this.#waiting.push(resolve)));
    if ("Err" in answer) throw new Error(answer.Err);
    return answer.Ok;
  }
}
