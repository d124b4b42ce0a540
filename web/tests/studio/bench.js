// How soon the studio answers an author, in a world the size of Zork I or in each one that is named, and how fast it
// proves. The peer for the proof is the command, so set MAZEWRIGHT to a release build.

import { statSync } from "node:fs";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { DESKTOP, launch, mazewright } from "../support.js";
import { settled, studioOn, writeFiles } from "./support.js";

const RUNS = 21;
const browser = await launch();
const median = (times) => times.toSorted((a, b) => a - b)[times.length >> 1];
const summary = (times) => `median ${median(times).toFixed(1)} ms, worst ${Math.max(...times).toFixed(1)} ms`;

/** The world of `benches/editing.rs`: 120 rooms, 120 items and 360 rules, which the prover cannot soon finish. */
function largeWorld() {
  const each = (entry) => Array.from({ length: 120 }, (_, n) => entry(n, (n + 1) % 120)).join("\n");
  const prose = "Some words of description, as long as a real game's. ".repeat(3);
  return `Rooms(version: 1, title: "Large", start: "r0", carry_limit: 5,
    rooms: {${each((n) => `"r${n}": (text: "${prose}", dark: ${n % 3 === 1}),`)}},
    links: [${each((n, next) => `(from: "r${n}", dir: North, to: "r${next}"),`)}],
    items: {${each((n) => `"i${n}": (at: "r${(n * 7) % 120}", shines: ${n % 9 === 0}, text: "${prose}"),`)}},
    flags: [${each((n) => `"f${n}",`)}],
    rules: [${each(
      (
        n,
        next,
      ) => `(instead: "use", item: "i${n}", when: [At("r${n}"), Has("i${next}")], then: [Set("f${n}")]),
        (instead: "push", item: "i${n}", when: [Flag("f${n}")], then: [Clear("f${next}")]),
        (instead: "eat", item: "i${n}", refuse: "No."),`,
    )}
      (after: "wait", when: [${each((n) => `Flag("f${n}"),`)}], then: [Win("!")])])`;
}

/** Runs in the page. It notes when each thing happens, and changes nothing. */
function watch() {
  const notes = (window.notes = { frames: [], underlines: [], proofs: [], isProving: false });
  let pressed = 0;
  addEventListener(
    "keydown",
    ({ timeStamp }) => {
      pressed = timeStamp;
      requestAnimationFrame(() => setTimeout(() => notes.frames.push(performance.now() - timeStamp)));
    },
    true,
  );
  let wasUnderlined = false;
  new MutationObserver(() => {
    const isUnderlined = document.querySelector(".cm-activeLine .cm-lintRange-error") !== null;
    if (isUnderlined && !wasUnderlined) notes.underlines.push(performance.now() - pressed);
    wasUnderlined = isUnderlined;
  }).observe(document, { childList: true, subtree: true });
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (request) {
    if (request.check) {
      const asked = performance.now();
      notes.isProving = true;
      this.addEventListener("message", function hear({ data }) {
        if (!data.Ok?.deadEnds) return;
        this.removeEventListener("message", hear);
        notes.proofs.push(performance.now() - asked);
        notes.isProving = false;
      });
    }
    post.call(this, request);
  };
}

async function visit(address) {
  const page = await browser.newPage(DESKTOP);
  await page.addInitScript(watch);
  await page.goto(address);
  const opened = await (
    await page.waitForFunction(() => document.querySelector("#app:not([hidden])") && performance.now())
  ).jsonValue();
  return { page, opened };
}

const notesOf = (page) => page.evaluate(() => window.notes);

/** Each slip is made in the middle of a proof, and then taken back. */
async function editing(name, world) {
  const { page } = await visit(studioOn(world));
  await page.keyboard.press("ControlOrMeta+Home");
  const [keys, cancellings] = [[], []];
  for (let run = 0; run < RUNS; run++) {
    await page.waitForFunction(() => window.notes.isProving);
    await page.waitForTimeout(200);
    await page.evaluate(() => Object.assign(window.notes, { isProving: false, frames: [] }));
    const start = performance.now();
    const closings = page.workers().map((worker) => new Promise((resolve) => worker.once("close", resolve)));
    await page.keyboard.press("@");
    await Promise.race(closings);
    cancellings.push(performance.now() - start);
    await page.waitForFunction(
      (run) => window.notes.underlines.length > run && window.notes.frames.length > 0,
      run,
    );
    keys.push((await notesOf(page)).frames[0]);
    await page.keyboard.press("Backspace");
  }
  console.log(
    `${name}\n  from an edit to its underline: ${summary((await notesOf(page)).underlines)} (target: 100 ms)`,
  );
  console.log(`  from an edit to the end of its cancelled proof: ${summary(cancellings)}`);
  console.log(`  from a key to the next frame, during a proof: ${summary(keys)}`);

  // A world that does not load is not proved.
  await page.keyboard.press("@");
  await settled(page);
  await page.evaluate(() => (window.notes.frames = []));
  await page.keyboard.type("@".repeat(RUNS), { delay: 500 });
  console.log(`  the same, with no proof: ${summary((await notesOf(page)).frames)}`);
  await page.close();
}

/** The two are timed by turns, so that a busy machine slows both. */
async function proving(world) {
  const address = studioOn(world);
  const { page, opened } = await visit(address);
  console.log(`${world}: ${(statSync(fileURLToPath(address)).size / 1e6).toFixed(2)} MB (target: 3 MB)`);
  console.log(`  from opening the file to the editor: ${opened.toFixed(0)} ms`);
  const native = [];
  for (let run = 0; run < 11; run++) {
    await page.locator("#endings li").first().waitFor();
    const start = performance.now();
    mazewright(["check", world]);
    native.push(performance.now() - start);
    await page.keyboard.press("Enter");
    await settled(page);
  }
  const [first, ...later] = (await notesOf(page)).proofs;
  console.log(`  the command: ${summary(native)}\n  the first proof: ${first.toFixed(0)} ms`);
  console.log(
    `  later proofs: ${summary(later)}; ${(median(later) / median(native)).toFixed(1)}× (target: 3×)`,
  );
  await page.close();
}

const named = process.argv.slice(2);
for (const world of named) await editing(world, resolve(process.env.INIT_CWD ?? "", world));
if (named.length === 0) {
  writeFiles({ "large.ron": largeWorld() });
  await editing("120 rooms, 120 items and 360 rules", "large.ron");
  await proving("salt");
}
await browser.close();
