// The worker around the engine. `web/binding/src/lib.rs` is the other side.

/** @import { Exports } from "../../page/protocol.d.ts" */

/** The whole of the worker. It is started from its own source, so it may use nothing outside itself. */
function work() {
  /** Bytes go as base64, and half of a surrogate pair is not text to the engine. */
  const forJson = (/** @type {string} */ _key, /** @type {any} */ value) => {
    if (typeof value === "string") return value.replace(/\p{Surrogate}/gu, "\uFFFD");
    if (!(value?.bytes instanceof Uint8Array)) return value;
    const url = new /** @type {any} */ (globalThis).FileReaderSync().readAsDataURL(new Blob([value.bytes]));
    return { path: value.path, base64: url.split(",")[1] ?? "" };
  };

  /**
   * Chromium lets a busy worker run on for two seconds after `terminate`, so cancelled proofs would pile up. It does
   * refuse that worker's reads of a blob at once, so the clock, which a search often asks, tries one now and then.
   */
  const stoppableClock = () => {
    const POLL_MS = 100;
    const probe = URL.createObjectURL(new Blob());
    const canRead = () => {
      try {
        const request = new XMLHttpRequest();
        request.open("GET", probe, false);
        request.send();
        return true;
      } catch {
        return false;
      }
    };
    // A host's own content security policy may refuse every read.
    let nextPoll = canRead() ? 0 : Infinity;
    return () => {
      if (performance.now() >= nextPoll) {
        if (!canRead()) throw new Error("terminated");
        nextPoll = performance.now() + POLL_MS;
      }
      return performance.now();
    };
  };

  /** @param {WebAssembly.Module} module */
  const connect = async (module) => {
    const instance = await WebAssembly.instantiate(module, { page: { now: stoppableClock() } });
    const wasm = /** @type {Exports} */ (/** @type {unknown} */ (instance.exports));
    const port = wasm.open_studio();
    return (/** @type {unknown} */ request) => {
      const bytes = new TextEncoder().encode(JSON.stringify(request, forJson));
      const inbox = wasm.reserve(port, bytes.length) >>> 0;
      new Uint8Array(wasm.memory.buffer).set(bytes, inbox);
      const outbox = wasm.answer(port) >>> 0;
      return JSON.parse(
        new TextDecoder().decode(new Uint8Array(wasm.memory.buffer, outbox, wasm.length(port))),
      );
    };
  };

  onmessage = (first) => {
    const connecting = connect(first.data);
    onmessage = ({ data }) =>
      connecting
        .then((send) => postMessage(send(data)))
        .catch((error) => postMessage({ Crash: String(error) }));
  };
}

export const WORKER_URL = URL.createObjectURL(new Blob([`(${work})()`], { type: "text/javascript" }));
