// The buttons, the prompt and the map, on small screens and large.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { press } from "./press.js";
import { answerTo, DESKTOP, exported, folder, launch, open, PHONE, tap, type } from "./support.js";

const browser = await launch();
after(() => browser.close());
const [showcase, salt, classic] = ["showcase", "salt", "classic"].map((world) => exported(world));

const SCREENS = {
  "a phone": PHONE,
  "a phone on its side": { ...PHONE, viewport: { width: 667, height: 375 } },
  "a frame": { viewport: { width: 640, height: 480 } },
  "a narrow frame": { viewport: { width: 480, height: 480 } },
  "a desktop": DESKTOP,
};

async function visit(t, address, device = PHONE) {
  const context = await browser.newContext(device);
  t.after(() => context.close());
  return open(context, address);
}

/** A row of rooms with these names, from west to east. */
function row(file, names) {
  const rooms = names.map((name, at) => `"r${at}": (name: "${name}")`);
  const links = names.slice(1).map((_, at) => `(from: "r${at}", dir: East, to: "r${at + 1}")`);
  return exported(file, `Rooms(version: 1, title: "T", start: "r0", rooms: {${rooms}}, links: [${links}])`);
}

const named = (page, name) => page.getByRole("button", { name, exact: true });
const textOf = (page, selector) => page.locator(selector).textContent();

test("the map reaches a room whatever its name", async (t) => {
  const page = await visit(t, row("names.ron", ["Maze", "Maze", "St. Elmo then North", "End"]));
  await type(page, "e. e. e");
  for (const at of [0, 2, 1]) {
    await press(page.locator("#open-map"));
    await answerTo(page, () => press(page.locator("#full-map .place").nth(at)));
  }
  assert.match(await type(page, "path"), /e e e w w w e e w\n/);
});

test("a trip on the map goes on past the postman", async (t) => {
  const page = await visit(t, salt);
  await type(page, "s. s. s. s");
  let story = "";
  for (const room of ["Salt Museum", "Wharf", "Salt Museum"]) {
    story += await tap(page, "Map", room);
    assert.equal(await textOf(page, "#room"), room);
    await type(page, "z");
  }
  assert.match(story, /postman (goes|leaves)/);
});

test("a double tap is one tap", async (t) => {
  const page = await visit(t, salt);
  const session = await page.context().newCDPSession(page);
  // The taps carry their own times, so a slow machine cannot part them.
  let timestamp = Date.now() / 1000;
  const tapAt = async ({ x, y, width, height }, seconds) => {
    timestamp += seconds;
    const touchPoints = [{ x: x + width / 2, y: y + height / 2 }];
    await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints, timestamp });
    await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [], timestamp });
  };
  await type(page, "take lantern");
  const lantern = await named(page, "lantern").boundingBox();
  await tapAt(lantern, 1);
  await page.locator("#actions[open]").waitFor();
  await tapAt(lantern, 0.15);
  assert.equal(await textOf(page, "#actions[open] h2"), "lantern");
  await page.keyboard.press("Escape");

  await type(page, "s. s");
  const undo = await page.locator("#undo").boundingBox();
  await answerTo(page, () => tapAt(undo, 1));
  await tapAt(undo, 0.15);
  await type(page, "look");
  assert.equal(await textOf(page, "#room"), "Banyan Square");
  await answerTo(page, () => tapAt(undo, 0.5));
  assert.equal(await textOf(page, "#room"), "Salt Museum");
});

for (const [screen, device] of Object.entries(SCREENS)) {
  test(`on ${screen}, every exit is in sight and every target is 44 px`, async (t) => {
    const assertTargets = async (page) => {
      // In one step, since the map may be redrawn at any time.
      const small = await page.evaluate(() =>
        [...document.querySelectorAll("button:enabled, input")]
          .filter(
            (target) => target.checkVisibility() && Math.min(target.offsetWidth, target.offsetHeight) < 44,
          )
          .map((target) => target.outerHTML),
      );
      assert.deepEqual(small, []);
    };
    const assertExits = async (page, count) => {
      const inSight = await page.locator("#exits button").evaluateAll((exits) =>
        exits.map((exit) => {
          const { right, bottom } = exit.getBoundingClientRect();
          return exit.contains(document.elementFromPoint(right - 8, bottom - 8));
        }),
      );
      assert.deepEqual(inSight, Array(count).fill(true));
    };
    const page = await visit(t, salt, device);
    await type(page, "talk to curator");
    await assertTargets(page);
    await type(page, "s. w. e. e. w. s. n");
    await assertExits(page, 5);
    for (const opener of ["#here button", "#other-way", "#open-map", "#open-menu"]) {
      await page.locator(opener).first().press("Enter");
      await page.locator("dialog[open]").waitFor();
      await assertTargets(page);
      await page.keyboard.press("Escape");
    }
    const grid = await visit(t, classic, device);
    await assertTargets(grid);
    await assertExits(grid, await grid.locator(".exit").count());
    assert.ok(await grid.locator("#stage").isVisible());
  });
}

test("a row that goes on past the edge says so, until its end is reached", async (t) => {
  const page = await visit(t, showcase);
  await page.locator("#here.more-right").waitFor();
  await page.locator("#here").evaluate((things) => things.scrollBy(10_000, 0));
  await page.locator("#here:not(.more-right)").waitFor();
});

