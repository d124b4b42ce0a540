// The keyboard, both themes, both languages and a tablet's width.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { AxeBuilder } from "@axe-core/playwright";
import { DESKTOP, launch, profile, REPO } from "../support.js";
import {
  echoes,
  eventually,
  game,
  openStudio,
  repoFile,
  settled,
  story,
  studioOn,
  text,
  writeFiles,
} from "./support.js";

const browser = await launch();
after(() => browser.close());

const TABLET = { viewport: { width: 768, height: 1024 }, hasTouch: true };

writeFiles({ "fair/world.ron": repoFile("docs/tutorial/5-dead-end.ron") });
const studio = studioOn("fair");

for (const [colorScheme, device, locale] of [
  ["light", DESKTOP, "en"],
  ["dark", TABLET, "zh-TW"],
]) {
  test(`axe finds no violation, and nothing overflows: ${colorScheme}, ${locale}`, async (t) => {
    const page = await openStudio(await profile(browser, t, { ...device, colorScheme, locale }), studio);
    const audit = async () => {
      const { violations } = await new AxeBuilder({ page }).analyze();
      assert.deepEqual(
        violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
        [],
      );
      const overflow = (bars) => bars.filter((bar) => bar.scrollWidth > bar.clientWidth).length;
      assert.equal(await page.locator("header, .strip, #verdict-line, dialog").evaluateAll(overflow), 0);
    };
    assert.equal(await page.locator("html").getAttribute("lang"), locale);
    await game(page).locator(".turn").waitFor();
    await audit();
    for (const opener of ["#map-tab", "#guide-tab", "#open-projects", "#open-files", "#open-settings"]) {
      await page.locator(opener).click();
      await audit();
      await page.keyboard.press("Escape");
    }
  });
}

test("a dead end is shown, played and left by keys alone", async (t) => {
  const page = await openStudio(await profile(browser, t), studio);
  const focused = () =>
    page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent);
  assert.equal(await focused(), "Text of world.ron");
  const before = await text(page);
  await page.keyboard.press("Escape");
  for (let tabs = 0; (await focused()) !== "Show me"; tabs++) {
    assert.ok(tabs < 10);
    await page.keyboard.press("Tab");
  }
  await page.keyboard.press("Enter");
  await eventually(() => echoes(page), ["e"]);
  await page.keyboard.press("ControlOrMeta+Enter");
  await game(page).locator("#line:focus").waitFor();
  await page.keyboard.type("look\n");
  await eventually(() => echoes(page), ["e", "look"]);
  await page.keyboard.press("ControlOrMeta+Enter");
  await eventually(focused, "Text of world.ron");
  assert.equal(await text(page), before);
});

test("a reloading game leaves the focus in the editor", async (t) => {
  const page = await openStudio(await profile(browser, t), studio);
  await page.keyboard.press("ControlOrMeta+End");
  for (const words of ["// one", " two"]) {
    await page.keyboard.type(words);
    await settled(page);
    await story(page);
  }
  assert.match(await text(page), /\/\/ one two$/);
});

test("the language can be changed, and the engine's messages follow", async (t) => {
  const page = await openStudio(await profile(browser, t), studio);
  await page.locator("#open-settings").click();
  await page.getByLabel("Language").selectOption("zh-TW");
  assert.equal(await settled(page), "可以獲勝，但玩家可能陷入死局。");
  assert.match(await page.locator("#problems .message").textContent(), /\p{Script=Han}/u);
});

test("both languages have the same messages, and the studio uses just those", () => {
  const keys = (tag) =>
    repoFile(`locales/${tag}/studio/studio.ron`)
      .match(/(?<=^ +")\w+/gm)
      .sort();
  assert.deepEqual(keys("zh-TW"), keys("en"));
  const sources = readdirSync(join(REPO, "web/studio"), { recursive: true }).filter((path) =>
    /\.(js|html)$/.test(path),
  );
  const code = sources.map((path) => repoFile(`web/studio/${path}`)).join("");
  const used = code.match(/(?<=say\("|data-say="|data-label=")\w+/g);
  assert.deepEqual([...new Set([...used, "NeedsScript", "OwnName"])].sort(), keys("en"));
});
