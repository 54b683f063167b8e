// One test for each way in which a page can let its user down.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  assertInView,
  back,
  click,
  folder,
  IS_STATIC,
  open,
  pageTest,
  paste,
  PHONE,
  printed,
  reaches,
  read,
  retype,
  saved,
  sees,
  symlife,
  visit,
} from "./support.js";

const SHORT_DUEL = "#/duel?red=acorn&blue=glider&steps=30";
const STACKED = "OO.\nOO.\n|||\n.OO\nOO.\n.O.";

async function evolve(page, name, generations, parameters) {
  await visit(page, `#/runs?${new URLSearchParams({ new: 1, name, generations, parameters: parameters.join("\n") })}`);
  await click(page, "Start evolving");
  await sees(page, `Finished, after ${generations} generation`);
}

function names(page) {
  return page.locator(".duel[aria-busy=false]:visible .name").allTextContents();
}

async function shows(page, red, blue) {
  await page.locator(".duel[aria-busy=false] .team-red").getByText(red, { exact: true }).waitFor();
  await page.locator(".duel[aria-busy=false] .team-blue").getByText(blue, { exact: true }).waitFor();
}

async function setting(page, label) {
  const field = page.locator(".duel").getByLabel(label);
  if (!(await field.isVisible())) await page.locator(".duel summary").click();
  return field;
}

function count(locator) {
  return locator.filter({ visible: true }).count();
}

pageTest("a genome keeps its borders, its ancestors, its rule and its place", { at: SHORT_DUEL }, async (page) => {
  await paste(page, "red", STACKED);
  await page.locator(".duel .thumbnail .borders").waitFor();
  await page.reload();
  await page.locator(".duel .thumbnail .borders").waitFor();
  await click(page, "Explain red");
  await sees(page, "Growth alone");
  const cellsOf = (paths) => paths.map((path) => path.getAttribute("d").split("M").length - 1);
  assert.deepEqual(await page.locator("dialog thead .thumbnail path").evaluateAll(cellsOf), [4, 5]);
  await page.keyboard.press("Escape");
  await paste(page, "red", "OO|.O\nOO|OO");
  await sees(page, "5 × 2");
  await click(page, "Explain red");
  await sees(page, "Growth alone");
  assert.deepEqual(await page.locator("dialog thead .thumbnail path").evaluateAll(cellsOf), [4, 3]);

  await evolve(page, "bordered", 1, [
    "pop_size = 6",
    "borders = true",
    "prob_fusion = 1",
    "prob_fission = 0",
    "steps = 20",
    "rng_seed = 1",
  ]);
  await page.locator(".specimen .tile:has(.borders)").first().click();
  await sees(page, "Growth alone");
  await page.locator(".milestones .fusion .borders").first().waitFor();
  await click(page, "Evolve from it");
  await page.locator(".chip .borders").waitFor();
  const [, width, height, cells] = /from0=(\d+)x(\d+):([^&]+)/.exec(
    decodeURIComponent(await page.evaluate(() => location.hash)),
  );
  writeFileSync(
    join(folder, "founder.rle"),
    `#C symlife-genome\nx = ${width}, y = ${height}\n${cells.replace("|", "\n|")}`,
  );
  const parameters = page.getByLabel("Any parameter");
  await parameters.fill(`${await parameters.inputValue()}\npop_size = 4\nrng_seed = 2`);
  await page.getByLabel("Name", { exact: true }).fill("heir");
  await page.getByLabel("Generations").fill("0");
  await click(page, "Start evolving");
  await sees(page, "Finished, after 0 generations");
  symlife("evolve --out twin --generations 0 --from founder.rle --set borders=true pop_size=4 steps=20 --rng-seed 2");
  assert.match(read("twin/births.csv"), /!\|/);
  assert.equal(
    read(IS_STATIC ? await saved(page, "births.csv", "heir.csv") : "heir/births.csv"),
    read("twin/births.csv"),
  );

  const send = (rank, side) =>
    page
      .locator(".run .specimen")
      .nth(rank)
      .getByRole("button", { name: new RegExp(`^Duel as ${side}`) });
  const nameOf = async (button) => (await button.getAttribute("aria-label")).split(": ")[1];
  const [red, blue] = [await nameOf(send(2, "red")), await nameOf(send(3, "blue"))];
  await send(2, "red").click();
  await shows(page, red, "glider");
  await back(page);
  await sees(page, "Rank 4");
  await page.reload();
  await send(3, "blue").click();
  await shows(page, red, blue);

  await open(page, "Challenge");
  await paste(page, "opposing", "x = 3, y = 1, rule = B37/S23\n3o!");
  await sees(page, "The games have rule B37/S23");
  await click(page, "Challenge king-8");
  assert.equal(await page.getByRole("spinbutton", { name: "Width" }).inputValue(), "8");
  await click(page, "Use this drawing");
  await sees(page, "The drawing is empty");
  for (const key of ["ArrowUp", "Space"]) await page.getByRole("application").press(key);
  await click(page, "Use this drawing");
  await shows(page, "drawing", "king-8");
  await back(page);
  await click(page, "Challenge king-5");
  await click(page, "Use this drawing");
  await shows(page, "drawing", "king-5");
  await sees(page, "5 × 5, 1 cell");
});

