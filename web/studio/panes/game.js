// The game: the exported page itself, in a frame that can reach nothing of the studio's. Its engine runs here, on the
// last files that loaded, and its moves are kept here, so that both outlast the frame.

import { byId, make } from "../../page/dom.js";
import { embedded } from "../embedded.js";
import { Cancelled, Crash, Engine, withRetry } from "../engine/engine.js";
import { WALKTHROUGH } from "../project/paths.js";
import { tell } from "../ui/notices.js";
import { recall, remember } from "../ui/preferences.js";
import { reasonOf, say } from "../ui/words.js";
import { FRAME_SCRIPT } from "./frame.js";

/** @import { Turn } from "../../page/protocol.d.ts" */
/** @import { Files, Requests } from "../protocol.d.ts" */

export const PREVIEW_PARTS = { ...embedded.parts, worker: FRAME_SCRIPT, player: "" };

export class GamePane {
  /** @type {string[]} The moves that stand. */
  #moves = [];
  /** @type {string | null} That of the page in the frame. */
  looks = null;
  /** @type {(turn: Turn) => void} */
  onTurn = () => {};
  /** Hears that the author wants to go back to the editor. */
  onLeave = () => {};
  #engine = new Engine();
  /** @type {string[]} What to replay. Moves that no longer work stay in it until the author plays on. */
  #commands = [];
  /** @type {string[] | null} What is to take their place at the next replay. */
  #wanted = null;
  #key = "";
  #page = "";
  /** @type {HTMLIFrameElement | null} */
  #frame = null;

  constructor() {
    addEventListener("message", ({ source, data, ports }) => {
      if (!source || source !== this.#frame?.contentWindow) return;
      if (data === "ready") this.#serve(ports[0]);
      else this.onLeave();
    });
  }

  /** The moves that stand, as a move log. */
  get log() {
    return this.#moves.map((move) => `${move}\n`).join("");
  }

  /**
   * @param {string} id
   * @param {Requests["open"][0]} project
   */
  open(id, project) {
    this.#engine.open(project);
    this.#key = `moves/${id}`;
    this.#commands = recall(this.#key)?.split("\n").filter(Boolean) ?? [];
    [this.#moves, this.looks, this.#frame, this.#wanted] = [[], null, null, null];
    byId("game").replaceChildren();
    byId("keep-walkthrough").hidden = true;
  }

  /**
   * @param {Files} files They load.
   * @param {string} looks
   * @param {string | null} page A new one, if the looks have changed.
   */
  show(files, looks, page) {
    [this.#engine.files, this.looks] = [files, looks];
    if (page === null) return this.#post({ kind: "replay" });
    this.#page = page;
    this.#makeFrame();
  }

  /** @param {string[]} commands */
  play(commands) {
    this.#wanted = commands;
    this.#post({ kind: "replay" });
  }

  /** @type {(line: string) => void} */
  enter = (line) => this.#post({ kind: "enter", line });

  focus() {
    this.#frame?.focus();
    this.#post({ kind: "focus" });
  }

  /** @param {object} message */
  #post(message) {
    this.#frame?.contentWindow?.postMessage(message, "*");
  }

  #makeFrame() {
    this.#frame = make("iframe", "");
    this.#frame.title = say("Game");
    this.#frame.sandbox.add("allow-scripts", "allow-downloads");
    this.#frame.srcdoc = this.#page;
    byId("game").replaceChildren(this.#frame);
  }

  /**
   * Answers the page's requests in order, as its own worker would.
   * @param {MessagePort} port
   */
  #serve(port) {
    const frame = this.#frame;
    let queue = Promise.resolve();
    /** @param {object} request */
    const respond = async (request) => {
      try {
        if (frame === this.#frame) port.postMessage(JSON.stringify({ Ok: await this.#answer(request) }));
      } catch (error) {
        if (error instanceof Cancelled) return;
        if (error instanceof Crash && !("replay" in request)) {
          tell(say("EngineRestarted"));
          return this.#makeFrame();
        }
        // A page that has failed stays so, and the next edit must make another.
        this.looks = null;
        port.postMessage(JSON.stringify({ Err: reasonOf(error) }));
      }
    };
    port.onmessage = ({ data }) => {
      if (typeof data === "string") queue = queue.then(() => respond(JSON.parse(data)));
    };
  }

  /** @param {{ identify?: null, replay?: string }} request */
  async #answer(request) {
    if ("identify" in request) return { title: "", header: "" };
    if (request.replay === undefined) {
      const answer = await this.#engine.ask("play", request);
      if (answer instanceof Object && "kept" in answer) this.#follow(/** @type {Turn} */ (answer));
      return answer;
    }
    if (this.#wanted) this.#keep(this.#wanted);
    this.#wanted = null;
    const wanted = { commands: this.#commands, lang: request.replay };
    const replayed = await withRetry(() => this.#engine.ask("replay", wanted));
    this.#moves = replayed.end.moves;
    this.#follow(replayed.end);
    return replayed;
  }

  /** @param {Turn} turn */
  #follow(turn) {
    const moves = [...this.#moves.slice(0, turn.kept), ...turn.moves];
    if (moves.join("\n") !== this.#moves.join("\n")) this.#keep(moves);
    this.#moves = moves;
    const isKept = this.#engine.files.get(WALKTHROUGH) === this.log;
    byId("keep-walkthrough").hidden = turn.view.outcome !== "won" || isKept;
    this.onTurn(turn);
  }

  /** @param {string[]} commands */
  #keep(commands) {
    this.#commands = commands;
    remember(this.#key, commands.join("\n"));
  }
}
