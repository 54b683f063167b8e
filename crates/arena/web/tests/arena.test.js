import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { assertFits, click, counts, folder, pageTest, paintedRows, PHONE, saved, sees, symlife } from "./support.js";

const ACORN_DUEL = "#/duel?red=acorn&blue=r-pentomino&seed=7";

async function oddsOnPage(page) {
  await page.locator(".odds dl").waitFor();
  return page.locator(".odds dd").evaluateAll((cells) => cells.map((cell) => Number(cell.dataset.games)));
}

function oddsOf({ red_wins, ties, blue_wins }) {
  return [red_wins, ties, blue_wins];
}

pageTest("the first screen plays by itself", { at: "/", reducedMotion: "no-preference" }, async (page) => {
  await sees(page, /^Step [1-9]\d+ of/);
  await page.keyboard.press("Space");
  await page.getByRole("button", { name: "Play (Space)" }).waitFor();
  await page.keyboard.press("Home");
  await page.keyboard.press("Shift+ArrowRight");
  await page.keyboard.press("ArrowLeft");
  await sees(page, /^Step 9 of/);
});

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

pageTest(
  "drawn and pasted genomes play, and a link brings them back",
  { at: ACORN_DUEL, refusals: 1 },
  async (page) => {
    await click(page, "Draw red");
    for (const key of ["ArrowUp", "ArrowUp", "Space"]) await page.keyboard.press(key);
    await page.getByRole("spinbutton", { name: "Height" }).fill("4");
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
    await page.locator(".duel[aria-busy=false]").waitFor();
    await page.getByRole("slider", { name: "Step" }).fill("33");
    const board = await paintedRows(page, 42, 21);
    await click(page, "Copy link");
    assert.match(page.url(), /red=7x4:bobo\$3bo\$2o2b3o\$!.*trial=1&seed=7&step=33$/);

    await page.reload();
    await sees(page, "Step 33 of 378");
    assert.deepEqual(await paintedRows(page, 42, 21), board);
  },
);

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
    await page.context().setOffline(true);
    await page.goto(pathToFileURL(file).href);
    await click(page, "To the end (End)");
    assert.deepEqual(await paintedRows(page, 42, 21), rows);
    assert.equal(await page.locator(".team-red .name").textContent(), MARKUP);
    assert.equal(await page.locator("img").count(), 0);
  },
);

pageTest(
  "an oversized game is refused, and the page goes on",
  { at: `${ACORN_DUEL}&torus=9000x9000`, refusals: 1 },
  async (page) => {
    await sees(page, "too large");
    await page.getByLabel("Torus").fill("40x20");
    await page.keyboard.press("Enter");
    await sees(page, "Step 0 of 360");
  },
);

pageTest("a run is started, watched and stopped", { at: "#/runs" }, async (page) => {
  await sees(page, "Evolve your first champion");
  await page.getByLabel("Generations").fill("2000");
  await click(page, "Add a founder");
  await page.getByRole("button", { name: /^b-heptomino/ }).click();
  await page.getByText("More parameters").click();
  await page.getByLabel("Any parameter").fill("pop_size = 60\nelite_size = 8\nrng_seed = 1");
  await click(page, "Start evolving");
  await sees(page, /^Evolving: generation [1-9]/);
  await click(page, "Stop");
  await sees(page, /^Stopped at generation/);

  await page.getByRole("slider", { name: "Generation" }).fill("0");
  for (const { measure, value } of symlife("analyze run-1 --measure fitness,strength,distinct --at 0")) {
    const shown = value.toFixed(measure === "distinct" ? 0 : 3);
    await page.locator(`[data-measure=${measure}] .value`).getByText(shown, { exact: true }).waitFor();
  }
  await page.locator(".specimen").first().getByText("4 × 3, 7 cells").waitFor();
  assert.equal(await page.locator(".specimen").count(), 8);
});

