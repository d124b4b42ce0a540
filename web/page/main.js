// Joins the parts of the page.

import { Actions, storyWords } from "./actions.js";
import { say } from "./card.js";
import { showControls, showStatus, STEPS } from "./controls.js";
import { byId, dialogById } from "./dom.js";
import { Engine } from "./engine.js";
import { Game } from "./game.js";
import { drawTiles, showChart } from "./map.js";
import { wireMenu } from "./menu.js";
import { isComposing, Prompt } from "./prompt.js";
import { Settings } from "./settings.js";
import { Story } from "./story.js";
import { followViewport, ignoreDoubleTaps, markOverflow } from "./touch.js";

/** @import { Block, Play, Thing, View } from "./protocol.d.ts" */

/** @param {unknown} error */
function fail(error) {
  byId("failure").textContent = say("Failure", { reason: String(error) });
}

function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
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
  const actions = new Actions(play, (line) => prompt.begin(line));
  const game = new Game(engine, { story, show, fail, setHistory: (lines) => prompt.setHistory(lines) });
  wireMenu(game, play, () => view?.endings ?? []);
  window.studio?.attach(game);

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
    showControls(
      next,
      play,
      (thing) => (prompt.isFinishing ? prompt.append(thing.name) : suggest(thing)),
      () => actions.show(say("OtherWays"), next.directions, { isCompass: true }),
    );
    story.add(words, blocks, next);
    const focused = document.activeElement;
    if (focused === document.body || focused?.matches(":disabled, .place")) prompt.focusIfHandy();
    redrawSideMap();
  }

  /** @param {Thing | null} thing */
  async function suggest(thing) {
    const suggestions = await engine.ask("suggest", thing?.id ?? null);
    actions.show(thing?.name ?? say("OtherCommands"), suggestions);
  }

  let redrawing = 0;
  /** It waits for a pause, so that it never delays a reply. */
  function redrawSideMap() {
    clearTimeout(redrawing);
    redrawing = window.setTimeout(async () => {
      if (!byId("side-map").offsetParent) return;
      showChart(byId("side-map"), view?.nearby ?? (await engine.ask("chart", null)), play);
    }, 40);
  }

  story.onWord((word) => prompt.append(word));
  byId("undo").onclick = () => play("undo", say("Undo"));
  byId("hint").onclick = () => play("hint", say("Hint"));
  byId("other").onclick = () => suggest(null);
  byId("words").onclick = () =>
    actions.show(
      say("StoryWords"),
      storyWords().map((word) => ({ label: word, next: { finish: prompt.followedBy(word) } })),
    );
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
    const way = STEPS.find((step) => step.key === key)?.way;
    if (view?.tiles && way && prompt.isEmpty && !isReading) {
      play(way, view.directions.find(({ next }) => "play" in next && next.play.command === way)?.label);
    } else if ((key === "PageUp" || key === "PageDown") && !isReading) {
      story.turnPage(key === "PageUp" ? -1 : 1);
    } else {
      if (/^\S$/u.test(key)) prompt.focus();
      return;
    }
    event.preventDefault();
  }
  addEventListener("keydown", onKey, { capture: true });

  ignoreDoubleTaps();
  followViewport();
  for (const id of ["controls", "here", "carried", "completions", "action-list"]) markOverflow(byId(id));
  addEventListener("resize", redrawSideMap);
}

try {
  main();
} catch (error) {
  fail(error);
}
