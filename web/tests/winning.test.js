// Every bundled world is won with buttons alone.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { press } from "./press.js";
import { answerTo, exported, folder, launch, mazewright, open, PHONE, REPO } from "./support.js";

const browser = await launch();
after(() => browser.close());

/** The moves that typing these lines in the terminal makes, as canonical commands. */
function movesOf(world, lines) {
  mazewright(["play", world, "--log", "moves.log", "--force"], lines.join("\n") + "\n");
  return readFileSync(join(folder, "moves.log"), "utf8").match(/^(?!#|q$).+/gm) ?? [];
}

/** The positions of the buttons that lead through the open sheet to one whose line matches, if any do. */
const findInSheet = (page, pattern) =>
  page.locator("#actions[open] #action-list").evaluate((list, pattern) => {
    const search = () => {
      const found = [...list.children].findIndex((button) => pattern.test(button.value));
      if (found >= 0) return [found];
      for (let at = 0; at < list.children.length; at++) {
        if (list.children[at].hasAttribute("value")) continue;
        list.children[at].click();
        const rest = search();
        document.getElementById("actions-back").click();
        if (rest) return [at, ...rest];
      }
    };
    return search();
  }, pattern);

async function pressInSheet(page, pattern) {
  const path = await findInSheet(page, pattern);
  for (const at of path ?? []) await press(page.locator("#action-list button").nth(at));
  return path !== undefined;
}

/** Plays the last of the moves. */
async function playByButtons(page, world, moves) {
  const command = moves.at(-1);
  const [verb, item = ""] = command.split(" ");
  const first = async (...selectors) => {
    for (const selector of selectors) if (await page.locator(selector).count()) return page.locator(selector);
  };
  const exit = await first(`#exits [value="${command}"]`);
  if (exit) return answerTo(page, () => press(exit));

  const isDirection = /^([nsewud]|[ns][ew]|in|out)$/.test(command);
  const opener = isDirection ? "#other-way" : `:is(#here, #carried) [value="${item}"]`;
  await press(await first(opener, "#other"));
  if (await findInSheet(page, new RegExp(`^${command}$`)))
    return answerTo(page, () => pressInSheet(page, new RegExp(`^${command}$`)));

  // What is left has a topic: a choice in a conversation, or else words from the story.
  const isChoice = (number) =>
    movesOf(world, [...moves.slice(0, -1), `talk ${item}`, number]).join() === moves.join();
  const number = verb === "ask" && [1, 2, 3, 4, 5, 6, 7, 8, 9].find(isChoice);
  if (number) {
    await answerTo(page, () => pressInSheet(page, new RegExp(`^talk ${item}$`)));
    return answerTo(page, () => press(page.locator(".choice:enabled").nth(number - 1)));
  }
  assert.ok(await pressInSheet(page, new RegExp(`^${verb} (.* )?$`)), `no button for: ${command}`);
  for (const word of command.replace(/^(.* about|\S+) /, "").split(" ")) {
    await press(page.locator("#words"));
    assert.ok(await pressInSheet(page, new RegExp(` ${word}$`)), `no button for: ${word}`);
  }
  return answerTo(page, () => press(page.locator("#send")));
}

for (const world of mazewright(["worlds"]).match(/^\S+/gm)) {
  test(`${world} is won with buttons alone`, async (t) => {
    const walkthrough = readFileSync(join(REPO, `worlds/tests/${world}.transcript`), "utf8");
    const route = movesOf(world, walkthrough.match(/(?<=^> ).+/gm));
    const context = await browser.newContext(PHONE);
    t.after(() => context.close());
    const page = await open(context, exported(world));
    let reply;
    for (let moves = 1; moves <= route.length; moves++)
      reply = await playByButtons(page, world, route.slice(0, moves));
    assert.match(reply, new RegExp(`You win, in ${route.length} moves`));
  });
}