pageTest("a page says only what is so", { at: SHORT_DUEL }, async (page) => {
  await sees(page, "Over 1,000 games");
  // The odds that stand at the very moment when the new name appears.
  await page.evaluate(() => {
    const side = document.querySelector(".duel .side");
    const look = (resolve) => () =>
      side.textContent.includes("pasted pattern") && resolve(side.querySelectorAll("dd").length);
    window.figures = new Promise((resolve) =>
      new MutationObserver(look(resolve)).observe(side, { subtree: true, childList: true }),
    );
  });
  await paste(page, "red", "o!");
  assert.equal(await page.evaluate(() => window.figures), 0);
  await click(page, "Draw blue");
  await retype(page.getByRole("spinbutton", { name: "Width" }), "4");
  await click(page, "Use this drawing");
  await shows(page, "pasted pattern", "drawing");
  await click(page, "Swap colours");
  await shows(page, "drawing", "pasted pattern");

  // With no steps the fullest pattern wins, and none has more cells than this one.
  await visit(page, "#/challenge?against=2x2:2o$2o!&box=2x2&scoring=total&steps=0&seed=1");
  await sees(page, "No counter was found");
  // Here all tie, so the search keeps the king that it began with.
  await visit(page, "#/challenge?against=block&box=5x5&steps=0&seed=1");
  await sees(page, "king-5 is about level");

  await visit(page, "#/woods?opening=empty&opponent=person&seed=1");
  await sees(page, "At step 10, if no cell is added");
  await visit(page, "#/woods?seed=1&moves=3.3-x");
  await sees(page, "cannot be read");
  assert.equal(await count(page.locator(".woods :is(.board, .count)")), 0);
  await click(page, "New game");
  await sees(page, "Step 10 of 200");
});

if (IS_STATIC) {
  // It takes hours to replay, and is as the first release kept it.
  const LONG_RUN = {
    run: "old",
    layer: "1",
    generations: "9000",
    parameters: "pop_size = 60",
    drawn_seed: 1,
    extensions: [],
    stopped_at: null,
  };
  pageTest("what the browser keeps is not harmed by a replay or by another tab", { at: "#/hill" }, async (page) => {
    const kept = (name) => page.evaluate((name) => localStorage[`symlife.run.${name}`], name);
    await page.evaluate((recipe) => (localStorage["symlife.run.old"] = recipe), JSON.stringify(LONG_RUN));
    await visit(page, "#/runs?run=old");
    await sees(page, /evolves again to generation 9000.* It is at [1-9]/);
    await click(page, "births.csv");
    await sees(page, "The tables are whole once it is back at generation 9000");
    await click(page, "Pause");
    await sees(page, "It is paused");
    await click(page, "Resume");
    await sees(page, "It is at");
    await evolve(page, "shared", 1, ["pop_size = 4", "steps = 9"]);
    assert.equal(await kept("old"), JSON.stringify(LONG_RUN));

    const other = await page.context().newPage();
    await other.goto(`${printed}#/runs?run=shared`);
    await click(other, "Evolve 20 more");
    await sees(other, "Finished, after 21 generations");
    await visit(other, "#/runs?run=old");
    await sees(other, "generation 9000");
    await click(other, "Forget");
    await sees(other, "Finished, after 21 generations");
    await other.close();
    await page.bringToFront();
    await sees(page, "Finished, after 21 generations");
    await page.reload();
    await sees(page, "Finished, after 21 generations");
    assert.equal(await kept("old"), undefined);

    await visit(page, "#/challenge?against=block&box=3x3&steps=2&seed=1");
    await sees(page, "Watch a typical game");
    await page.addInitScript(() => {
      const post = Worker.prototype.postMessage;
      window.routes = [];
      Worker.prototype.postMessage = function (message) {
        window.routes.push(message.route);
        post.call(this, message);
      };
    });
    await page.reload();
    await sees(page, "Watch a typical game");
    assert.deepEqual((await page.evaluate(() => window.routes)).sort(), ["genome", "kings"]);
  });
}

