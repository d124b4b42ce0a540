// Pictures, themes and options in the page, and that none of them can run a script or fetch.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { answerTo, DESKTOP, exported, folder, launch, mazewright, open, REPO, type } from "./support.js";

const browser = await launch();
after(() => browser.close());

async function visit(t, address, options = {}) {
  const context = await browser.newContext({ ...DESKTOP, ...options });
  t.after(() => context.close());
  return open(context, address);
}

/** Gives the address of a local server, and the paths that it has been asked for. */
async function serve(t, respond) {
  const asked = [];
  const server = createServer((request, response) => {
    asked.push(request.url);
    respond(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  return { origin: `http://127.0.0.1:${server.address().port}`, asked };
}

const gallery = join(folder, "gallery.html");
mazewright(["export", join(REPO, "tests/fixtures/v1/gallery.ron"), "-o", gallery]);
const galleryAddress = pathToFileURL(gallery).href;
const world = (fields) => `Rooms(version: 1, title: "T", start: "a", ${fields})`;
const style = (page, selector, property) =>
  page
    .locator(selector)
    .first()
    .evaluate((element, name) => getComputedStyle(element)[name], property);

/** Waits until every picture in the story is drawn, and gives their `alt`. */
async function drawn(page) {
  await page.waitForFunction(() => [...document.images].every((image) => image.naturalWidth > 0));
  return page.locator("#story img").evaluateAll((images) => images.map((image) => image.alt));
}

async function choose(page, ...settings) {
  await page.locator("#open-menu").click();
  for (const id of settings) await page.locator(id).click();
  await page.keyboard.press("Escape");
}

test("every kind of picture is drawn, the cover is the icon, and the status follows play", async (t) => {
  const page = await visit(t, galleryAddress);
  assert.match(await page.locator("#status").textContent(), /2d/);
  for (const line of ["x frame", "x meter", "push meter", "look"]) await type(page, line);
  assert.deepEqual(await drawn(page), [
    ...["A green door.", "A ticket.", "A dim hall.", "A dot.", "A slot."],
    ...["The meter shows 1d.", "A bright hall."],
  ]);
  assert.match(await page.locator("#status").textContent(), /1d/);
  const cover = await page.locator(".cover img").first().getAttribute("src");
  assert.match(cover, /^data:image\/svg\+xml/);
  assert.equal(await page.locator("link[rel=icon]").getAttribute("href"), cover);
});

test("the theme applies until the player chooses otherwise", async (t) => {
  const page = await visit(t, galleryAddress);
  assert.equal(await style(page, "body", "backgroundColor"), "rgb(16, 32, 48)");
  assert.equal(await style(page, "#story", "color"), "rgb(240, 240, 232)");
  assert.equal(await style(page, ".heading", "color"), "rgb(255, 204, 102)");
  assert.equal(await style(page, ".heading", "letterSpacing"), "2px");
  assert.match(await style(page, "#story", "fontFamily"), /^system-ui/);
  await choose(page, "#theme-light");
  assert.equal(await style(page, "body", "backgroundColor"), "rgb(250, 246, 236)");
  assert.equal(await style(page, ".heading", "color"), "rgb(150, 55, 28)");
});

test("the player's settings outrank a style sheet", async (t) => {
  const sheet = ":root { --ink: red !important } body { background: blue } #story { font-size: 9px }";
  writeFileSync(join(folder, "loud.css"), sheet);
  const page = await visit(t, exported("loud.ron", world(`rooms: {"a": ()}, theme: (css: "loud.css")`)));
  const looks = async () => [
    await style(page, "#story", "color"),
    await style(page, "body", "backgroundColor"),
    await style(page, "#story", "fontSize"),
  ];
  assert.deepEqual(await looks(), ["rgb(255, 0, 0)", "rgb(0, 0, 255)", "9px"]);
  await choose(page, "#theme-dark", "#size-large");
  assert.deepEqual(await looks(), ["rgb(233, 225, 209)", "rgb(26, 24, 21)", "22px"]);
});

test("the documented selectors and variables are in the page", async (t) => {
  const page = await visit(t, exported("salt"));
  for (const line of ["xyzzyx", "talk to curator", "quit"]) await type(page, line);
  const manual = readFileSync(join(REPO, "docs/looks.md"), "utf8");
  const names = [...manual.matchAll(/^\| `((?:--|[#.])[\w-]+)` \|/gm)].map((match) => match[1]);
  assert.ok(names.length > 20);
  const isMissing = (name) =>
    name.startsWith("--")
      ? !getComputedStyle(document.body).getPropertyValue(name)
      : !document.querySelector(name);
  for (const name of names) assert.equal(await page.evaluate(isMissing, name), false, name);
});

test("an SVG or a style sheet can neither run a script nor fetch", async (t) => {
  let html = "";
  const { origin, asked } = await serve(t, (_, response) => response.end(html));
  writeFileSync(
    join(folder, "sly.svg"),
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9" onload="top.ran = fetch('${origin}/onload')">
      <script>top.ran = fetch("${origin}/script")</script><style>@import "${origin}/svg.css";</style>
      <image href="${origin}/image" width="9" height="9"/></svg>`,
  );
  // The escapes get these requests past the check at load.
  writeFileSync(
    join(folder, "sly.css"),
    String.raw`@\69mport "${origin}/import";
      @font-face { font-family: sly; src: \75rl("${origin}/font") }
      body { background: \75rl("${origin}/background") }
      #story { font-family: sly; background-image: image-set("${origin}/set" 1x) }
      .turn::after { content: "</StYlE><script>top.ran = 1</script>{{script}}" }`,
  );
  const alt = String.raw`\"></script><img src=x onerror=top.ran=1>`;
  const fields = `rooms: {"a": ()}, cover: (file: "sly.svg", alt: "${alt}"), theme: (css: "sly.css")`;
  html = readFileSync(fileURLToPath(exported("sly.ron", world(fields))), "utf8");
  const page = await visit(t, origin);
  assert.deepEqual(await drawn(page), [alt.slice(1)]);
  await page.waitForLoadState("networkidle");
  const content = await page.locator(".turn").evaluate((turn) => getComputedStyle(turn, "::after").content);
  assert.equal(content, '"</StYlE><script>top.ran = 1</script>{{script}}"');
  assert.match(await style(page, "body", "backgroundImage"), /background/);
  assert.equal(await page.evaluate(() => window.ran), undefined);
  assert.deepEqual(
    asked.filter((path) => path !== "/favicon.ico"),
    ["/"],
  );
});

test("play starts before the pictures have arrived, and they do not move the text", async (t) => {
  const html = readFileSync(gallery, "utf8");
  const cut = html.indexOf('<script id="picture-0"');
  let finish;
  const { origin } = await serve(t, (request, response) => {
    if (request.url !== "/") return response.end();
    response.writeHead(200, { "content-type": "text/html" }).write(html.slice(0, cut));
    finish = () => response.end(html.slice(cut));
  });
  const context = await browser.newContext(DESKTOP);
  t.after(() => context.close());
  const page = await context.newPage();
  await page.goto(origin, { waitUntil: "commit" });
  await page.locator(".turn").waitFor();
  await type(page, "x frame");
  const height = await style(page, "#story", "height");
  finish();
  assert.equal((await drawn(page)).length, 4);
  assert.equal(await style(page, "#story", "height"), height);
});

test("options take away the map, its buttons and the exits", async (t) => {
  const rooms = `rooms: {"a": (), "b": ()}, links: [(from: "a", dir: East, to: "b")]`;
  const bare = await visit(
    t,
    exported("bare.ron", world(`${rooms}, options: (map: false, list_exits: false)`)),
  );
  assert.equal(await bare.locator("#open-map:visible, #side-map:visible, .exit:visible").count(), 0);
  const afoot = await visit(t, exported("afoot.ron", world(`${rooms}, options: (go_to: false)`)));
  await type(afoot, "e");
  await afoot.locator("#side-map .place").nth(1).waitFor();
  assert.equal(await afoot.locator("#side-map .place:enabled").count(), 0);
});

test("a world with comments and an absolute include plays, and takes the terminal's save", async (t) => {
  const part = join(folder, "far.ron");
  writeFileSync(part, `/* note */ Part(rooms: {"b": ()}, links: [(from: "a", dir: East, to: "b")])`);
  const source = `// note\n${world(`rooms: {"a": ()}, include: [${JSON.stringify(part)}]`)}`;
  const page = await visit(t, exported("near.ron", source));
  mazewright(["play", "near.ron", "--log", "near.log"], "e\n");
  await page.locator("#open-menu").click();
  const answer = await answerTo(page, () =>
    page.locator("[type=file]").setInputFiles(join(folder, "near.log")),
  );
  assert.doesNotMatch(answer, /changed/);
  assert.equal(await page.locator("#room").textContent(), "b");
});
