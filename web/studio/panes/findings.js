// The verdict, and under it the problems and the endings.

import { button, byId, make } from "../../page/dom.js";
import { asSentence, language, say, withCode } from "../ui/words.js";

/** @import { Ending, Location, Place, Problem, Report, WorkspaceEdit } from "../protocol.d.ts" */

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
 * @property {(location: Location) => void} goToLocation
 * @property {(commands: string[]) => void} play
 * @property {(edit: WorkspaceEdit) => void} fix
 */

export class Findings {
  /** @type {Map<string, string>} What each list shows, as JSON. */
  #shown = new Map();
  #host;

  /** @param {Host} host */
  constructor(host) {
    this.#host = host;
  }

  /**
   * @param {Verdict} verdict
   * @param {Problem[]} problems
   */
  showVerdict([mood, sentence], problems) {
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
  }

  /**
   * @param {Problem[]} problems
   * @param {Problem[]} earlier What the last proof found in an earlier text. Its advice stays while it is being taken.
   */
  showProblems(problems, earlier) {
    const row = (/** @type {Problem} */ problem) => make("li", problem.severity, this.render(problem, true));
    this.#fill("problems", problems.slice(0, MOST_LISTED), row);
    this.#fill("earlier", earlier.slice(0, MOST_LISTED), row);
    byId("more").hidden = problems.length <= MOST_LISTED;
    byId("more").textContent = say("More", { n: problems.length - MOST_LISTED });
    byId("earlier-section").hidden = earlier.length === 0;
  }

  /**
   * @param {Ending[]} endings
   * @param {boolean} isCurrent Whether they were found in the text as it stands.
   */
  showEndings(endings, isCurrent) {
    this.#fill("endings", endings, (ending) => this.#ending(ending));
    byId("endings-section").hidden = endings.length === 0;
    byId("endings-section").classList.toggle("outdated", !isCurrent);
  }

  /**
   * Moves the focus to a problem's first fix, or else its first button.
   * @param {number} index
   */
  focus(index) {
    const item = byId("problems").children[index];
    (item?.querySelector(".fix") ?? item?.querySelector("button"))?.closest("button")?.focus();
  }

  /**
   * @param {Problem} problem
   * @param {boolean} hasPlace
   */
  render(problem, hasPlace = false) {
    const { message, help, commands, related, fixes } = problem;
    const place = hasPlace ? [" ", this.#link(problem)] : [];
    const element = make("div", "problem", make("p", "message", ...asSentence(message), ...place));
    if (commands?.length) element.append(this.#route(commands, "primary"));
    if (help) element.append(make("p", "detail", ...asSentence(help)));
    for (const other of related) {
      element.append(make("p", "detail", ...asSentence(other.message), " ", this.#link(other)));
    }
    const actions = fixes.map(({ title, edit }) => {
      const fix = button("", () => this.#host.fix(edit), "fix");
      fix.append(...withCode(title));
      return fix;
    });
    if (actions.length > 0) element.append(make("div", "actions", ...actions));
    return element;
  }

  /**
   * A list that has not changed is left alone, so that it keeps the focus, and a click that has begun in it.
   * @template T
   * @param {string} id
   * @param {T[]} entries
   * @param {(entry: T) => HTMLElement} row
   */
  #fill(id, entries, row) {
    const json = JSON.stringify([language(), entries]);
    if (json !== this.#shown.get(id)) byId(id).replaceChildren(...entries.map(row));
    this.#shown.set(id, json);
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
    const isLong = commands.length > LONGEST_OPEN_ROUTE;
    const play = button(say("ShowMe"), () => this.#host.play(commands), className);
    return make(
      "div",
      "actions",
      play,
      isLong ? make("details", "", make("summary", "", length), text) : text,
    );
  }

  /** @param {Ending} ending */
  #ending({ title, reachable, commands, at }) {
    const name = make("bdi", "", title);
    const link = at && button("", () => this.#host.goToLocation(at), "link");
    link?.append(name);
    const status = reachable === false ? say("Unreachable") : say("Undecided");
    return make(
      "li",
      "",
      link ?? name,
      reachable ? this.#route(commands, "") : make("span", "detail", status),
    );
  }
}
