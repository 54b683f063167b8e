// The Hill view: a pattern's class, its rank there, and its score against the king.

import { ask, Latest } from "./api.js";
import { Contender } from "./contender.js";
import { button, waiting, whenReleased } from "./controls.js";
import { counted, fill, h } from "./dom.js";
import { Form } from "./form.js";
import { thumbnail } from "./genome.js";
import { Kings } from "./kings.js";
import { genomeIn, genomeKeys, go, remember } from "./links.js";
import { keepAnswer, keptAnswer } from "./storage.js";
import { termFields } from "./terms.js";

/** @typedef {import("./links.js").Keys} Keys */
/**
 * @typedef {object} Entrant
 * @property {string} title
 * @property {number} index The challenger's is 0.
 * @property {number} rank
 * @property {number} score
 * @property {number[]} interval
 * @property {string[]} rows
 * @property {number} yields The challenger's mean points against it.
 * @property {string | null} link To those games.
 */
/**
 * @typedef {object} Rank What `symlife hill --json` gives, and a little more.
 * @property {Entrant[]} standings
 * @property {string} box
 * @property {number} rank
 * @property {string} king
 * @property {number | null} score_against_king
 * @property {string | null} same_as
 * @property {number} trials
 * @property {string} rule
 * @property {string} scoring
 * @property {{trials: number, is_quick: boolean} | null} next The next round of more games.
 */

const PITCH =
  "Its class is the smallest king’s box that holds its live cells. There it plays a round robin with the kings and " +
  "the other strong built-ins that fit.";

/** @param {number} share */
function percent(share) {
  return `${(100 * share).toFixed(1)}%`;
}

/**
 * Whether the challenger's interval overlaps another's.
 * @param {Rank} rank
 */
function isClose({ standings }) {
  const [low, high] = standings.find(({ index }) => index === 0)?.interval ?? [];
  return standings.some(({ index, interval }) => index > 0 && interval[0] <= high && interval[1] >= low);
}

export class HillView {
  title = "Hill";
  /** @type {Keys} `trials` is there once the user has asked for more games, or stopped them. */
  #keys = {};
  #form = new Form({ isLive: true });
  #ranking = new Latest((message, field) => {
    this.#form.refuse(message, field);
    if (message) fill(this.#status);
  });
  #challenger = new Contender("blue", "challenging", (genome) => go("hill", genomeKeys("genome", genome)));
  #summary = h("div", { class: "stack tight", "aria-live": "polite" });
  #status = h("div", { class: "stack tight" });
  #table = h("div");
  #kings = new Kings();

  constructor() {
    const edit = () => whenReleased(() => go("hill", { ...this.#keys, ...this.#form.values }));
    const fields = h("div", { class: "fields", onchange: edit }, ...termFields(this.#form, ["rule", "scoring"]));
    const card = h(
      "section",
      { class: "card padded stack" },
      h("div", {}, h("h1", {}, "Rank your pattern"), h("p", { class: "quiet" }, PITCH)),
      this.#challenger.element,
      h("details", {}, h("summary", {}, "Game settings"), fields),
      this.#form.notice.element,
      this.#summary,
      this.#status,
      this.#table,
    );
    this.element = h("div", { class: "challenge hill" }, card, this.#kings.element);
  }

  /** @param {Keys} keys */
  show(keys) {
    this.#keys = keys;
    this.#form.fill(keys);
    this.#challenger.show(undefined);
    for (const part of [this.#summary, this.#status, this.#table]) fill(part);
    this.#kings.show();
    this.#climb();
  }

  hide() {
    this.#ranking.abort();
  }

  /** Plays rounds of more and more games, for as long as they are quick or were asked for. */
  #climb() {
    this.#ranking.run(async (signal) => {
      const keys = this.#keys;
      if (!keys.genome) return;
      const genome = await genomeIn("genome", keys, signal);
      this.#challenger.show(genome);
      const question = { genome, rule: keys.rule ?? "", scoring: keys.scoring ?? "", seed: keys.seed ?? "" };
      const isWanted = (/** @type {NonNullable<Rank["next"]>} */ next) =>
        keys.trials ? next.trials <= Number(keys.trials) : next.is_quick;
      /** @type {Rank | undefined} */
      let rank = keptAnswer({ hill: question });
      if (rank) this.#draw(rank);
      while (!rank || (rank.next && isWanted(rank.next))) {
        this.#wait(rank);
        rank = /** @type {Rank} */ (await ask("hill", { ...question, trials: rank?.next?.trials }, signal));
        keepAnswer({ hill: question }, rank);
        this.#draw(rank);
      }
      this.#rest(rank);
    });
  }

  /** @param {number | undefined} trials */
  #aim(trials) {
    this.#keys = { ...this.#keys, trials: trials?.toString() };
    remember("hill", this.#keys);
  }

  /** @param {Rank | undefined} rank What is on show. */
  #wait(rank) {
    const stop = () => {
      this.#ranking.abort();
      this.#aim(rank?.trials);
      this.#rest(rank);
    };
    const doing = rank?.next
      ? `So far, after ${rank.trials} games a pair. Playing ${rank.next.trials}`
      : "Playing the first games";
    fill(this.#status, h("div", { class: "spread" }, waiting(doing), button("Stop", stop, { class: "small" })));
  }

  /** @param {Rank | undefined} rank */
  #rest(rank) {
    const more = () => {
      this.#aim(rank?.next?.trials);
      this.#climb();
    };
    const doubt = rank && isClose(rank) ? "Other games could change its place." : "Its place is clear of chance.";
    const words = rank ? `After ${counted(rank.trials, "game")} a pair. ${doubt}` : "Stopped.";
    const offer = (!rank || rank.next) && button("Play more games", more, { class: "small" });
    fill(this.#status, h("div", { class: "spread" }, h("p", { class: "quiet" }, words), offer));
  }

  /** @param {Rank} rank */
  #draw({ standings, box, rank, king, score_against_king: score, same_as, rule, scoring }) {
    const facts = [
      ["Class", box.replace("x", " × ")],
      ["Rank", `${rank} of ${standings.length}`],
      score === null ? ["It is the king", king] : [`Against ${king}`, percent(score)],
    ];
    const notes = [
      same_as && score !== null && `This is the built-in ${same_as}.`,
      (rule !== "B3/S23" || scoring !== "growth") &&
        `These games have ${rule} and ${scoring} scoring, for which the kings were not bred.`,
    ];
    fill(
      this.#summary,
      h("dl", {}, ...facts.map(([term, value]) => h("div", {}, h("dt", {}, term), h("dd", {}, value)))),
      ...notes.map((note) => note && h("p", { class: "quiet" }, note)),
    );
    const rows = standings.map(({ title, index, rank, score, rows, yields, link }) => {
      const duel = link
        ? h("a", { href: link, "aria-label": `Watch yours against ${title}: ${percent(yields)}` }, percent(yields))
        : "yours";
      return h(
        "tr",
        { class: index === 0 && "own" },
        h("td", {}, String(rank)),
        h("th", { scope: "row" }, h("span", {}, thumbnail(rows, index === 0 ? "blue" : undefined), title)),
        h("td", {}, percent(score)),
        h("td", {}, duel),
      );
    });
    const head = ["Rank", "Pattern", "Score", "Yours takes"].map((name) => h("th", { scope: "col" }, name));
    const help = "A score is the share of the points against all the others. Each link plays that pair’s games.";
    fill(
      this.#table,
      h(
        "table",
        {},
        h("caption", { class: "quiet" }, help),
        h("thead", {}, h("tr", {}, ...head)),
        h("tbody", {}, ...rows),
      ),
    );
  }
}
