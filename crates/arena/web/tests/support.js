// A server in an empty folder, and Chromium. $SYMLIFE names the binary, and $CHROMIUM may name the browser.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, before, test } from "node:test";
import { chromium } from "playwright-core";

assert(process.env.SYMLIFE, "set SYMLIFE to the path of the symlife binary");
const binary = resolve(process.env.SYMLIFE);
export const folder = mkdtempSync(join(tmpdir(), "symlife-arena-"));
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };
let server, browser, url;

before(async () => {
  server = spawn(binary, ["serve", "--port", "0", "--threads", "1", "--json"], { cwd: folder });
  url = JSON.parse(await once(server.stdout, "data")).url;
  browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
    args: ["--disable-gpu", "--disable-background-networking"],
  });
});

after(async () => {
  await browser?.close();
  server.kill();
  await once(server, "exit");
  rmSync(folder, { recursive: true });
});

/** The JSON of a command, run in the served folder. */
export function symlife(line) {
  const options = { cwd: folder, encoding: "utf8", stdio: "pipe" };
  return JSON.parse(execFileSync(binary, [...line.split(" "), "--json", "--threads", "1"], options));
}

/**
 * A test with a page of its own, which must log no error and fetch nothing from elsewhere.
 * Chromium logs each request that the server refuses, so a test says how many it expects.
 */
export function pageTest(name, { at, refusals = 0, ...options }, body) {
  test(name, async () => {
    const context = await browser.newContext({ baseURL: url, reducedMotion: "reduce", ...options });
    // The game after Woods draws its RNG seed.
    await context.addInitScript(() => (Math.random = () => 0));
    const page = await context.newPage();
    const errors = [];
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    page.on("pageerror", (error) => errors.push(error.stack));
    page.on(
      "request",
      (request) => /^http/.test(request.url()) && !request.url().startsWith(url) && errors.push(request.url()),
    );
    try {
      await page.goto(at);
      await body(page);
      assert.deepEqual(
        errors.map((error) => (error.includes("status of 400") ? 400 : error)),
        Array(refusals).fill(400),
      );
    } finally {
      await context.close();
    }
  });
}

export function click(page, name) {
  return page.getByRole("button", { name, exact: true }).first().click();
}

export function sees(page, text) {
  return page.getByText(text).filter({ visible: true }).first().waitFor();
}

/** The counts above the board. */
export async function counts(page) {
  const texts = await page.locator("[data-count]:visible").allTextContents();
  return texts.map((text) => Number(text.replaceAll(",", "")));
}

/** The board as `symlife step` prints it, read from the middle pixel of each square. */
export function paintedRows(page, width, height) {
  const read = (canvas, [width, height]) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const middle = (index) => Math.floor(((index + 0.5) * canvas.width) / width);
    const cell = (x, y) => {
      const at = 4 * (middle(y) * canvas.width + middle(x));
      return data[at] > 200 ? "A" : data[at + 2] > 200 ? "B" : ".";
    };
    return Array.from({ length: height }, (_, y) => Array.from({ length: width }, (_, x) => cell(x, y)).join(""));
  };
  return page.locator(".stage canvas:visible").evaluate(read, [width, height]);
}

/** Clicks a button that saves a file, and returns the file's path in the served folder. */
export async function saved(page, name, file) {
  const [download] = await Promise.all([page.waitForEvent("download"), click(page, name)]);
  await download.saveAs(join(folder, file));
  return join(folder, file);
}

export async function assertFits(page) {
  const { width } = page.viewportSize();
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
}
