// How soon a page gives its first prompt, and answers a move. The peer is the same browser showing a page of plain text.

import { statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { DESKTOP, exported, folder, launch } from "./support.js";

const browser = await launch();
const quantile = (times, share) =>
  times.toSorted((a, b) => a - b)[Math.floor((times.length - 1) * share)].toFixed(1);

/** From the start of navigation to the first text of the story. */
async function opening(address) {
  const page = await browser.newPage(DESKTOP);
  await page.addInitScript(() => {
    window.shown = new Promise((resolve) => {
      const check = () => document.querySelector(".turn") && resolve(performance.now());
      new MutationObserver(check).observe(document, { childList: true, subtree: true });
    });
  });
  await page.goto(address);
  return { page, time: await page.evaluate(() => window.shown) };
}

/**
 * From sending each line until its reply is stored and laid out. The map beside the story is drawn in a pause, so with
 * `untilDrawn` the time runs on until that is laid out too, less the pause.
 */
const moves = (page, lines, count, untilDrawn = false) =>
  page.evaluate(
    async ([lines, count, untilDrawn]) => {
      const [times, pause] = [[], untilDrawn ? 40 : 0];
      for (let move = 0; move < count; move++) {
        const shown = new Promise((resolve) => {
          const observer = new MutationObserver(() => resolve(observer.disconnect()));
          observer.observe(document.getElementById(untilDrawn ? "side-map" : "story"), { childList: true });
        });
        document.getElementById("line").value = lines[move % lines.length];
        const start = performance.now();
        document.getElementById("send").click();
        await shown;
        times.push(performance.now() - start - pause);
        await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
      }
      return times;
    },
    [lines, count, untilDrawn],
  );

writeFileSync(join(folder, "plain.html"), '<!doctype html><p class="turn">Text.');
const showcase = exported("showcase");
// The showcase has no pictures, so this is the size before them.
console.log(`showcase: ${(statSync(fileURLToPath(showcase)).size / 1e6).toFixed(2)} MB (target: 1.5 MB)`);
for (const [name, address] of Object.entries({
  "plain text": pathToFileURL(join(folder, "plain.html")).href,
  showcase,
})) {
  const times = [];
  for (let run = 0; run < 11; run++) {
    const { page, time } = await opening(address);
    times.push(time);
    await page.close();
  }
  console.log(`${name}: first prompt after ${quantile(times, 0.5)} ms (median of 11; target: 300 ms)`);
}
const { page } = await opening(showcase);
const times = await moves(page, ["n", "s"], 1100);
for (const [name, some] of Object.entries({
  "moves 1 to 100": times.slice(0, 100),
  "after 1,000": times.slice(1000),
})) {
  console.log(`${name}: median ${quantile(some, 0.5)} ms, 95th percentile ${quantile(some, 0.95)} ms`);
}
console.log(await page.locator("#tally").textContent());
await page.close();

// A corridor that is walked from end to end, as rooms and as a grid. A move should cost the same at both ends.
const LENGTH = 1000;
const ids = Array.from({ length: LENGTH }, (_, at) => `"r${at}"`);
const rooms = ids.map((id) => `${id}: ()`);
const links = ids.slice(1).map((id, at) => `(from: ${ids[at]}, dir: East, to: ${id})`);
const wall = "#".repeat(LENGTH * 16);
for (const [name, address, steps] of [
  [
    "rooms",
    exported("row.ron", `Rooms(version: 1, title: "Row", start: "r0", rooms: {${rooms}}, links: [${links}])`),
    900,
  ],
  ["cells", exported("row.txt", `${wall}\n#S${".".repeat(wall.length - 4)}G#\n${wall}\n`), 15_300],
]) {
  const { page } = await opening(address);
  let seen = 1;
  for (const more of [94, steps]) {
    for (let left = more; left > 0; left -= 900)
      await moves(page, ["e. ".repeat(Math.min(left, 900))], 1, true);
    seen += more;
    const median = quantile(await moves(page, ["w", "e"], 40, true), 0.5);
    console.log(`a move and its map, with ${seen} ${name} seen: median ${median} ms`);
  }
  await page.close();
}
await browser.close();
