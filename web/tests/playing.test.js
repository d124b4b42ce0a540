// Playing: the same words as the terminal, touch, keys and screen readers.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { AxeBuilder } from "@axe-core/playwright";
import {
  answerTo,
  DESKTOP,
  exported,
  folder,
  lastTurn,
  launch,
  mazewright,
  open,
  PHONE,
  tap,
  type,
} from "./support.js";

const browser = await launch();
after(() => browser.close());
const [showcase, salt, classic] = ["showcase", "salt", "classic"].map((world) => exported(world));

async function visit(t, address, device = DESKTOP) {
  const context = await browser.newContext(device);
  t.after(() => context.close());
  return open(context, address);
}

const words = (text) => text.split(/\s+/).filter(Boolean).join(" ");
const bundled = mazewright(["worlds"])
  .trim()
  .split("\n")
  .map((line) => line.split(" ")[0]);

for (const [world, lang] of [
  ...bundled.map((world) => [world, "en"]),
  ["cloak", "zh-TW"],
  ["salt", "zh-TW"],
]) {
  test(`${world} is won in the same words as in the terminal, in ${lang}`, async (t) => {
    const log = mazewright(["solve", world, "--log", "-"]);
    const lines = log.split("\n").filter((line) => line && !line.startsWith("#"));
    mazewright(
      ["play", world, "--lang", lang, "--transcript", "win.transcript", "--force"],
      lines.join("\n") + "\n",
    );
    // The page draws a grid for itself.
    const recorded = readFileSync(join(folder, "win.transcript"), "utf8").replace(
      /^\\?(#.*|[ #.@G]+|= \w+)$/gm,
      "",
    );
    const page = await visit(t, exported(world), { ...DESKTOP, locale: lang });
    const shown = [(await lastTurn(page).locator("> *").allTextContents()).join("\n")];
    for (const line of lines) shown.push(await type(page, line));
    // Only the page remembers endings from game to game.
    const told = shown.map((reply) => reply.replace(/Endings found: .*$/, ""));
    assert.deepEqual(told.map(words), recorded.split(/^> .*$/m).map(words));
    assert.match(shown.at(-1), /\*\*\*/);
  });
}

test("the page asks for nothing, and plays in a sandboxed frame", async (t) => {
  const host = join(folder, "host.html");
  writeFileSync(
    host,
    '<iframe sandbox="allow-scripts" width="640" height="480" src="showcase.html"></iframe>',
  );
  const page = await browser.newPage();
  t.after(() => page.close());
  const requests = [];
  page.on("request", (request) => request.url().startsWith("blob:") || requests.push(request.url()));
  await page.goto(pathToFileURL(host).href);
  const frame = page.frameLocator("iframe");
  await frame.locator(".turn").first().waitFor();
  assert.match(await type(frame, "n"), /Forecourt/);
  assert.deepEqual(requests, [pathToFileURL(host).href, showcase]);
});

test("buttons are found by their names, and never bring up the keyboard", async (t) => {
  const page = await visit(t, showcase, PHONE);
  await tap(page, /^north/);
  assert.match(await tap(page, /note$/, "more…", "read"), /\w/);
  assert.match(await tap(page, "Undo"), /Took back/);
  assert.match(await tap(page, "Map", "End of the Lane"), /End of the Lane/);
  assert.notEqual(await page.evaluate(() => document.activeElement.id), "line");
});

test("a conversation and a topic are played by touch", async (t) => {
  const page = await visit(t, salt, PHONE);
  await tap(page, "curator", "talk to");
  assert.match(await tap(page, /What is missing/), /A weight, a seal/);
  assert.ok(await page.getByRole("button", { name: /What is missing/ }).isDisabled());
  await page.getByRole("button", { name: "curator" }).tap();
  await page.getByRole("button", { name: "ask about…" }).tap();
  const word = await lastTurn(page)
    .locator(".text")
    .first()
    .evaluate((paragraph) => {
      const range = new Range();
      range.setStart(paragraph.firstChild, paragraph.textContent.indexOf("seal") + 1);
      paragraph.scrollIntoView();
      range.setEnd(paragraph.firstChild, range.startOffset + 1);
      return range.getBoundingClientRect().toJSON();
    });
  await page.touchscreen.tap(word.x + word.width / 2, word.y + word.height / 2);
  assert.equal(await page.locator("#line").inputValue(), "ask curator about seal");
  assert.match(await tap(page, "Send"), /temple drum/);
});

test("everything works from the keyboard", async (t) => {
  const page = await visit(t, showcase);
  const { keyboard } = page;
  const line = () => page.locator("#line").inputValue();
  const focused = () =>
    page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent);
  const tabTo = async (name) => {
    for (let tabs = 0; !name.test(await focused()); tabs++) {
      assert.ok(tabs < 60, `${name} cannot be reached`);
      await keyboard.press("Tab");
    }
  };
  await keyboard.type("x cra");
  await page.locator("#completions").getByText("crate").waitFor();
  await keyboard.press("Tab");
  assert.equal(await line(), "x crate ");
  await answerTo(page, () => keyboard.press("Enter"));
  await keyboard.press("ArrowUp");
  assert.equal(await line(), "x crate");
  await keyboard.press("ArrowDown");
  assert.equal(await line(), "");

  await tabTo(/^wire crate$/);
  await keyboard.press("Enter");
  await page.locator("#actions[open]").waitFor();
  await tabTo(/^drop$/);
  assert.match(await answerTo(page, () => keyboard.press("Enter")), /wire crate/);
  for (const name of [/^Map$/, /^Menu$/]) {
    await tabTo(name);
    await keyboard.press("Enter");
    await page.locator("dialog[open]").waitFor();
    await keyboard.press("Escape");
    assert.match(await focused(), name);
  }
  await keyboard.type("look");
  assert.equal(await line(), "look");
});

