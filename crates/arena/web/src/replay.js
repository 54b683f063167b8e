// The script of a saved game. The engine joins it and all that it imports into one file.

import { h, mark, prefersStillness, SIDES } from "./dom.js";
import { explainGrowth, GROWTH_TITLE } from "./growth.js";
import { Player } from "./player.js";
import { explainOdds } from "./tally.js";

/**
 * @type {import("./player.js").Replay & {
 *   odds: import("./tally.js").Tally, means: import("./growth.js").Means | null, rles: string[], authors: (string | null)[]
 * }}
 */
const saved = JSON.parse(document.getElementById("replay")?.textContent ?? "");
const savedPlayer = new Player();
const caption = `The Immigration Game under ${saved.rule}, on a torus of ${saved.width} × ${saved.height}. Made with symlife.`;
const savedOdds = h(
  "section",
  { class: "card padded stack tight odds" },
  h("h2", {}, "The odds: this is one game of many, each placed at random"),
  ...explainOdds(saved.odds),
);
const savedGenomes = SIDES.map((side, index) =>
  h(
    "section",
    { class: "card padded" },
    h("h2", {}, mark(side), saved.names[index]),
    saved.authors[index] && h("p", { class: "quiet" }, `By ${saved.authors[index]}`),
    h("pre", {}, saved.rles[index]),
  ),
);
document.body.append(
  h(
    "main",
    { class: "saved stack" },
    h("h1", {}, saved.names.join(" against ")),
    savedPlayer.element,
    savedOdds,
    saved.means &&
      h(
        "section",
        { class: "card padded stack tight growth" },
        h("h2", {}, GROWTH_TITLE),
        ...explainGrowth(saved.means),
      ),
    savedPlayer.verdict,
    h("div", { class: "genomes" }, ...savedGenomes),
    h("p", { class: "quiet" }, caption),
  ),
);
savedPlayer.load(saved);
if (!prefersStillness()) savedPlayer.play();
