// The odds of a pair, over many placements.

import { ask, Latest } from "./api.js";
import { button, waiting } from "./controls.js";
import { counted, fill, h, mark } from "./dom.js";

/**
 * @typedef {object} Tally
 * @property {number} trials
 * @property {number} red_wins
 * @property {number} ties
 * @property {number} blue_wins
 * @property {number} red_score
 * @property {number[] | null} confidence_interval Absent from exact odds.
 * @property {boolean} exact_is_quick
 */

export class Odds {
  #body = h("div", { class: "stack tight", "aria-live": "polite" });
  #action = h("span");
  #job = new Latest((message) => fill(this.#body, h("p", { class: "notice" }, message)));
  #pair = "";

  element = h(
    "section",
    { class: "card padded stack tight odds" },
    h("div", { class: "spread" }, h("h2", {}, "Odds"), this.#action),
    this.#body,
  );

  /** @param {object} duel */
  show(duel) {
    const pair = JSON.stringify({ ...duel, trial: 0 });
    if (pair !== this.#pair) this.#count(duel, false);
    this.#pair = pair;
  }

  clear() {
    this.#job.abort();
    this.#pair = "";
  }

  /**
   * @param {object} duel
   * @param {boolean} exact
   */
  #count(duel, exact) {
    fill(this.#action);
    fill(this.#body, waiting(exact ? "Playing every placement" : "Playing many placements"));
    this.#job.run(async (signal) => {
      /** @type {Tally} */
      const tally = await ask(exact ? "odds/exact" : "odds", duel, signal);
      fill(this.#body, ...explain(tally));
      const offer = !exact && tally.exact_is_quick;
      fill(this.#action, offer && button("Make exact", () => this.#count(duel, true), { class: "small" }));
    });
  }
}

/** @param {Tally} tally */
function explain({ trials, red_wins, ties, blue_wins, red_score, confidence_interval: interval }) {
  /** @type {[import("./dom.js").Side | "tie", string, number][]} */
  const outcomes = [
    ["red", "Red wins", red_wins],
    ["tie", "Ties", ties],
    ["blue", "Blue wins", blue_wins],
  ];
  const parts = outcomes.map(([side, , games]) => {
    const part = h("span", { class: side, hidden: games === 0 });
    part.style.flexGrow = String(games / trials);
    return part;
  });
  const figures = outcomes.map(([side, label, games]) =>
    h(
      "div",
      {},
      h("dt", {}, side !== "tie" && mark(side), label),
      h("dd", { "data-games": games }, `${((100 * games) / trials).toFixed(1)}%`),
    ),
  );
  const score = `Red’s mean points: ${red_score.toFixed(3)}`;
  const method = interval
    ? `Over ${counted(trials, "game")}. ${score} (95% interval ${interval.map((end) => end.toFixed(2)).join("–")}).`
    : `Exact, over every turn and placement of the two genomes. ${score}.`;
  return [h("div", { class: "odds-bar" }, ...parts), h("dl", {}, ...figures), h("p", { class: "quiet" }, method)];
}
