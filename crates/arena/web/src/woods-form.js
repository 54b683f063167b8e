// The choices of the Play view: the opponent, and what the next game is to be.

import { ask, Latest } from "./api.js";
import { choice, codeInput, setChoice } from "./controls.js";
import { fill, h } from "./dom.js";
import { Form, formElement } from "./form.js";
import { drawSeed, go } from "./links.js";

/** @typedef {import("./links.js").Keys} Keys */

/** @type {Record<string, string>} */
const LABELS = {
  width: "Width",
  height: "Height",
  cells: "Cells to set out",
  immigrants: "Cells a round",
  interval: "Steps a round",
  steps: "Steps in all",
};

export class WoodsForm {
  #form = new Form();
  #starting = new Latest(this.#form.refuse);
  #numbers = h("div", { class: "fields" });
  /** @type {Keys} */
  #defaults = {};
  #next = { opponent: "gentle", opening: "mirrored" };
  #later = h("p", { class: "quiet", role: "status" });
  #opponent;
  #opening;

  /**
   * @param {(opponent: string) => void} oppose It takes over the game in progress.
   * @param {() => boolean} isUnderWay Whether a new game would end one that a person has moved in.
   */
  constructor(oppose, isUnderWay) {
    /** @type {[string, string][][]} */
    const [opponents, openings] = [
      [
        ["gentle", "Gentle"],
        ["strong", "Strong"],
        ["person", "A friend"],
      ],
      [
        ["mirrored", "Mirrored"],
        ["empty", "Empty board"],
      ],
    ];
    const start = () =>
      this.#starting.once(async (signal) => {
        const numbers = Object.entries(this.#form.values).filter(([key, value]) => value !== this.#defaults[key]);
        const keys = { ...this.#next, ...Object.fromEntries(numbers), seed: String(drawSeed()) };
        // Bad numbers are refused before the game in progress is left.
        await ask("woods", keys, signal);
        if (!isUnderWay() || confirm("Leave this game for a new one? The Back button returns to it."))
          go("woods", keys);
      });
    this.#opponent = choice("Opponent", opponents, "", (opponent) => oppose((this.#next.opponent = opponent)));
    this.#opening = choice("Opening", openings, "", (opening) => {
      this.#next.opening = opening;
      if (isUnderWay()) fill(this.#later, "That opening is for the next game.");
      else start();
    });
    this.element = formElement(
      start,
      { class: "card padded stack tight", "aria-label": "New game" },
      this.#opponent,
      this.#opening,
      this.#later,
      h("details", {}, h("summary", {}, "Numbers"), this.#numbers),
      this.#form.notice.element,
      h("button", {}, "New game"),
    );
  }

  /**
   * @param {Keys} keys
   * @param {AbortSignal} signal
   */
  async show(keys, signal) {
    this.#next = { opponent: keys.opponent ?? "gentle", opening: keys.opening ?? "mirrored" };
    setChoice(this.#opponent, this.#next.opponent);
    setChoice(this.#opening, this.#next.opening);
    fill(this.#later);
    if (!this.#numbers.hasChildNodes()) {
      /** @type {{key: string, value: number, least: number, most: number}[]} */
      const numbers = await ask("woods/numbers", {}, signal);
      this.#defaults = Object.fromEntries(numbers.map(({ key, value }) => [key, String(value)]));
      const field = (/** @type {(typeof numbers)[number]} */ { key, least, most }) =>
        this.#form.field(key, `${LABELS[key]} (${least}–${most})`, codeInput({ inputmode: "numeric" }));
      fill(this.#numbers, ...numbers.map(field));
    }
    this.#form.fill({ ...this.#defaults, ...keys });
    this.#form.refuse("");
  }

  /** @param {string} key */
  static labelOf(key) {
    return LABELS[key];
  }
}