test("the header keeps out of the top safe area", async (t) => {
  const page = await visit(t, salt);
  const session = await page.context().newCDPSession(page);
  await session.send("Emulation.setSafeAreaInsetsOverride", { insets: { top: 47 } });
  assert.equal((await page.locator("header").boundingBox()).y, 47);
});

test("a list has a way back, and an unfinished line can be cancelled", async (t) => {
  const page = await visit(t, salt);
  await press(named(page, "curator"));
  await page.locator("#actions[open]").waitFor();
  assert.ok(await named(page, "Back").isHidden());
  for (const name of ["more…", "Back", "ask about…"]) await press(named(page, name));
  assert.equal(await page.locator("#line").inputValue(), "ask curator about ");
  await press(named(page, "Cancel"));
  assert.equal(await page.locator("#line").inputValue(), "");
  assert.match(await tap(page, "lantern", "take"), /You take/);
});

test("a magic word is on no button until the story has shown it", async (t) => {
  const source = `Rooms(version: 1, title: "T", start: "a", rooms: {"a": ()}, verbs: {"xyzzy": []},
    items: {"note": (at: "a", text: "It says XYZZY.")}, rules: [(instead: "xyzzy", then: [Win("!")])])`;
  const page = await visit(t, exported("magic.ron", source));
  const openWords = async () => {
    for (const name of ["Other commands", "other words…", "Words…"]) await press(named(page, name));
  };
  await openWords();
  assert.doesNotMatch(await textOf(page, "#actions[open]"), /xyzzy/);
  for (const name of ["Close", "Cancel"]) await press(named(page, name));
  await tap(page, "note", "examine");
  await openWords();
  await press(named(page, "xyzzy"));
  assert.match(await tap(page, "Send"), /You win/);
});

test("in Chinese, a hint is in Chinese and the curator is asked about a thing by touch", async (t) => {
  const page = await visit(t, salt, { ...PHONE, locale: "zh-TW" });
  await tap(page, "提示");
  assert.match(await tap(page, "提示"), /^試試：[^a-z]+$/i);
  await type(page, "跟館長說話。1");
  assert.match(await type(page, "問館長秤錘"), /鹽倉/);
  assert.doesNotMatch(await page.locator("#app").innerText(), /[a-z]/i);
});

test("Tab stays in a prompt that has text, and completes rooms", async (t) => {
  const page = await visit(t, salt, DESKTOP);
  const line = page.locator("#line");
  const becomes = (text) => page.waitForFunction((text) => document.activeElement.value === text, text);
  await type(page, "s. s. s");
  await line.fill("go to ban");
  await line.press("Tab");
  await becomes("go to banyan square ");
  await line.fill("go to salt ");
  for (const room of ["museum", "pans", "museum"]) {
    await line.press("Tab");
    await becomes(`go to salt ${room} `);
  }
  await line.fill("qqq");
  await line.press("Tab");
  await becomes("qqq");
  await line.fill("");
  await line.press("Tab");
  assert.equal(await page.evaluate(() => document.activeElement.id), "send");
});

test("a grid says which keys walk", async (t) => {
  const page = await visit(t, classic, DESKTOP);
  assert.match(await page.locator("#controls").innerText(), /east\s+→[^]*arrow keys/);
  assert.doesNotMatch(await (await visit(t, salt, DESKTOP)).locator("#controls").innerText(), /arrow keys/);
});

test("the title shows while the page is still arriving, and then makes way", async (t) => {
  const whole = readFileSync(fileURLToPath(salt), "utf8");
  writeFileSync(join(folder, "half.html"), whole.slice(0, whole.length / 2));
  const page = await visit(t, salt);
  assert.ok(await page.locator("#loading").isHidden());
  await page.goto(pathToFileURL(join(folder, "half.html")).href);
  assert.ok(await page.getByRole("progressbar", { name: "The Salt Museum" }).isVisible());
});

test("the map beside the story stops growing, and the full map does not", async (t) => {
  const names = Array.from({ length: 100 }, (_, at) => `Room ${at}`);
  const page = await visit(t, row("long.ron", names), DESKTOP);
  await type(page, "e. ".repeat(99));
  await page.locator("#side-map [aria-current]", { hasText: "Room 99" }).waitFor();
  assert.equal(await page.locator("#side-map .place").count(), 60);
  await page.locator("#open-map").click();
  await page.locator("#full-map .place").nth(99).waitFor();
});

test("orders are given with buttons alone", async (t) => {
  const source = `Rooms(version: 1, title: "Errand", start: "a", rooms: {"a": (), "b": ()},
    links: [(from: "a", dir: North, to: "b")],
    items: {"boy": (at: "a", traits: [Person], obeys: ["go", "take", "give"]), "kite": (at: "a")})`;
  const page = await visit(t, exported("errand.ron", source));
  assert.match(await tap(page, "boy", "tell to…", /^take/, "kite"), /The boy takes the kite/);
  assert.match(await tap(page, "boy", "tell to…", "give me…", "kite"), /The boy gives you the kite/);
  assert.match(await tap(page, "boy", "tell to…", "go…", "north"), /The boy goes north/);
});
