// Nothing is lost: reloads, tabs, files, new exports, and storage that fails.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import {
  answerTo,
  exported,
  folder,
  lastTurn,
  launch,
  mazewright,
  open,
  openMenu,
  pressInMenu,
  profile,
  reload,
  REPO,
  room,
  rows,
  story,
  type,
} from "./support.js";

const browser = await launch();
after(() => browser.close());
const cloak = exported("cloak");
const start = async (t, address = cloak) => open(await profile(browser, t), address);

const upload = (page, text) =>
  answerTo(page, () =>
    page.locator("#file").setInputFiles({ name: "a.log", mimeType: "text/plain", buffer: Buffer.from(text) }),
  );

/** Gives the name of the file that `act` downloads. */
async function downloaded(page, act) {
  const [file] = await Promise.all([page.waitForEvent("download"), act()]);
  await page.keyboard.press("Escape");
  await file.saveAs(join(folder, file.suggestedFilename()));
  return file.suggestedFilename();
}
const download = (page, name) => downloaded(page, () => pressInMenu(page, name));
const contents = async (file) => readFileSync(join(folder, await file), "utf8");

/** While `window.isFull`, a transaction that writes anything fails, as it does when storage is full. */
function limitStorage() {
  const { put } = IDBObjectStore.prototype;
  IDBObjectStore.prototype.put = function (...row) {
    const request = put.apply(this, row);
    if (window.isFull) request.onsuccess = () => this.transaction.abort();
    return request;
  };
}
const setFull = (page, isFull) => page.evaluate((isFull) => (window.isFull = isFull), isFull);

const corridor = (
  third,
) => `Rooms(version: 1, title: "Corridor", start: "a", rooms: {"a": (), "b": (), "c": ()},
  links: [(from: "a", dir: North, to: "b"), (from: "b", dir: ${third}, to: "c")])`;

const inn = (sign = "An inn.") => `Rooms(version: 1, title: {"en": "Inn", "zh-TW": "客棧"}, start: "bar",
  rooms: {"bar": (name: {"en": "Bar", "zh-TW": "酒吧"}, text: "${sign}"), "yard": (text: "Cobbles.")},
  links: [(from: "bar", dir: North, to: "yard")],
  items: {"mug": (at: "bar"), "jug": (at: "bar"),
    "host": (at: "bar", traits: [Person], choices: [(id: "ale", text: "Any ale?", then: [Say("Plenty.")])])})`;

const interruptions = {
  "a reload": reload,
  Back: async (page) => {
    await page.goto("about:blank");
    await page.goBack();
    await lastTurn(page).waitFor();
  },
  "a change of language and back": async (page) => {
    const before = await story(page);
    await answerTo(page, () => pressInMenu(page, "中文"));
    assert.ok((await story(page)).startsWith(before));
    assert.match(await lastTurn(page).textContent(), /酒吧/);
    await answerTo(page, () => pressInMenu(page, "English"));
  },
  "a new export": async (page) => {
    exported("inn.ron", inn("An old inn."));
    await reload(page);
  },
};
for (const [name, interrupt] of Object.entries(interruptions)) {
  test(`the story, the history, verbose, a conversation and undo outlast ${name}`, async (t) => {
    const page = await start(t, exported("inn.ron", inn()));
    for (const line of ["n. s", "verbose", "xyzzy plugh", "take all", "talk to host"]) await type(page, line);
    const before = await story(page);
    await interrupt(page);
    assert.ok((await story(page)).startsWith(before));
    await page.locator("#line").press("ArrowUp");
    await page.locator("#line").press("ArrowUp");
    assert.equal(await page.locator("#line").inputValue(), "take all");
    assert.match(await answerTo(page, () => page.locator(".choice:enabled").click()), /Plenty/);
    await type(page, "undo");
    assert.match(await type(page, "undo"), /Took back 2 moves/);
    assert.match(await type(page, "n"), /Cobbles/);
  });
}

test("a reload shows the closing text, scrolled into view", async (t) => {
  const page = await start(t);
  for (const line of ["help", "help", "help", "w. hang cloak. e. s", "read message"]) await type(page, line);
  const before = await story(page);
  await reload(page);
  assert.equal(await story(page), before);
  const [ending, window] = await Promise.all(
    [".ending", "#scroller"].map((it) => page.locator(it).boundingBox()),
  );
  assert.ok(ending.y >= window.y && ending.y + ending.height <= window.y + window.height);
});

test("two tabs share one story, and lose no move even when they move at once", async (t) => {
  const first = await start(t);
  await type(first, "w");
  const second = await open(first.context(), cloak);
  await type(second, "hang cloak");
  await first.locator("#story").getByText("another tab").waitFor();
  assert.match(await story(first), /Cloakroom[^]*hang cloak/);
  const waitFiveTimes = (page) =>
    page.evaluate(() => {
      for (let move = 0; move < 5; move++) {
        document.getElementById("line").value = "wait";
        document.getElementById("send").click();
      }
    });
  await Promise.all([first, second].map(waitFiveTimes));
  for (const page of [first, second]) await page.locator("#tally").getByText("12 moves").waitFor();
  await type(second, "save one");
  await first.locator("#story").getByText("Saved to one").waitFor();
  assert.match(await type(first, "load one"), /after 12 moves/);
  const other = await open(first.context(), exported("eight-rooms"));
  assert.match(await type(other, "load one"), /no save called/);
});

