// The tabs beside the editor, and the bars that share out the room.

import { byId } from "../../page/dom.js";
import { recall, remember } from "./preferences.js";

const PANES = ["game", "map", "guide"];

/** @param {string} shown */
export function showPane(shown) {
  for (const name of PANES) {
    byId(`${name}-tab`).ariaSelected = String(name === shown);
    byId(`${name}-tab`).tabIndex = name === shown ? 0 : -1;
    byId(`${name}-pane`).hidden = name !== shown;
    byId(`${name}-tools`).hidden = name !== shown;
  }
  byId(`${shown}-pane`).dispatchEvent(new Event("show"));
}

/** @type {Record<string, number | undefined>} */
const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

/**
 * The bar's value is the percentage of its parent that lies before it.
 * @param {HTMLElement} bar
 */
function wireBar(bar) {
  const parent = /** @type {HTMLElement} */ (bar.parentElement);
  const isUpright = () => bar.offsetHeight > bar.offsetWidth;
  /** @param {number} wanted */
  const move = (wanted) => {
    const share = Math.min(Math.max(wanted, Number(bar.ariaValueMin)), Number(bar.ariaValueMax));
    parent.style.setProperty("--share", `${share}%`);
    bar.ariaValueNow = String(Math.round(share));
    remember(bar.id, String(share));
  };
  move(Number(recall(bar.id) ?? bar.ariaValueNow));
  new ResizeObserver(() => (bar.ariaOrientation = isUpright() ? "vertical" : "horizontal")).observe(bar);
  bar.onkeydown = ({ key }) => move(Number(bar.ariaValueNow) + 4 * (STEPS[key] ?? 0));
  bar.onpointerdown = ({ pointerId }) => bar.setPointerCapture(pointerId);
  bar.onpointermove = ({ pointerId, clientX, clientY }) => {
    if (!bar.hasPointerCapture(pointerId)) return;
    const { left, top, width, height } = parent.getBoundingClientRect();
    move(100 * (isUpright() ? (clientX - left) / width : (clientY - top) / height));
  };
}

export function wireLayout() {
  for (const [at, name] of PANES.entries()) {
    byId(`${name}-tab`).onclick = () => showPane(name);
    byId(`${name}-tab`).onkeydown = ({ key }) => {
      const step = STEPS[key];
      if (!step) return;
      const next = PANES[(at + step + PANES.length) % PANES.length];
      showPane(next);
      byId(`${next}-tab`).focus();
    };
  }
  showPane("game");
  wireBar(byId("side-bar"));
  wireBar(byId("findings-bar"));
}
