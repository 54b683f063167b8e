import assert from "node:assert/strict";
import { assertInView, back, click, counts, doubleClick, pageTest, reaches, sees } from "./support.js";

async function newGame(page, opponent, opening, numbers) {
  await sees(page, "Your turn");
  await page.getByRole("radio", { name: opening }).check();
  if (opening !== "Mirrored") await sees(page, "12 to go");
  await page.getByRole("radio", { name: opponent }).check();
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
  await doubleClick(page, "Pass");
  await sees(page, "Blue passed.");
  await page.reload();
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
  await sees(page, "at step 20, if no cell is added");
  await click(page, "Pass");
  await sees(page, "The computer wins");
  await click(page, "New game");
  await sees(page, "Your turn");
  assert.equal(await page.getByText("The game is over").count(), 0);
});

pageTest("a game outlasts a reload, Back, a bad number and a new game", { at: "#/play" }, async (page) => {
  await assertInView(page.locator(".rules"));
  await sees(page, "Your turn");
  await click(page, "Pass");
  await sees(page, "Step 20 of 200");
  await sees(page, "But the computer moves after you");
  const board = await counts(page);
  await page.getByRole("radio", { name: "Strong" }).check();
  await reaches(page, /opponent=strong.*moves=./);
  await page.reload();
  await sees(page, "Step 20 of 200");

  await page.getByText("Numbers", { exact: true }).click();
  await page.getByLabel("Cells a round (1–5)").fill("6");
  await page.getByText("Numbers", { exact: true }).click();
  await click(page, "New game");
  await assertInView(page.getByText("It must be a whole number from 1 to 5"));
  await page.getByLabel("Cells a round").fill("2");
  await click(page, "New game");
  await sees(page, "Step 10 of 200");
  assert.match(await page.evaluate(() => window.asked), /Leave this game/);
  await back(page);
  await sees(page, "Step 20 of 200");
  assert.deepEqual(await counts(page), board);
});
