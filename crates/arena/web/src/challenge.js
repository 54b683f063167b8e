// The Challenge view: the search for a counter to any pattern, and the kings.

import { ask, Latest } from "./api.js";
import { Contender } from "./contender.js";
import { button, codeInput, Notice, waiting } from "./controls.js";
import { counted, fill, h, icon, whole } from "./dom.js";
import { Form, formElement, select } from "./form.js";
import { describe, thumbnail } from "./genome.js";
import { drawSeed, genomeIn, genomeKeys, go, termsIn } from "./links.js";
import { chooseGenome } from "./picker.js";

/** @typedef {import("./genome.js").Genome} Genome */
/** @typedef {import("./links.js").Keys} Keys */
/**
 * @typedef {object} Progress
 * @property {number} share
 * @property {number} games
 * @property {[rows: string[], worth: number] | null} leader
 * @property {boolean} is_flat
 * @property {boolean} is_king Whether the champion is only one of the kings that it started from.
 * @property {{candidates: number, champion: {rows: string[], score: number, interval: number[], games: number}} | null} findings
 */

const PITCH =
  "The search tries many patterns against yours, and gives more games to those that win. " +
  "It starts from the kings that fit its box.";
const KINGS = "The strongest patterns that symlife has found in each box. Can one of yours beat them?";
const FLAT = "Every pattern so far scores the same, so there is nothing to climb. Try aiming for “Cells”.";

