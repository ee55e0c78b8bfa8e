// Checks what only a real window shows: a change of tab, and the browser's own keys. It needs a display, and xdotool.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";

const xdotool = (...words) => execFileSync("xdotool", words);
const isInFront = async (title) => xdotool("getactivewindow", "getwindowname").includes(title);

async function until(what, test) {
  for (let tries = 0; tries < 600; tries++) {
    if (await test().catch(() => false)) return;
    await sleep(200);
  }
  assert.fail(`expected ${what}`);
}

export async function checkInAWindow(site, flags) {
  const profile = await mkdtemp(join(tmpdir(), "sandbox-"));
  const quiet = ["--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync"];
  const asRoot = process.getuid?.() === 0 ? ["--no-sandbox"] : [];
  const child = spawn(process.env.CHROMIUM, [...flags, ...quiet, ...asRoot, "--remote-debugging-port=0",
    `--user-data-dir=${profile}`, "--window-position=0,0", "--window-size=800,600", site, "about:blank"], { stdio: "ignore" });
  try {
    const port = async () => (await readFile(join(profile, "DevToolsActivePort"), "utf8")).split("\n")[0];
    await until("Chromium to start", port);
    await play(async () => {
      const browser = await chromium.connectOverCDP(`http://127.0.0.1:${await port()}`, { noDefaults: true });
      const find = async () => browser.contexts()[0].pages().find((page) => page.url().startsWith(site));
      await until("the page to open", find);
      const page = await find();
      page.setDefaultTimeout(300_000);
      return page;
    });
  } finally {
    child.kill();
    await new Promise((exited) => child.once("exit", exited));
    await rm(profile, { recursive: true, maxRetries: 5 });
  }
}

async function play(attach) {
  let page = await attach();
  const frames = (count) => page.evaluate(async (count) => {
    while (count--) await new Promise(requestAnimationFrame);
  }, count);
  const start = async () => {
    await page.waitForSelector("#loading", { state: "hidden" });
    await frames(8);
    xdotool("mousemove", "400", "400");
    await until("the game to have the keyboard", () => page.evaluate(() => document.hasFocus()));
  };
  // A stretch of the scenery, which moves only with the camera.
  const isMoving = async () => {
    const ground = () => page.screenshot({ clip: { x: 640, y: 90, width: 140, height: 200 } });
    const before = await ground();
    await frames(2);
    return !before.equals(await ground());
  };

  await start();
  await page.evaluate(() => addEventListener("blur", () => window.hasBlurred = true));
  xdotool("keydown", "d");
  await until("the player to run", isMoving);
  // While Playwright is attached, a page believes that it always has the focus.
  await page.context().browser().close();
  await sleep(4000);
  xdotool("key", "ctrl+2");
  await until("another tab", () => isInFront("about:blank"));
  xdotool("keyup", "d", "key", "ctrl+1");
  await until("the game's tab", () => isInFront("bevy_mettle"));
  page = await attach();
  await frames(20);
  assert.ok(await page.evaluate(() => window.hasBlurred), "the page has heard of the change of tab");
  assert.ok(!await isMoving(), "the player stands after a change of tab");

  xdotool("key", "ctrl+minus");
  await until("Ctrl+minus to zoom out", () => page.evaluate(() => devicePixelRatio < 1));
  xdotool("key", "ctrl+0");
  for (const isFull of [true, false]) {
    xdotool("key", "F11");
    await until("F11 to act", async () =>
      isFull === await page.evaluate(() => matchMedia("(display-mode: fullscreen)").matches));
  }
  for (const key of ["F5", "ctrl+r"]) {
    await Promise.all([page.waitForEvent("framenavigated"), xdotool("key", key)]);
    await start();
  }
  console.log("A change of tab lets go of the keys, and the browser's own keys work");
}
