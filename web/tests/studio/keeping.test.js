// No text is lost, whatever happens to the tab, its storage or its engine.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch, profile, type } from "../support.js";
import {
  answer,
  click,
  echoes,
  eventually,
  fileTabs,
  game,
  notice,
  openStudio,
  reload,
  replace,
  settled,
  SOUND,
  story,
  studioOn,
  text,
  texts,
} from "./support.js";

const browser = await launch();
after(() => browser.close());

const studio = studioOn();
const visit = async (t) => openStudio(await profile(browser, t), studio);

async function append(page, words) {
  await page.locator(".cm-content").press("ControlOrMeta+End");
  await page.keyboard.type(words);
}

/** Makes the database, or `localStorage`, refuse every write as a full one does. Gives the way to end that. */
async function fill(page, which) {
  const free = await page.evaluateHandle((which) => {
    const [owner, name] =
      which === "database" ? [IDBObjectStore.prototype, "put"] : [Storage.prototype, "setItem"];
    const real = owner[name];
    owner[name] = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
    return () => void (owner[name] = real);
  }, which);
  return () => free.evaluate((free) => free());
}

test("a reload straight after a keystroke keeps the text and the moves", async (t) => {
  const page = await visit(t);
  await type(game(page), "e");
  await append(page, "// the last word");
  await reload(page);
  assert.match(await text(page), /\/\/ the last word$/);
  await eventually(() => echoes(page), ["e"]);
});

test("a crash of the tab keeps the text", async (t) => {
  const page = await visit(t);
  await append(page, "// before the crash");
  await settled(page);
  const session = await page.context().newCDPSession(page);
  session.send("Page.crash").catch(() => {});
  await page.waitForEvent("crash");
  assert.match(await text(await openStudio(page.context(), studio)), /\/\/ before the crash$/);
});

test("two tabs follow each other, and both texts are kept if they clash", async (t) => {
  const first = await visit(t);
  const second = await openStudio(first.context(), studio);
  await append(first, "// one");
  await eventually(() => text(second), /\/\/ one$/);
  await append(second, " two");
  await eventually(() => text(first), /\/\/ one two$/);

  // As if each edit were made before news of the other had come.
  for (const page of [first, second])
    await page.evaluate(() => (BroadcastChannel.prototype.postMessage = () => {}));
  await append(first, " left");
  await append(second, " right");
  await reload(first);
  assert.match(await notice(first), /The older text is in world-2\.ron/);
  const files = await texts(first);
  assert.match(files["world.ron"], /one two right$/);
  assert.match(files["world-2.ron"], /one two left$/);
});

test("with the database full, text goes to the reserve", async (t) => {
  const page = await visit(t);
  await fill(page, "database");
  await append(page, "// no room");
  assert.ok(await page.locator("#unstored").isHidden());
  await reload(page);
  assert.match(await text(page), /\/\/ no room$/);
  assert.deepEqual(await fileTabs(page), ["world.ron", "win.transcript"]);
});

test("with all storage full, a warning stays until the text is stored", async (t) => {
  const page = await visit(t);
  const free = await fill(page, "database");
  await fill(page, "localStorage");
  await append(page, "// nowhere");
  assert.match((await texts(page, "#rescue"))["world.ron"], /\/\/ nowhere$/);
  await free();
  await page.locator("#unstored").waitFor({ state: "hidden" });
  await reload(page);
  assert.match(await text(page), /\/\/ nowhere$/);
});

test("with storage blocked, it still works and says so", async (t) => {
  const context = await profile(browser, t);
  await context.addInitScript(() => {
    const get = () => {
      throw new DOMException("blocked", "SecurityError");
    };
    for (const name of ["indexedDB", "localStorage", "sessionStorage"])
      Object.defineProperty(window, name, { get });
  });
  const page = await openStudio(context, studio);
  assert.equal(await settled(page), SOUND);
  await page.locator("#unstored").waitFor();
});

test("a deleted file or project can be restored, even after a reload", async (t) => {
  const page = await visit(t);
  await append(page, "// mine");
  const before = await texts(page);
  await click(page, "Files");
  await click(page, "Delete: win.transcript");
  await reload(page);
  assert.deepEqual(await fileTabs(page), ["world.ron"]);
  await click(page, "Files");
  await click(page, "Restore: win.transcript");
  await page.keyboard.press("Escape");

  await page.locator("#open-projects").click();
  await click(page, "Rename: Untitled");
  await answer(page, "Mine");
  await click(page, "Delete: Mine");
  await eventually(() => page.locator("#project-name").textContent(), "Untitled");
  await reload(page);
  await page.locator("#open-projects").click();
  await click(page, "Restore: Mine");
  await click(page, "Mine");
  await eventually(() => text(page), /\/\/ mine$/);
  assert.deepEqual(await texts(page), before);
});

test("a panic in each engine restarts its worker, and loses neither text nor moves", async (t) => {
  const page = await visit(t);
  await type(game(page), "e");
  await page.locator("#endings li").waitFor();
  const broken = page.workers();
  assert.equal(broken.length, 3);
  // A panic reaches a worker as this error, from the middle of a request.
  for (const worker of broken) {
    await worker.evaluate(() => {
      TextEncoder.prototype.encode = () => {
        throw new WebAssembly.RuntimeError("unreachable");
      };
    });
  }
  await game(page).locator("#line").fill("x desk");
  await page.keyboard.press("Enter");
  await eventually(() => notice(page), /started again/);
  await replace(page, "in a hurry", "for good");
  assert.equal(await settled(page), SOUND);
  await eventually(() => story(page), /Somebody has left for good/);
  assert.match(await type(game(page), "take key"), /still warm/);
  await eventually(() => page.workers().filter((worker) => broken.includes(worker)), []);
});
