// After each pause in typing, has the world loaded and then proved. The next edit cancels both.

import { say } from "../ui/words.js";
import { withoutPictures } from "../project/paths.js";
import { Cancelled, Engine, withRetry } from "./engine.js";

/** @import { Files, Report, Requests } from "../protocol.d.ts" */

/** @typedef {<T>(answer: Promise<T>) => Promise<T>} IfWanted It throws `Cancelled` once there has been another edit. */

/**
 * @typedef {object} Listener
 * @property {(survey: Requests["survey"][1], files: Files, ifWanted: IfWanted) => Promise<void>} onSurvey
 * @property {(report: Report, files: Files) => void} onReport It is called again if a route is added.
 * @property {(error: unknown) => void} onFailure
 */

export class Judge {
  #prover = new Engine();
  /** Counts the judgements that have been called for, so that only the last is told. */
  #round = 0;
  #pause = 0;
  #engine;
  #listener;

  /**
   * @param {Engine} engine It loads the world, and is never stopped by an edit.
   * @param {Listener} listener
   */
  constructor(engine, listener) {
    this.#engine = engine;
    this.#listener = listener;
  }

  /** @param {Requests["open"][0]} project */
  open(project) {
    this.#prover.open(project);
  }

  /**
   * @param {number} pause In milliseconds.
   * @param {number} budget In seconds.
   */
  judgeAfter(pause, budget) {
    const round = ++this.#round;
    if (this.#prover.isBusy) this.#prover.stop();
    /** @type {IfWanted} */
    const ifWanted = async (answer) => {
      const value = await answer;
      if (round !== this.#round) throw new Cancelled();
      return value;
    };
    const fail = (/** @type {unknown} */ error) => round === this.#round && this.#listener.onFailure(error);
    clearTimeout(this.#pause);
    this.#pause = window.setTimeout(() => withRetry(() => this.#judge(budget, ifWanted)).catch(fail), pause);
  }

  /**
   * @param {number} budget
   * @param {IfWanted} ifWanted
   */
  async #judge(budget, ifWanted) {
    const { files } = this.#engine;
    const survey = await ifWanted(this.#engine.ask("survey", null));
    await ifWanted(this.#listener.onSurvey(survey, files, ifWanted));
    if (survey.looks === null) return;

    this.#prover.files = withoutPictures(files);
    const report = await ifWanted(this.#prover.ask("check", budget));
    this.#listener.onReport(report, files);
    if (!report.winnable || report.endings.some(({ wins, reachable }) => wins && reachable)) return;

    // The world is won in a way that has no name.
    const commands = await ifWanted(this.#prover.ask("solve", budget));
    if (!commands) return;
    const win = { title: say("TheWin"), wins: true, reachable: true, commands };
    this.#listener.onReport({ ...report, endings: [win, ...report.endings] }, files);
  }
}
