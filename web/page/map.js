// Draws the rooms, or the cells of a grid, that the player has seen.

import { card, say } from "./card.js";
import { button, make, shape } from "./dom.js";

/** @import { Chart, Play, RoomMap, Tile } from "./protocol.d.ts" */

/** In pixels: a room's share of the map, and its box. */
const PITCH = { x: 120, y: 76 };
const BOX = { x: 92, y: 46 };

/** Where on its box each direction leaves a room, from -1 to 1. */
const SIDES = /** @type {Record<string, number[]>} */ ({
  n: [0, -1], ne: [1, -1], e: [1, 0], se: [1, 1], s: [0, 1], sw: [-1, 1], w: [-1, 0], nw: [-1, -1],
  u: [0.5, -1], d: [-0.5, 1], in: [1, 0.5], out: [-1, -0.5],
}); // prettier-ignore

/**
 * @param {Tile[][]} tiles
 * @param {number[]} [reach] How far to show around the player, across and down. By default, everything.
 */
export function drawTiles(tiles, reach) {
  const outlines = { floor: "", walked: "", wall: "", goal: "" };
  let player = { x: 0, y: 0 };
  const seen = { left: Infinity, top: Infinity, right: 0, bottom: 0 };
  tiles.forEach((row, y) =>
    row.forEach((tile, x) => {
      if (tile === "unseen") return;
      [seen.left, seen.right] = [Math.min(seen.left, x), Math.max(seen.right, x + 1)];
      [seen.top, seen.bottom] = [Math.min(seen.top, y), y + 1];
      outlines[tile === "wall" ? "wall" : "floor"] += `M${x} ${y}h1v1h-1z`;
      if (tile === "player") player = { x, y };
      if (tile === "walked") outlines.walked += `M${x + 0.5} ${y + 0.5}h0`;
      if (tile === "goal") outlines.goal += `M${x + 0.5} ${y + 0.1}l.4 .4-.4 .4-.4-.4z`;
    }),
  );
  const viewBox = reach
    ? [player.x - reach[0], player.y - reach[1], reach[0] * 2 + 1, reach[1] * 2 + 1]
    : [seen.left - 1, seen.top - 1, seen.right - seen.left + 2, seen.bottom - seen.top + 2];
  return shape(
    "svg",
    { class: "tiles", viewBox: viewBox.join(" "), role: "img", "aria-label": say("GridPicture") },
    ...Object.entries(outlines).map(([tile, d]) => shape("path", { class: tile, d })),
    shape("circle", { class: "player", cx: player.x + 0.5, cy: player.y + 0.5, r: 0.34 }),
  );
}

/**
 * @param {RoomMap["rooms"][number]} room
 * @param {string | null} way
 */
function anchor(room, way) {
  const [dx, dy] = SIDES[way ?? ""];
  const reach = room.id === null ? { x: 12, y: 12 } : { x: BOX.x / 2, y: BOX.y / 2 };
  return { x: (room.x + 0.5) * PITCH.x + dx * reach.x, y: (room.y + 0.5) * PITCH.y + dy * reach.y, dx, dy };
}

/**
 * @param {RoomMap["links"][number]} link
 * @param {RoomMap["rooms"]} rooms
 */
function drawLink({ from, to, out, back, door }, rooms) {
  const start = anchor(rooms[from], out);
  const facing = Object.keys(SIDES).find((way) =>
    SIDES[way].every((side, axis) => side === -SIDES[out][axis]),
  );
  const end = anchor(rooms[to], back ?? facing ?? out);
  const bend = Math.min(48, Math.max(from === to ? 32 : 0, Math.hypot(end.x - start.x, end.y - start.y) / 3));
  const handle = (/** @type {typeof start} */ { x, y, dx, dy }) => `${x + dx * bend} ${y + dy * bend}`;
  const isLevel = SIDES[out].every(Number.isInteger);
  const curve = `M${start.x} ${start.y}C${handle(start)} ${handle(end)} ${end.x} ${end.y}`;
  const line = shape("path", { class: isLevel ? "link" : "link stairs", d: curve });
  if (door) line.append(shape("title", {}, door));
  if (back !== null || rooms[to].id === null) return [line];
  const turn = (Math.atan2(-end.dy, -end.dx) * 180) / Math.PI;
  const transform = `translate(${end.x} ${end.y}) rotate(${turn})`;
  return [line, shape("path", { class: "arrow", d: "M0 0l-8-4v8z", transform })];
}

/**
 * @param {RoomMap} map
 * @param {string} here
 * @param {Play} play
 */
function drawRooms({ rooms, links }, here, play) {
  const width = (Math.max(0, ...rooms.map((room) => room.x)) + 1) * PITCH.x;
  const height = (Math.max(0, ...rooms.map((room) => room.y)) + 1) * PITCH.y;
  const lines = links.flatMap((link) => drawLink(link, rooms));
  const boxes = rooms.map(({ id, name, x, y }) => {
    const box =
      id === null
        ? Object.assign(make("span", "unknown", name), { ariaHidden: "true" })
        : button("", () => play(`go to #${id}`, say("GoTo", { room: name })), "place");
    if (id !== null) box.append(make("span", "", name));
    if (box instanceof HTMLButtonElement) box.disabled = !card.looks.hasGoTo;
    if (id === here) box.setAttribute("aria-current", "location");
    box.style.cssText = `left:${(x + 0.5) * PITCH.x}px;top:${(y + 0.5) * PITCH.y}px`;
    return box;
  });
  const sheet = make(
    "div",
    "rooms",
    shape("svg", { width, height, "aria-hidden": "true" }, ...lines),
    ...boxes,
  );
  sheet.style.cssText = `--box-width:${BOX.x}px;--box-height:${BOX.y}px`;
  return sheet;
}

/**
 * @param {HTMLElement} frame
 * @param {Chart} chart
 * @param {Play} play
 */
export function showChart(frame, chart, play) {
  if (!chart) return frame.replaceChildren(make("p", "", say("NoMap")));
  frame.replaceChildren("tiles" in chart ? drawTiles(chart.tiles) : drawRooms(chart.rooms, chart.here, play));
  const here = frame.querySelector("[aria-current]")?.getBoundingClientRect();
  const window = frame.getBoundingClientRect();
  if (!here) return;
  frame.scrollBy(
    here.x + here.width / 2 - window.x - window.width / 2,
    here.y + here.height / 2 - window.y - window.height / 2,
  );
}
