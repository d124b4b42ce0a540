// The reader's choice of language, theme and size of type.

import { card, preferredLanguage, say, speak } from "./card.js";
import { button, byId, make } from "./dom.js";
import { applyLooks } from "./looks.js";
import { read, write } from "./storage.js";

export class Settings {
  #dark = matchMedia("(prefers-color-scheme: dark)");
  #chosen = {
    language: card.languages.find((tag) => tag === read("language")) ?? preferredLanguage(),
    theme: read("theme") ?? "auto",
    size: read("size") ?? "medium",
  };
  #onLanguage;

  /** @param {() => void} onLanguage */
  constructor(onLanguage) {
    this.#onLanguage = onLanguage;
    this.#dark.onchange = () => this.#apply();
    this.#apply();
    applyLooks();
  }

  #apply() {
    const { language, theme, size } = this.#chosen;
    const automatic = card.looks.scheme ?? (this.#dark.matches ? "dark" : "light");
    Object.assign(document.documentElement.dataset, {
      theme: theme === "auto" ? automatic : theme,
      colors: theme === "auto" ? "game" : "player",
      size,
    });
    speak(language);
    const languages = Object.fromEntries(card.languages.map((tag) => [tag, card.strings[tag].OwnName]));
    byId("settings").replaceChildren(
      ...(card.languages.length > 1 ? [this.#group("language", say("Language"), languages)] : []),
      this.#group("theme", say("Theme"), {
        auto: card.looks.scheme ? say("GameColors") : say("Automatic"),
        light: say("Light"),
        dark: say("Dark"),
      }),
      this.#group("size", say("Size"), { small: say("Small"), medium: say("Medium"), large: say("Large") }),
    );
  }

  /**
   * @param {"language" | "theme" | "size"} setting
   * @param {string} title
   * @param {Record<string, string>} labels
   */
  #group(setting, title, labels) {
    const options = Object.entries(labels).map(([value, label]) => {
      const option = button(label, () => {
        this.#chosen[setting] = value;
        write(setting, value);
        this.#apply();
        byId(option.id).focus();
        if (setting === "language") this.#onLanguage();
      });
      if (setting === "language") option.lang = value;
      option.setAttribute("aria-pressed", String(value === this.#chosen[setting]));
      return Object.assign(option, { id: `${setting}-${value}` });
    });
    return make("fieldset", "", make("legend", "", title), make("div", "segments", ...options));
  }
}
