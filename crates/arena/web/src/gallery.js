// The card of a run's genome, and the places that it can be sent to.

import { button } from "./controls.js";
import { h, mark, SIDES } from "./dom.js";
import { describe, thumbnail } from "./genome.js";
import { inspect } from "./inspector.js";
import { genomeKeys, go, keysOf, termsIn } from "./links.js";

/** @typedef {import("./genome.js").Genome & {fitness?: number}} Specimen */

/**
 * @param {Specimen} genome
 * @param {string} title
 * @param {import("./links.js").Keys} terms Those of the run's games, which go with it.
 * @param {import("./genome.js").Genome} [rival] Whom it meets in a duel, in place of the one that is there.
 */
export function card(genome, title, terms, rival) {
  const duel = (/** @type {import("./dom.js").Side} */ side) => {
    const other = rival && genomeKeys(side === "red" ? "blue" : "red", rival);
    go("duel", { ...keysOf("duel"), step: undefined, ...termsIn(terms), ...other, ...genomeKeys(side, genome) });
  };
  const evolve = (/** @type {string} */ purpose) => {
    const lines = Object.entries(terms).flatMap(([key, value]) => (value ? `${key} = ${value}` : []));
    go("runs", { new: "1", ...genomeKeys(`${purpose}0`, genome), parameters: lines.join("\n") });
  };
  const duels = (/** @type {boolean} */ inFull) =>
    SIDES.map((side) => {
      const label = `Duel as ${side}`;
      const text = inFull ? label : side[0].toUpperCase() + side.slice(1);
      return button([mark(side), text], () => duel(side), { title: label, "aria-label": `${label}: ${genome.name}` });
    });
  const explain = () =>
    inspect(
      genome,
      ...duels(true),
      button("Evolve from it", () => evolve("from")),
      button("Breed a counter", () => evolve("against")),
    );
  const caption = h(
    "span",
    { class: "spread" },
    h("strong", {}, title),
    h("span", { class: "quiet", title: "Fitness in this run" }, genome.fitness?.toFixed(3)),
  );
  const face = [thumbnail(genome.rows), caption, h("span", { class: "quiet" }, describe(genome))];
  return h(
    "div",
    { class: "card specimen" },
    button(face, explain, { class: "tile", title: `Explain ${genome.name}` }),
    h("div", { class: "duels" }, ...duels(false)),
  );
}
