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

/** From sending each line until its reply is stored and laid out. */
const moves = (page, lines, count) =>
  page.evaluate(
    async ([lines, count]) => {
      const times = [];
      for (let move = 0; move < count; move++) {
        const shown = new Promise((resolve) => {
          const observer = new MutationObserver(() => resolve(observer.disconnect()));
          observer.observe(document.getElementById("story"), { childList: true });
        });
        document.getElementById("line").value = lines[move % lines.length];
        const start = performance.now();
        document.getElementById("send").click();
        await shown;
        times.push(performance.now() - start);
        await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
      }
      return times;
    },
    [lines, count],
  );

writeFileSync(join(folder, "plain.html"), '<!doctype html><p class="turn">Text.');
const showcase = exported("showcase");
console.log(`showcase: ${statSync(fileURLToPath(showcase)).size} bytes`);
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
  console.log(`${name}: first prompt after ${quantile(times, 0.5)} ms (median of 11)`);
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
await browser.close();
