// Cups, curves and the hill.

import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import {
  assertUsable,
  click,
  folder,
  oddsOf,
  oddsOnPage,
  pageTest,
  paste,
  PHONE,
  read,
  sees,
  symlife,
  url,
} from "./support.js";

const LONG = "A name that goes on for long enough to be cut short, number";

async function curvesOnPage(page) {
  await page.locator(".growth dl").waitFor();
  assert.equal(await page.locator(".growth polyline").count(), 4);
  const read = (cells) => cells.map(({ dataset }) => [dataset.curve, Number(dataset.mean)]);
  return Object.fromEntries(await page.locator(".growth dd").evaluateAll(read));
}

pageTest(
  "a cup's page is read on a phone, and its link plays the final's own games",
  { at: "#/hill", ...PHONE },
  async (page) => {
    mkdirSync(join(folder, "cup"));
    const bodies = ["b2o$2o$bo!", "bo$3bo$2o2b3o!", "3o$obo$obo!", "o3b3o$3o2bo$bo!"];
    bodies.forEach((body, index) =>
      writeFileSync(join(folder, "cup", `${index}.rle`), `#N ${LONG} ${index} <b>\n#O Ann\n${body}`),
    );
    const terms = "--box 8x8 --steps 90 --trials 300 --rng-seed 4";
    const cup = symlife(`tournament cup ${terms} --title Spring --site ${url} --html cup.html --bbcode cup.txt`);
    assert(read("cup.txt").includes(`[url=${cup.final_link}]Watch the final[/url]`));

    await page.goto(pathToFileURL(join(folder, "cup.html")).href);
    await assertUsable(page);
    const labels = await page
      .locator(".matrix tbody th")
      .evaluateAll((cells) =>
        cells.map((cell) => [
          cell.textContent,
          parseFloat(getComputedStyle(cell).fontSize) >= 12 && cell.scrollWidth <= cell.clientWidth,
        ]),
      );
    assert.deepEqual(
      labels,
      cup.standings.map(({ rank, index }) => [`${rank}. ${LONG} ${index} <b>`, true]),
    );
    assert.equal(await page.locator(".matrix a").count(), 12);

    await page.goto(await page.getByRole("link", { name: "Watch the final" }).getAttribute("href"));
    const [blue, red] = cup.standings
      .slice(0, 2)
      .map(({ index }) => index)
      .sort();
    const final = symlife(`play cup/${red}.rle cup/${blue}.rle --pair ${red},${blue} ${terms} --curves`);
    assert.deepEqual(await oddsOnPage(page), oddsOf(final));
    await sees(page, "the tournament’s own games");
    assert.equal(await page.locator(".duel .board").evaluate((board) => board.style.getPropertyValue("--ratio")), "2");
    await click(page, "To the end (End)");
    await sees(page, "Step 90 of 90");
    assert.equal(
      await page.locator(".result .winner").textContent(),
      `${LONG} ${final.red_score > 0.5 ? red : blue} <b>`,
    );
    assert.equal((await curvesOnPage(page)).red, final.curves.red.at(-1));
    await click(page, "Swap colours");
    await sees(page, "Over 1,000 games");
  },
);

pageTest(
  "the curves are the command's, in the arena and in a saved page",
  { at: "#/duel?red=acorn&blue=glider&steps=60&seed=3" },
  async (page) => {
    const { step, ...curves } = symlife("play acorn glider --steps 60 --rng-seed 3 --curves --html why.html").curves;
    const last = Object.fromEntries(Object.entries(curves).map(([key, means]) => [key, means[step.length - 1]]));
    assert.deepEqual(await curvesOnPage(page), last);
    await page.goto(pathToFileURL(join(folder, "why.html")).href);
    assert.deepEqual(await curvesOnPage(page), last);
    await assertUsable(page);
  },
);

pageTest(
  "a pasted pattern learns its class, its rank and its score against the king",
  { at: "#/hill" },
  async (page) => {
    writeFileSync(join(folder, "bee.rle"), "#N Bee\nx = 4, y = 3\nob2o$3o$bo!");
    const hill = symlife("hill bee.rle --rng-seed 1 --html hill.html");
    const score = `${(100 * hill.score_against_king).toFixed(1)}%`;
    await paste(page, "challenging", read("bee.rle"));
    await sees(page, "After 1,000 games a pair");
    const facts = ["5 × 5", `${hill.rank} of ${hill.standings.length}`, score];
    assert.deepEqual(await page.locator(".hill dd").allTextContents(), facts);
    await page.getByRole("link", { name: /^Watch yours against king-5/ }).click();
    const [, ties, wins] = await oddsOnPage(page);
    assert.equal((wins + ties / 2) / 1000, hill.score_against_king);

    await page.goto(`${url}#/hill?genome=256x1:o254bo!`);
    await sees(page, "and the largest class is");
    await page.goto(pathToFileURL(join(folder, "hill.html")).href);
    await sees(page, "Bee on the hill of 5x5");
    await sees(page, `Bee is number ${facts[1]}, and takes ${score} of the points against the king, king-5.`);
    await sees(page, `${hill.rank}. Bee (the challenger)`);
    await assertUsable(page);
  },
);
