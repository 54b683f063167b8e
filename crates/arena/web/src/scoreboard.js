// Both players' names and counts, above a board.

import { h, mark, SIDES, whole } from "./dom.js";

export class Scoreboard {
  #names = SIDES.map(() => h("span", { class: "name" }));
  #counts = SIDES.map((side) => h("span", { class: `count ${side}`, "data-count": side }, "0"));
  #clock = h("span", { class: "clock" });
  #balance = h("div", { class: "balance" });

  constructor() {
    const [red, blue] = SIDES.map((side, index) =>
      h("div", { class: `team team-${side}` }, mark(side), this.#names[index], this.#counts[index]),
    );
    this.element = h("div", { class: "scoreboard" }, red, this.#clock, blue, this.#balance);
  }

  /** @param {string[]} names */
  name(names) {
    this.#names.forEach((element, index) => (element.textContent = element.title = names[index]));
  }

  /**
   * @param {number} red
   * @param {number} blue
   * @param {number} step
   * @param {number} steps
   */
  count(red, blue, step, steps) {
    this.#counts[0].textContent = whole(red);
    this.#counts[1].textContent = whole(blue);
    this.#clock.textContent = `Step ${whole(step)} of ${whole(steps)}`;
    this.#balance.style.setProperty("--share", `${red + blue ? (100 * red) / (red + blue) : 50}%`);
  }
}
