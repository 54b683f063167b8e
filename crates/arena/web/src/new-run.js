// The form that starts an evolution. What is typed into it is remembered in the address.

import { ask, Latest, SERVED } from "./api.js";
import { button, choice, codeInput } from "./controls.js";
import { fill, h, icon, iconButton } from "./dom.js";
import { Form, formElement } from "./form.js";
import { hasBorders, thumbnail } from "./genome.js";
import { drawSeed, genomeIn, genomeKeys, go, remember } from "./links.js";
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
  onchange = () => {};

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
    this.onchange();
  }
}

const PITCH =
  "A population of small Life patterns plays the Immigration Game. Winners have children and losers are replaced. " +
  "You can watch them improve, and send any of them to a duel.";
const IN_PAGE =
  " It runs in this browser, which keeps its settings: after a reload it evolves again, to the same result.";

export class NewRun {
  #layer;
  #form = new Form();
  #starting = new Latest(this.#form.refuse);
  #chosen = {
    from: new Chosen("Start from", "a founder", "With none, the founders are random."),
    against: new Chosen("Play against", "an opponent", "With none, the genomes play each other."),
  };

  /**
   * @param {import("./links.js").Keys} keys
   * @param {string[]} taken The names of the runs that there are.
   */
  constructor(keys, taken) {
    const [form, { from, against }] = [this.#form, this.#chosen];
    this.#layer = keys.layer ?? "4";
    const start = () =>
      this.#starting.once(async () => {
        const recipe = { ...form.values, layer: this.#layer, from: from.genomes, against: against.genomes };
        await ask("runs/start", { ...recipe, drawn_seed: drawSeed() });
        go("runs", { run: form.values.run });
      });
    /** @type {[string, ...import("./dom.js").Child[]][]} */
    const layers = LAYERS.map(([name, meaning], index) => [
      String(index + 1),
      h("strong", {}, `${index + 1} · ${name}`),
      h("span", { class: "quiet" }, meaning),
    ]);
    const heading = h("h1", {}, taken.length ? "A new evolution" : "Evolve your first champion");
    const more = h("textarea", {
      rows: 4,
      spellcheck: "false",
      placeholder: 'pop_size = 100\nrule = "B3/S238"\nrng_seed = 7',
    });
    this.element = formElement(
      start,
      { class: "card padded stack loose new-run", onchange: () => this.#remember(), onkeyup: () => this.#remember() },
      h("div", {}, heading, h("p", { class: "lede" }, PITCH, SERVED === undefined && IN_PAGE)),
      choice("Layer", layers, this.#layer, (layer) => (this.#layer = layer), "options"),
      h(
        "div",
        { class: "fields" },
        form.field("run", "Name", codeInput({})),
        form.field("generations", "Generations (from 0)", codeInput({ inputmode: "numeric" })),
      ),
      from.element,
      against.element,
      h(
        "details",
        { open: Boolean(keys.parameters) },
        h("summary", {}, "More parameters"),
        form.field("parameters", "Any parameter of symlife evolve, one a line", more),
      ),
      form.notice.element,
      h("div", { class: "row" }, h("button", { class: "primary large" }, icon("play"), "Start evolving")),
    );
    let number = 1;
    while (taken.includes(`run-${number}`)) number++;
    form.fill({
      generations: "20",
      ...keys,
      run: keys.name && !taken.includes(keys.name) ? keys.name : `run-${number}`,
    });
    this.#starting.run(async (signal) => {
      for (const [purpose, chosen] of Object.entries(this.#chosen)) {
        const listed = Object.keys(keys).filter((key) => key.replace(/\d+$/, "#") === `${purpose}#`);
        chosen.set(await Promise.all(listed.map((key) => genomeIn(key, keys, signal))));
      }
      const keepBorders = () => {
        // A run must be told whether its founders' borders count.
        if (!from.genomes.some(hasBorders) || /^\s*borders\s*=/im.test(more.value)) return;
        more.value = `${more.value.trim()}\nborders = true`.trim();
        more.closest("details")?.setAttribute("open", "");
      };
      keepBorders();
      from.onchange = against.onchange = () => {
        keepBorders();
        this.#remember();
      };
    });
  }

  close() {
    this.#starting.abort();
  }

  #remember() {
    const { run: name, ...values } = this.#form.values;
    const genomes = Object.entries(this.#chosen).flatMap(([purpose, { genomes }]) =>
      genomes.map((genome, index) => genomeKeys(`${purpose}${index}`, genome)),
    );
    remember("runs", Object.assign({ new: "1", name, layer: this.#layer }, values, ...genomes));
  }
}
