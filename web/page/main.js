// Joins the parts of the page.

import { say } from "./card.js";
import { showActions, showControls, showStatus } from "./controls.js";
import { byId, dialogById } from "./dom.js";
import { Engine } from "./engine.js";
import { Game } from "./game.js";
import { drawTiles, showChart } from "./map.js";
import { wireMenu } from "./menu.js";
import { isComposing, Prompt } from "./prompt.js";
import { Settings } from "./settings.js";
import { Story } from "./story.js";

/** @import { Block, Play, Thing, View } from "./protocol.d.ts" */

/** The keys of a number pad, with its lock off. */
const STEPS = /** @type {Record<string, string>} */ ({
  ArrowUp: "n", ArrowDown: "s", ArrowLeft: "w", ArrowRight: "e", Home: "nw", PageUp: "ne", End: "sw", PageDown: "se",
}); // prettier-ignore

/** @param {unknown} error */
function fail(error) {
  byId("failure").textContent = say("Failure", { reason: String(error) });
}

function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

/** Safari lays the on-screen keyboard over the page, so the page must shrink itself to what is left. */
function fitViewport() {
  const { height = innerHeight, offsetTop = 0, scale = 1 } = visualViewport ?? {};
  if (scale > 1.01) return;
  const root = document.documentElement;
  root.style.setProperty("--height", `${height}px`);
  root.style.setProperty("--top", `${offsetTop}px`);
  root.classList.toggle("short", height < 520);
}

function main() {
  new Settings(() => {
    closeDialogs();
    game.retell();
  });
  /** @type {View | undefined} */
  let view;
  /** @type {Play} */
  const play = (line, words) => {
    closeDialogs();
    if (prompt.isFinishing) prompt.clear();
    game.enter(line, words);
  };
  const engine = new Engine(fail);
  const [story, prompt] = [new Story(play), new Prompt(engine, play)];
  const game = new Game(engine, { story, show, fail, setHistory: (lines) => prompt.setHistory(lines) });
  wireMenu(game, play);

  /** @type {(words: string | null, blocks: Block[], next: View) => void} */
  function show(words, blocks, next) {
    view = next;
    // A screen reader hears nothing from behind a dialog.
    if (words !== null) closeDialogs();
    byId("app").hidden = false;
    byId("app").classList.toggle("grid", next.tiles !== null);
    document.title = byId("title").textContent = byId("menu-title").textContent = next.title;
    byId("stage").hidden = !next.tiles;
    if (next.tiles) byId("stage").replaceChildren(drawTiles(next.tiles, [7, 4]));
    showStatus(next.status, game.isStored);
    showControls(next, play, (thing) => (prompt.isFinishing ? prompt.append(thing.name) : suggest(thing)));
    story.add(words, blocks, next);
    const focused = document.activeElement;
    if (focused === document.body || focused?.matches(":disabled, .place")) prompt.focusIfHandy();
    redrawSideMap();
  }

  /** @param {Thing | null} thing */
  async function suggest(thing) {
    const suggestions = await engine.ask("suggest", thing?.id ?? null);
    showActions(thing?.name ?? say("OtherCommands"), suggestions, play, (line) => prompt.begin(line));
  }

  let redrawing = 0;
  /** It waits for a pause, so that it never delays a reply. */
  function redrawSideMap() {
    clearTimeout(redrawing);
    redrawing = window.setTimeout(async () => {
      if (byId("side-map").offsetParent) showChart(byId("side-map"), await engine.ask("chart", null), play);
    }, 40);
  }

  story.onWord((word) => prompt.append(word));
  byId("undo").onclick = () => play("undo", say("Undo"));
  byId("hint").onclick = () => play("hint", say("Hint"));
  byId("other").onclick = () => suggest(null);
  byId("open-map").onclick = async () => {
    const chart = await engine.ask("chart", null);
    dialogById("map-dialog").showModal();
    showChart(byId("full-map"), chart, play);
  };
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.addEventListener("click", ({ target }) => target === dialog && dialog.close());
    dialog.querySelector(".close")?.addEventListener("click", () => dialog.close());
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const { key, ctrlKey, altKey, metaKey, target } = event;
    if (ctrlKey || altKey || metaKey || isComposing(event) || document.querySelector("dialog[open]")) return;
    const isReading = target === byId("scroller") || target === byId("side-map");
    if (view?.tiles && key in STEPS && prompt.isEmpty && !isReading) {
      play(STEPS[key], view.exits.find((exit) => exit.command === STEPS[key])?.direction ?? STEPS[key]);
    } else if ((key === "PageUp" || key === "PageDown") && !isReading) {
      story.turnPage(key === "PageUp" ? -1 : 1);
    } else {
      if (/^\S$/u.test(key)) prompt.focus();
      return;
    }
    event.preventDefault();
  }
  addEventListener("keydown", onKey, { capture: true });

  fitViewport();
  visualViewport?.addEventListener("resize", fitViewport);
  visualViewport?.addEventListener("scroll", fitViewport);
  addEventListener("resize", redrawSideMap);
}

try {
  main();
} catch (error) {
  fail(error);
}