test("arrow keys walk a grid, and the drawing follows", async (t) => {
  const page = await visit(t, classic);
  await answerTo(page, () => page.keyboard.press("ArrowRight"));
  assert.equal(await page.locator("#room").textContent(), "2,1");
  assert.equal(await page.locator("#stage .player").getAttribute("cx"), "2.5");
});

test("Enter while composing does not send the line", async (t) => {
  const page = await visit(t, salt, { ...DESKTOP, locale: "zh-TW" });
  const session = await page.context().newCDPSession(page);
  await session.send("Input.imeSetComposition", { text: "ㄋㄢˊ", selectionStart: 3, selectionEnd: 3 });
  await page.keyboard.press("Enter");
  await session.send("Input.insertText", { text: "南" });
  // As Safari sends it: after the composition has ended.
  await session.send("Input.dispatchKeyEvent", {
    type: "keyDown",
    key: "Enter",
    windowsVirtualKeyCode: 229,
    text: "\r",
  });
  assert.equal(await page.locator("#line").inputValue(), "南");
  assert.match(await answerTo(page, () => page.keyboard.press("Enter")), /榕樹廣場/);
  assert.equal(await page.locator(".turn").count(), 2);
});

test("the on-screen keyboard hides neither the prompt nor the reply", async (t) => {
  const page = await visit(t, showcase, PHONE);
  await page.locator("#line").tap();
  // Safari shrinks only the visual viewport.
  await page.evaluate(() => {
    Object.defineProperty(visualViewport, "height", { value: 330 });
    visualViewport.dispatchEvent(new Event("resize"));
  });
  await type(page, "score");
  const [prompt, turn, header] = await Promise.all(
    [page.locator("#line"), lastTurn(page), page.locator("header")].map((part) => part.boundingBox()),
  );
  assert.ok(prompt.y + prompt.height <= 330);
  assert.ok(turn.y >= header.height && turn.y + turn.height <= prompt.y);
});

test("a long reply is shown from its start, at 320 px with nothing off the side", async (t) => {
  const page = await visit(t, showcase, { ...PHONE, viewport: { width: 320, height: 568 } });
  await type(page, "help");
  const [turn, scroller] = [
    await lastTurn(page).boundingBox(),
    await page.locator("#scroller").boundingBox(),
  ];
  assert.ok(turn.height > scroller.height);
  assert.ok(turn.y >= scroller.y && turn.y < scroller.y + 16);
  assert.ok(await page.locator("#read-on").isVisible());
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
});

