// Why a pattern wins: each side's mean cells by step, together and alone.

import { Chart } from "./chart.js";
import { counted, h, SIDES, whole } from "./dom.js";

/** @typedef {{games: number, curves: Record<string, number[]>}} Means `curves` is that of `symlife play --curves`. */

export const GROWTH_TITLE = "Why it wins: cells together and alone";

/** @param {Means} means */
export function explainGrowth({ games, curves }) {
  const end = curves.step[curves.step.length - 1];
  const series = SIDES.flatMap((side) => {
    const name = side === "red" ? "Red" : "Blue";
    return [
      { key: side, look: side, label: `${name}, in the game` },
      { key: `${side}_alone`, look: `${side} alone`, label: `${name}, alone` },
    ];
  });
  const chart = new Chart();
  const pointsOf = (/** @type {string} */ key) =>
    curves[key].map((mean, at) => /** @type {[number, number]} */ ([curves.step[at], mean]));
  chart.show({ lines: series.map(({ key, look }) => ({ colour: look, points: pointsOf(key) })), end, fromZero: true });
  const legend = series.map(({ key, look, label }) => {
    const mean = curves[key][curves.step.length - 1];
    const term = h("dt", {}, h("span", { class: `stroke ${look}` }), label);
    return h("div", {}, term, h("dd", { "data-curve": key, "data-mean": mean }, whole(Math.round(10 * mean) / 10)));
  });
  const meaning =
    `Mean live cells by step, over ${counted(games, "game")}, and their values at step ${whole(end)}. ` +
    "A dashed line is that side by itself on the same torus. Where its solid line lies above that, it gains from the " +
    "meeting, and where below, it suffers.";
  return [chart.element, h("dl", {}, ...legend), h("p", { class: "quiet" }, meaning)];
}
