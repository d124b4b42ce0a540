// The editor, the guide and the proof.

import assert from "node:assert/strict";
import { readFileSync, statSync } from "node:fs";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { launch, mazewright, profile, type } from "../support.js";
import {
  answer,
  click,
  currentLine,
  download,
  drop,
  echoes,
  eventually,
  fileTabs,
  game,
  notice,
  openStudio,
  paste,
  replace,
  repoFile,
  select,
  settled,
  SOUND,
  story,
  studioOn,
  text,
  texts,
  writeFiles,
  zipped,
} from "./support.js";

const browser = await launch();
after(() => browser.close());

const studio = studioOn();
const visit = async (t, address = studio) => openStudio(await profile(browser, t), address);
const PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 3"><path d="M0 0h4v3z"/></svg>';

test("it is under 3 MB, opens on the template, and every example plays", async (t) => {
  assert.ok(statSync(fileURLToPath(studio)).size < 3e6);
  const page = await visit(t);
  assert.equal(await settled(page), SOUND);
  await eventually(() => story(page), /You have been locked in/);
  const titles = await page.locator("#examples button").allTextContents();
  assert.equal(titles.length, mazewright(["worlds"]).trim().split("\n").length);
  for (const title of titles) {
    await page.locator("#open-projects").click();
    await click(page.locator("#examples"), title);
    await eventually(() => game(page).locator("#title").textContent(), title);
  }
});

test("a world with pictures and a style sheet exports as it does from the command line", async (t) => {
  const page = await visit(t, studioOn("salt"));
  assert.equal(await settled(page), SOUND);
  const exported = readFileSync(await download(page, "#export"), "utf8");
  writeFiles(await zipped(page));
  assert.ok(mazewright(["export", "salt", "-o", "-"]) === exported);
});

test("a slip is underlined, the game carries on, and a quick fix mends it", async (t) => {
  const page = await visit(t);
  const before = await text(page);
  assert.ok((await page.locator(".token-variable").allTextContents()).includes('"garden"'));
  await replace(page, 'to: "study"', '/* 😀 */ to: "stduy"');
  assert.equal(await settled(page), "The world does not load.");
  assert.equal(await page.locator(".cm-lintRange-error").textContent(), "stduy");
  assert.equal(await page.locator("#problems > li").count(), 1);
  assert.match(await type(game(page), "e"), /Somebody has left/);
  await page.locator("#export").click();
  await eventually(() => notice(page), /nothing to export yet/);

  await page.locator(".cm-content").press("ControlOrMeta+.");
  await page.keyboard.press("Enter");
  assert.equal(await text(page), before.replace('to: "study"', '/* 😀 */ to: "study"'));
  assert.equal(await settled(page), SOUND);
});

test("brackets are closed, and lines are indented inside them", async (t) => {
  const page = await visit(t);
  await paste(page, "Rooms");
  await page.keyboard.type('(\nrooms: {\n"a": (),\n\n"b": (),');
  const lines = ["Rooms(", "    rooms: {", '        "a": (),', "", '        "b": (),', "    }", ")"];
  assert.equal(await text(page), lines.join("\n"));
});

test("completion and hover come from the language server", async (t) => {
  const page = await visit(t);
  await select(page, "Score(1)");
  await page.keyboard.type("Dest");
  await page.getByRole("option", { name: "Destroy" }).click();
  await page.keyboard.type('("de');
  await page.getByRole("option", { name: "desk" }).click();
  assert.match(await currentLine(page), /Destroy\("desk"\)\]/);
  assert.equal(await settled(page), SOUND);
  await page.locator(".token-enumMember", { hasText: "Destroy" }).hover();
  assert.match(await page.locator(".cm-tooltip-hover").textContent(), /off stage/);
  await select(page, "Dest");
  await page.keyboard.press("F1");
  await eventually(() => notice(page), /off stage/);
});

