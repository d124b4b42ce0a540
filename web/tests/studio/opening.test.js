// Files from outside: what opens, what is refused, and what a world cannot do to the studio.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { strToU8, zipSync } from "fflate";
import { launch, profile, type } from "../support.js";
import {
  click,
  eventually,
  fileTabs,
  game,
  notice,
  openFiles,
  openStudio,
  settled,
  SOUND,
  story,
  studioOn,
  texts,
  writeFiles,
} from "./support.js";

const browser = await launch();
after(() => browser.close());

const studio = studioOn();
const visit = async (t, address = studio) => openStudio(await profile(browser, t), address);
const zip = (files) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([path, text]) => [path, strToU8(text)])));

const MAIN =
  'Rooms(version: 1, title: "燈塔", start: "a", goal: "b", rooms: {"a": ()}, include: ["塔.ron"])\n';
const PART = 'Part(rooms: {"b": ()}, links: [(from: "a", dir: Up, to: "b")])\n';

test("a project opens from a zip, or from loose files as Windows saves them", async (t) => {
  const page = await visit(t);
  const asWindows = (text) => Buffer.from(`\uFEFF${text.replaceAll("\n", "\r\n")}`, "utf16le");
  for (const [name, files] of Object.entries({
    light: {
      "a.zip": zip({ "light/world.ron": MAIN, "light/塔.ron": PART, "__MACOSX/light/._world.ron": "x" }),
    },
    tower: { "塔.ron": asWindows(PART), "tower.ron": asWindows(MAIN) },
  })) {
    await openFiles(page, files);
    await eventually(() => page.locator("#project-name").textContent(), name);
    assert.equal(await settled(page), SOUND);
    assert.deepEqual(await texts(page), { "world.ron": MAIN, "塔.ron": PART });
  }
});

test("a zip that is too large, is damaged or leads outside is refused", async (t) => {
  const page = await visit(t);
  const good = { "world.ron": MAIN };
  const many = Object.fromEntries(Array.from({ length: 2001 }, (_, at) => [`${at}.ron`, ""]));
  const outside = ["../up.ron", "a/../../up.ron", "/etc/up.ron", "..\\up.ron", "C:/up.ron"];
  for (const [bytes, reason] of [
    ...outside.map((path) => [zip({ ...good, [path]: "" }), /leads outside the zip/]),
    [zip({ ...good, "big.ron": " ".repeat(65 << 20) }), /may total 64 MiB/],
    [zip(many), /may hold 2000 files/],
    [zip(good).slice(0, 60), /damaged/],
    [strToU8("no zip"), /damaged/],
    [zip({ "notes.txt": "" }), /no \.ron file/],
  ]) {
    await openFiles(page, { "bad.zip": bytes });
    await eventually(() => notice(page), reason);
    await click(page.locator("#notice"), "Close");
  }
  assert.deepEqual(await fileTabs(page), ["world.ron", "win.transcript"]);
  assert.equal(await page.locator("#project-list li").count(), 1);
});

test("markup in a world stays text, and its style sheet stays in the game", async (t) => {
  const markup = "</script><!--<img src=x onerror='top.ran=1'> [a](b) &amp; $& </text></title>";
  writeFiles({
    "markup/loud.css": "* { color: rgb(1, 2, 3) !important } header { display: none }",
    "markup/world.ron": `Rooms(version: 1, title: "${markup}", start: "a", theme: (css: "loud.css"),
      rooms: {"a": (name: "${markup}", text: "${markup}"), "b": ()},
      links: [(from: "a", dir: Down, to: "b", one_way: true)],
      items: {"x": (name: "${markup}", at: "a")}, endings: {"end": (title: "${markup}", wins: true)},
      rules: [(instead: "eat", item: "x", then: [End("end")])])`,
  });
  const page = await visit(t, studioOn("markup"));
  assert.ok((await story(page)).includes(markup));
  assert.ok((await page.locator("#problems").textContent()).includes(markup));
  assert.equal(await page.locator("#endings bdi").textContent(), markup);
  await type(game(page), markup);
  await page.locator(".token-variable", { hasText: '"x"' }).last().hover();
  assert.ok((await page.locator(".cm-tooltip-hover").textContent()).includes(markup));
  await page.getByRole("tab", { name: "Map" }).click();
  assert.match(await page.locator("#map").textContent(), /<\/script>/);
  assert.equal(
    await page.evaluate(() => document.querySelectorAll("img[src]").length + (window.ran ?? 0)),
    0,
  );

  const colour = (element) => getComputedStyle(element).color;
  assert.equal(await game(page).locator("#story").evaluate(colour), "rgb(1, 2, 3)");
  assert.notEqual(await page.locator("h1").evaluate(colour), "rgb(1, 2, 3)");
  await assert.rejects(
    game(page)
      .locator("body")
      .evaluate(() => parent.document.title),
    /SecurityError/,
  );
});
