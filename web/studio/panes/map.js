// The author's map, in which each room leads to where it is written.

import { byId, make } from "../../page/dom.js";
import { say } from "../ui/words.js";

/** @import { Drawing, Location } from "../protocol.d.ts" */

/** A map shrinks to fit its pane, but only so far that its names can still be read, unless all of it is asked for. */
const SMALLEST_SCALE = 0.8;

export class MapPane {
  /** @type {Drawing | null} */
  #drawing = null;
  #drawn = "";
  /** @type {string | null} */
  #here = null;
  #goTo;

  /** @param {(location: Location) => void} goTo */
  constructor(goTo) {
    this.#goTo = goTo;
    const showPlayer = () =>
      byId("map").querySelector("[aria-current]")?.scrollIntoView({ block: "nearest", inline: "center" });
    byId("map-pane").addEventListener("show", () => {
      this.#draw();
      showPlayer();
    });
    byId("whole-map").onclick = () => {
      byId("whole-map").ariaPressed = String(byId("map").classList.toggle("whole"));
      showPlayer();
    };
  }

  /** @param {Drawing | null} drawing */
  show(drawing) {
    this.#drawing = drawing;
    this.#draw();
  }

  /** @param {string | null} room Where the player is. */
  mark(room) {
    this.#here = room;
    for (const [at, group] of byId("map").querySelectorAll("g[role]").entries()) {
      group.ariaCurrent = this.#drawing?.rooms[at]?.id === room ? "location" : null;
    }
  }

  #draw() {
    if (byId("map-pane").hidden) return;
    if (!this.#drawing) byId("map").replaceChildren(make("p", "detail", say("NoMap")));
    else if (this.#drawing.svg !== this.#drawn) byId("map").replaceChildren(this.#element(this.#drawing));
    this.#drawn = this.#drawing?.svg ?? "";
    this.mark(this.#here);
  }

  /** @param {Drawing} drawing */
  #element({ svg, rooms }) {
    const element = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
    if (rooms.length > 0)
      element.style.minWidth = `${SMALLEST_SCALE * Number(element.getAttribute("width"))}px`;
    for (const [at, group] of [...element.querySelectorAll("g")].slice(0, rooms.length).entries()) {
      // The same picture may outlast an edit that moves its rooms in the text.
      const go = () => this.#drawing && this.#goTo(this.#drawing.rooms[at].at);
      Object.assign(group, { role: "link", tabIndex: 0, onclick: go });
      group.onkeydown = (event) => {
        if (event.key !== "Enter") return;
        event.preventDefault();
        go();
      };
    }
    return element;
  }
}
