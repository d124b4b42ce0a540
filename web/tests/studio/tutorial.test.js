// The tutorial, in the studio: from an empty project to an exported page that plays.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { answerTo, launch, mazewright, open, profile, type } from "../support.js";
import {
  answer,
  click,
  currentLine,
  download,
  echoes,
  eventually,
  game,
  notice,
  openStudio,
  paste,
  replace,
  repoFile,
  settled,
  SOUND,
  story,
  studioOn,
  text,
  writeFiles,
  zipped,
} from "./support.js";

const browser = await launch();
after(() => browser.close());

const step = (name) => repoFile(`docs/tutorial/${name}.ron`);

test("the tutorial leads from an empty project to an exported page that plays", async (t) => {
  const context = await profile(browser, t);
  const page = await openStudio(context, studioOn());
  await page.locator("#open-projects").click();
  await click(page, "Empty project");
  await answer(page, "Fair");
  await eventually(() => settled(page), "The world does not load.");

  // Two rooms
  await paste(page, step("1-rooms"));
  assert.equal(await settled(page), SOUND);
  await eventually(() => story(page), /The urn has gone cold/);
  assert.match(await type(game(page), "e"), /You win, in 1 move/);

  // A mirror. The move is played again, and now leads elsewhere.
  await paste(page, step("2-mirror"));
  await eventually(() => story(page), /Nothing is where it seems/);
  assert.deepEqual(await echoes(page), ["e"]);
  assert.match(await type(game(page), "s"), /You win, in 2 moves/);

  // A locked door stops the replay.
  await paste(page, step("3-door"));
  await eventually(() => story(page), /`s` no longer works/);
  await eventually(() => page.locator("#endings code").textContent(), /^take key\. e\. unlock gate with key/);

  // A rule
  await paste(page, step("4-rule"));
  assert.equal(await settled(page), SOUND);
  await click(page, "Restart");
  await eventually(() => echoes(page), []);
  assert.match(await type(game(page), "rattle the urn"), /A key drops out/);
  await type(game(page), "shake urn");
  assert.match(await answerTo(game(page), () => click(page, "Trace")), /world\.ron:24.*has fired before/);
  assert.match(await answerTo(game(page), () => click(page, "State")), /key.*tent/);

  // A dead end
  await replace(page, 'to: "hall"', 'to: "hall", one_way: true');
  assert.equal(await text(page), step("5-dead-end"));
  assert.equal(await settled(page), "Winnable, but a player can get stuck.");
  assert.match(await page.locator("#problems").textContent(), /the small key is out of reach for good/);
  assert.match(await page.locator(".cm-line:has(.cm-lintRange-error)").textContent(), /one_way: true/);
  await click(page.locator("#problems"), "Show me");
  await eventually(() => echoes(page), ["e"]);

  // The advice stays in sight while it is being taken.
  await replace(page, "one_way: true", "one_way: true, when: [Ha");
  assert.equal(await settled(page), "The world does not load.");
  assert.match(await page.locator("#earlier").innerText(), /Add a way back/);

  // The fix, and a win to keep
  await paste(page, step("6-fix"));
  assert.equal(await settled(page), SOUND);
  assert.equal(await page.locator(".cm-lintRange").count(), 0);
  await eventually(() => story(page), /The turnstile turns one way only/);
  assert.match(await type(game(page), "shake urn. take key. e. s"), /You win/);
  await click(page, "Keep this win as the walkthrough");
  await eventually(() => notice(page), /Kept as win\.log/);
  assert.match(await text(page), /walkthroughs: \["win\.log"\]/);
  assert.equal(await settled(page), SOUND);

  // A map
  await page.getByRole("tab", { name: "Map" }).click();
  await page.getByRole("link", { name: /Hall of Mirrors/ }).click();
  assert.match(await currentLine(page), /"hall": \(name/);

  // Share it. The command line takes the folder as it is, and makes the same page of it.
  const exported = await download(page, "#export");
  writeFiles(await zipped(page));
  assert.match(mazewright(["check", "fair"]), /Winnable: yes. Dead ends: none. 0 errors, 0 warnings/);
  assert.ok(mazewright(["export", "fair", "-o", "-"]) === readFileSync(exported, "utf8"));
  const played = await open(context, pathToFileURL(exported).href);
  assert.match(await type(played, "shake urn. take key. e. s"), /The last bus is waiting[^]*You win/);
});
