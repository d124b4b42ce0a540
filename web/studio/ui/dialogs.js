// What the dialogs share: closing, asking for a name, and rows with buttons.

import { button, byId, dialogById, inputById, make } from "../../page/dom.js";
import { asSentence, reasonOf, say, withCode } from "./words.js";

export function wireDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.addEventListener("mousedown", ({ target }) => target === dialog && dialog.close());
    dialog.querySelector(".close")?.addEventListener("click", () => dialog.close());
  }
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

/**
 * Asks for a line of text. If `accept` throws, the reason is shown and the question stays. What it gives back is run
 * once the dialog has closed, and so can move the focus.
 * @param {{ title: string, label: string, value?: string, note?: string }} question
 * @param {(answer: string) => (() => void) | void | Promise<(() => void) | void>} accept
 */
export function askFor({ title, label, value = "", note = "" }, accept) {
  const [dialog, input] = [dialogById("question"), inputById("answer")];
  byId("question-title").textContent = title;
  byId("answer-label").textContent = label;
  byId("answer-note").replaceChildren(...withCode(note));
  byId("answer-refusal").textContent = "";
  input.value = value;
  byId("question-form").onsubmit = async (event) => {
    event.preventDefault();
    try {
      const next = await accept(input.value.trim());
      dialog.close();
      next?.();
    } catch (error) {
      byId("answer-refusal").replaceChildren(...asSentence(reasonOf(error)));
      input.focus();
    }
  };
  dialog.showModal();
  input.focus();
  input.setSelectionRange(0, value.replace(/\.\w+$/, "").length);
}

/**
 * @param {HTMLElement} subject
 * @param {Record<string, () => void>} actions By label.
 */
export function row(subject, actions) {
  const buttons = Object.entries(actions).map(([label, act]) => {
    const element = button(label, act, "quiet");
    element.ariaLabel = `${label}: ${subject.textContent}`;
    return element;
  });
  return make("li", "", subject, ...buttons);
}

/**
 * The rows of what has been deleted, and a way to erase them that takes a second step.
 * @param {HTMLElement[]} rows
 * @param {() => void} erase
 */
export function trashSection(rows, erase) {
  if (rows.length === 0) return [];
  const eraser = make("details", "", make("summary", "", say("MakeRoom")), button(say("Erase"), erase));
  return [make("h3", "", say("Deleted")), make("ul", "rows", ...rows), eraser];
}
