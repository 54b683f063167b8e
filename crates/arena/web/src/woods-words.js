// What the Play view says.

import { counted, h, mark } from "./dom.js";

/** @typedef {import("./woods.js").Position} Position */

/** @param {Position["settings"]} settings */
export function rulesOf({ cells, immigrants, interval, steps }) {
  const rules = [
    [
      "The aim.",
      `Have more cells after ${counted(steps, "step")}, or outlive the other colour. Against the computer you are red.`,
    ],
    [
      "Life.",
      "At each step, a cell lives on if 2 or 3 of its 8 neighbours live. An empty square with exactly 3 gets a new cell, in the colour of most of them. The edges wrap round.",
    ],
    [
      "Your move.",
      `Every ${counted(interval, "step")}, each player may add ${counted(immigrants, "cell")} on an empty square, or pass. Blue goes first in the first such round, and then you take turns at that. A cell far from all others just dies.`,
    ],
    [
      "The opening.",
      `Mirrored gives both the same ${cells} cells, ready set out. On an empty board you set them out in turn, red first.`,
    ],
    [
      "The board.",
      "A tint shows who last held a square. White rings mark your aim and the cell added last, and a gold one the hint. On a touch screen, one tap aims and a second adds the cell.",
    ],
  ];
  return rules.map(([title, text]) => h("p", { class: "quiet" }, h("strong", {}, title), ` ${text}`));
}

/**
 * Whose turn it is, or how the game ended.
 * @param {Position} position
 * @param {boolean} alone Whether blue is the computer.
 * @returns {[side: import("./dom.js").Side | null, headline: string, detail: string]}
 */
export function promptOf({ turn, turns, winner, moves_left, red, blue, steps, settings }, alone) {
  const step = steps[steps.length - 1];
  if (turn) {
    const last = turns.findLast(({ side }) => side !== turn);
    const other = alone ? "The computer" : turn === "red" ? "Blue" : "Red";
    const passed = last && !last.square && last.step >= step - settings.interval ? `${other} passed. ` : "";
    const verb = matchMedia("(pointer: coarse)").matches ? "Tap an empty square twice" : "Click an empty square";
    const task =
      step === 0
        ? `${verb} to set out a cell: ${moves_left} to go. They need neighbours to live.`
        : `${verb} to add a cell${moves_left > 1 ? ` (${moves_left} left)` : ""}, or pass.`;
    return [turn, alone ? "Your turn" : `${turn === "red" ? "Red" : "Blue"}’s turn`, passed + task];
  }
  const [most, least] = [red[red.length - 1], blue[blue.length - 1]].sort((a, b) => b - a);
  const headlines = {
    tie: "A tie",
    red: alone ? "You win" : "Red wins",
    blue: alone ? "The computer wins" : "Blue wins",
  };
  const extinct = most === 0 ? "Both colours" : winner === "red" ? "Blue" : "Red";
  const ending = least === 0 ? `${extinct} died out` : `${counted(most, "cell")} to ${least}`;
  return [winner === "tie" ? null : winner, headlines[winner ?? "tie"], `${ending}, at step ${step}.`];
}

/**
 * @param {import("./frames.js").Recording & {step: number, is_end: boolean, is_open: boolean}} ahead
 * @param {boolean} adds Whether it supposes a new cell.
 * @param {string} other Who moves next.
 */
export function forecastOf(ahead, adds, other) {
  const when = `${ahead.is_end ? "The end, at" : "At"} step ${ahead.step}`;
  const counts = /** @type {const} */ (["red", "blue"]).map((side) =>
    h("span", {}, mark(side), `${ahead[side][0]} ${side}`),
  );
  return [
    `${when}, ${adds ? "if just this cell is added" : "if no cell is added"}:`,
    h("strong", { class: "row" }, ...counts),
    ahead.is_open && `But ${other} moves after you, and can change that.`,
  ];
}
