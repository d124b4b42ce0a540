// The menu: the game's own commands, its saves, and the files that come and go.

import { card, say } from "./card.js";
import { button, byId, dialogById, inputById } from "./dom.js";
import { onSend } from "./prompt.js";
import { Saves } from "./saves.js";

/** @import { Game } from "./game.js" */
/** @import { Play } from "./protocol.d.ts" */

/**
 * @param {Game} game
 * @param {Play} play
 */
export function wireMenu(game, play) {
  const saves = new Saves(game);
  game.onSaves = () => dialogById("menu").open && saves.show();
  byId("open-menu").onclick = () => {
    const commands = { help: say("Help"), about: say("About"), restart: say("Restart") };
    const buttons = Object.entries(commands).map(([line, label]) => button(label, () => play(line, label)));
    byId("game-commands").replaceChildren(...buttons);
    saves.show();
    dialogById("menu").showModal();
  };

  const name = inputById("save-name");
  onSend(name, byId("save"), () => {
    game.save(name.value);
    name.value = "";
  });
  byId("download").onclick = game.downloadLog;
  byId("transcript").onclick = game.downloadTranscript;

  const picker = inputById("file");
  byId("upload").onclick = () => picker.click();
  picker.onchange = async () => {
    const file = picker.files?.[0];
    if (!file) return;
    // A file that is too large, or cannot be read, is refused as one that holds no game.
    const log = file.size > card.maxLogBytes ? "" : await file.text().catch(() => "");
    picker.value = "";
    game.load({ name: file.name, log, isOwn: false });
  };
}
