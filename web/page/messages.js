// Fills in messages, and puts them into the document. The player and the studio each have a catalogue of their own.

/**
 * `{name}` is a value, and `{name|one|many}` the word that agrees with it.
 * @param {string} message
 * @param {Record<string, string | number>} values
 */
export const fillMessage = (message, values) =>
  message.replace(/\{(\w+)(?:\|(.*?)\|(.*?))?\}/g, (_, name, one, many) =>
    one === undefined ? String(values[name]) : values[name] === 1 ? one : many,
  );

/**
 * Sets the document's language, and then the text or label of each element that names a message.
 * @param {string} tag
 * @param {(key: string) => string} say
 */
export function translateDocument(tag, say) {
  document.documentElement.lang = tag;
  for (const element of document.querySelectorAll("[data-say]")) {
    element.textContent = say(element.getAttribute("data-say") ?? "");
  }
  for (const element of document.querySelectorAll("[data-label]")) {
    const label = say(element.getAttribute("data-label") ?? "");
    element.setAttribute("aria-label", label);
    if (element instanceof HTMLInputElement) element.placeholder = label;
    if (element instanceof HTMLButtonElement) element.title = label;
  }
}
