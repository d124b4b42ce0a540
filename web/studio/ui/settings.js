// The author's choice of language and theme.

import { byId } from "../../page/dom.js";
import { embedded } from "../embedded.js";
import { recall, remember } from "./preferences.js";
import { speak } from "./words.js";

/** @param {string} id */
export const selectById = (id) => /** @type {HTMLSelectElement} */ (byId(id));

/** @param {() => void} onLanguage */
export function wireSettings(onLanguage) {
  const tags = Object.keys(embedded.strings);
  const wanted = [recall("language"), embedded.language, ...navigator.languages, "en"];
  const [tag] = wanted.flatMap((other) => tags.filter((own) => own.slice(0, 2) === other?.slice(0, 2)));
  const languages = selectById("language");
  languages.append(...tags.map((own) => new Option(embedded.strings[own].OwnName, own, false, own === tag)));
  speak(tag);
  languages.onchange = () => {
    remember("language", languages.value);
    speak(languages.value);
    onLanguage();
  };

  const [themes, dark] = [selectById("theme"), matchMedia("(prefers-color-scheme: dark)")];
  themes.value = recall("theme") ?? "auto";
  const paint = () => {
    const automatic = dark.matches ? "dark" : "light";
    document.documentElement.dataset.theme = themes.value === "auto" ? automatic : themes.value;
  };
  paint();
  dark.onchange = paint;
  themes.onchange = () => {
    remember("theme", themes.value);
    paint();
  };
  byId("notices").textContent = embedded.notices + embedded.parts.notices;
}
