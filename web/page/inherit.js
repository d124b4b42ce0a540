// What a game starts with, the first time that a browser opens it. It only ever takes copies.

import { card } from "./card.js";
import { movesIn } from "./record.js";
import { localEntries } from "./storage.js";

/** @import { Engine } from "./engine.js" */
/** @import { StoredSave, StoredTurn } from "./record.js" */

/**
 * @typedef {object} Identity
 * @property {string} key A copy of a world keeps its IFID, so the title is a part of this.
 * @property {string} ifid
 * @property {string} title
 * @property {string} source The world's name or file, with its folder if that is what names it.
 * @property {string} address Where the page is.
 * @property {number} time When it was last opened.
 */

/**
 * @param {{ title: string, header: string }} world
 * @returns {Identity}
 */
export function identityOf({ title, header }) {
  const source = /^# world(?:-file)?: (.*)/m.exec(header)?.[1] ?? "";
  const address = location.pathname;
  return { key: `${card.ifid}/${title}`, ifid: card.ifid, title, source, address, time: Date.now() };
}

/**
 * The same game under its former title, if there is one.
 * @param {Identity} game
 * @param {Identity[]} others
 */
export function formerSelf(game, others) {
  const isRetitled = (/** @type {Identity} */ other) => {
    const isSameSource = other.source === game.source;
    const isSameAddress = other.address === game.address;
    // A made-up IFID changes with the title.
    if (other.ifid !== game.ifid) return isSameSource && isSameAddress && other.title !== game.title;
    // A file's name alone says nothing, since a copied folder has a file of the same name.
    return isSameAddress || (isSameSource && game.source.includes("/"));
  };
  return others.sort((a, b) => b.time - a.time).find(isRetitled);
}

/**
 * The game in play and the saves that release 0.1.0 stored under this IFID. Each is a move log, whose header tells
 * whether it is this game's.
 * @param {Engine} engine
 */
export async function fromLocalStorage(engine) {
  /** @type {StoredTurn[]} */
  const turns = [];
  /** @type {StoredSave[]} */
  const saves = [];
  for (const { key: id, value: log } of localEntries()) {
    if (!/^(game$|save\/|replaced\/)/.test(id)) continue;
    const { isOwn, status } = await engine.ask("inspect", log);
    const name = id.startsWith("save/") ? id.slice("save/".length) : null;
    const moves = movesIn(log);
    if (name === null && moves.length === 0) continue;
    if (id === "game" && isOwn) {
      const head = log.match(/^#.*\n/gm)?.join("") ?? "";
      turns.push({
        id,
        words: null,
        line: null,
        isTyped: false,
        blocks: [],
        lang: "",
        status,
        head,
        kept: 0,
        moves,
      });
    } else {
      const time = Date.parse(/# saved: (.*)\n$/.exec(log)?.[1] ?? "") || 0;
      saves.push({ id, name, log, status, time, isOwn, isDeleted: false });
    }
  }
  return { turns, saves };
}
