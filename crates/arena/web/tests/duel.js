import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import {
  assertInView,
  back,
  click,
  counts,
  doubleClick,
  IS_FIREFOX,
  IS_STATIC,
  oddsOf,
  oddsOnPage,
  pageTest,
  paintedRows,
  reaches,
  retype,
  saved,
  sees,
  symlife,
  url,
} from "./support.js";

const ACORN_DUEL = "#/duel?red=acorn&blue=r-pentomino&seed=7";

pageTest("a duel's cells, counts and odds are the command's", { at: ACORN_DUEL }, async (page) => {
  const played = symlife("play acorn r-pentomino --rng-seed 7 --rle game.rle");
  assert.deepEqual(await oddsOnPage(page), oddsOf(played));
  for (const step of [378, 0, 200, 61]) {
    await page.getByRole("slider", { name: "Step" }).fill(String(step));
    const { red, blue, rows } = symlife(`step game.rle --steps ${step}`);
    assert.deepEqual(await counts(page), [red, blue]);
    assert.deepEqual(await paintedRows(page, 42, 21), rows);
  }
  const { red } = symlife("step game.rle --steps 378");
  const score = await page.locator(".verdict [data-side=red] td").allTextContents();
  assert.deepEqual(score.map(Number), [7, red, Math.max(0, red - 7)]);

  await click(page, "Make exact");
  await sees(page, "Exact, over every");
  await page.reload();
  await sees(page, "Exact, over every");
  assert.deepEqual(await oddsOnPage(page), oddsOf(symlife("play acorn r-pentomino --exact")));
});

// People keep links. This one must always give this game.
const KEPT_LINK =
  "#/duel?red=7x3:bo$3bo$2o2b3o!&red_name=A+nut&blue=5x4:$2b2o$b2o$2bo!&scoring=total&trial=2&step=90&seed=7";
pageTest("a kept link gives its game", { at: KEPT_LINK }, async (page) => {
  await sees(page, "Step 90 of 378");
  await sees(page, "5 × 4, 5 cells");
  await sees(page, "A nut");
  assert.deepEqual(await counts(page), [45, 30]);
});

pageTest("drawn and pasted genomes play, and a link brings them back", { at: ACORN_DUEL }, async (page) => {
  await sees(page, "7 × 3, 7 cells");
  await click(page, "Draw red");
  for (const key of ["ArrowUp", "ArrowUp", "Space"]) await page.keyboard.press(key);
  await retype(page.getByRole("spinbutton", { name: "Height" }), "4");
  await click(page, "Use this drawing");
  await sees(page, "7 × 4, 8 cells");

  await click(page, "Paste blue");
  await page.getByRole("textbox").last().fill("not a pattern");
  await click(page, "Use this pattern");
  await sees(page, /^The pasted text/);
  await page.getByRole("textbox").last().fill("#N Bee\nx = 4, y = 3\nob2o$3o$bo!");
  await click(page, "Use this pattern");
  await page.locator(".scoreboard").getByText("Bee").waitFor();
  await click(page, "Another placement");
  await reaches(page, /trial=1/);
  await page.locator(".duel[aria-busy=false]").waitFor();
  await page.getByRole("slider", { name: "Step" }).fill("33");
  const board = await paintedRows(page, 42, 21);
  await click(page, "Copy link");
  const link = await page.getByRole("textbox", { name: "Link" }).inputValue();
  assert(link.startsWith(url));
  assert.match(link, /red=7x4:bobo\$3bo\$2o2b3o\$!.*trial=1&seed=7&step=33$/);

  await page.reload();
  await sees(page, "Step 33 of 378");
  assert.deepEqual(await paintedRows(page, 42, 21), board);
});

const MARKUP = "</script><!--<img src=x>";
pageTest(
  "saved files replay, and names stay text",
  { at: `${ACORN_DUEL}&red_name=${encodeURIComponent(MARKUP)}` },
  async (page) => {
    await sees(page, "Step 0 of 378");
    assert.equal(readFileSync(await saved(page, "Save as GIF", "saved.gif"), "latin1").slice(0, 6), "GIF89a");
    await saved(page, "Save as RLE", "saved.rle");
    assert.match(readFileSync(await saved(page, "Immigration.rule", "saved.rule"), "utf8"), /@RULE Immigration/);
    const { rows } = symlife("step saved.rle --steps 378");

    const file = await saved(page, "Save as HTML", "saved.html");
    await page.goto(pathToFileURL(file).href);
    await sees(page, /red takes 0\.\d+ points a game/);
    assert.match(await page.locator("pre").first().textContent(), /x = 7, y = 3/);
    await click(page, "To the end (End)");
    assert.deepEqual(await paintedRows(page, 42, 21), rows);
    assert.equal(await page.locator(".team-red .name").textContent(), MARKUP);
    assert.equal(await page.locator("img").count(), 0);
  },
);

pageTest(
  "an oversized game is refused, and the page goes on",
  { at: `${ACORN_DUEL}&torus=9000x9000` },
  async (page) => {
    await sees(page, "too large");
    await retype(page.locator(".duel").getByLabel("Torus"), "40x20");
    await page.keyboard.press("Enter");
    await sees(page, "Step 0 of 360");
  },
);

pageTest(
  "the keys play the game, also after a button was clicked",
  { at: "", ...(!IS_FIREFOX && { reducedMotion: "no-preference" }) },
  async (page) => {
    // Firefox asks for reduced motion throughout, so there it does not play by itself.
    if (IS_FIREFOX)
      await page
        .locator(".duel[aria-busy=false]")
        .waitFor()
        .then(() => page.keyboard.press("Space"));
    await sees(page, /^Step [1-9]\d+ of/);
    await click(page, "To the start (Home)");
    await page.keyboard.press("Space");
    await sees(page, /^Step [1-9]\d+ of/);
    for (const key of ["Space", "Home", "Shift+ArrowRight", "ArrowLeft"]) await page.keyboard.press(key);
    await sees(page, /^Step 9 of/);
    assert.equal(await page.getByText("wins this game").count(), 0);
    await page.keyboard.press("End");
    await assertInView(page.locator(".result").getByText("wins this game"));
  },
);

