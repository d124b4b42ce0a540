// Saves go to the right game: those of an earlier release, of a former title, and of a world that was copied.

import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { folder, launch, mazewright, open, profile, reload, REPO, room, rows, type } from "./support.js";

const browser = await launch();
after(() => browser.close());
const frozen = (name) => readFileSync(join(REPO, "tests/fixtures/page-0.1.0", name), "utf8");
const stored = JSON.parse(frozen("local-storage.json"));

/** Exports the frozen world, with its IFID, from a file and under a title. */
function lighthouse(file, title, page) {
  mkdirSync(join(folder, file, ".."), { recursive: true });
  writeFileSync(join(folder, file), frozen("lighthouse/world.ron").replace("The Lighthouse", title));
  mazewright(["export", file, "-o", page, "--force"]);
  return pathToFileURL(join(folder, page)).href;
}

async function profileOfRelease(t) {
  const context = await profile(browser, t);
  await context.addInitScript(
    (stored) => localStorage.length > 0 || Object.assign(localStorage, stored),
    stored,
  );
  return context;
}

const carried = [
  "beach: Stairs · 1 move",
  "燈塔 top: Lamp Room · 3 moves",
  "An earlier game: Shore · 1 move",
  "An earlier game: Lamp Room · 3 moves",
];

test("all that release 0.1.0 stored comes over once, to its own game, and is left in place", async (t) => {
  const context = await profileOfRelease(t);
  const sequel = await open(context, lighthouse("sequel/world.ron", "The Sequel", "sequel.html"));
  assert.equal(await room(sequel), "Shore");
  assert.deepEqual(await rows(sequel), []);
  const page = await open(context, lighthouse("lighthouse/world.ron", "The Lighthouse", "first.html"));
  assert.deepEqual(await page.evaluate(() => ({ ...localStorage })), stored);
  assert.equal(await page.locator("html[data-theme=dark][data-size=large]").count(), 1);
  assert.match(await page.locator("#tally").textContent(), /4 moves/);
  await type(page, "u");
  await reload(page);
  assert.equal(await room(page), "Lamp Room");
  assert.deepEqual(await rows(page), carried);
  assert.match(await type(page, "load beach"), /Stairs/);
});

test("it can be played even when IndexedDB is blocked", async (t) => {
  const context = await profileOfRelease(t);
  await context.addInitScript(() => Object.defineProperty(window, "indexedDB", { value: undefined }));
  const page = await open(context, lighthouse("lighthouse/world.ron", "The Lighthouse", "first.html"));
  assert.equal(await room(page), "Stairs");
  assert.deepEqual(await rows(page), carried);
});

for (const file of ["world.ron", "game.ron"]) {
  test(`a copy of ${file} with a new title leaves the first game alone`, async (t) => {
    const context = await profile(browser, t);
    const first = await open(context, lighthouse(`one/${file}`, "One", "one.html"));
    await type(first, "n. save mine. u");
    const second = await open(context, lighthouse(`two/${file}`, "Two", "two.html"));
    assert.equal(await room(second), "Shore");
    assert.deepEqual(await rows(second), []);
    await type(second, "take shell. save mine. restart");
    await reload(first);
    assert.equal(await room(first), "Lamp Room");
    assert.deepEqual(await rows(first), ["mine: Stairs · 1 move"]);
  });
}

test("a game keeps its saves under a new title, at a new address, or from a new folder", async (t) => {
  const context = await profile(browser, t);
  await type(await open(context, lighthouse("draft/world.ron", "Draft", "1.html")), "n. save mine. u");
  for (const edition of [
    ["draft/world.ron", "Beta", "2.html"],
    ["final/world.ron", "Final", "2.html"],
    ["moved/world.ron", "Final", "3.html"],
  ]) {
    const page = await open(context, lighthouse(...edition));
    assert.equal(await room(page), "Lamp Room");
    assert.match(await type(page, "load mine. u"), /Loaded mine/);
    await page.close();
  }
});
