// The odds of a pair, as a bar and in words.

import { counted, h, mark } from "./dom.js";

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

/**
 * @param {Tally} tally
 * @param {string} more Further words on its games.
 */
export function explainOdds(
  { trials, red_wins, ties, blue_wins, red_score, confidence_interval: interval },
  more = "",
) {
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
  const score = `At 1 for a win and ½ for a tie, red takes ${red_score.toFixed(3)} points a game`;
  const method = interval
    ? `Over ${counted(trials, "game")}. ${score} (95% interval ${interval.map((end) => end.toFixed(2)).join("–")}).`
    : `Exact, over every turn and placement of the two genomes. ${score}.`;
  return [
    h("div", { class: "odds-bar" }, ...parts),
    h("dl", {}, ...figures),
    h("p", { class: "quiet" }, method + more),
  ];
}
