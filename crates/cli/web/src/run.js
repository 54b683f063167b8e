// One run: its curves, and the elite of a generation.

import { ask, Latest, wait } from "./api.js";
import { Chart } from "./chart.js";
import { button, Notice, waiting } from "./controls.js";
import { counted, fill, h, icon, mark, SIDES, whole } from "./dom.js";
import { describe, thumbnail } from "./genome.js";
import { inspect } from "./inspector.js";
import { address } from "./links.js";
import { LAYERS } from "./new-run.js";

/** @typedef {import("./genome.js").Genome} Genome */
/** @typedef {[number, number][]} Points */
/**
 * @typedef {object} Run
 * @property {string} name
 * @property {string} [problem] Why it cannot be read, in which case the rest is absent.
 * @property {number} layer
 * @property {number | null} generation The last complete one.
 * @property {number} generations
 * @property {boolean} busy Whether some process is writing it.
 * @property {boolean} resumable
 * @property {string[]} facts
 * @property {string[] | null} best
 */
/** @typedef {{run: string, running: boolean, games_a_second: number, error: string | null}} Job */
/**
 * @typedef {object} Exits Where a genome can be sent.
 * @property {(side: import("./dom.js").Side, genome: Genome) => void} duel
 * @property {(purpose: "from" | "against", genome: Genome) => void} evolve
 */

const EXTENSION = 20;
const GALLERY_HELP = "Each with its fitness in this run. Open one to explain it, or send it to a duel as red or blue.";
/** @type {[key: string, title: string, meaning: string, digits: number][]} */
const MEASURES = [
  ["strength", "Strength", "Points against a fixed panel, without margin", 3],
  ["fitness", "External fitness", "Points against its own shuffles; margin raises it", 3],
  ["against", "Score", "Points against the opponents", 3],
  ["distinct", "Distinct", "Different patterns in the elite", 0],
  ["area", "Area", "Squares in a genome’s box", 1],
  ["density", "Density", "Share of them that are live", 3],
  ["diversity", "Diversity", "Spread of fitness within the run", 4],
];

class Curve {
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
      { class: "card curve", "data-measure": key, hidden: key === "against" },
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
      value === undefined ? "…" : `${at === generation ? "" : "≈ "}${value.toFixed(this.#digits)}`;
    this.#chart.mark(generation);
  }
}

