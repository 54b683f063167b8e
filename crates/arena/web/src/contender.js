// A genome with the buttons that replace or explain it.

import { button } from "./controls.js";
import { fill, h, mark } from "./dom.js";
import { describe, thumbnail } from "./genome.js";
import { chooseGenome } from "./picker.js";

/** @typedef {import("./genome.js").Genome} Genome */

export class Contender {
  /** @type {Genome | undefined} */
  genome;
  #picture = h("div");
  #words = h("div");
  #side;
  note = h("p", { class: "quiet spread" });

  /**
   * @param {import("./dom.js").Side} side
   * @param {string} role What it is, as in "Pick red".
   * @param {(genome: Genome) => void} chosen
   * @param {import("./dom.js").Child[]} more Further buttons.
   */
  constructor(side, role, chosen, ...more) {
    this.#side = side;
    const sources = ["Pick", "Draw", "Paste"].map((label) => {
      const choose = () =>
        chooseGenome(`The ${role} genome`, chosen, { tab: label.toLowerCase(), current: this.genome, side });
      return button(label, choose, { class: "small", "aria-label": `${label} ${role}` });
    });
    const buttons = h("div", { class: "row sources" }, ...sources, ...more);
    this.element = h("div", { class: "contender" }, this.#picture, this.#words, buttons, this.note);
    this.show(undefined);
  }

  /** @param {Genome | undefined} genome */
  show(genome) {
    this.genome = genome;
    fill(this.#picture, thumbnail(genome?.rows ?? ["."], this.#side));
    fill(
      this.#words,
      h("h2", { title: genome?.name }, mark(this.#side), genome?.name ?? "No genome"),
      h("p", { class: "quiet" }, genome ? describe(genome) : "Pick, draw or paste one"),
    );
    fill(this.note);
  }
}
