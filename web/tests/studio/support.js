// Writes studios with the real binary, and works in them as an author does.

import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { strFromU8, unzipSync } from "fflate";
import { folder, mazewright, REPO } from "../support.js";

export const SOUND = "Winnable, with no dead ends.";

export const repoFile = (path) => readFileSync(join(REPO, path), "utf8");

/** Writes files, by their paths from the tests' folder. */
export function writeFiles(files) {
  for (const [path, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), contents);
  }
}

/** Gives the address of a studio that opens on this world, or on the template. */
export function studioOn(...world) {
  const page = join(folder, `${world.join()}-studio.html`.replaceAll("/", "-"));
  mazewright(["studio", ...world, "-o", page, "--force"]);
  return pathToFileURL(page).href;
}

/** Any error in the page fails the test, and so does any request that it makes. */
export async function openStudio(context, address) {
  const page = await context.newPage();
  page.setDefaultTimeout(30_000);
  page.on("pageerror", (error) => {
    throw error;
  });
  page.on("request", (request) => {
    if (request.url() !== address) assert.match(request.url(), /^(blob|data):/);
  });
  await page.goto(address);
  await settled(page);
  return page;
}

/** Waits for the verdict on the text as it stands, and gives it. */
export async function settled(page) {
  await page.locator('#verdict[aria-busy="false"]').waitFor();
  return page.locator("#verdict b").textContent();
}

export async function reload(page) {
  await page.reload();
  await settled(page);
}

/** Waits until `read` gives this value, or text that matches this pattern. */
export async function eventually(read, wanted) {
  for (const deadline = Date.now() + 30_000; ; await new Promise((resolve) => setTimeout(resolve, 25))) {
    try {
      return wanted instanceof RegExp
        ? assert.match(await read(), wanted)
        : assert.deepEqual(await read(), wanted);
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

export const game = (page) => page.frameLocator("#game iframe");
export const story = (page) => game(page).locator("#story").textContent();
export const echoes = (page) => game(page).locator(".echo").allTextContents();
export const notice = (page) => page.locator("#notice").textContent();
export const fileTabs = (page) => page.locator("#file-tabs button").allTextContents();
export const click = (page, name) => page.getByRole("button", { name, exact: true }).click();

/** The text in the editor. It must be short, since only the lines near the window are in the page. */
export const text = async (page) => (await page.locator(".cm-line").allTextContents()).join("\n");
export const currentLine = (page) => page.locator(".cm-activeLine").textContent();

/** Replaces the whole text, as pasting does. */
export async function paste(page, source) {
  await page.locator(".cm-content").focus();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.insertText(source);
}

/** Selects the first place that has these words. */
export async function select(page, words) {
  await page.locator(".cm-content").focus();
  await page.keyboard.press("ControlOrMeta+Home");
  await page.keyboard.press("ControlOrMeta+f");
  await page.keyboard.type(words);
  await page.keyboard.press("Enter");
  await page.keyboard.press("Escape");
}

export async function replace(page, words, others) {
  await select(page, words);
  await page.keyboard.insertText(others);
}

/** Answers the question that is being asked. */
export async function answer(page, words) {
  await page.locator("#answer").fill(words);
  await page.keyboard.press("Enter");
}

/** Presses a button that gives a file, and keeps that in the tests' folder. */
export async function download(page, id) {
  const [file] = await Promise.all([page.waitForEvent("download"), page.locator(id).click()]);
  const path = join(folder, "downloads", file.suggestedFilename());
  await file.saveAs(path);
  return path;
}

/** The project's zip, as bytes by path. */
export const zipped = async (page, id = "#download") => unzipSync(readFileSync(await download(page, id)));

/** The project's texts, by their paths from its folder. */
export async function texts(page, id) {
  const entries = Object.entries(await zipped(page, id));
  return Object.fromEntries(entries.map(([path, bytes]) => [path.replace(/^.*?\//, ""), strFromU8(bytes)]));
}

/** Opens files as a new project. They are given by name. */
export async function openFiles(page, files) {
  await page.locator("#open-projects").click();
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), page.locator("#import").click()]);
  const file = ([name, contents]) => ({
    name,
    mimeType: "application/octet-stream",
    buffer: Buffer.from(contents),
  });
  await chooser.setFiles(Object.entries(files).map(file));
}

/** Drops a text file just inside the left edge of an element. */
export async function drop(locator, name, contents) {
  await locator.evaluate(
    (element, [name, contents]) => {
      const [dataTransfer, { left, top, height }] = [new DataTransfer(), element.getBoundingClientRect()];
      dataTransfer.items.add(new File([contents], name));
      const where = { clientX: left + 1, clientY: top + height / 2 };
      element.dispatchEvent(
        new DragEvent("drop", { bubbles: true, cancelable: true, dataTransfer, ...where }),
      );
    },
    [name, contents],
  );
}