test("definitions and renaming reach across files, and a renaming can be undone", async (t) => {
  const page = await visit(t);
  await click(page, "Files");
  await click(page, "New file");
  await answer(page, "cellar");
  await eventually(() => fileTabs(page), ["world.ron", "cellar.ron", "win.transcript"]);
  await paste(page, 'Part(rooms: {"cellar": ()}, links: [(from: "hall", dir: Down, to: "cellar")])');
  assert.equal(await settled(page), SOUND);
  assert.match(await type(game(page), "d"), /cellar/);

  const before = await texts(page);
  await select(page, "hal");
  await page.keyboard.press("F12");
  await eventually(() => currentLine(page), /"hall": \(name: "Hall"/);
  await page.keyboard.press("F2");
  await answer(page, "study");
  await eventually(() => page.locator("#answer-refusal").textContent(), /study/);
  await answer(page, "lobby");
  await eventually(() => notice(page), /hall is now lobby/);
  const renamed = await texts(page);
  for (const path of ["world.ron", "cellar.ron"]) {
    assert.equal(renamed[path], before[path].replaceAll('"hall"', '"lobby"'));
  }
  await click(page.locator("#notice"), "Undo");
  assert.deepEqual(await texts(page), before);
});

test("a picture that is dropped on a room is added, written there and shown", async (t) => {
  const page = await visit(t);
  await drop(page.locator(".cm-line", { hasText: '"hall": (' }).getByText("name"), "hall.svg", PICTURE);
  await eventually(() => notice(page), /Added art\/hall\.svg/);
  await page.keyboard.type("Bare boards.");
  assert.match(await currentLine(page), /\(picture: \(file: "art\/hall.svg", alt: "Bare boards."\), name/);
  await game(page).getByRole("img", { name: "Bare boards." }).waitFor();
  assert.equal((await texts(page))["art/hall.svg"], PICTURE);
});

test("a picture that is named before it is added is missed until then", async (t) => {
  const page = await visit(t);
  await replace(page, "intro:", 'cover: (file: "art/cover.svg", alt: "A door."), intro:');
  assert.equal(await settled(page), "The world does not load.");
  await drop(page.locator("#findings"), "cover.svg", PICTURE);
  await eventually(() => settled(page), SOUND);
  assert.equal(await page.locator("#problems > li").count(), 0);
  await game(page).getByRole("img", { name: "A door." }).waitFor();
});

test("each ending is listed, and its route is played", async (t) => {
  const page = await visit(t);
  await paste(
    page,
    `Rooms(version: 1, title: "Ends", start: "a", rooms: {"a": (), "b": ()}, flags: ["never"],
      links: [(from: "a", dir: North, to: "b")],
      endings: {"up": (title: "Aloft", wins: true), "down": (title: "Asleep"), "out": (title: "Never")},
      rules: [(instead: "jump", when: [At("b")], then: [End("up")]), (instead: "sleep", when: [At("a")], then: [End("down")]),
        (instead: "sing", when: [Flag("never")], then: [End("out")])])`,
  );
  assert.equal(await settled(page), SOUND);
  const endings = page.locator("#endings li");
  assert.deepEqual(await endings.allTextContents(), [
    "AloftShow men. jump",
    "AsleepShow mesleep",
    "NeverIt cannot be reached.",
  ]);
  await click(endings.first(), "Show me");
  await eventually(() => echoes(page), ["n", "jump"]);
  await page.locator("#keep-walkthrough").waitFor();
  await click(endings.nth(1), "Show me");
  await eventually(() => echoes(page), ["sleep"]);
  assert.ok(await page.locator("#keep-walkthrough").isHidden());
});

test("an edit cancels a long proof", async (t) => {
  const page = await visit(t);
  await page.locator("#budget").selectOption("600");
  await paste(page, repoFile("benches/games/pellam.ron"));
  await eventually(() => story(page), /Pellam/);
  assert.equal(await page.locator("#verdict b").textContent(), "Checking…");
  await paste(page, repoFile("docs/tutorial/5-dead-end.ron"));
  assert.equal(await settled(page), "Winnable, but a player can get stuck.");
  await eventually(() => page.workers().length, 3);
});

test("the guide is the docs, and a recipe opens as a project", async (t) => {
  const page = await visit(t);
  await page.getByRole("tab", { name: "Guide" }).click();
  await page.locator("#guide").getByRole("link", { name: "recipe" }).first().click();
  const headings = repoFile("docs/recipes.md").match(/(?<=^## ).*/gm);
  assert.deepEqual(await page.locator("#guide h3").allTextContents(), headings);
  await page.getByRole("button", { name: "Open as a new project" }).first().click();
  const [recipe] = /(?<=```ron\n)[^`]*/.exec(repoFile("docs/recipes.md"));
  await eventually(() => text(page), recipe);
  assert.equal(await settled(page), SOUND);
});
