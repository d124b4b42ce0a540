// The docs, to be read beside the editor. Each whole world in them can be opened as a project.

import { button, byId, make } from "../../page/dom.js";
import { coloured } from "../editor/colours.js";
import { embedded } from "../embedded.js";
import { markdown } from "../ui/markdown.js";
import { selectById } from "../ui/settings.js";
import { say } from "../ui/words.js";

/** @import { LanguageClient } from "../engine/language.js" */

/** As GitHub makes it, since the docs' links are written for that. */
const anchorOf = (/** @type {string} */ heading) =>
  heading
    .toLowerCase()
    .replace(/[^\w -]/g, "")
    .replaceAll(" ", "-");

export class GuidePane {
  #pages = selectById("guide-page");
  #sections = selectById("guide-section");
  #client;
  #openWorld;

  /**
   * @param {LanguageClient} client
   * @param {(name: string, text: string) => void} openWorld
   */
  constructor(client, openWorld) {
    this.#client = client;
    this.#openWorld = openWorld;
    this.#pages.append(
      ...embedded.guide.map(({ name, text }) => new Option(/^# (.*)/.exec(text)?.[1], name)),
    );
    this.#pages.onchange = () => this.#show(this.#pages.value);
    this.#sections.onchange = () => this.#scrollTo(this.#sections.value);
    byId("guide-pane").addEventListener(
      "show",
      () => byId("guide").firstChild ?? this.#show(this.#pages.value),
    );
  }

  /** Takes up the author's language, which its buttons are in. */
  reword() {
    if (byId("guide").firstChild) this.#show(this.#pages.value);
  }

  /** @param {string} name */
  #show(name, anchor = "") {
    const page = markdown(embedded.guide.find((page) => page.name === name)?.text ?? "");
    const headings = [...page.querySelectorAll("h1, h2, h3")].map((heading) => {
      // The studio's own heading is the first level.
      const lower = make(
        /** @type {"h2"} */ (`h${Number(heading.tagName[1]) + 1}`),
        "",
        ...heading.childNodes,
      );
      heading.replaceWith(Object.assign(lower, { id: `guide/${anchorOf(lower.textContent)}`, tabIndex: -1 }));
      return lower;
    });
    for (const link of page.querySelectorAll("a")) this.#wireLink(link, name);
    for (const code of page.querySelectorAll("code.language-ron")) this.#wireSample(code);
    this.#pages.value = name;
    this.#sections.replaceChildren(
      ...headings.map(
        ({ textContent }, at) => new Option(at ? textContent : say("Sections"), anchorOf(textContent)),
      ),
    );
    byId("guide").replaceChildren(page);
    byId("guide-pane").scrollTop = 0;
    if (anchor) this.#scrollTo(anchor);
  }

  /** @param {string} anchor */
  #scrollTo(anchor) {
    this.#sections.value = anchor;
    document.getElementById(`guide/${anchor}`)?.scrollIntoView();
  }

  /**
   * A link to a page that is not here becomes plain text.
   * @param {HTMLAnchorElement} link
   * @param {string} current
   */
  #wireLink(link, current) {
    const [file, anchor] = (link.getAttribute("href") ?? "").split("#");
    const step = embedded.steps.find(({ name }) => name === file);
    if (!step && !embedded.guide.some(({ name }) => name === (file || current)))
      return link.replaceWith(...link.childNodes);
    link.href = "#";
    if (step) link.title = say("OpenAsProject");
    link.onclick = (event) => {
      event.preventDefault();
      if (step) return this.#openWorld(file.replace(/\.ron$/, "").replace("/", " "), step.text);
      this.#show(file || current, anchor);
      (document.getElementById(`guide/${anchor}`) ?? byId("guide-pane")).focus({ preventScroll: true });
    };
  }

  /** @param {Element} code */
  async #wireSample(code) {
    const text = code.textContent;
    // The docs head each whole world with the name of its file.
    const name = /^\/\/ ([\w-]+)\.ron\n/.exec(text)?.[1];
    if (name && !/file:|include:|map:/.test(text)) {
      code.parentElement?.after(
        make(
          "p",
          "",
          button(say("OpenAsProject"), () => this.#openWorld(name, text)),
        ),
      );
    }
    const data = await this.#client.tokensOfSample(text).catch(() => []);
    code.replaceChildren(...coloured(text, { data, legend: this.#client.legend }));
  }
}
