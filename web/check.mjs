// Plays the built page in Chromium with real keys and clicks, and leaves its pictures beside this file.

import assert from "node:assert/strict";
import { readFile, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import sirv from "sirv";
import { checkInAWindow } from "./window.mjs";

const beside = (name) => fileURLToPath(new URL(name, import.meta.url));
const viewport = { width: 1280, height: 720 };
// Places in the panel, which stands at the right edge.
const at = {
  fighterTab: [950, 78],
  strength: [995, 193],
  save: [912, 672],
  load: [955, 672],
  pause: [915, 693],
};
const damageLines = { x: 890, y: 396, width: 370, height: 34 };

await writeFile(beside("site/pins.html"),
  `<link rel="icon" href="data:,"><script type="module">import start from "./pins.js"; await start();</script>`);
const server = createServer(sirv(beside("site"))).listen(0, "127.0.0.1");
await new Promise((listening) => server.once("listening", listening));
const site = `http://127.0.0.1:${server.address().port}`;

const flags = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"];
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: flags });
const page = await browser.newPage({ viewport });
// Drawing without a graphics card is slow.
page.setDefaultTimeout(300_000);
const errors = [];
page.on("pageerror", (error) => errors.push(error.message));
page.on("console", (message) => {
  // Bevy writes all its levels through console.log.
  const text = message.text().replaceAll("%c", "");
  if (message.type() === "error" || text.startsWith("ERROR")) errors.push(text);
  if (text.startsWith("WARN")) console.log(text);
});

const frames = (count) => page.evaluate(async (count) => {
  while (count--) await new Promise(requestAnimationFrame);
}, count);
const picture = (name) => page.screenshot({ path: beside(`${name}.png`) });
const odds = () => page.screenshot({ clip: damageLines });

async function hold(key, count) {
  await page.keyboard.down(key);
  await frames(count);
  await page.keyboard.up(key);
  await frames(2);
}

// A slider needs the button held for a frame. To a button, so slow a frame makes that a long press.
async function click([x, y], framesHeld = 0) {
  await page.mouse.move(x, y);
  await frames(2);
  await page.mouse.down();
  if (framesHeld) await frames(framesHeld);
  await page.mouse.up();
  await frames(3);
}

async function assertGameHasKeyboard() {
  assert.equal(await page.evaluate(() => document.activeElement.id), "game");
}

async function save() {
  const [download] = await Promise.all([page.waitForEvent("download"), click(at.save)]);
  await assertGameHasKeyboard();
  return readFile(await download.path(), "utf8");
}

async function load(text) {
  const chooser = () => {};
  page.on("filechooser", chooser);
  await click(at.load);
  await page.setInputFiles("#rfd-input", { name: "edited.mettle.ron", mimeType: "text/plain", buffer: Buffer.from(text) });
  if (await page.isVisible("#rfd-overlay")) await page.click("#rfd-overlay >> text=Ok");
  page.off("filechooser", chooser);
  await frames(4);
  await assertGameHasKeyboard();
}

// What the page says when the host gives this answer for one of its files.
async function complaint(file, answer) {
  const broken = await browser.newPage();
  await broken.route(`**/${file}`, (route) => route.fulfill(answer));
  await Promise.all([broken.waitForEvent("pageerror"), broken.goto(site)]);
  const text = await broken.textContent("#loading");
  await broken.close();
  return text;
}

try {
  await Promise.all([
    page.waitForEvent("console", (message) => /The pins hold|panicked/.test(message.text())),
    page.goto(`${site}/pins.html`),
  ]);
  assert.deepEqual(errors, []);
  console.log("The pinned hashes are the same as wasm");

  assert.match(await complaint("sandbox.js", { status: 404 }), /sandbox.js did not load/);
  assert.match(await complaint("sandbox_bg.wasm", { status: 404 }), /wasm did not download.*404/);
  assert.match(await complaint("sandbox_bg.wasm", { body: "<html>" }), /wasm did not download.*6 bytes/);

  await page.goto(site);
  await page.waitForSelector("#loading", { state: "hidden" });
  await frames(20);
  await picture("1-start");
  const { width, height } = await page.locator("#game").boundingBox();
  assert.deepEqual({ width, height }, viewport, "the canvas fills the window");

  await hold("KeyW", 4);
  await hold("KeyQ", 1);
  await click([500, 400], 1);
  await picture("2-played");

  await hold("F1", 1);
  await frames(2);
  await click(at.pause);
  await click(at.fighterTab);
  await picture("3-panel");
  const before = await odds();
  await frames(3);
  assert.ok(before.equals(await odds()), "the odds stand still without an edit");
  await click(at.strength, 1);
  await picture("4-stronger");
  const stronger = await odds();
  assert.ok(!stronger.equals(before), "an edit in the panel changes the odds");

  const saved = await save();
  const original = await readFile(beside("site/assets/sandbox.mettle.ron"), "utf8");
  assert.notEqual(saved, original, "Save has the stronger fighter");
  await load(original);
  await picture("5-loaded");
  assert.ok(before.equals(await odds()), "Load takes the fighter back");
  await load(saved);
  assert.ok(stronger.equals(await odds()), "Load takes back all that Save wrote");

  assert.deepEqual(errors, []);

  await page.evaluate(() =>
    document.getElementById("game").getContext("webgl2").getExtension("WEBGL_lose_context").loseContext());
  await page.waitForSelector("#loading >> text=Reload it");
  await page.route("**/sandbox.mettle.ron", () => {});
  await page.goto(site);
  await page.waitForSelector("#loading", { state: "hidden" });
  await page.waitForTimeout(6000);
  await frames(6);
  await picture("6-no-file");
  await page.goto("about:blank");

  await checkInAWindow(site, flags);
  console.log(`The page plays. Its pictures are in ${beside(".")}`);
} catch (failure) {
  console.error(errors.join("\n"));
  await picture("failure");
  throw failure;
} finally {
  await browser.close();
  server.close();
}