test("what a move stores and sends does not grow with the game", async (t) => {
  const page = await start(t);
  const cost = async () => {
    await page.evaluate(() => (window.bytes = 0));
    await type(page, "w. e");
    return page.evaluate(() => window.bytes);
  };
  await page.evaluate(() => {
    const count = (value) => (window.bytes += JSON.stringify(value).length);
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (value, key) {
      count(value);
      return put.call(this, value, key);
    };
    window.engineWorker.addEventListener("message", ({ data }) => data.includes('"blocks"') && count(data));
  });
  await cost();
  const early = await cost();
  await type(page, "w. e. ".repeat(300));
  const late = await cost();
  assert.ok(early > 0 && late < early + 50, `${early} bytes, and then ${late}`);
});

test("Restart and Load say where the game went, and its row shows the room and the score", async (t) => {
  const page = await start(t);
  await type(page, "w. hang cloak. save here. e. s");
  await reload(page);
  assert.match(await type(page, "load here"), /Cloakroom[^]*under “Earlier games”/);
  assert.match(await answerTo(page, () => pressInMenu(page, "Load: An earlier game")), /after 4 moves/);
  assert.match(await answerTo(page, () => pressInMenu(page, "Restart")), /under “Earlier games”/);
  assert.deepEqual(await rows(page), [
    "here: Cloakroom · 1 of 2 points · 2 moves",
    "An earlier game: Bar · 1 of 2 points · 4 moves",
  ]);
});

test("saving again and again pushes nothing out, and load completes the names", async (t) => {
  const page = await start(t);
  await type(page, "w. restart. save Other one");
  await type(page, "wait. save same. ".repeat(25));
  assert.match(await type(page, "wait. save same"), /older save of that name/);
  await reload(page);
  assert.deepEqual(
    (await rows(page)).map((row) => row.split(":")[0]),
    ["same", "Other one", "An earlier game"],
  );
  await page.locator("#line").fill("load ot");
  await page.locator("#completions").getByRole("button", { name: "Other one" }).click();
  assert.match(await answerTo(page, () => page.locator("#line").press("Enter")), /Loaded Other one/);
});

test("a double click on Delete takes one save, which can be had back until it is erased", async (t) => {
  const page = await start(t);
  await type(page, "save one. w. save two. e");
  await openMenu(page);
  await page.getByRole("button", { name: "Delete: two" }).dblclick();
  await page.getByText("“two” is now under").waitFor();
  await reload(page);
  assert.equal((await rows(page)).length, 1);
  await openMenu(page);
  await page.locator("summary", { hasText: "Replaced and deleted" }).press("Enter");
  assert.match(await answerTo(page, () => pressInMenu(page, "Load: two")), /Cloakroom/);
  await openMenu(page);
  for (const hasText of ["Replaced and deleted", "Make room"])
    await page.locator("summary", { hasText }).press("Enter");
  await pressInMenu(page, "Erase");
  await page.getByText("They are erased").waitFor();
  await reload(page);
  await openMenu(page);
  assert.deepEqual(await page.locator("#saves bdi").allTextContents(), ["one", "An earlier game"]);
});

test("move logs pass to the command line and back", async (t) => {
  const page = await start(t);
  assert.match(await upload(page, readFileSync(join(REPO, "saves/example-cloak.log"))), /You win/);
  await type(page, "save ../won");
  for (const name of ["Download this game", "Download: ../won"]) {
    assert.equal(JSON.parse(mazewright(["replay", await download(page, name), "--json"])).outcome, "won");
  }
  const own = await start(t, exported("own.ron", corridor("East")));
  await type(own, "n. e");
  assert.match(mazewright(["replay", await download(own, "Download this game")]), /c \(w\)|^c$/m);
});

test("after a new export, the game goes on as far as it fits, and a save asks first", async (t) => {
  const page = await start(t, exported("corridor.ron", corridor("East")));
  await type(page, "n. e. save far");
  exported("corridor.ron", corridor("West"));
  await reload(page);
  assert.equal(await room(page), "b");
  assert.match(await story(page), /save far[^]*as far as it fits/);
  await type(page, "restart");
  assert.match(
    await type(page, "load far"),
    /^That save does not fit this game from move 2 on.*\nYour game is unchanged/,
  );
  assert.equal(await room(page), "a");
  await type(page, "yes");
  await reload(page);
  assert.equal(await room(page), "b");
  assert.ok((await rows(page)).includes("An earlier game: c · 2 moves"));
  assert.match(await contents(download(page, "Download: far")), /^n\ne\n/m);
});