pageTest("a genome of a run is explained, and sent to a duel", { at: "#/woods" }, async (page) => {
  symlife("evolve --out fused --generations 1 --set pop_size=6 --set prob_fusion=1 --set prob_fission=0 --rng-seed 1");
  await page.goto("#/runs?run=fused");
  const fusion = page.locator(".specimen", { hasText: "11 × 5" }).first();
  const name = (await fusion.locator(".tile").getAttribute("title")).replace("Explain ", "");
  await fusion.locator(".tile").click();
  await sees(page, `settles into ${symlife(`census ${name}`).productivity} object`);
  const growths = page.getByRole("row", { name: /^Growth alone/ }).getByRole("cell");
  await growths.first().waitFor();
  assert.deepEqual(
    (await growths.allTextContents()).map(Number),
    symlife(`roles ${name}`).partners.map((partner) => partner.growth_alone),
  );
  await page.locator(".milestones .fusion").first().waitFor();
  await page.keyboard.press("Escape");

  await fusion.getByRole("button", { name: /^Duel as blue/ }).click();
  await page.locator(".team-blue").getByText(name).waitFor();
  assert.equal((await counts(page))[1], symlife(`show ${name}`).population);
  await page.goBack();
  await sees(page, "Finished, after 1 generation.");
});

pageTest("a damaged run says so", { at: "#/woods" }, async (page) => {
  symlife("evolve --out torn --generations 0 --set pop_size=6");
  writeFileSync(join(folder, "torn", "run.json"), "{");
  await page.goto("#/runs?run=torn");
  await sees(page, "Cannot be read");
  await sees(page, /run\.json is damaged/);
});

async function newGame(page, opponent, opening, numbers) {
  await sees(page, "Your turn");
  await page.getByRole("radio", { name: opponent }).check();
  await page.getByRole("radio", { name: opening }).check();
  await page.getByText("Numbers", { exact: true }).click();
  for (const [label, value] of Object.entries(numbers)) await page.getByLabel(label).fill(String(value));
  await click(page, "New game");
  await sees(page, `of ${numbers["Steps in all"]}`);
}

pageTest("two people play after Woods by keyboard", { at: "#/woods" }, async (page) => {
  await newGame(page, "A friend", "Empty board", { "Cells to set out": 3, "Steps in all": 11 });
  const move = async (prompt, ...arrows) => {
    await sees(page, prompt);
    for (const key of [...arrows.map((arrow) => `Arrow${arrow}`), "Enter"])
      await page.getByRole("application").press(key);
  };
  // Red sets out a blinker, and blue three cells that become a block.
  const [down, up] = ["Down", "Up"].map((arrow) => Array(5).fill(arrow));
  await move("Red’s turn", "Up");
  await move("Blue’s turn", ...down);
  await move("Red’s turn", ...up, "Right");
  await move("Blue’s turn", ...down);
  await move("Red’s turn", ...up, "Right");
  await move("Blue’s turn", ...down, "Down", "Left");
  await sees(page, "Step 10 of 11");
  assert.deepEqual(await counts(page), [3, 4]);
  await sees(page, "Blue’s turn");
  await click(page, "Pass");
  await sees(page, "Red’s turn");
  await click(page, "Pass");
  await sees(page, "4 cells to 3, at step 11.");
  await sees(page, "Blue wins");
  await click(page, "Undo");
  await sees(page, "Red’s turn");
});

pageTest("the computer plays a game to its end", { at: "#/woods" }, async (page) => {
  await newGame(page, "Strong", "Mirrored", { "Steps in all": 20 });
  await sees(page, "Your turn");
  const [red, blue] = await counts(page);
  assert([0, 1].includes(blue - red));
  await sees(page, "At step 20, if no cell is added");
  await click(page, "Pass");
  await sees(page, "The computer wins");
});

pageTest("every view fits a phone", { at: ACORN_DUEL, ...PHONE }, async (page) => {
  symlife(
    "evolve --out a-run-with-a-name-that-goes-on-for-quite-some-time --generations 1 --set pop_size=6 --rng-seed 1",
  );
  await oddsOnPage(page);
  await assertFits(page);
  await page.getByRole("link", { name: "Runs" }).tap();
  await sees(page, "Rank 5");
  await assertFits(page);
  await page.getByRole("link", { name: "Play" }).tap();
  await sees(page, "Your turn");
  await assertFits(page);

  // A finger aims first, since the squares are small.
  const corner = { position: { x: 4, y: 4 } };
  await page.getByRole("application").tap(corner);
  await sees(page, "if just this cell is added");
  await page.getByRole("application").tap(corner);
  await sees(page, "Step 20 of 200");
});
