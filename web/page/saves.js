// The lists of saves in the menu.

import { language, say } from "./card.js";
import { button, byId, make } from "./dom.js";
import { download } from "./download.js";
import { movesIn } from "./record.js";

/** @import { Game } from "./game.js" */
/** @import { StoredSave } from "./record.js" */

/**
 * The room, the score and the moves.
 * @param {StoredSave} save
 */
function summaryOf({ status, log }) {
  const parts = [];
  if (status) parts.push(status.room);
  if (status && status.score !== null) {
    const { score, best_score: best } = status;
    parts.push(best === null ? say("Score", { score }) : say("ScoreOf", { score, best }));
  }
  parts.push(say("Moves", { n: status?.moves ?? movesIn(log).length }));
  return parts.join(" · ");
}

/**
 * @param {string} title
 * @param {...HTMLElement} children
 */
const disclosure = (title, ...children) => make("details", "", make("summary", "", title), ...children);

export class Saves {
  #game;

  /** @param {Game} game */
  constructor(game) {
    this.#game = game;
  }

  show() {
    const { named, earlier, foreign, discarded } = this.#game.saves;
    const sections = [];
    if (named.length > 0) sections.push(this.#list(named));
    if (earlier.length > 0) sections.push(make("h4", "", say("EarlierGames")), this.#list(earlier));
    if (foreign.length > 0) sections.push(disclosure(say("Foreign"), this.#list(foreign)));
    if (discarded.length > 0) {
      const erase = button(say("Erase"), () => this.#report(this.#game.erase(), say("Erased")));
      const eraser = disclosure(say("MakeRoom"), erase);
      sections.push(disclosure(say("Discarded"), this.#list(discarded, { canDelete: false }), eraser));
    }
    byId("saves").replaceChildren(...sections);
    byId("saving").textContent = this.#game.isStored ? say("EveryMoveIsKept") : say("CannotSave");
  }

  /** @param {StoredSave[]} saves */
  #list(saves, { canDelete } = { canDelete: true }) {
    return make("ul", "", ...saves.map((save) => this.#row(save, canDelete)));
  }

  /**
   * @param {StoredSave} save
   * @param {boolean} canDelete
   */
  #row(save, canDelete) {
    const name = save.name ?? say("EarlierGame");
    const remove = () => this.#report(this.#game.discard(save), say("DeletedKept", { name }));
    const buttons = [
      button(say("Load"), () => this.#game.load({ name, log: save.log, isOwn: save.isOwn })),
      button(say("Download"), () => download(name, "log", save.log)),
    ];
    if (canDelete) buttons.push(button(say("Delete"), remove));
    for (const action of buttons) action.setAttribute("aria-label", `${action.textContent}: ${name}`);
    const label = make("div", "name", make("bdi", "", name), make("span", "detail", summaryOf(save)));
    const date = new Date(save.time).toLocaleString(language(), { dateStyle: "medium", timeStyle: "short" });
    if (save.time) label.append(make("span", "detail", date));
    return make("li", "", label, make("div", "links", ...buttons));
  }

  /**
   * @param {Promise<void>} change
   * @param {string} message
   */
  async #report(change, message) {
    await change;
    if (this.#game.isStored) byId("saving").textContent = message;
    // The button that had the focus has gone.
    byId("saving").focus();
  }
}
