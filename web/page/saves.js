// The saves in the menu, and the files that they come from and go to.

import { card, language, say } from "./card.js";
import { button, byId, inputById, make } from "./dom.js";
import { onSend } from "./prompt.js";
import { keepReplaced, list, write } from "./storage.js";

/** @import { Save } from "./protocol.d.ts" */
/** @import { Stored } from "./storage.js" */

/**
 * @typedef {object} Saving
 * @property {() => string} log The game as it stands.
 * @property {(name: string) => void} save
 * @property {(save: Save) => void} load
 * @property {(message: string) => void} refuse
 * @property {() => void} onChange
 */

/** @param {Save} save */
function download({ name, log }) {
  const href = URL.createObjectURL(new Blob([log], { type: "text/plain;charset=utf-8" }));
  const stem = `${card.slug}-${name}`.replace(/[^\p{L}\p{N}]+/gu, "-").replace(/^-|-$/g, "");
  Object.assign(make("a", ""), { href, download: `${stem}.log` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export class Saves {
  #game;

  /** @param {Saving} game */
  constructor(game) {
    this.#game = game;
    const [name, picker] = [inputById("save-name"), inputById("file")];
    onSend(name, byId("save"), () => {
      game.save(name.value);
      name.value = "";
    });
    byId("download").onclick = () => download({ name: "", log: game.log() });
    byId("upload").onclick = () => picker.click();
    picker.onchange = async () => {
      const file = picker.files?.[0];
      if (!file) return;
      const log = file.size > card.maxLogBytes ? null : await file.text().catch(() => null);
      picker.value = "";
      if (log === null) game.refuse(say("Unreadable", { name: file.name }));
      else game.load({ name: file.name, log });
    };
  }

  /** @param {boolean} isStored */
  show(isStored) {
    byId("saving").textContent = isStored ? say("EveryMoveIsKept") : say("CannotSave");
    byId("saves").replaceChildren(
      ...list("save/").map((save) => this.#entry(save, isStored)),
      ...list("replaced/").map((game) => this.#entry({ ...game, name: say("EarlierGame") }, isStored)),
    );
  }

  /**
   * @param {Stored} save
   * @param {boolean} isStored
   */
  #entry(save, isStored) {
    const date = new Date(save.time).toLocaleString(language(), { dateStyle: "medium", timeStyle: "short" });
    const details = [say("Moves", { n: save.moves }), ...(save.time ? [date] : [])].join(" · ");
    const remove = () => {
      // A slip of the thumb loses nothing: a named save first becomes an earlier game.
      write(save.key, null);
      if (save.key.startsWith("save/")) keepReplaced(save.log);
      this.#game.onChange();
      this.show(isStored);
      byId("download").focus();
    };
    const buttons = [
      button(say("Load"), () => this.#game.load(save)),
      button(say("Download"), () => download(save)),
      button(say("Delete"), remove),
    ];
    for (const action of buttons) action.setAttribute("aria-label", `${action.textContent}: ${save.name}`);
    const label = make("div", "name", make("bdi", "", save.name), make("span", "detail", details));
    return make("li", "", label, make("div", "links", ...buttons));
  }
}
