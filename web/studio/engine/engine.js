// One worker, which is told of the files before each question. It holds nothing that cannot be told to it again, so
// it can be stopped at any time, and the next question starts another.

import { compiledEngine } from "../embedded.js";
import { WORKER_URL } from "./worker.js";

/** @import { Files, Requests } from "../protocol.d.ts" */

const module = await compiledEngine;

/** The engine panicked, or ran out of memory. */
export class Crash extends Error {}
/** The worker was stopped before it answered. */
export class Cancelled extends Error {}

/**
 * Gives a job a second try if the engine crashes, since a fresh worker may manage it.
 * @template T
 * @param {() => Promise<T>} job
 */
export const withRetry = (job) =>
  job().catch((error) => (error instanceof Crash ? job() : Promise.reject(error)));

export class Engine {
  /** @type {Files} */
  files = new Map();
  /** Hears that the next question will go to a new worker. */
  onStop = () => {};
  /** @type {Files} */
  #told = new Map();
  /** @type {Worker | null} */
  #worker = null;
  /** @type {{ resolve: (answer: any) => void, reject: (error: Error) => void }[]} */
  #waiting = [];
  #project = { slug: "", lang: "" };

  get isBusy() {
    return this.#waiting.length > 0;
  }

  /** @param {Requests["open"][0]} project */
  open(project) {
    this.stop();
    [this.#project, this.files] = [project, new Map()];
  }

  /** @param {Error} reason */
  stop(reason = new Cancelled()) {
    if (this.#worker) this.#worker.onmessage = this.#worker.onerror = null;
    this.#worker?.terminate();
    [this.#worker, this.#told] = [null, new Map()];
    for (const { reject } of this.#waiting.splice(0)) reject(reason);
    this.onStop();
  }

  /**
   * @template {keyof Requests} Name
   * @param {Name} name
   * @param {Requests[Name][0]} request
   * @returns {Promise<Requests[Name][1]>}
   */
  async ask(name, request) {
    const sent = this.#worker ? [] : [this.#start()];
    for (const path of this.#told.keys()) if (!this.files.has(path)) sent.push(this.#send("write", { path }));
    for (const [path, contents] of this.files) {
      if (contents === this.#told.get(path)) continue;
      sent.push(
        this.#send(
          "write",
          typeof contents === "string" ? { path, text: contents } : { path, bytes: contents },
        ),
      );
    }
    this.#told = this.files;
    return (await Promise.all([...sent, this.#send(name, request)])).at(-1);
  }

  #start() {
    this.#worker = new Worker(WORKER_URL);
    this.#worker.onerror = (event) => this.stop(new Crash(event.message));
    this.#worker.onmessage = ({ data }) => {
      if ("Crash" in data) this.stop(new Crash(data.Crash));
      else if ("Err" in data) this.#waiting.shift()?.reject(new Error(data.Err));
      else this.#waiting.shift()?.resolve(data.Ok);
    };
    this.#worker.postMessage(module);
    return this.#send("open", this.#project);
  }

  /**
   * @param {string} name
   * @param {unknown} request
   * @returns {Promise<any>}
   */
  #send(name, request) {
    this.#worker?.postMessage({ [name]: request });
    return new Promise((resolve, reject) => this.#waiting.push({ resolve, reject }));
  }
}
