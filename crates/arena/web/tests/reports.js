// The command's reports. They are the same beside either form of the arena.

import assert from "node:assert/strict";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { folder, IS_STATIC, pageTest, PHONE, symlife } from "./support.js";

if (!IS_STATIC) {
  pageTest("a report says only what is so, and a phone shows every value", { at: "#/hill", ...PHONE }, async (page) => {
    const small = "--pop-size 4 --generations 5 --prob-fusion 0.5 --torus 60x30 --steps 9 --rng-seed 1";
    symlife(`evolve --out reported ${small}`);
    symlife("report reported");
    await page.goto(pathToFileURL(join(folder, "reported", "report.html")).href);

    assert.equal(await page.locator(".film").evaluate((image) => image.naturalWidth), 60);
    const folded = page.locator(".fold .cards").first();
    assert(!(await folded.isVisible()));
    for (const summary of await page.locator(".fold > summary").all()) await summary.click();
    assert(await folded.isVisible());

    const text = await page.locator("main").textContent();
    for (const untrue of ["Turney's mean", "layer4", "Mutualisms"]) assert(!text.includes(untrue), untrue);
    const fusions = await page.locator('[data-column="Fusions a run"]').allTextContents();
    assert.equal(fusions.length, 2);
    assert.equal(fusions[0], fusions[1]);

    const ends = await page
      .locator("[data-column]")
      .evaluateAll((cells) => cells.map((cell) => cell.getBoundingClientRect().right));
    assert(ends.length > 20 && Math.max(...ends) <= PHONE.viewport.width);
  });
}
