// Asks the engine's worker, and hears its answers in the same order.

import { byId } from "./dom.js";

/** @import { Requests } from "./protocol.d.ts" */

/**
 * Half of a surrogate pair is not text to the engine.
 * @param {string} _key
 * @param {unknown} value
 */
const wellFormed = (_key, value) =>
  typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\uFFFD") : value;

export class Engine {
  #worker = window.engineWorker;
  /** @type {((answer: string) => void)[]} */
  #waiting = [];

  /** @param {(error: unknown) => void} onFailure */
  constructor(onFailure) {
    this.#worker.onmessage = ({ data }) => this.#waiting.shift()?.(data);
    this.#worker.onerror = (event) => onFailure(event.message);
    const parts = ["player", "world"].map((id) => [id, byId(id).textContent]);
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
