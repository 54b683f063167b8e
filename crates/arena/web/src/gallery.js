// The card of a run's genome, and the places that it can be sent to.

import { button } from "./controls.js";
import { h, mark, SIDES } from "./dom.js";
import { following } from "./duel-keys.js";
import { describe, thumbnail } from "./genome.js";
import { inspect } from "./inspector.js";
import { genomeKeys, go, keysOf } from "./links.js";
import { termsIn } from "./terms.js";

/** @typedef {import("./genome.js").Genome & {fitness?: number}} Specimen */

/**
 * @param {Specimen} genome
 * @param {string} title
 * @param {import("./links.js").Keys} terms Those of the run's games, which go with it.
 * @param {{rival?: Specimen, spare?: Specimen}} others Whom it meets in a duel: `rival` in any case, and `spare` if the
 *   user has chosen nobody. Only a genome of its run is sure to fit that run's board.
 */
export function card(genome, title, terms, { rival, spare }) {
  const duel = (/** @type {import("./dom.js").Side} */ side) => {
    const [last, other] = [keysOf("duel"), side === "red" ? "blue" : "red"];
    const isChosen = last[other] && !last[`${other}_spare`];
    const opponent = rival
      ? genomeKeys(other, rival)
      : !isChosen && { ...genomeKeys(other, spare ?? genome), [`${other}_spare`]: "1" };
    go(
      "duel",
      following(last, { ...last, step: undefined, ...termsIn(terms), ...opponent, ...genomeKeys(side, genome) }),
    );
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
