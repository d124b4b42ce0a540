// Nothing is lost: reloads, tabs, files, new exports, and storage that fails.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { answerTo, DESKTOP, exported, folder, launch, mazewright, open, REPO, type } from "./support.js";

const browser = await launch();
after(() => browser.close());
const cloak = exported("cloak");

async function profile(t) {
  const context = await browser.newContext(DESKTOP);
  t.after(() => context.close());
  return context;
}

const room = (page) => page.locator("#room").textContent();
const story = (page) => page.locator("#story").textContent();
const reload = (page) => page.reload().then(() => page.locator(".turn").first().waitFor());
const upload = (page, buffer) =>
  answerTo(page, () =>
    page.locator("#file").setInputFiles({ name: "a.log", mimeType: "text/plain", buffer }),
  );
const press = (page, name) => page.locator("#menu").getByRole("button", { name }).first().click();

async function download(page, name) {
  await page.locator("#open-menu").click();
  const [file] = await Promise.all([page.waitForEvent("download"), press(page, name)]);
  await page.keyboard.press("Escape");
  await file.saveAs(join(folder, file.suggestedFilename()));
  return file.suggestedFilename();
}

const corridor = (
  third,
) => `Rooms(version: 1, title: "Corridor", start: "a", rooms: {"a": (), "b": (), "c": ()},
  links: [(from: "a", dir: North, to: "b"), (from: "b", dir: ${third}, to: "c")])`;

test("a reload and a second tab lose no move, and another game has its own", async (t) => {
  const context = await profile(t);
  const first = await open(context, cloak);
  await type(first, "w");
  await reload(first);
  assert.equal(await room(first), "Cloakroom");
  const second = await open(context, cloak);
  await type(second, "hang cloak");
  await first.locator("#story").getByText("another tab").waitFor();
  await type(first, "e");
  await reload(second);
  assert.match(await story(second), /after 3 moves/);
  await type(second, "save one");
  const other = await open(context, exported("eight-rooms"));
  assert.doesNotMatch(await story(other), /Resumed/);
  await type(other, "load one");
  assert.equal(await other.locator(".refusal").count(), 1);
});

test("saves are named, and a game that is replaced can be had back", async (t) => {
  const page = await open(await profile(t), cloak);
  await type(page, "w. save here. e. s");
  await reload(page);
  assert.match(await type(page, "load here"), /Cloakroom/);
  await page.locator("#open-menu").click();
  assert.match(await answerTo(page, () => press(page, "Load: An earlier game")), /after 3 moves/);
});

test("move logs pass to the command line and back", async (t) => {
  const page = await open(await profile(t), cloak);
  assert.match(await upload(page, readFileSync(join(REPO, "saves/example-cloak.log"))), /You win/);
  await type(page, "save ../won");
  for (const name of ["Download this game", "Download: ../won"]) {
    assert.equal(JSON.parse(mazewright(["replay", await download(page, name), "--json"])).outcome, "won");
  }
  const own = await open(await profile(t), exported("own.ron", corridor("East")));
  await type(own, "n. e");
  assert.match(mazewright(["replay", await download(own, "Download this game")]), /c \(w\)|^c$/m);
});

test("after a new export, a save loads as far as it fits and says so", async (t) => {
  const page = await open(await profile(t), exported("corridor.ron", corridor("East")));
  await type(page, "n. e. save far");
  exported("corridor.ron", corridor("West"));
  await reload(page);
  assert.equal(await room(page), "b");
  assert.match(await story(page), /as far as it fits/);
  await type(page, "restart");
  assert.match(await type(page, "load far"), /move 2.*\n(.*\n)*.*as far as it fits/);
  assert.equal(await room(page), "b");
  assert.match(readFileSync(join(folder, await download(page, "Download: far")), "utf8"), /^n\ne\n/m);
});

test("a damaged save gets a message, and changes nothing", async (t) => {
  const page = await open(await profile(t), cloak);
  await type(page, "w");
  assert.match(await upload(page, Buffer.from([0x89, 0x50, 0, 0, 0xff])), /not a text file/);
  assert.match(await upload(page, Buffer.from("Dear diary")), /damaged, or belongs to another game/);
  assert.match(await upload(page, Buffer.from("# mazewright log 99\nn\n")), /99/);
  assert.equal(await room(page), "Cloakroom");
  await page.evaluate(() => Object.keys(localStorage).forEach((key) => localStorage.setItem(key, "{\0")));
  await reload(page);
  assert.match(await story(page), /stored game is damaged/);
  assert.match(await type(page, "w"), /Cloakroom/);
});

test("with storage blocked, the game plays on and says that it cannot save", async (t) => {
  const context = await profile(t);
  await context.addInitScript(() =>
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("denied", "SecurityError");
      },
    }),
  );
  const page = await open(context, cloak);
  assert.match(await story(page), /cannot save/);
  assert.doesNotMatch(await type(page, "w"), /cannot save/);
  assert.match(await type(page, "save one"), /^The game cannot save/);
  assert.match(readFileSync(join(folder, await download(page, "Download this game")), "utf8"), /^w$/m);
});

test("with storage full, it says so, and saves again when there is room", async (t) => {
  const page = await open(await profile(t), cloak);
  await page.evaluate(() => {
    for (let size = 1 << 23, filler = ""; size > 0; size >>= 1) {
      try {
        localStorage.setItem("filler", filler + "x".repeat(size));
        filler = localStorage.getItem("filler");
      } catch {
        // Too much; the next is half as much.
      }
    }
  });
  assert.match(await type(page, "w"), /Cloakroom[^]*cannot save/);
  assert.match(await page.locator("#tally").textContent(), /Not saved/);
  await page.evaluate(() => localStorage.removeItem("filler"));
  await type(page, "e");
  await reload(page);
  assert.match(await story(page), /after 2 moves/);
});
