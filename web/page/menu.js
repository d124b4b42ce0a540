// The menu: the game's own commands, the endings found, its saves, and the files that come and go.

import { card, say } from "./card.js";
import { button, byId, dialogById, inputById, make } from "./dom.js";
import { onSend } from "./prompt.js";
import { foundEndings } from "./record.js";
import { Saves } from "./saves.js";

/** @import { Game } from "./game.js" */
/** @import { Play, View } from "./protocol.d.ts" */

/**
 * @param {Game} game
 * @param {Play} play
 * @param {() => View["endings"]} endings
 */
export function wireMenu(game, play, endings) {
  const saves = new Saves(game);
  game.onSaves = () => dialogById("menu").open && saves.show();
  byId("open-menu").onclick = () => {
    const commands = { help: say("Help"), about: say("About"), restart: say("Restart") };
    const buttons = Object.entries(commands).map(([line, label]) => button(label, () => play(line, label)));
    byId("game-commands").replaceChildren(...buttons);
    const rows = foundEndings(endings(), game.turns).map((title) =>
      title === null ? make("li", "about", say("EndingNotFound")) : make("li", "", title),
    );
    byId("ending-list").replaceChildren(...rows);
    byId("endings").hidden = rows.length === 0;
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
