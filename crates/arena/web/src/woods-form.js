// The choices of the Play view: the opponent, and what the next game is to be.

import { ask, Latest } from "./api.js";
import { choice, codeInput, setChoice } from "./controls.js";
import { fill, h } from "./dom.js";
import { Form, formElement } from "./form.js";
import { drawSeed, go } from "./links.js";

/** @typedef {import("./links.js").Keys} Keys */
/** @typedef {{key: string, value: number, least: number, most: number}} Setting */

/** @type {Record<string, string>} */
const LABELS = {
  width: "Width",
  height: "Height",
  cells: "Cells to set out",
  immigrants: "Cells a round",
  interval: "Steps a round",
  steps: "Steps in all",
};

/** @param {Setting} number */
function labelWithRange({ key, least, most }) {
  return `${LABELS[key]} (${least}–${most})`;
}

export class WoodsForm {
  #form = new Form();
  #starting = new Latest(this.#form.refuse);
  #labelling = new Latest(() => {});
  #numbers = h("div", { class: "fields", oninput: () => this.#label() });
  /** @type {Keys} */
  #defaults = {};
  #next = { opponent: "gentle", opening: "mirrored" };
  #later = h("p", { class: "quiet", role: "status" });
  #opponent;
  #opening;

  /**
   * @param {(opponent: string) => boolean} oppose Lets it take over the game in progress, and tells whether it could.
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
    this.#opponent = choice("Opponent", opponents, "", (opponent) => {
      this.#next.opponent = opponent;
      fill(this.#later, !oppose(opponent) && "That opponent is for the next game.");
    });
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
      /** @type {Setting[]} */
      const numbers = await ask("woods/numbers", {}, signal);
      this.#defaults = Object.fromEntries(numbers.map(({ key, value }) => [key, String(value)]));
      const field = (/** @type {Setting} */ number) =>
        this.#form.field(number.key, labelWithRange(number), codeInput({ inputmode: "numeric" }));
      fill(this.#numbers, ...numbers.map(field));
    }
    this.#form.fill({ ...this.#defaults, ...keys });
    this.#form.refuse("");
    this.#label();
  }

  /** A smaller board holds fewer cells. */
  #label() {
    this.#labelling.run(async (signal) => {
      /** @type {Setting[]} */
      const numbers = await ask("woods/numbers", this.#form.values, signal);
      for (const number of numbers) this.#form.get(number.key)?.label?.replaceChildren(labelWithRange(number));
    });
  }

  /** @param {string} key */
  static labelOf(key) {
    return LABELS[key];
  }
}
