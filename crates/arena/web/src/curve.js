// One measure of a run, by generation.

import { Chart } from "./chart.js";
import { h } from "./dom.js";

/** @typedef {[number, number][]} Points */

/** @type {[key: string, title: string, meaning: string, digits: number][]} */
export const MEASURES = [
  ["strength", "Strength", "Points against a fixed panel, without margin", 3],
  ["fitness", "External fitness", "Points against its own shuffles; margin raises it", 3],
  ["against", "Score", "Points against the opponents", 3],
  ["distinct", "Distinct", "Different patterns in the elite", 0],
  ["area", "Area", "Squares in a genome’s box", 1],
  ["density", "Density", "Share of them that are live", 3],
  ["diversity", "Diversity", "Spread of fitness within the run", 4],
];

export class Curve {
  /** @type {Points} */
  #points = [];
  #chart = new Chart();
  #value = h("span", { class: "value" });
  #digits;

  /**
   * @param {(typeof MEASURES)[number]} measure
   * @param {(generation: number) => void} choose
   */
  constructor([key, title, meaning, digits], choose) {
    this.key = key;
    this.#digits = digits;
    this.#chart.element.addEventListener("click", (event) => choose(this.#chart.valueAt(event)));
    const caption = h(
      "figcaption",
      {},
      h("div", { class: "spread" }, h("h3", {}, title), this.#value),
      h("p", { class: "quiet" }, meaning),
    );
    this.element = h(
      "figure",
      { class: "card curve", "data-measure": key, hidden: key === "against" || key === "fitness" },
      caption,
      this.#chart.element,
    );
  }

  /**
   * @param {Points} points
   * @param {number} end
   */
  show(points, end) {
    this.#points = points;
    this.#chart.show({ lines: [{ colour: "plain", points }], end });
  }

  /** @param {number} generation */
  mark(generation) {
    const [at, value] = this.#points.findLast((point) => point[0] <= generation) ?? [];
    this.#value.textContent =
      value === undefined ? "–" : `${at === generation ? "" : "≈ "}${value.toFixed(this.#digits)}`;
    this.#chart.mark(generation);
  }
}