test("a file that is not a whole save of this game changes nothing, and players are told so", async (t) => {
  const page = await start(t);
  await type(page, "w. e. s");
  const whole = await contents(download(page, "Download this game"));
  for (const [text, reason] of [
    ["# mazewright log 1\n# world: eight-rooms\ns\ne\n", /another game, "eight-rooms"/],
    ["", /holds no saved game/],
    ["# one\n# two\n", /holds no saved game/],
    [[0x89, 0x50, 0, 0, 0xff], /holds no saved game/],
    ["Dear diary", /damaged, or belongs to another game/],
    ["# mazewright log 99\nn\n", /newer version/],
    [whole.replace(/s\n$/, ""), /cut short: it has 2 of its 3 moves/],
  ]) {
    const answer = await upload(page, text);
    assert.match(answer, reason);
    assert.match(answer, /Your game is unchanged/);
    assert.doesNotMatch(answer, /a\.log|line \d|`/);
    assert.match(await page.locator("#tally").textContent(), /3 moves/);
  }
});

test("the transcript has every command, answer and note, from script or the menu", async (t) => {
  const page = await start(t);
  await type(page, "frobnicate");
  assert.equal(await type(page, "* Too dark. n. <b>"), "Noted for the author.");
  assert.match(await page.locator("#tally").textContent(), /0 moves/);
  await type(page, "w. restart");
  await reload(page);
  const fromMenu = await contents(download(page, "Download the transcript"));
  assert.match(
    fromMenu,
    /^Cloak of Darkness\n[^]*> frobnicate\n.+\n\n> \* Too dark\. n\. <b>\nNoted[^]*Cloakroom/,
  );
  assert.ok((await contents(downloaded(page, () => type(page, "script")))).startsWith(fromMenu));
});

test("it asks the browser to keep its storage, once there is a move to keep", async (t) => {
  const page = await start(t);
  await page.evaluate(
    () => void (navigator.storage.persist = async () => (window.asked = (window.asked ?? 0) + 1)),
  );
  await type(page, "w");
  await type(page, "e");
  assert.equal(await page.evaluate(() => window.asked), 1);
});

test("with storage blocked, the game plays on and says that it cannot save", async (t) => {
  const context = await profile(browser, t);
  await context.addInitScript(() => {
    const get = () => {
      throw new DOMException("denied", "SecurityError");
    };
    for (const name of ["localStorage", "indexedDB", "BroadcastChannel"])
      Object.defineProperty(window, name, { get });
  });
  const page = await open(context, cloak);
  assert.match(await story(page), /cannot save/);
  assert.doesNotMatch(await type(page, "w"), /cannot save/);
  assert.match(await type(page, "save one"), /^The game cannot save/);
  assert.match(await contents(download(page, "Download this game")), /^w$/m);
});

test("with storage full, Restart, Delete and a new export overwrite nothing", async (t) => {
  const context = await profile(browser, t);
  await context.addInitScript(limitStorage);
  const page = await open(context, exported("full.ron", corridor("East")));
  await type(page, "n. save one. e");
  await setFull(page, true);
  assert.match(await type(page, "restart"), /cannot save/);
  await pressInMenu(page, "Delete: one");
  await page.locator("#saving:focus").getByText("cannot save").waitFor();
  await context.addInitScript(() => (window.isFull = true));
  exported("full.ron", corridor("West"));
  await reload(page);
  await type(page, "s");
  assert.match(await page.locator("#tally").textContent(), /Not saved/);
  exported("full.ron", corridor("East"));
  await reload(page);
  assert.equal(await room(page), "c");
  assert.deepEqual(await rows(page), ["one: b · 1 move"]);
});

test("what could not be stored is stored when there is room, even if another tab has moved", async (t) => {
  const context = await profile(browser, t);
  await context.addInitScript(limitStorage);
  const page = await open(context, cloak);
  await setFull(page, true);
  assert.match(await type(page, "w"), /Cloakroom[^]*cannot save/);
  await setFull(page, false);
  assert.match(await type(page, "e"), /can save again/);
  await setFull(page, true);
  await type(page, "s");
  await setFull(page, false);
  await type(await open(context, cloak), "w");
  await page.locator("#story").getByText("another tab").waitFor();
  await type(page, "look");
  await reload(page);
  assert.equal(await room(page), "Cloakroom");
  assert.match((await rows(page)).join(), /An earlier game: .* 3 moves/);
});

test("the endings that have been found are remembered, and the others are not named", async (t) => {
  const source = `Rooms(version: 1, title: "Ends", start: "a", rooms: {"a": ()},
    endings: {"song": (title: "<b>Song</b>", wins: true), "leap": (title: "Leap"), "nap": (title: "Nap")},
    rules: [(instead: "sing", then: [End("song")]), (instead: "jump", then: [End("leap")]), (instead: "sleep", then: [End("nap")])])`;
  const page = await start(t, exported("ends.ron", source));
  assert.match(await type(page, "sing"), /Endings found: 1 of 3/);
  await type(page, "undo");
  assert.match(await type(page, "sing"), /Endings found: 1 of 3/);
  await type(page, "restart");
  await reload(page);
  assert.match(await type(page, "sleep"), /Endings found: 2 of 3/);
  await openMenu(page);
  assert.deepEqual(await page.locator("#ending-list li").allTextContents(), [
    "<b>Song</b>",
    "Not found yet",
    "Nap",
  ]);
});
