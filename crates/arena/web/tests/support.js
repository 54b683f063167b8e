// One form of the arena in one browser. $SYMLIFE names the binary, and $BROWSER is chromium or firefox. If $SITE names a
// build of scripts/site, a plain server offers that under a sub-path. If not, the binary serves an empty folder.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, before, test } from "node:test";
import axe from "axe-core";
import { chromium, firefox } from "playwright-core";

assert(process.env.SYMLIFE, "set SYMLIFE to the path of the symlife binary");
const binary = resolve(process.env.SYMLIFE);
export const IS_STATIC = Boolean(process.env.SITE);
export const IS_FIREFOX = process.env.BROWSER === "firefox";
export const folder = mkdtempSync(join(tmpdir(), "symlife-arena-"));
export const PHONE = {
  viewport: { width: 390, height: 720 },
  ...(IS_FIREFOX ? {} : { hasTouch: true, isMobile: true }),
};
export let url;
/** What the server printed, with its token. */
export let printed;
let server, browser, port;

export async function startServer() {
  const plain = ["-m", "http.server", port, "--bind", "127.0.0.1"];
  const options = { cwd: folder, stdio: ["ignore", IS_STATIC ? "ignore" : "pipe", "ignore"] };
  server = IS_STATIC
    ? spawn("python3", plain, options)
    : spawn(binary, ["serve", "--port", port, "--threads", "1"], options);
  printed = IS_STATIC ? url : String(await once(server.stdout, "data")).trim();
  while (!(await fetch(url).catch(() => {}))) await new Promise((resolve) => setTimeout(resolve, 50));
}

export async function stopServer() {
  server.kill();
  await once(server, "exit");
}

before(async () => {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  port = String(probe.address().port);
  await once(probe.close(), "close");
  url = `http://127.0.0.1:${port}/${IS_STATIC ? "some/path/" : ""}`;
  if (IS_STATIC) {
    mkdirSync(join(folder, "some"));
    symlinkSync(resolve(process.env.SITE), join(folder, "some", "path"));
  }
  await startServer();
  const executablePath = execFileSync("which", [IS_FIREFOX ? "firefox-esr" : "chromium"], { encoding: "utf8" }).trim();
  // Playwright is held at 1.64, since later ones send a command that Firefox ESR 153 does not know.
  browser = await (IS_FIREFOX
    ? firefox.launch({ executablePath, channel: "moz-firefox", firefoxUserPrefs: { "ui.prefersReducedMotion": 1 } })
    : chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-background-networking"] }));
});

after(async () => {
  await browser?.close();
  await stopServer();
  rmSync(folder, { recursive: true });
});

/** The JSON of a command, run in the served folder. */
export function symlife(line) {
  const options = { cwd: folder, encoding: "utf8", stdio: "pipe" };
  return JSON.parse(execFileSync(binary, [...line.split(" "), "--json", "--threads", "1"], options));
}

/** A test with a page of its own, which must log no error but those of requests, and fetch nothing from elsewhere. */
export function pageTest(name, { at, isGuest, ...options }, body) {
  test(name, async () => {
    const media = IS_FIREFOX ? {} : { reducedMotion: "reduce" };
    const context = await browser.newContext({
      baseURL: url,
      viewport: { width: 1366, height: 650 },
      ...media,
      ...options,
    });
    context.setDefaultTimeout(Number(process.env.PATIENCE ?? 120_000));
    await context.addInitScript(() => {
      // The views draw RNG seeds.
      Math.random = () => 0;
      window.confirm = (question) => (window.asked = question);
    });
    const page = await context.newPage();
    const errors = [];
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    page.on("pageerror", (error) => errors.push(error.stack));
    page.on(
      "request",
      (request) => /^http/.test(request.url()) && !request.url().startsWith(url) && errors.push(request.url()),
    );
    try {
      await page.goto((isGuest ? url : printed) + at);
      await body(page);
      assert.deepEqual(
        errors.filter((error) => !/^Failed to load resource|fetching the script/.test(error)),
        [],
      );
    } finally {
      await context.close();
    }
  });
}

export function back(page) {
  return page.evaluate(() => history.back());
}

/** Waits for the address to match. */
export function reaches(page, pattern) {
  return page.waitForFunction((source) => new RegExp(source).test(location.hash), pattern.source);
}

export function click(page, name, options) {
  return page.getByRole("button", { name, exact: true }).first().click(options);
}

/** Firefox's driver does not count clicks that have a pause between them, so there the second is made by hand. */
export async function doubleClick(page, name) {
  const button = page.getByRole("button", { name, exact: true }).first();
  if (!IS_FIREFOX) return button.dblclick({ delay: 150 });
  const second = ({ clientX, clientY }) => {
    const click = new MouseEvent("click", { detail: 2, bubbles: true, cancelable: true });
    window.clicked = new Promise((resolve) => setTimeout(resolve, 150)).then(() =>
      document.elementFromPoint(clientX, clientY).dispatchEvent(click),
    );
  };
  await page.evaluate(`addEventListener("click", ${second}, { once: true, capture: true })`);
  await button.click();
  await page.evaluate(() => window.clicked);
}

/** With real keys, since in Firefox `fill` neither replaces a number nor counts as a change. */
export async function retype(field, text) {
  await field.press("ControlOrMeta+a");
  await field.pressSequentially(text);
}

export function open(page, view) {
  return page.getByRole("link", { name: view, exact: true }).click();
}

/** Goes to another address in the same tab, as a link would. */
export function visit(page, hash) {
  return page.evaluate((hash) => (location.hash = hash), hash);
}

export async function paste(page, role, text) {
  await click(page, `Paste ${role}`);
  await page.locator("dialog textarea").fill(text);
  await click(page, "Use this pattern");
}

/** Red's wins, the ties and blue's wins. */
export async function oddsOnPage(page) {
  await page.locator(".odds dl").waitFor();
  return page.locator(".odds dd").evaluateAll((cells) => cells.map((cell) => Number(cell.dataset.games)));
}

export function oddsOf({ red_wins, ties, blue_wins }) {
  return [red_wins, ties, blue_wins];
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
export async function saved(page, name, file, options) {
  // The page's own link is read, since browsers differ in how they report downloads.
  const watch = () => {
    const createObjectURL = URL.createObjectURL;
    window.saving = new Promise((resolve) => (URL.createObjectURL = (blob) => (resolve(blob), createObjectURL(blob))));
    HTMLAnchorElement.prototype.click = () => {};
  };
  await page.evaluate(watch);
  await click(page, name, options);
  const bytes = await page.evaluate(async () =>
    Array.from(new Uint8Array(await (await window.saving).arrayBuffer()), (byte) => String.fromCharCode(byte)).join(""),
  );
  writeFileSync(join(folder, file), bytes, "latin1");
  return join(folder, file);
}

export function read(file) {
  return readFileSync(resolve(folder, file), "utf8");
}

/** Nothing lies off the side, and axe-core finds nothing serious. */
export async function assertUsable(page) {
  assert(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  const { violations } = await page.evaluate(`${axe.source}; axe.run()`);
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  assert.deepEqual(
    serious.map(({ id, nodes }) => [id, nodes[0].html]),
    [],
  );
}

export async function assertInView(locator) {
  await locator.waitFor();
  const { top, bottom, height } = await locator.evaluate((element) => ({
    ...element.getBoundingClientRect().toJSON(),
    height: innerHeight,
  }));
  assert(top >= -1 && bottom <= height + 1, `it lies from ${top} to ${bottom}`);
}
