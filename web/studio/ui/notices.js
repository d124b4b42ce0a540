// One passing message at a time, perhaps with a way to undo what it tells of.

import { button, byId, make } from "../../page/dom.js";
import { say, withCode } from "./words.js";

const SHOWN_MS = 8000;
let fading = 0;

/**
 * A refusal stays until it is closed.
 * @param {string | HTMLElement} message
 * @param {{ undo?: () => void, isRefusal?: boolean }} options
 */
export function tell(message, { undo, isRefusal = false } = {}) {
  const body = typeof message === "string" ? make("p", "", ...withCode(message)) : message;
  const notice = make("div", isRefusal ? "notice refusal" : "notice", body);
  if (undo) {
    notice.append(
      button(say("Undo"), () => {
        notice.remove();
        undo();
      }),
    );
  }
  const close = button("", () => notice.remove(), "icon close");
  close.ariaLabel = say("Close");
  notice.append(close);
  byId("notice").replaceChildren(notice);
  const fade = () => {
    if (notice.matches(":hover, :focus-within")) fading = window.setTimeout(fade, SHOWN_MS);
    else notice.remove();
  };
  clearTimeout(fading);
  if (!isRefusal) fading = window.setTimeout(fade, SHOWN_MS);
}

/** @param {string} message */
export const refuse = (message) => tell(message, { isRefusal: true });
