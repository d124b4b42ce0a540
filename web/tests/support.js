// Exports worlds with the real binary, and opens the pages in a real browser.

import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { press } from "./press.js";

export const REPO = resolve(import.meta.dirname, "../..");
export const PHONE = { viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true };
export const DESKTOP = { viewport: { width: 1280, height: 800 } };

export const folder = mkdtempSync(join(tmpdir(), "mazewright-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

export function mazewright(args, input = "") {
  const binary = process.env.MAZEWRIGHT ?? join(REPO, "target/debug/mazewright");
  const env = { ...process.env, LANGUAGE: "en", MAZEWRIGHT_SAVES: join(folder, "saves") };
  return execFileSync(binary, args, {
    cwd: folder,
    encoding: "utf8",
    env,
    input,
    maxBuffer: Infinity,
    stdio: "pipe",
  });
}

/** Gives the page's address. With a source, the world is first written to a file of that name. */
export function exported(world, source) {
  if (source) writeFileSync(join(folder, world), source);
  const page = join(folder, `${world}.html`);
  mazewright(["export", world, "-o", page, "--force"]);
  return pathToFileURL(page).href;
}

export function launch() {
  const onPath = process.env.PATH.split(delimiter).map((directory) => join(directory, "chromium"));
  return chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath.find(existsSync) });
}

export async function open(context, address) {
  const page = await context.newPage();
  page.setDefaultTimeout(20_000);
  page.on("pageerror", (error) => {
    throw error;
  });
  await page.goto(address);
  await page.locator(".turn").first().waitFor();
  return page;
}

export const lastTurn = (page) => page.locator(".turn").last();

/** Does something that the game answers, and gives the answer. */
export async function answerTo(page, act) {
  await lastTurn(page).evaluate((turn) => (turn.isAnswered = true));
  await act();
  await page.locator("#story").evaluate(async (story) => {
    for (let tries = 0; !story.lastChild || story.lastChild.isAnswered; tries++) {
      if (tries > 4000) throw new Error("no answer");
      await new Promise((resolve) => setTimeout(resolve, 5));
    }
  });
  return (await lastTurn(page).locator("> :not(.echo)").allTextContents()).join("\n");
}

export const type = (page, line) =>
  answerTo(page, async () => {
    await page.locator("#line").fill(line);
    await page.locator("#line").press("Enter");
  });

/** Taps one button after another. The last must make a move. */
export const tap = (page, ...labels) =>
  answerTo(page, async () => {
    for (const label of labels) {
      const scope = page.locator((await page.locator("dialog[open]").count()) ? "dialog[open]" : "#app");
      const name = typeof label === "string" ? new RegExp(`^${label}( worn)?$`) : label;
      await press(scope.getByRole("button", { name }).first());
      if (label !== labels.at(-1)) await page.locator("dialog[open]").waitFor();
    }
  });

/** A browser profile of the test's own. */
export async function profile(browser, t, options = DESKTOP) {
  const context = await browser.newContext(options);
  t.after(() => context.close());
  return context;
}

export const room = (page) => page.locator("#room").textContent();
export const story = (page) => page.locator("#story").textContent();
export const reload = (page) => page.reload().then(() => page.locator(".turn").first().waitFor());

/** By key, since two quick clicks on one spot would count as a double click. */
export const openMenu = (page) => page.locator("#open-menu").press("Enter");

/** Presses a button of the menu, which it opens if need be. */
export async function pressInMenu(page, name) {
  if (!(await page.locator("#menu[open]").count())) await openMenu(page);
  await page.locator("#menu").getByRole("button", { name }).first().press("Enter");
}

/** The rows of saves that show in the menu. */
export async function rows(page) {
  await openMenu(page);
  const texts = await page.locator("#saves .name:visible").allInnerTexts();
  await page.keyboard.press("Escape");
  return texts.map((text) => text.split("\n").slice(0, 2).join(": "));
}