pageTest(
  "Back and reload give the game and the step that were on screen",
  { at: `${ACORN_DUEL}&step=56` },
  async (page) => {
    await sees(page, "Step 56 of 378");
    await page.getByRole("slider", { name: "Step" }).fill("40");
    await page.getByRole("link", { name: "Play", exact: true }).click();
    await sees(page, "How to play");
    await back(page);
    await sees(page, "Step 40 of 378");
    await click(page, "Pick blue");
    await page.getByRole("button", { name: /^king-8/ }).click();
    await page.locator(".team-blue").getByText("king-8").waitFor();
    await back(page);
    await sees(page, "Step 40 of 378");
    await click(page, "One step on (→)");
    await page.reload();
    await sees(page, "Step 41 of 378");
  },
);

pageTest("a double click acts once, and work in a dialog is kept", { at: ACORN_DUEL }, async (page) => {
  await sees(page, "Step 0 of 378");
  await doubleClick(page, "Swap colours");
  await page.locator(".team-red").getByText("r-pentomino").waitFor();
  await click(page, "Paste red");
  await page.getByRole("textbox").last().fill("x = 3, y = 1, rule = B36/S23\n3o!");
  await page.mouse.click(5, 5);
  await page.keyboard.press("Escape");
  await page.locator("dialog").waitFor({ state: "detached" });
  await click(page, "Paste red");
  await click(page, "Use this pattern");
  await sees(page, "B36/S23, which cannot be played");
  assert.equal(await page.locator(".duel .team-blue .name").textContent(), "acorn");
});

pageTest("a typical game and a win are those that the command picks", { at: ACORN_DUEL }, async (page) => {
  await oddsOnPage(page);
  for (const [pick, label] of [
    ["typical", "A typical game"],
    ["blue", "Blue wins"],
  ]) {
    const { game } = symlife(`play acorn r-pentomino --rng-seed 7 --pick ${pick}`);
    await click(page, `Show: ${label}`);
    await reaches(page, new RegExp(`trial=${game.trial}&`));
    await page.locator(".duel[aria-busy=false]").waitFor();
    await click(page, "To the end (End)");
    assert.deepEqual(await counts(page), [game.red, game.blue]);
  }
  await sees(page, "r-pentomino wins this game");
});

pageTest(
  "a link is read kindly, and a bad or huge one gets a message",
  { at: `${ACORN_DUEL}&scoring=Total&torus=Auto&rule=life` },
  async (page) => {
    await sees(page, "A colour scores the cells that it has after");
    assert.equal(await page.locator(".duel").getByLabel("Scoring").inputValue(), "total");
    for (const [link, message] of [
      ["#/duel?red=7x3:bo$3b", "The link is incomplete"],
      ["#/duel?red=99999x99999:!", "sides up to 256"],
      [`#/duel?red=${"a".repeat(100_000)}`, "is not a built-in name"],
      ["#/duel?red=%3Cimg+src%3Dx%3E", '"<img src=x>" is not'],
      ["#/duel?steps=many", "It must be a whole number from 0 to 50000"],
      ["#/challenge?against=acorn&box=500x500&seed=1", "too slow to search here"],
      ["#/play?seed=1&moves=3.3-x", "one of its moves cannot be read"],
      ["#/woods?seed=1&width=9999", "“Width” is wrong"],
    ]) {
      await page.evaluate((link) => (location.hash = link), link);
      await assertInView(page.getByText(message).filter({ visible: true }).first());
    }
    assert.equal(await page.locator("main img").count(), 0);
  },
);

pageTest("a pasted pattern is beaten with a counter", { at: "#/challenge" }, async (page) => {
  await click(page, "Paste opposing");
  await page.getByRole("textbox").last().fill("#N Bee\nx = 4, y = 3\nob2o$3o$bo!");
  await click(page, "Use this pattern");
  await sees(page, "4 × 3, 7 cells");
  await page.evaluate(() => (location.hash += "&steps=100"));
  await sees(page, "The games have steps 100");
  await doubleClick(page, "Search");
  await sees(page, "It beats the pattern");
  const verdict = await page.getByText(/^It takes/).textContent();
  await click(page, "Watch a typical game");
  await sees(page, "Step 0 of 100");
  await click(page, "To the end (End)");
  await sees(page, "counter wins this game");
  await back(page);
  await sees(page, verdict);
  await page.reload();
  await sees(page, verdict);
});

if (IS_STATIC) {
  pageTest("a duel embeds with one line", { at: `${ACORN_DUEL}&step=9` }, async (page) => {
    await sees(page, "Step 9 of 378");
    await click(page, "Embed");
    const line = await page.getByRole("textbox", { name: "HTML for a blog" }).inputValue();
    await page.goto(`${url}fonts/`);
    await page.evaluate((line) => document.body.append(document.createRange().createContextualFragment(line)), line);
    const frame = page.frameLocator("iframe");
    await sees(frame, "Step 9 of 378");
    await assertInView(frame.getByRole("link", { name: /in symlife$/ }));
    await page.setViewportSize({ width: 390, height: 720 });
    assert((await page.locator("iframe").evaluate((element) => element.getBoundingClientRect().right)) <= 390);
    assert(await frame.locator(".side").first().isHidden());
  });
}
