import assert from "node:assert/strict";
import { renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  assertInView,
  back,
  click,
  counts,
  doubleClick,
  folder,
  IS_STATIC,
  pageTest,
  printed,
  reaches,
  read,
  saved,
  sees,
  symlife,
  url,
} from "./support.js";

async function fillIn(page, name, generations, parameters) {
  await page.getByLabel("Name", { exact: true }).fill(name);
  await page.getByLabel("Generations").fill(String(generations));
  await page.getByText("More parameters").click();
  await page.getByLabel("Any parameter").fill(parameters);
}

pageTest("a run is started, watched and stopped, each by a double click", { at: "#/runs?new" }, async (page) => {
  await fillIn(page, "long", 9000, "pop_size = 60\nelite_size = 8\nrng_seed = 1");
  await click(page, "Add a founder");
  await page.getByRole("button", { name: /^b-heptomino/ }).click();
  await reaches(page, /from0_name/);
  await page.reload();
  await page.locator(".chip").waitFor();
  await doubleClick(page, "Start evolving");
  await sees(page, /^Evolving: generation [1-9]/);
  await doubleClick(page, "Stop");
  await sees(page, /^Stopped at generation/);
  const stopped = await page.locator("[data-status]").textContent();

  await page.getByRole("slider", { name: "Generation" }).fill("0");
  symlife("evolve --out alike --generations 0 --from b-heptomino --set pop_size=60 elite_size=8 --rng-seed 1");
  for (const { measure, value } of symlife(`analyze alike --measure strength,distinct${IS_STATIC ? "" : ",fitness"}`)) {
    const shown = value.toFixed(measure === "distinct" ? 0 : 3);
    await page.locator(`[data-measure=${measure}] .value`).getByText(shown, { exact: true }).waitFor();
  }
  await page.locator(".specimen").first().getByText("4 × 3, 7 cells").waitFor();
  assert.deepEqual((await page.locator(".specimen strong").allTextContents()).slice(0, 2), ["Best", "Rank 2"]);
  await page.getByRole("link", { name: "Play", exact: true }).click();
  await page.getByRole("link", { name: "Runs", exact: true }).click();
  await page.reload();
  await sees(page, "Elite of generation 0");
  await sees(page, stopped.trim());
  assert.equal(await page.locator(".runs .notice:visible").count(), 0);
});

pageTest(
  "an evolution has the command's tables, also when extended and reloaded",
  { at: "#/runs?new" },
  async (page) => {
    await fillIn(page, "short", 3, "layer = 2");
    await click(page, "Start evolving");
    await assertInView(page.locator(".fault").getByText("has a field of its own above: use Layer"));
    await page.getByLabel("Any parameter").fill("pop_size = 10\nprob_fusion = 0.2\nrng_seed = 5");
    await click(page, "Start evolving");
    await sees(page, "Finished, after 3 generations");
    await click(page, "Evolve 20 more");
    await sees(page, "Finished, after 23 generations");
    await page.reload();
    await sees(page, "Finished, after 23 generations");
    for (const total of [3, 23])
      symlife(`evolve --out typed --generations ${total} --set pop_size=10 prob_fusion=0.2 --rng-seed 5`);
    for (const table of ["births.csv", "elite.csv", "generations.csv"]) {
      assert.equal(read(IS_STATIC ? await saved(page, table, table) : `short/${table}`), read(`typed/${table}`));
    }
    await page.getByRole("link", { name: "New evolution" }).click();
    assert.equal(await page.getByLabel("Any parameter").inputValue(), "");
    await back(page);
    await sees(page, "Finished, after 23 generations");
  },
);

pageTest(
  "a counter's run names its opponent, and takes its settings to a duel",
  { at: "#/runs?new&against0=acorn" },
  async (page) => {
    await page.locator(".chip").waitFor();
    await fillIn(page, "counter", 1, "pop_size = 6\nnum_trials = 9\nscoring = total\nsteps = 30");
    await click(page, "Start evolving");
    const champion = page.locator(".specimen", { hasText: "Champion" });
    await champion.getByRole("button", { name: /^Duel as red/ }).click();
    await sees(page, "A colour scores the cells that it has after 30 steps");
    assert.equal(await page.locator(".duel .team-blue .name").textContent(), "acorn");
  },
);

if (!IS_STATIC) {
  pageTest("a genome of a run is explained, and sent to a duel", { at: "#/woods" }, async (page) => {
    symlife(
      "evolve --out fused --generations 1 --set pop_size=6 --set prob_fusion=1 --set prob_fission=0 --rng-seed 1",
    );
    await page.goto(url + "#/runs?run=fused");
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
    await page.reload();
    await sees(page, "11 × 5");
    await click(page, "Explain blue");
    await growths.first().waitFor();
    await back(page);
    await sees(page, "Finished, after 1 generation.");
  });

  pageTest(
    "a duel opens without the token, the runs only with it, and the address does not keep it",
    { at: "#/duel?red=acorn&blue=glider", isGuest: true },
    async (page) => {
      symlife("evolve --out private --generations 0 --set pop_size=6");
      await page.locator(".odds dl").waitFor();
      await page.goto(url + "#/runs?run=private");
      await sees(page, "need its token");
      await page.goto(printed + "#/runs?run=private");
      await sees(page, "Rank 6");
      assert.equal(await page.evaluate(() => location.search), "");
      await page.reload();
      await sees(page, "Rank 6");
    },
  );

  pageTest("a damaged run says so", { at: "#/woods" }, async (page) => {
    symlife("evolve --out torn --generations 0 --set pop_size=6");
    writeFileSync(join(folder, "torn", "run.json"), "{");
    await page.goto(url + "#/runs?run=torn");
    await sees(page, "Cannot be read");
    await sees(page, /run\.json is damaged/);
  });

  pageTest(
    "a run whose folder goes away comes back, and one of an experiment is not extended",
    { at: "#/woods" },
    async (page) => {
      writeFileSync(join(folder, "design.toml"), "pop_size = 4\nelite_size = 1\nlayer = 1");
      symlife("experiment design.toml --out study --replicates 1 --generations 1");
      await page.goto(url + "#/runs?run=study/default/1");
      await sees(page, "Finished, after 1 generation");
      renameSync(join(folder, "study"), join(folder, ".away"));
      await sees(page, "There is no run called study/default/1");
      renameSync(join(folder, ".away"), join(folder, "study"));
      await page.locator(".specimen").first().waitFor();
      assert.equal(await page.getByRole("button", { name: /Evolve 20 more/ }).count(), 0);
    },
  );
}
