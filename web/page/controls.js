// The status line, and the buttons for playing by touch.

import { say } from "./card.js";
import { button, byId, make, update } from "./dom.js";

/** @import { Exit, Play, Status, Thing, View } from "./protocol.d.ts" */

/** A room may hold thousands of things. The rest can be named by typing. */
const MOST_BUTTONS = 200;

/** The keys that walk a grid: those of a number pad, with its lock off. */
export const STEPS = [
  { way: "n", key: "ArrowUp", cap: "↑" },
  { way: "s", key: "ArrowDown", cap: "↓" },
  { way: "w", key: "ArrowLeft", cap: "←" },
  { way: "e", key: "ArrowRight", cap: "→" },
  { way: "nw", key: "Home", cap: "Home" },
  { way: "ne", key: "PageUp", cap: "PgUp" },
  { way: "sw", key: "End", cap: "End" },
  { way: "se", key: "PageDown", cap: "PgDn" },
];

/**
 * @param {Status} status
 * @param {boolean} isStored
 */
export function showStatus({ room, text, moves, moves_left: left, score, best_score: best }, isStored) {
  const points =
    score === null ? [] : [best === null ? say("Score", { score }) : say("ScoreOf", { score, best })];
  const count = left === null ? say("Moves", { n: moves }) : say("MovesLeft", { n: left });
  // The exits come first, and a new room's must be in sight.
  if (byId("room").textContent !== room) byId("controls").scrollTop = 0;
  byId("room").textContent = room;
  byId("tally").replaceChildren(
    ...(isStored ? [] : [make("b", "", say("NotSaved")), " · "]),
    [...(text ? [text] : []), ...points, count].join(" · "),
  );
}

/**
 * @param {Exit} exit
 * @param {Play} play
 */
function exitButton({ command, direction, destination }, play) {
  const element = button("", () => play(command, direction), "exit");
  element.value = command;
  element.append(make("span", "way", direction));
  if (destination) element.append(" ", make("span", "detail", destination));
  return element;
}

/**
 * A grid's exits, each in its own place and with its key.
 * @param {Exit[]} exits
 * @param {Play} play
 */
function pad(exits, play) {
  return STEPS.map(({ way, key, cap }) => {
    const exit = exits.find(({ command }) => command === way);
    const element = exit ? exitButton(exit, play) : make("span", "no-exit");
    element.style.gridArea = way;
    if (exit) {
      element.ariaKeyShortcuts = key;
      element.append(Object.assign(make("kbd", "detail", cap), { ariaHidden: "true" }));
    }
    return element;
  });
}

/**
 * @param {Thing} thing
 * @param {(thing: Thing) => void} onThing
 */
function thingButton(thing, onThing) {
  const element = button(thing.name, () => onThing(thing), thing.is_scenery ? "scenery" : "");
  element.value = thing.id;
  element.setAttribute("aria-haspopup", "dialog");
  if (thing.is_worn) element.append(" ", make("span", "detail", say("Worn")));
  return element;
}

/**
 * @param {View} view
 * @param {Play} play
 * @param {(thing: Thing) => void} onThing
 * @param {() => void} onOtherWay
 */
export function showControls(view, play, onThing, onOtherWay) {
  const isOver = view.outcome === "won" || view.outcome === "lost";
  /** @type {(label: string, line: string) => HTMLElement} */
  const answer = (label, line) => button(label, () => play(line, label), "primary");
  const answers = view.status.is_asking
    ? [answer(say("Yes"), "yes"), answer(say("No"), "no")]
    : view.outcome === "playing"
      ? []
      : [answer(say("Undo"), "undo"), answer(say("Restart"), "restart")];
  const things = (/** @type {Thing[]} */ list) =>
    list.slice(0, MOST_BUTTONS).map((thing) => thingButton(thing, onThing));
  const otherWay = Object.assign(
    button(view.exits.length > 0 ? say("OtherWay") : say("OtherWays"), onOtherWay),
    {
      id: "other-way",
      ariaHasPopup: "dialog",
    },
  );
  const rows = {
    exits: view.tiles
      ? pad(view.exits, play)
      : [...view.exits.map((exit) => exitButton(exit, play)), otherWay],
    here: things([...view.here].sort((a, b) => Number(a.is_scenery) - Number(b.is_scenery))),
    carried: things(view.carried),
  };
  update(byId("answers"), answers);
  for (const [id, buttons] of Object.entries(rows)) {
    const row = byId(id);
    const first = row.firstElementChild;
    update(row, isOver ? [] : buttons);
    if (row.firstElementChild !== first) row.scrollLeft = 0;
    row.parentElement?.toggleAttribute("hidden", !row.firstElementChild);
  }
}
