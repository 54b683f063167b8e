// The form that starts an evolution.

import { ask, Latest } from "./api.js";
import { button, choice, codeInput, field, Notice } from "./controls.js";
import { fill, h, icon, iconButton } from "./dom.js";
import { thumbnail } from "./genome.js";
import { chooseGenome } from "./picker.js";

/** @typedef {import("./genome.js").Genome} Genome */

export const LAYERS = [
  ["Uniform", "Children differ by a few flipped cells."],
  ["Variable", "Genomes also grow and shrink."],
  ["Sexual", "Similar genomes also cross over."],
  ["Symbiotic", "Genomes also fuse and split."],
];

/** Genomes that the user has chosen for one purpose. */
class Chosen {
  /** @type {Genome[]} */
  genomes = [];
  #chips = h("div", { class: "row chips" });
  #add;
  #otherwise;

  /**
   * @param {string} legend
   * @param {string} noun
   * @param {string} otherwise What having none means.
   */
  constructor(legend, noun, otherwise) {
    const add = (/** @type {Genome} */ genome) => this.set([...this.genomes, genome]);
    this.#add = button([icon("add"), `Add ${noun}`], () => chooseGenome(`Add ${noun}`, add), { class: "small" });
    this.#otherwise = h("span", { class: "quiet" }, otherwise);
    this.element = h("fieldset", { class: "field" }, h("legend", {}, legend), this.#chips);
    this.set([]);
  }

  /** @param {Genome[]} genomes */
  set(genomes) {
    this.genomes = genomes;
    const chips = genomes.map((genome, index) =>
      h(
        "span",
        { class: "chip" },
        thumbnail(genome.rows),
        h("span", {}, genome.name),
        iconButton("close", `Remove ${genome.name}`, () => this.set(genomes.toSpliced(index, 1))),
      ),
    );
    fill(this.#chips, this.#add, ...(chips.length ? chips : [this.#otherwise]));
    this.#add.focus();
  }
}

export class NewRun {
  #layer = "4";
  #heading = h("h1");
  #name = codeInput({ required: true });
  #generations = h("input", { type: "number", min: 0, required: true, value: 20 });
  #from = new Chosen("Start from", "a founder", "With none, the founders are random.");
  #against = new Chosen("Play against", "an opponent", "With none, the genomes play each other.");
  #more = h("textarea", {
    rows: 4,
    spellcheck: "false",
    placeholder: 'pop_size = 100\nrule = "B3/S238"\nrng_seed = 7',
  });
  #notice = new Notice();
  #starting = new Latest(this.#notice.show);

  /** @param {(name: string) => void} started */
  constructor(started) {
    const onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      this.#notice.show("");
      this.#starting.run(async () => {
        const run = this.#name.value.trim();
        await ask("evolve", {
          run,
          layer: Number(this.#layer),
          generations: this.#generations.valueAsNumber,
          from: this.#from.genomes,
          against: this.#against.genomes,
          parameters: this.#more.value,
        });
        started(run);
      });
    };
    /** @type {[string, ...import("./dom.js").Child[]][]} */
    const layers = LAYERS.map(([name, meaning], index) => [
      String(index + 1),
      h("strong", {}, `${index + 1} · ${name}`),
      h("span", { class: "quiet" }, meaning),
    ]);
    const pitch =
      "A population of small Life patterns plays the Immigration Game. Winners have children and losers are replaced. " +
      "You can watch them improve, and send any of them to a duel.";
    this.element = h(
      "form",
      { class: "card padded stack loose new-run", onsubmit },
      h("div", {}, this.#heading, h("p", { class: "lede" }, pitch)),
      choice("Layer", layers, this.#layer, (layer) => (this.#layer = layer), "options"),
      h("div", { class: "fields" }, field("Name of its folder", this.#name), field("Generations", this.#generations)),
      this.#from.element,
      this.#against.element,
      h(
        "details",
        {},
        h("summary", {}, "More parameters"),
        field("Any parameter of symlife evolve, one a line", this.#more),
      ),
      this.#notice.element,
      h("div", { class: "row" }, h("button", { class: "primary large" }, icon("play"), "Start evolving")),
    );
  }

  /** @param {string[]} taken The names of the runs that there are. */
  prepare(taken) {
    this.#heading.textContent = taken.length ? "A new evolution" : "Evolve your first champion";
    let number = 1;
    while (taken.includes(`run-${number}`)) number++;
    if (!this.#name.value || taken.includes(this.#name.value)) this.#name.value = `run-${number}`;
  }

  /**
   * @param {"from" | "against"} purpose
   * @param {Genome} genome
   */
  offer(purpose, genome) {
    this.#from.set(purpose === "from" ? [genome] : []);
    this.#against.set(purpose === "against" ? [genome] : []);
  }
}
