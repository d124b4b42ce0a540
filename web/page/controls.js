// The status line, and the buttons for playing by touch.

import { say } from "./card.js";
import { button, byId, dialogById, make, update } from "./dom.js";

/** @import { Exit, Play, Status, Suggestion, Thing, View } from "./protocol.d.ts" */

/** A room may hold thousands of things. The rest can be named by typing. */
const MOST_BUTTONS = 200;

/**
 * @param {Status} status
 * @param {boolean} isStored
 */
export function showStatus({ room, text, moves, moves_left: left, score, best_score: best }, isStored) {
  const points =
    score === null ? [] : [best === null ? say("Score", { score }) : say("ScoreOf", { score, best })];
  const count = left === null ? say("Moves", { n: moves }) : say("MovesLeft", { n: left });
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
  element.style.gridArea = command;
  element.append(make("span", "way", direction));
  if (destination) element.append(" ", make("span", "detail", destination));
  return element;
}

/** @param {Exit[]} exits */
function gapsInPad(exits) {
  const blocked = "nw n ne w e sw s se"
    .split(" ")
    .filter((way) => !exits.some((exit) => exit.command === way));
  return blocked.map((way) => {
    const gap = make("span", "no-exit");
    gap.style.gridArea = way;
    return gap;
  });
}

/**
 * @param {Thing} thing
 * @param {(thing: Thing) => void} onThing
 */
function thingButton(thing, onThing) {
  const element = button(thing.name, () => onThing(thing), thing.is_scenery ? "scenery" : "");
  element.setAttribute("aria-haspopup", "dialog");
  if (thing.is_worn) element.append(" ", make("span", "detail", say("Worn")));
  return element;
}

/**
 * @param {View} view
 * @param {Play} play
 * @param {(thing: Thing) => void} onThing
 */
export function showControls(view, play, onThing) {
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
  const rows = {
    exits: [
      ...view.exits.map((exit) => exitButton(exit, play)),
      ...(view.tiles ? gapsInPad(view.exits) : []),
    ],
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

/**
 * @param {string} title
 * @param {Suggestion[]} suggestions
 * @param {Play} play
 * @param {(line: string) => void} begin
 */
export function showActions(title, suggestions, play, begin) {
  const dialog = dialogById("actions");
  const buttons = suggestions.slice(0, MOST_BUTTONS).map(({ label, next }) =>
    button(label, () => {
      if ("choose" in next) return showActions(`${title} › ${label}`, next.choose, play, begin);
      dialog.close();
      if ("play" in next) play(next.play.command, next.play.words);
      else begin(next.finish);
    }),
  );
  byId("actions-title").textContent = title;
  byId("action-list").replaceChildren(...buttons);
  if (!dialog.open) dialog.showModal();
  buttons[0]?.focus();
}
