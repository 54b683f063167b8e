// One run: its curves, and the elite of a generation.

import { ask, Latest, send, wait } from "./api.js";
import { button, download, Notice, waiting } from "./controls.js";
import { Curve, MEASURES } from "./curve.js";
import { counted, fill, h, icon, whole } from "./dom.js";
import { card } from "./gallery.js";
import { go, remember } from "./links.js";
import { LAYERS } from "./new-run.js";
import { Recipes } from "./storage.js";

/** @typedef {import("./gallery.js").Specimen} Specimen */
/** @typedef {Record<string, import("./curve.js").Points | undefined>} Curves */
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
 * @property {import("./links.js").Keys} terms The settings of its games.
 * @property {boolean} [imported]
 * @property {object | null} [to_keep] The recipe of a run that evolves in the page, if the browser's is not up to date.
 * @property {number | null} [replaying_to] After a reload, the generation that it has yet to get back to.
 * @property {boolean} [dormant] Whether it waits for its turn to do so.
 * @property {string[]} [tables] The files that such a run offers.
 */
/** @typedef {{run: string, running: boolean, games: number, error: string | null}} Job */

const EXTENSION = 20;
const GALLERY_HELP = "Each with its fitness in this run. Open one to explain it, or send it to a duel as red or blue.";

export class RunPane {
  #run;
  /** The generation that was asked for. With none, it follows the latest. */
  #chosen;
  /** What the curves and the cast were last read for. */
  #drawn = { curves: "", measures: "", cast: "" };
  /** @type {Map<string, string>} Why each route last failed, until it answers. */
  #faults = new Map();
  /** @type {{games: number, time: number} | undefined} The first sight of its evolution, for the rate. */
  #since;
  /** @type {Specimen | undefined} */
  #opponent;
  #notice = new Notice();
  #refusal = new Notice();
  #acting = new Latest(this.#refusal.show);
  #reading = this.#retried("curves", "curves");
  #scoring = this.#retried("measures", "measures");
  #casting = this.#retried("cast", "cast");
  #browsing = this.#retried("elite", "curves");
  #facts = h("p", { class: "quiet" });
  #action = h("button", { type: "button" });
  #progress = h("progress", { "aria-label": "Progress" });
  #status = h("p", { class: "quiet", "data-status": true });
  #curves = MEASURES.map((measure) => new Curve(measure, (generation) => this.#choose(generation)));
  #cast = h("section", { class: "stack tight", hidden: true });
  #heading = h("h2", {}, "Elite");
  /** @type {HTMLInputElement} */
  #slider = h("input", {
    type: "range",
    min: 0,
    "aria-label": "Generation",
    oninput: () => this.#choose(this.#slider.valueAsNumber),
  });
  #gallery = h("div", { class: "gallery" });

  /**
   * @param {Run} run
   * @param {number | undefined} generation
   * @param {() => void} changed
   */
  constructor(run, generation, changed) {
    this.#run = run;
    this.#chosen = generation;
    this.#action.addEventListener("click", () =>
      this.#acting.once(async () => {
        const { name, generations, busy } = this.#run;
        await ask(busy ? "runs/stop" : "runs/resume", {
          run: name,
          generations: generations + (this.#finished ? EXTENSION : 0),
        });
        changed();
      }),
    );
    const title = h("div", { class: "spread" }, h("div", {}, h("h1", {}, run.name), this.#facts), this.#action);
    const body = [
      h("h2", { class: "unseen" }, "Curves"),
      h("div", { class: "curves" }, ...this.#curves.map((curve) => curve.element)),
      this.#cast,
      h(
        "section",
        { class: "stack tight" },
        h("div", { class: "generation" }, this.#heading, this.#slider),
        h("p", { class: "quiet" }, GALLERY_HELP),
        this.#gallery,
      ),
    ];
    const notices = [this.#refusal.element, this.#notice.element];
    this.element = h(
      "div",
      { class: "stack loose run" },
      h(
        "header",
        { class: "stack" },
        title,
        this.#progress,
        this.#status,
        run.tables && this.#files(run.tables),
        ...notices,
      ),
      ...(run.problem ? [] : body),
    );
  }

  /**
   * Whether this pane can go on to show that.
   * @param {Run} run
   */
  suits({ name, problem, facts }) {
    return name === this.#run.name && problem === this.#run.problem && String(facts) === String(this.#run.facts);
  }

  /**
   * Whether it shows what these keys ask for.
   * @param {import("./links.js").Keys} keys
   */
  isAt({ run, generation }) {
    return run === this.#run.name && generation === this.#chosen?.toString();
  }

  /** Stops its work, until the next update. */
  close() {
    for (const job of [this.#reading, this.#scoring, this.#casting, this.#browsing]) job.abort();
    [this.#drawn, this.#since] = [{ curves: "", measures: "", cast: "" }, undefined];
  }

  /**
   * A job that is done again at the next update if it fails. Its fault stays on show meanwhile.
   * @param {string} route
   * @param {"curves" | "measures" | "cast"} part
   */
  #retried(route, part) {
    return new Latest((message) => {
      if (!message) return;
      this.#faults.set(route, message);
      this.#notice.put([...this.#faults.values()][0]);
      this.#drawn[part] = "";
    });
  }

  /**
   * @template T
   * @param {string} route
   * @param {AbortSignal} signal
   * @param {object} more
   * @returns {Promise<T>}
   */
  async #ask(route, signal, more = {}) {
    const answer = /** @type {T} */ (await ask(`runs/${route}`, { run: this.#run.name, ...more }, signal));
    this.#faults.delete(route);
    this.#notice.put([...this.#faults.values()][0] ?? "");
    return answer;
  }

  /** @param {string[]} tables */
  #files(tables) {
    const { name: run } = this.#run;
    const save = (/** @type {string} */ table) => () =>
      this.#acting.run(async () => download(table, new Blob([await send("runs/table", { run, table })])));
    const forget = () =>
      this.#acting.once(async () => {
        if (!confirm(`Forget ${run}? Its settings and RNG seed go too.`)) return;
        await ask("runs/forget", { run });
        Recipes.forget(run);
        go("runs", {});
      });
    const saves = tables.map((table) => button([icon("save"), table], save(table), { class: "small" }));
    return h("div", { class: "row files" }, ...saves, button("Forget", forget, { class: "small last" }));
  }

  get #finished() {
    return this.#run.generation !== null && this.#run.generation >= this.#run.generations;
  }

  get #isReplay() {
    return typeof this.#run.replaying_to === "number";
  }

  /**
   * @param {Run} run
   * @param {Job | null} job The arena's own evolution, if it is of this run.
   */
  update(run, job) {
    const shown = this.#drawn.curves && this.#generation();
    this.#run = run;
    this.#action.hidden = !run.resumable || (run.busy && !job?.running);
    this.#progress.hidden = !run.busy;
    if (run.problem) return void this.#notice.put(run.problem);
    this.#describe(job);

    const { generation, generations, busy } = run;
    if (generation === null) {
      return fill(
        this.#gallery,
        busy ? waiting("Waiting for the first generation") : "It has no complete generation yet.",
      );
    }
    const state = `${generation} of ${generations}, ${busy}`;
    if (this.#drawn.curves !== state) {
      this.#drawn.curves = state;
      this.#slider.max = String(generation);
      this.#reading.run(async (signal) => this.#plot(await this.#ask("curves", signal)));
      if (shown !== this.#generation()) this.#browse();
    }
    // These take games, so one request is left to finish while the run moves on.
    if (this.#drawn.measures !== state) this.#scoring.once((signal) => this.#measure(state, signal));
    const rest = busy ? "busy" : state;
    if (this.#drawn.cast !== rest) this.#casting.run((signal) => this.#introduce(rest, signal));
  }

  /** @param {Job | null} job */
  #describe(job) {
    const { generation, generations, busy, layer, facts, imported, dormant, replaying_to } = this.#run;
    const label = busy ? (this.#isReplay ? "Pause" : "Stop") : this.#finished ? `Evolve ${EXTENSION} more` : "Resume";
    if (this.#action.textContent !== label) {
      fill(this.#action, icon(busy ? "pause" : "play"), label);
      this.#refusal.show("");
    }
    const kind = `Layer ${layer}, ${LAYERS[layer - 1][0].toLowerCase()}`;
    this.#facts.textContent = [kind, ...(imported ? ["imported"] : []), ...facts].join(" · ");
    this.#progress.value = (generation ?? 0) / Math.max(1, generations);
    const now = job?.running ? { games: job.games, time: performance.now() } : undefined;
    this.#since = now && (this.#since ?? now);
    const speed =
      now && this.#since && Math.round((1000 * (now.games - this.#since.games)) / (now.time - this.#since.time));
    const place = `generation ${generation ?? 0} of ${generations}`;
    const replay = `The browser keeps only its settings, so it evolves again to generation ${replaying_to}, with the same result.`;
    const progress = busy
      ? `It is at ${generation ?? 0}.`
      : dormant
        ? "It waits for the other run."
        : `It is paused at ${generation ?? 0}.`;
    this.#status.textContent = this.#isReplay
      ? `${replay} ${job?.error ?? progress}`
      : busy
        ? `Evolving: ${place}${speed ? `, at ${whole(speed)} games a second` : ""}.`
        : this.#finished
          ? `Finished, after ${counted(generations, "generation")}.`
          : `Stopped ${generation === null ? "before its first generation" : `at ${place}`}. ${job?.error ?? ""}`;
  }

  #generation() {
    return Math.min(this.#chosen ?? Infinity, this.#run.generation ?? 0);
  }

  /**
   * @param {string} state
   * @param {AbortSignal} signal
   */
  async #measure(state, signal) {
    this.#drawn.measures = state;
    for (let more = true; more;) {
      /** @type {{curves: Curves, more: boolean}} */
      const answer = await this.#ask("measures", signal);
      this.#plot(answer.curves);
      more = answer.more;
    }
  }

  /**
   * Shows a counter's opponents, and the winner of its play-off.
   * @param {string} state
   * @param {AbortSignal} signal
   */
  async #introduce(state, signal) {
    this.#drawn.cast = state;
    /** @type {{opponents: Specimen[], champion: Specimen | null}} */
    const { opponents, champion } = await this.#ask("cast", signal);
    const { terms } = this.#run;
    const cards = opponents.map((opponent) => card(opponent, opponent.name, terms, { rival: champion ?? undefined }));
    const help = "The champion is the winner of a play-off among the best, with its score in fresh games.";
    const gallery = h(
      "div",
      { class: "gallery" },
      champion && card(champion, "Champion", terms, { rival: opponents[0] }),
      ...cards,
    );
    fill(this.#cast, h("h2", {}, "Bred against"), champion && h("p", { class: "quiet" }, help), gallery);
    this.#cast.hidden = opponents.length === 0;
    const isNews = !this.#opponent && opponents.length > 0;
    this.#opponent = opponents[0];
    if (isNews) this.#browse();
  }

  /** @param {Curves} measures */
  #plot(measures) {
    for (const curve of this.#curves) {
      const points = measures[curve.key];
      if (!points) continue;
      // A run with opponents shows its score against them in place of the last curve.
      curve.element.hidden = curve.key === "diversity" && "against" in measures;
      curve.show(points, Math.max(this.#run.generations, this.#run.generation ?? 0));
      curve.mark(this.#generation());
    }
  }

  /** @param {number} generation */
  #choose(generation) {
    if (this.#run.generation === null) return;
    this.#chosen = generation < this.#run.generation ? generation : undefined;
    remember("runs", { run: this.#run.name, generation: this.#chosen?.toString() });
    this.#browse();
  }

  #browse() {
    const generation = this.#generation();
    this.#slider.valueAsNumber = generation;
    this.#heading.textContent = `Elite of generation ${generation}`;
    for (const curve of this.#curves) curve.mark(generation);
    this.#browsing.run(async (signal) => {
      /** @type {Specimen[]} */
      const elite = await this.#ask("elite", signal, { generation });
      // Replacing a button that is being pressed would lose the click.
      while (this.#gallery.matches(":active")) await wait(100, signal);
      const controls = () => [...this.#gallery.querySelectorAll("button")];
      const focused = controls().findIndex((control) => control === document.activeElement);
      const titled = (/** @type {number} */ rank) => (rank === 0 ? "Best" : `Rank ${rank + 1}`);
      const others = (/** @type {number} */ rank) => ({ rival: this.#opponent, spare: elite[rank === 0 ? 1 : 0] });
      fill(this.#gallery, ...elite.map((genome, rank) => card(genome, titled(rank), this.#run.terms, others(rank))));
      controls()[focused]?.focus({ preventScroll: true });
    });
  }
}