pageTest(
  "a setting acts only where it was meant to, and can be undone",
  { at: `${SHORT_DUEL}&torus=20x12` },
  async (page) => {
    await click(page, "Make exact");
    await sees(page, "Exact, over every");
    await paste(page, "red", "3o!");
    await sees(page, "Over 1,000 games");

    await click(page, "Draw red");
    await retype(page.getByRole("spinbutton", { name: "Width" }), "300");
    await click(page, "Use this drawing");
    await sees(page, "The width must be a whole number from 1 to 256");
    await click(page, "Reset");
    await click(page, "Clear");
    await page.keyboard.press("Escape");
    await page.locator("dialog").waitFor({ state: "detached" });
    await click(page, "Draw red");
    await click(page, "Use this drawing");
    await page.locator("dialog").waitFor({ state: "detached" });
    await sees(page, "3 × 1, 3 cells");

    await click(page, "Beat blue");
    await sees(page, "The games have torus 20x12, steps 30");
    await click(page, "Use the usual game");
    await page.getByText("The games have").waitFor({ state: "detached" });
    await back(page);
    await sees(page, "The games have torus 20x12");
    await paste(page, "opposing", "13o!");
    await sees(page, "13 × 1");
    await page.getByLabel("Effort").selectOption("10");
    await click(page, "Search");
    await sees(page, "The best so far in 16x16");
    await click(page, "Stop");
    await sees(page, "Go on");
    assert.doesNotMatch(await page.evaluate(() => location.hash), /seed|torus/);

    await visit(page, "#/duel?red=13x3:b2o8bo$2o7b3o$bo8b2o!&blue=acorn&odds=exact");
    await sees(page, "Playing every placement");
    await page.locator(".odds").getByRole("button", { name: "Stop" }).click();
    await sees(page, "Over 1,000 games");

    await visit(page, "#/woods?opponent=person&opening=empty&seed=1&moves=3.3");
    await sees(page, "Blue’s turn");
    await page.getByRole("radio", { name: "Strong" }).check();
    await sees(page, "That opponent is for the next game");
    await reaches(page, /opponent=person.*moves=3.3$/);

    await visit(page, "#/duel?steps=30");
    await shows(page, "symbiote A", "symbiote B");
    await evolve(page, "narrow", 0, ["pop_size = 4", 'torus = "25x25"', "steps = 20"]);
    await page
      .getByRole("button", { name: /^Duel as red/ })
      .first()
      .click();
    await sees(page, "Step 0 of 20");
    for (const name of await names(page)) assert.match(name, /^narrow:/);
  },
);

