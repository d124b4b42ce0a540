// What fingers and small screens need: no double taps, a cue for what lies off screen, and room for the keyboard.

/** A second tap this soon, in milliseconds, and this near, in pixels, is part of the first. */
const DOUBLE_TAP = { time: 350, distance: 24 };

/** A tap changes what is under the finger, so the second half of a double tap would press something unseen. */
export function ignoreDoubleTaps() {
  let last = { time: -Infinity, x: 0, y: 0 };
  /** @param {MouseEvent} event */
  const onClick = (event) => {
    const { detail: taps, timeStamp: time, clientX: x, clientY: y } = event;
    // A key press counts no taps, and a label passes its own on to its field.
    if (taps === 0 || event.target instanceof HTMLInputElement) return;
    if (time - last.time < DOUBLE_TAP.time && Math.hypot(x - last.x, y - last.y) < DOUBLE_TAP.distance) {
      event.preventDefault();
      event.stopPropagation();
    } else last = { time, x, y };
  };
  addEventListener("click", onClick, { capture: true });
}

/**
 * Keeps an element marked while it can be scrolled on, since a phone shows no scroll bar.
 * @param {HTMLElement} element
 */
export function markOverflow(element) {
  const mark = () => {
    const { scrollLeft, scrollTop, scrollWidth, scrollHeight, clientWidth, clientHeight } = element;
    element.classList.toggle("more-right", scrollWidth - scrollLeft - clientWidth > 12);
    element.classList.toggle("more-below", scrollHeight - scrollTop - clientHeight > 12);
  };
  element.addEventListener("scroll", mark);
  new ResizeObserver(mark).observe(element);
  new MutationObserver(() => requestAnimationFrame(mark)).observe(element, {
    childList: true,
    subtree: true,
  });
}

/** Safari lays the on-screen keyboard over the page, so the page must shrink itself to what is left. */
export function followViewport() {
  let full = { width: 0, height: 0 };
  const fit = () => {
    const { height = innerHeight, offsetTop = 0, scale = 1 } = visualViewport ?? {};
    if (scale > 1.01) return;
    if (innerWidth !== full.width || height > full.height) full = { width: innerWidth, height };
    const root = document.documentElement;
    root.style.setProperty("--height", `${height}px`);
    root.style.setProperty("--top", `${offsetTop}px`);
    // A frame that has always been short has no keyboard over it.
    root.classList.toggle("shrunk", height < Math.min(520, full.height - 120));
  };
  fit();
  visualViewport?.addEventListener("resize", fit);
  visualViewport?.addEventListener("scroll", fit);
}