export class RunPane {
  #run;
  #exits;
  /** The generation that was asked for. With none, it follows the latest. */
  #chosen;
  /** @type {number | null} The last generation that the curves have. */
  #drawn = null;
  #measuring = false;
  #notice = new Notice();
  #acting = new Latest(this.#notice.show);
  #reading = new Latest(this.#notice.show);
  #scoring = new Latest(this.#notice.show);
  #browsing = new Latest(this.#notice.show);
  #facts = h("p", { class: "quiet" });
  #action = h("button", { type: "button" });
  #progress = h("progress", { "aria-label": "Progress" });
  #status = h("p", { class: "quiet", "data-status": true });
  #curves = MEASURES.map((measure) => new Curve(measure, (generation) => this.#choose(generation)));
  #heading = h("h2", {}, "Elite");
  /** @type {HTMLInputElement} */
  #slider = h("input", {
    type: "range",
    min: 0,
    "aria-label": "Generation",
    oninput: () => this.#choose(this.#slider.valueAsNumber),
  });
  #gallery = h("div", { class: "gallery" }, waiting("Waiting for the first generation"));

  /**
   * @param {Run} run
   * @param {number | undefined} generation
   * @param {Exits} exits
   * @param {() => void} changed
   */
  constructor(run, generation, exits, changed) {
    this.#run = run;
    this.#chosen = generation;
    this.#exits = exits;
    this.#action.addEventListener("click", () =>
      this.#acting.run(async () => {
        const { name, generation, generations, busy } = this.#run;
        const finished = generation !== null && generation >= generations;
        this.#notice.show("");
        await ask(busy ? "stop" : "resume", { run: name, generations: generations + (finished ? EXTENSION : 0) });
        changed();
      }),
    );
    const title = h("div", { class: "spread" }, h("div", {}, h("h1", {}, run.name), this.#facts), this.#action);
    const body = [
      h("div", { class: "curves" }, ...this.#curves.map((curve) => curve.element)),
      h(
        "section",
        { class: "stack tight" },
        h("div", { class: "generation" }, this.#heading, this.#slider),
        h("p", { class: "quiet" }, GALLERY_HELP),
        this.#gallery,
      ),
    ];
    this.element = h(
      "div",
      { class: "stack loose run" },
      h("header", { class: "stack" }, title, this.#progress, this.#status, this.#notice.element),
      ...(run.problem ? [] : body),
    );
  }

  get name() {
    return this.#run.name;
  }

  close() {
    for (const job of [this.#reading, this.#scoring, this.#browsing]) job.abort();
  }

  /**
   * @param {Run} run
   * @param {Job | null} job The arena's own evolution, if it is of this run.
   */
  update(run, job) {
    const lengthened = run.generations !== this.#run.generations;
    this.#run = run;
    this.#action.hidden = !run.resumable || (run.busy && !job?.running);
    this.#progress.hidden = !run.busy;
    if (run.problem) return this.#notice.show(run.problem);
    if (job?.error) this.#notice.show(job.error);

    const { generation, generations, busy } = run;
    const finished = generation !== null && generation >= generations;
    const label = busy ? "Stop" : finished ? `Evolve ${EXTENSION} more` : "Resume";
    if (this.#action.textContent !== label) fill(this.#action, icon(busy ? "pause" : "play"), label);
    this.#facts.textContent = [`Layer ${run.layer}, ${LAYERS[run.layer - 1][0].toLowerCase()}`, ...run.facts].join(
      " · ",
    );
    this.#progress.value = (generation ?? 0) / Math.max(1, generations);
    const rate = job?.running && job.games_a_second ? `, at ${whole(job.games_a_second)} games a second` : "";
    const place = `generation ${generation ?? 0} of ${generations}`;
    this.#status.textContent = busy
      ? `Evolving: ${place}${rate}.`
      : finished
        ? `Finished, after ${counted(generations, "generation")}.`
        : `Stopped at ${place}.`;

    if (generation === null || (generation === this.#drawn && !lengthened)) return;
    const shown = this.#drawn === null ? undefined : this.#generation();
    this.#drawn = generation;
    this.#slider.max = String(generation);
    this.#reading.run(async (signal) => this.#plot(await ask("curves", { run: run.name }, signal)));
    this.#measure();
    if (shown !== this.#generation()) this.#browse();
  }

  #generation() {
    return Math.min(this.#chosen ?? Infinity, this.#drawn ?? 0);
  }

  /** Strength and external fitness take games, so one request is left to finish while the run moves on. */
  #measure() {
    if (this.#measuring) return;
    this.#measuring = true;
    this.#scoring.run(async (signal) => {
      for (let measured; measured !== this.#drawn;) {
        measured = this.#drawn;
        for (const route of ["fitness", "strength"]) this.#plot(await ask(route, { run: this.name }, signal));
      }
      this.#measuring = false;
    });
  }

  /** @param {Record<string, Points | undefined>} measures */
  #plot(measures) {
    for (const curve of this.#curves) {
      const points = measures[curve.key];
      if (!points) continue;
      // A run with opponents shows its score against them in place of the last curve.
      curve.element.hidden = curve.key === "diversity" && "against" in measures;
      curve.show(points, Math.max(this.#run.generations, this.#drawn ?? 0));
      curve.mark(this.#generation());
    }
  }

  /** @param {number} generation */
  #choose(generation) {
    if (this.#drawn === null) return;
    this.#notice.show("");
    this.#chosen = generation < this.#drawn ? generation : undefined;
    history.replaceState(null, "", address("runs", { run: this.name, generation: this.#chosen }));
    this.#browse();
  }

  #browse() {
    const generation = this.#generation();
    this.#slider.valueAsNumber = generation;
    this.#heading.textContent = `Elite of generation ${generation}`;
    for (const curve of this.#curves) curve.mark(generation);
    this.#browsing.run(async (signal) => {
      /** @type {(Genome & {fitness: number})[]} */
      const elite = await ask("elite", { run: this.name, generation }, signal);
      // Replacing a button that is being pressed would lose the click.
      while (this.#gallery.matches(":active")) await wait(100, signal);
      const controls = () => [...this.#gallery.querySelectorAll("button")];
      const focused = controls().findIndex((control) => control === document.activeElement);
      fill(this.#gallery, ...elite.map((genome, rank) => this.#card(genome, rank)));
      controls()[focused]?.focus({ preventScroll: true });
    });
  }

  /**
   * @param {Genome & {fitness: number}} genome
   * @param {number} rank
   */
  #card(genome, rank) {
    const { duel, evolve } = this.#exits;
    const duels = (/** @type {boolean} */ inFull) =>
      SIDES.map((side) => {
        const label = `Duel as ${side}`;
        const text = inFull ? label : side[0].toUpperCase() + side.slice(1);
        return button([mark(side), text], () => duel(side, genome), {
          title: label,
          "aria-label": `${label}: ${genome.name}`,
        });
      });
    const explain = () =>
      inspect(
        genome,
        ...duels(true),
        button("Evolve from it", () => evolve("from", genome)),
        button("Breed a counter", () => evolve("against", genome)),
      );
    const caption = h(
      "span",
      { class: "spread" },
      h("strong", {}, rank === 0 ? "Best" : `Rank ${rank}`),
      h("span", { class: "quiet", title: "Fitness in this run" }, genome.fitness.toFixed(3)),
    );
    const face = [thumbnail(genome.rows), caption, h("span", { class: "quiet" }, describe(genome))];
    return h(
      "div",
      { class: "card specimen" },
      button(face, explain, { class: "tile", title: `Explain ${genome.name}` }),
      h("div", { class: "duels" }, ...duels(false)),
    );
  }
}