pageTest("the page holds still under its user", { at: SHORT_DUEL, viewport: PHONE.viewport }, async (page) => {
  await sees(page, "Step 0 of 30");
  const [torus, steps] = [await setting(page, "Torus"), await setting(page, "Steps")];
  await retype(torus, "25x5");
  await page.keyboard.press("Tab");
  await page.keyboard.type("2");
  await sees(page, "too small");
  await page.keyboard.type("00");
  await page.keyboard.press("Enter");
  await reaches(page, /steps=200/);
  assert.deepEqual([await torus.inputValue(), await steps.inputValue()], ["25x5", "200"]);
  await retype(torus, "30x15");
  await page.keyboard.press("Enter");
  await sees(page, "Step 0 of 200");

  await saved(page, "Save as RLE", "first.rle");
  await sees(page, "Golly needs");
  await retype(steps, "77");
  assert.match(read(await saved(page, "Save as RLE", "second.rle", { delay: 300 })), /Run it for 77 steps/);
  await sees(page, "Golly needs");

  await evolve(page, "tall", 0, ["pop_size = 20", "elite_size = 20", "steps = 5"]);
  const last = page.getByRole("button", { name: /^Duel as blue/ }).nth(19);
  await last.click();
  await sees(page, "Step 0 of 5");
  await back(page);
  await assertInView(last);
  if (!IS_STATIC) {
    symlife("evolve --out marred --generations 1 --set pop_size=6");
    writeFileSync(join(folder, "marred", "generations.csv"), read("marred/generations.csv").replace("\n0,", "\n7,"));
    await visit(page, "#/runs?run=marred");
    await sees(page, /generations\.csv/);
    await page.evaluate(() => scrollTo(0, 500));
    for (let retry = 0; retry < 2; retry++) await page.waitForResponse(/runs\/curves/);
    assert((await page.evaluate(() => scrollY)) >= 400);
  }

  await visit(page, "#/woods?opponent=person&opening=empty&seed=1&moves=1.1-5.5-1.2-5.6-1.3");
  await sees(page, "Blue’s turn");
  await page.getByRole("button", { name: "Undo" }).evaluate((undo) => {
    for (const detail of [1, 2, 3, 4]) undo.dispatchEvent(new MouseEvent("click", { detail, bubbles: true }));
  });
  await reaches(page, /moves=1.1$/);
  await click(page, "New game");
  await sees(page, "12 to go");
  await assertInView(page.locator(".woods .stage"));
});

pageTest("a fault is told at its own field, in its label's words", { at: SHORT_DUEL }, async (page) => {
  const blamed = () => page.locator(".checked:has(.fault:not(:empty)):visible .field > span").allTextContents();
  for (const [link, label, words] of [
    ["duel?width_factor=1", "Width factor", "A board of 18x54 is too small"],
    ["duel?height_factor=0", "Height factor", "It must be above 0 and at most 10000"],
    ["duel?time_factor=5000", "Time factor", "too large to replay"],
    ["challenge?against=acorn&box=5000x5000&seed=1", "Box, as 8x8", "is out of range"],
    ["duel?red=200x1:o198bo!&red_name=Wide", undefined, "Wide is 200 x 1, and a game"],
  ]) {
    await visit(page, `#/${link}`);
    await sees(page, words);
    assert.deepEqual(await blamed(), label ? [label] : []);
  }
  await visit(page, "#/duel?steps=many");
  await click(page, "Go to that setting");
  await assertInView(page.locator(".duel [aria-invalid=true]:focus"));
  await visit(page, "#/duel?red=block&blue=tub&steps=1,000");
  await sees(page, "Step 0 of 1,000");

  await visit(page, "#/woods?seed=1");
  await page.getByText("Numbers", { exact: true }).click();
  for (const side of ["Width", "Height"]) await retype(page.locator(".woods").getByLabel(side), "10");
  await sees(page, "Cells to set out (3–12)");
});

pageTest(
  "a phone is told what this is and sees the whole board, and what is shared is whole",
  { at: SHORT_DUEL, ...PHONE },
  async (page) => {
    await assertInView(page.getByText("The Game of Life in two colours"));
    await sees(page, "Step 0 of 30");
    await click(page, "To the end (End)");
    await sees(page, "wins this game");
    const [board, result] = [
      await page.locator(".duel .board").boundingBox(),
      await page.locator(".result").boundingBox(),
    ];
    assert(result.y >= board.y + board.height - 1);
    await click(page, "Copy link");
    assert.match(await page.getByRole("textbox", { name: "Link" }).inputValue(), /step=30$/);
    symlife("play acorn glider --steps 30 --rng-seed 1 --rle typed.rle");
    assert.equal(read(await saved(page, "Save as RLE", "shared.rle")), read("typed.rle"));
  },
);