export class ChallengeView {
  title = "Challenge";
  /** @type {Keys} A search runs when they have a `seed`. */
  #keys = {};
  #form = new Form();
  #searching = new Latest((message, field) => {
    this.#form.refuse(message, field);
    if (message) fill(this.#outcome);
  });
  #opponent = new Contender("blue", "opposing", (genome) => this.#oppose(genome));
  #outcome = h("div", { class: "stack tight outcome" });
  #kings = h("div", { class: "gallery" });
  #notice = new Notice();
  #listing = new Latest(this.#notice.show);

  constructor() {
    const form = this.#form;
    const start = () => {
      if (!this.#opponent.genome) return form.refuse("First pick, draw or paste the pattern to beat.");
      go("challenge", { ...this.#keys, ...form.values, seed: String(drawSeed()) });
    };
    const search = formElement(
      start,
      { class: "card padded stack", "aria-label": "Find a counter" },
      h("div", {}, h("h1", {}, "Find a counter"), h("p", { class: "quiet" }, PITCH)),
      this.#opponent.element,
      h(
        "div",
        { class: "fields three" },
        form.field("box", "Box, as 8x8", codeInput({ placeholder: "Auto" })),
        form.field("effort", "Effort", select(["1", "Quick"], ["10", "Thorough"])),
        form.field("objective", "Aim for", select(["points", "Wins"], ["share", "Cells"])),
      ),
      form.notice.element,
      h("button", { class: "primary" }, icon("play"), "Search"),
      this.#outcome,
    );
    const kings = h(
      "section",
      { class: "stack tight" },
      h("div", {}, h("h2", {}, "The kings"), h("p", { class: "quiet" }, KINGS)),
      this.#notice.element,
      this.#kings,
    );
    this.element = h("div", { class: "challenge" }, search, kings);
  }

  /** @param {Keys} keys */
  show(keys) {
    this.#keys = keys;
    this.#form.fill(keys);
    this.#opponent.show(undefined);
    fill(this.#outcome);
    this.#searching.run(async (signal) => {
      if (!keys.against) return;
      const against = await genomeIn("against", keys, signal);
      this.#opponent.show(against);
      const terms = Object.entries(termsIn(keys)).flatMap(([key, value]) => (value ? `${key} ${value}` : []));
      if (terms.length) fill(this.#opponent.note, `The games have ${terms.join(", ").replaceAll("_", " ")}.`);
      if (keys.seed) await this.#search(against, keys, signal);
    });
    if (this.#kings.hasChildNodes()) return;
    this.#listing.run(async (signal) => {
      /** @type {Genome[]} */
      const kings = await ask("kings", {}, signal);
      fill(this.#kings, ...kings.map((king) => this.#card(king)));
    });
  }

  hide() {
    this.#searching.abort();
  }

  /** @param {Genome} genome */
  #oppose(genome) {
    go("challenge", { ...this.#keys, ...this.#form.values, ...genomeKeys("against", genome), seed: undefined });
    scrollTo(0, 0);
  }

  /** @param {Genome} king */
  #card(king) {
    const duel = (/** @type {Genome} */ own) => go("duel", { ...genomeKeys("red", own), ...genomeKeys("blue", king) });
    const challenge = () => chooseGenome(`Your challenger to ${king.name}`, duel, { tab: "draw", side: "red" });
    return h(
      "div",
      { class: "card specimen" },
      h(
        "div",
        { class: "king" },
        thumbnail(king.rows),
        h("strong", {}, king.name),
        h("p", { class: "quiet" }, describe(king)),
      ),
      h(
        "div",
        { class: "duels" },
        button("Challenge", challenge, { "aria-label": `Challenge ${king.name}` }),
        button("Counter", () => this.#oppose(king), { "aria-label": `Counter ${king.name}` }),
      ),
    );
  }

  /**
   * @param {Genome} against
   * @param {Keys} keys
   * @param {AbortSignal} signal
   */
  async #search(against, keys, signal) {
    const { box = "", effort = "", objective = "", seed } = keys;
    const request = { against, box, effort, objective, seed, ...termsIn(keys) };
    const bar = h("progress", { "aria-label": "Progress of the search", value: 0 });
    const leader = h("div", { class: "contender" }, waiting("Starting"));
    const warning = new Notice();
    let rows = against.rows;
    const duel = (/** @type {Keys} */ more = {}) =>
      go("duel", {
        ...genomeKeys("red", { name: "counter", rows }),
        ...genomeKeys("blue", against),
        ...termsIn(keys),
        ...more,
      });
    const watch = button("Watch the best so far", () => duel(), { hidden: true });
    fill(this.#outcome, bar, leader, warning.element, watch);
    this.#outcome.scrollIntoView({ block: "nearest" });
    /** @type {(title: string, words: string) => void} */
    const show = (title, words) =>
      fill(leader, thumbnail(rows, "red"), h("div", {}, h("h2", {}, title), h("p", { class: "quiet" }, words)));
    for (;;) {
      /** @type {Progress} */
      const progress = await ask("counter", request, signal);
      bar.value = progress.share;
      warning.show(progress.is_flat ? FLAT : "");
      rows = progress.findings?.champion.rows ?? progress.leader?.[0] ?? rows;
      watch.hidden = false;
      if (!progress.findings) {
        show("Searching…", `The best so far, after ${counted(progress.games, "game")}.`);
        continue;
      }
      const { score, interval, games } = progress.findings.champion;
      const [percent, low, high] = [score, ...interval].map((share) => Math.round(100 * share));
      const title =
        interval[0] > 0.5 ? "It beats the pattern" : interval[1] < 0.5 ? "It still loses" : "It is about level";
      const tried = progress.is_king
        ? "It is one of the kings that the search started from: nothing better was found."
        : `It is the best of ${whole(progress.findings.candidates)} that were tried.`;
      show(
        title,
        `It takes ${percent}% of the points in ${counted(games, "fresh game")} (95% interval ${low}–${high}%). ${tried}`,
      );
      const typical = async () => {
        const pair = { red: { name: "", rows }, blue: against, ...termsIn(keys), seed: "", trial: "" };
        duel({ trial: String(await ask("odds/pick", { ...pair, pick: "typical" }, signal).catch(() => 0)) });
      };
      fill(this.#outcome, leader, warning.element, button("Watch a typical game", typical, { class: "primary" }));
      return this.#outcome.scrollIntoView({ block: "nearest" });
    }
  }
}
