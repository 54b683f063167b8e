// One file of tests, so that they share a browser. Those here concern every view.

import assert from "node:assert/strict";
import "./competitions.js";
import "./duel.js";
import "./pitfalls.js";
import "./reports.js";
import "./runs.js";
import "./woods.js";
import {
  assertInView,
  assertUsable,
  click,
  IS_FIREFOX,
  IS_STATIC,
  open,
  pageTest,
  PHONE,
  sees,
  startServer,
  stopServer,
} from "./support.js";

pageTest("the page goes on when a server that stopped returns", { at: "#/woods" }, async (page) => {
  await sees(page, "Your turn");
  await stopServer();
  try {
    await click(page, "Pass");
    // The static site has all that it needs for that. Whether it can start another worker depends on the browser's cache.
    await sees(page, IS_STATIC ? "Step 20 of 200" : "The server does not answer");
    await open(page, "Runs");
    await open(page, "Duel");
  } finally {
    await startServer();
  }
  await page.locator(".odds dl").waitFor();
  await page.locator(".offline").waitFor({ state: "hidden" });
  await open(page, "Play");
  await sees(page, "Step 20 of 200");
  await sees(page, "Your turn");
});

for (const [screen, options] of Object.entries({ laptop: {}, phone: PHONE })) {
  pageTest(`every view is usable on a ${screen}`, { at: "#/duel?red=acorn&blue=glider", ...options }, async (page) => {
    await page.locator(".odds dl").waitFor();
    await assertUsable(page);
    await click(page, "Draw red");
    await assertUsable(page);
    await page.keyboard.press("Escape");
    await open(page, "Challenge");
    await sees(page, "king-32");
    await assertUsable(page);
    await page.evaluate(() => (location.hash = "#/hill?genome=glider&trials=10"));
    await sees(page, "After 10 games a pair");
    await assertUsable(page);
    await page.evaluate(
      (name) => (location.hash = `#/runs?new&generations=1&parameters=pop_size=6&name=${name}`),
      `a-${screen}-run-with-a-name-that-goes-on-for-quite-some-time`,
    );
    await sees(page, "Start evolving");
    await assertUsable(page);
    await click(page, "Start evolving");
    await sees(page, "Rank 6");
    await assertUsable(page);
    await open(page, "Play");
    await sees(page, "if no cell is added");
    await assertUsable(page);
    for (const part of [".woods .stage", ".forecast", ".woods .even"]) await assertInView(page.locator(part));
    if (options !== PHONE || IS_FIREFOX) return;

    // A finger aims first, since the squares are small.
    const corner = { position: { x: 4, y: 4 } };
    await page.getByRole("application").tap(corner);
    await sees(page, "if just this cell is added");
    assert.match(await page.locator(".woods .clock").textContent(), /^Step 10 /);
    await page.getByRole("application").tap(corner);
    await sees(page, "Step 20 of 200");
  });
}
