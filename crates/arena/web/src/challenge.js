// The Challenge view: the search for a counter to any pattern, beside the kings.

import { ask, Latest } from "./api.js";
import { Contender } from "./contender.js";
import { button, codeInput, Notice, waiting } from "./controls.js";
import { counted, fill, h, icon, whole } from "./dom.js";
import { Form, formElement, select } from "./form.js";
import { thumbnail } from "./genome.js";
import { Kings } from "./kings.js";
import { drawSeed, genomeIn, genomeKeys, go, remember } from "./links.js";
import { keepAnswer, keptAnswer } from "./storage.js";
import { describeTerms, markReplaced, termFields, termsIn } from "./terms.js";

/** @typedef {import("./genome.js").Genome} Genome */
/** @typedef {import("./links.js").Keys} Keys */
/**
 * @typedef {object} Progress
 * @property {number} share
 * @property {number} games
 * @property {[rows: string[], worth: number] | null} leader
 * @property {boolean} is_flat
 * @property {string} box
 * @property {string | null} king The king that the champion is, if it is only one of them.
 * @property {boolean} is_opponent Whether it is only the pattern to beat.
 * @property {{candidates: number, champion: {rows: string[], score: number, interval: number[], games: number}} | null} findings
 */

const PITCH =
  "The search tries many patterns against yours, and gives more games to those that win. " +
  "It starts from the kings that fit its box.";
const LIFE = "B3/S23";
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
  #kings = new Kings();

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
      h("details", {}, h("summary", {}, "Game settings"), h("div", { class: "fields" }, ...termFields(form))),
      form.notice.element,
      h("button", { class: "primary" }, icon("play"), "Search"),
      this.#outcome,
    );
    this.element = h("div", { class: "challenge" }, search, this.#kings.element);
  }

  /** @param {Keys} keys */
  show(keys) {
    this.#keys = keys;
    this.#form.fill(keys);
    markReplaced(this.#form);
    this.#opponent.show(undefined);
    fill(this.#outcome);
    this.#searching.run(async (signal) => {
      if (!keys.against) return;
      const against = await genomeIn("against", keys, signal);
      this.#opponent.show(against);
      this.#noteTerms(against);
      if (keys.seed) await this.#search(against, keys, signal);
    });
    this.#kings.show();
  }

  hide() {
    this.#searching.abort();
  }

  /** @param {Genome} genome */
  #oppose(genome) {
    // The game's settings came with the last opponent, and leave with it.
    const terms = this.#opponent.genome && termsIn({});
    go("challenge", { ...this.#form.values, ...terms, ...genomeKeys("against", genome) });
    scrollTo(0, 0);
  }

  /**
   * Says how the games differ from the usual, since their settings are folded away.
   * @param {Genome} against
   */
  #noteTerms({ rule, scoring }) {
    const keys = this.#keys;
    /** @type {(value: string | null | undefined, usual: string) => string | undefined} */
    const unless = (value, usual) => (value && value !== usual ? value : undefined);
    const terms = describeTerms({
      ...keys,
      rule: unless(keys.rule || rule, LIFE),
      scoring: unless(keys.scoring || scoring, "growth"),
    });
    // What the pattern brings has to be overruled.
    const usual = termsIn({ rule: unless(rule, LIFE) && LIFE, scoring: unless(scoring, "growth") && "growth" });
    const reset = () => go("challenge", { ...keys, ...this.#form.values, ...usual, seed: undefined });
    if (terms.length === 0) return;
    fill(
      this.#opponent.note,
      `The games have ${terms.join(", ")}.`,
      button("Use the usual game", reset, { class: "small" }),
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
    let counter = { name: "counter", rows: against.rows };
    const duel = (/** @type {Keys} */ more = {}) =>
      go("duel", { ...genomeKeys("red", counter), ...genomeKeys("blue", against), ...termsIn(keys), ...more });
    /** @type {(title: string, words: string) => void} */
    const show = (title, words) =>
      fill(leader, thumbnail(counter.rows, "red"), h("div", {}, h("h2", {}, title), h("p", { class: "quiet" }, words)));
    const watch = button("Watch the best so far", () => duel(), { hidden: true });
    const stop = button("Stop", () => {
      this.#searching.abort();
      remember("challenge", (this.#keys = { ...keys, seed: undefined }));
      fill(leader.querySelector("h2") ?? leader, "Stopped");
      stop.replaceWith(button("Go on", () => go("challenge", keys)));
    });
    fill(this.#outcome, bar, leader, warning.element, h("div", { class: "row even" }, watch, stop));
    this.#outcome.scrollIntoView({ block: "nearest" });

    /** @type {Progress | undefined} */
    let progress = keptAnswer({ counter: request });
    while (!progress?.findings) {
      progress = /** @type {Progress} */ (await ask("counter", request, signal));
      bar.value = progress.share;
      warning.put(progress.is_flat ? FLAT : "");
      counter.rows = progress.leader?.[0] ?? counter.rows;
      watch.hidden = false;
      show("Searching…", `The best so far in ${progress.box}, after ${counted(progress.games, "game")}.`);
    }
    keepAnswer({ counter: request }, progress);
    counter = { name: progress.king ?? "counter", rows: progress.findings.champion.rows };
    show(...verdictOf(progress, progress.findings));
    const typical = async () => {
      const pair = { red: counter, blue: against, ...termsIn(keys) };
      duel({ trial: String(await ask("odds/pick", { ...pair, pick: "typical" }, signal).catch(() => 0)) });
    };
    fill(this.#outcome, leader, warning.element, button("Watch a typical game", typical, { class: "primary" }));
    this.#outcome.scrollIntoView({ block: "nearest" });
  }
}

/**
 * @param {Progress} progress
 * @param {NonNullable<Progress["findings"]>} findings
 * @returns {[title: string, words: string]}
 */
function verdictOf({ king, is_opponent, box }, { candidates, champion: { score, interval, games } }) {
  const tried = `${whole(candidates)} that were tried in ${box}`;
  if (is_opponent)
    return ["No counter was found", `The best of ${tried} is the pattern itself. Try a larger box, or more effort.`];
  const [percent, low, high] = [score, ...interval].map((share) => Math.round(100 * share));
  const result = interval[0] > 0.5 ? "beats the pattern" : interval[1] < 0.5 ? "still loses" : "is about level";
  const origin = king
    ? `The search started from this king, and found nothing better among ${tried}.`
    : `It is the best of ${tried}.`;
  return [
    `${king ?? "It"} ${result}`,
    `It takes ${percent}% of the points in ${counted(games, "fresh game")} (95% interval ${low}–${high}%). ${origin}`,
  ];
}
