// The verdict, and under it the problems and the endings.

import { button, byId, make } from "../../page/dom.js";
import { say, withCode } from "../ui/words.js";

/** @import { Ending, Place, Problem, Report, WorkspaceEdit } from "../protocol.d.ts" */

/** More would only slow the typing down. */
const MOST_LISTED = 100;
/** A longer route is folded away. */
const LONGEST_OPEN_ROUTE = 12;

/** @typedef {["good" | "bad" | "open" | "busy", string]} Verdict */

/**
 * @param {Report} report
 * @returns {Verdict}
 */
export function verdictOf({ winnable, deadEnds, isComplete, isUntimed }) {
  if (winnable === false) return ["bad", say("Unwinnable")];
  const sentences = {
    none: winnable ? say("Sound") : say("WinUndecided"),
    found: winnable ? say("HasDeadEnds") : say("HasDeadEndsWinUndecided"),
    undecided: winnable ? say("DeadEndsUndecided") : say("AllUndecided"),
  };
  const notes = [deadEnds === "found" && !isComplete && say("MayBeMore"), isUntimed && say("Untimed")];
  const mood = deadEnds === "found" ? "bad" : winnable && deadEnds === "none" ? "good" : "open";
  return [mood, [sentences[deadEnds], ...notes.filter(Boolean)].join(" ")];
}

/**
 * @typedef {object} Host
 * @property {(place: Place) => void} goTo
 * @property {(commands: string[]) => void} play
 * @property {(edit: WorkspaceEdit) => void} fix
 */

export class Findings {
  /** @type {Map<Problem, HTMLElement>} */
  #listed = new Map();
  #host;

  /** @param {Host} host */
  constructor(host) {
    this.#host = host;
  }

  /**
   * @param {Verdict} verdict
   * @param {Problem[]} problems
   * @param {Ending[]} endings
   */
  show([mood, sentence], problems, endings) {
    const errors = problems.filter(({ severity }) => severity === "error").length;
    const warnings = problems.length - errors;
    const counts = [errors && say("Errors", { n: errors }), warnings && say("Warnings", { n: warnings })];
    const [verdict, tally] = [byId("verdict"), counts.filter(Boolean).join(" · ")];
    // A screen reader is told only of a verdict that is settled, and new.
    verdict.ariaBusy = String(mood === "busy");
    byId("findings").dataset.mood = mood === "good" && errors > 0 ? "bad" : mood;
    if (verdict.textContent !== sentence + tally) {
      verdict.replaceChildren(make("b", "", sentence), make("span", "detail", tally));
    }

    const listed = problems.slice(0, MOST_LISTED);
    this.#listed = new Map(
      listed.map((problem) => [problem, make("li", problem.severity, this.render(problem, true))]),
    );
    const rest = problems.length - listed.length;
    byId("problems").replaceChildren(
      ...this.#listed.values(),
      ...(rest ? [make("li", "", say("More", { n: rest }))] : []),
    );
    byId("endings").replaceChildren(...endings.map((ending) => this.#ending(ending)));
    byId("endings-section").hidden = endings.length === 0;
  }

  /**
   * Moves the focus to a problem's first fix, or else its first button.
   * @param {Problem} problem
   */
  focus(problem) {
    const item = this.#listed.get(problem);
    (item?.querySelector(".fix") ?? item?.querySelector("button"))?.closest("button")?.focus();
  }

  /**
   * @param {Problem} problem
   * @param {boolean} hasPlace
   */
  render(problem, hasPlace = false) {
    const { message, help, commands, related, fixes } = problem;
    const place = hasPlace ? [" ", this.#link(problem)] : [];
    const element = make("div", "problem", make("p", "message", ...withCode(message), ...place));
    if (help) element.append(make("p", "detail", ...withCode(help)));
    for (const other of related)
      element.append(make("p", "detail", ...withCode(other.message), " ", this.#link(other)));
    const actions = fixes.map(({ title, edit }) => {
      const fix = button("", () => this.#host.fix(edit), "fix");
      fix.append(...withCode(title));
      return fix;
    });
    if (actions.length > 0) element.append(make("div", "actions", ...actions));
    if (commands?.length) element.append(this.#route(commands, "primary"));
    return element;
  }

  /** @param {Place} place */
  #link(place) {
    return button(`${place.path}:${place.range.start.line + 1}`, () => this.#host.goTo(place), "link");
  }

  /**
   * @param {string[]} commands
   * @param {string} className
   */
  #route(commands, className) {
    const [text, length] = [make("code", "route", commands.join(". ")), say("Moves", { n: commands.length })];
    const route =
      commands.length > LONGEST_OPEN_ROUTE ? make("details", "", make("summary", "", length), text) : text;
    return make(
      "div",
      "actions",
      button(say("ShowMe"), () => this.#host.play(commands), className),
      route,
    );
  }

  /** @param {Ending} ending */
  #ending({ title, reachable, commands }) {
    const status = reachable === false ? say("Unreachable") : say("Undecided");
    const rest = reachable && commands ? this.#route(commands, "") : make("span", "detail", status);
    return make("li", "", make("bdi", "", title), rest);
  }
}