test("a screen reader hears each reply once", async (t) => {
  const page = await visit(t, showcase, PHONE);
  await page.evaluate(() => {
    window.heard = [];
    const hear = ({ addedNodes, type, target }) =>
      window.heard.push(
        ...(type === "childList" ? [...addedNodes] : [target]).map((node) => node.textContent),
      );
    for (const region of document.querySelectorAll("[aria-live], [role=log], [role=status], [role=alert]")) {
      const watched = { childList: true, characterData: true, subtree: true };
      new MutationObserver((changes) => changes.forEach(hear)).observe(region, watched);
    }
  });
  await tap(page, /^north/);
  await tap(page, "wire crate", "examine");
  const turns = await page.locator(".turn").allTextContents();
  const heard = await page.evaluate(() => window.heard);
  assert.deepEqual(
    heard.filter((text) => text !== "Thinking…"),
    turns.slice(1),
  );
});

test("the page answers while a hint is worked out", async (t) => {
  const page = await visit(t, showcase);
  await type(page, "n");
  const hint = await answerTo(page, async () => {
    const turns = await page.evaluate(() => {
      document.getElementById("hint").click();
      return new Promise((resolve) => setTimeout(() => resolve(document.querySelectorAll(".turn").length)));
    });
    assert.equal(turns, 2);
  });
  assert.ok(words(mazewright(["play", "showcase"], "n\nhint\n")).includes(words(hint)));
  assert.equal(page.workers().length, 1);
});

test("the language can be changed in the middle of a game, where the world has two", async (t) => {
  const page = await visit(t, salt, PHONE);
  await type(page, "s");
  assert.match(await tap(page, "Menu", "繁體中文"), /榕樹廣場/);
  assert.equal(await page.locator("html").getAttribute("lang"), "zh-TW");
  const english = await visit(t, showcase, { ...PHONE, locale: "zh-TW" });
  assert.equal(await english.locator("#language-en, #language-zh-TW").count(), 0);
});

test("markup in a world, a command and a save's name stays text", async (t) => {
  const markup = "</script><!--<img src=x onerror='window.ran=1'> &amp; $& </title>";
  const source = `Rooms(version: 1, title: "${markup} {{{{script}}}}", author: "\\"${markup}", start: "a",
    rooms: {"a": (name: "${markup}", text: "${markup}")}, items: {"x": (name: "${markup}", at: "a")})`;
  const page = await visit(t, exported("markup.ron", source), PHONE);
  assert.equal(await page.title(), `${markup} {{script}}`);
  assert.equal(await page.locator("meta[name=author]").getAttribute("content"), `"${markup}`);
  await type(page, markup);
  assert.equal(await lastTurn(page).locator(".echo").textContent(), markup);
  await tap(page, /script/, "take");
  await page.locator("#open-menu").tap();
  await page.locator("#save-name").fill(markup);
  await tap(page, "Save");
  await page.locator("#open-menu").tap();
  assert.equal(await page.locator("#saves bdi").textContent(), markup);
  assert.equal(await page.evaluate(() => document.images.length + (window.ran ?? 0)), 0);
});

for (const [colorScheme, device, locale] of [
  ["light", PHONE, "en"],
  ["dark", DESKTOP, "zh-TW"],
]) {
  test(`axe finds no violation: ${colorScheme}, ${locale}`, async (t) => {
    const audit = async (page) => {
      const { violations } = await new AxeBuilder({ page }).analyze();
      assert.deepEqual(
        violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
        [],
      );
    };
    await audit(await visit(t, classic, { ...device, colorScheme, locale }));
    const page = await visit(t, salt, { ...device, colorScheme, locale });
    for (const line of ["take lantern", "s", "n", "save one", "map", "talk to curator"])
      await type(page, line);
    await audit(page);
    for (const opener of ["#here button", "#open-map", "#open-menu"]) {
      await page.locator(opener).first().click();
      await page.locator("dialog[open]").waitFor();
      await audit(page);
      await page.keyboard.press("Escape");
    }
  });
}
