// The menu: the game's own commands, and its saves.

import { say } from "./card.js";
import { button, byId, dialogById } from "./dom.js";
import { Saves } from "./saves.js";

/** @import { Game } from "./game.js" */
/** @import { Play } from "./protocol.d.ts" */

/**
 * @param {Game} game
 * @param {Play} play
 */
export function wireMenu(game, play) {
  const saves = new Saves({
    log: () => game.log,
    save: game.save,
    load: game.load,
    refuse: game.refuse,
    onChange: () => game.shelve(),
  });
  byId("open-menu").onclick = () => {
    const commands = { help: say("Help"), about: say("About"), restart: say("Restart") };
    const buttons = Object.entries(commands).map(([line, label]) => button(label, () => play(line, label)));
    byId("game-commands").replaceChildren(...buttons);
    saves.show(game.isStored);
    dialogById("menu").showModal();
  };
}
