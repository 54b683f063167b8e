// What many games of a pair show: its odds and its curves, and the choice of one of those games.

import { ask, Latest } from "./api.js";
import { button, Notice, waiting } from "./controls.js";
import { counted, fill, h } from "./dom.js";
import { explainGrowth, GROWTH_TITLE } from "./growth.js";
import { explainOdds } from "./tally.js";

/** @typedef {import("./dom.js").Child} Child */

const PICKS = [
  ["typical", "A typical game"],
  ["red", "Red wins"],
  ["blue", "Blue wins"],
];

/**
 * @param {string} label
 * @param {() => unknown} act
 */
function small(label, act) {
  return button(label, act, { class: "small" });
}

/**
 * A card whose answer takes many games. It asks once for each contest, and can be stopped.
 * @template Answer
 */
class Card {
  #body = h("div", { class: "stack tight" });
  #action = h("span");
  #asking = new Latest((message) => message && this.#giveUp(h("p", { class: "notice" }, message)));
  /** What the answer on show is of. */
  #subject = "";
  #again = () => {};
  #route;
  #draw;

  /**
   * @param {string} title
   * @param {string} route
   * @param {(answer: Answer) => [action: Child, ...body: Child[]]} draw
   */
  constructor(title, route, draw) {
    this.#route = route;
    this.#draw = draw;
    const heading = h("div", { class: "spread" }, h("h2", {}, title), this.#action);
    this.element = h("section", { class: "card padded stack tight" }, heading, this.#body);
  }

  /**
   * @param {object} question
   * @param {string} doing
   * @param {() => void} [retreat] What stopping does, in place of giving up.
   */
  show(question, doing, retreat) {
    const subject = JSON.stringify(question);
    if (subject === this.#subject) return;
    this.#subject = subject;
    this.#again = () => {
      this.#subject = "";
      this.show(question, doing, retreat);
    };
    fill(this.#action, small("Stop", retreat ?? (() => this.#giveUp(h("p", { class: "quiet" }, "Stopped.")))));
    fill(this.#body, h("progress", { "aria-label": doing }), waiting(doing));
    this.#asking.run(async (signal) => {
      const [action, ...body] = this.#draw(await ask(this.#route, question, signal));
      fill(this.#action, action);
      fill(this.#body, ...body);
    });
  }

  /** @param {string} words */
  clear(words) {
    this.#asking.abort();
    this.#subject = "";
    fill(this.#action);
    fill(this.#body, h("p", { class: "quiet" }, words));
  }

  /** Drops only work that is under way. */
  stop() {
    if (this.#asking.running) this.clear("");
  }

  /** @param {Child} why */
  #giveUp(why) {
    this.#asking.abort();
    fill(this.#action, small("Try again", this.#again));
    fill(this.#body, why);
  }
}

export class Odds {
  #notice = new Notice();
  #picking = new Latest(this.#notice.show);
  #duel = { exact: false };
  #setExact;
  /** @type {Card<import("./tally.js").Tally & {in_tournament: number | null}>} */
  #odds = new Card("Odds", "odds", (tally) => {
    const { confidence_interval: isSampled, in_tournament: all, trials } = tally;
    const offer =
      tally.exact_is_quick &&
      small(isSampled ? "Make exact" : "Use a sample", () => this.#setExact(Boolean(isSampled)));
    const whose =
      all === trials ? "the tournament’s own games" : `the first of the tournament’s ${counted(all ?? 0, "game")}`;
    return [offer, ...explainOdds(tally, isSampled && all ? ` These are ${whose}.` : "")];
  });
  /** @type {Card<import("./growth.js").Means>} */
  #curves = new Card(GROWTH_TITLE, "curves", (means) => [null, ...explainGrowth(means)]);
  element = this.#odds.element;
  why = this.#curves.element;

  /**
   * @param {(exact: boolean) => void} setExact
   * @param {(trial: number) => void} picked
   */
  constructor(setExact, picked) {
    this.#setExact = setExact;
    const picks = PICKS.map(([pick, label]) => {
      const find = () =>
        this.#picking.run(async (signal) => picked(await ask("odds/pick", { ...this.#duel, pick }, signal)));
      return button(label, find, { class: "small", "aria-label": `Show: ${label}` });
    });
    this.element.classList.add("odds");
    this.element.lastElementChild?.setAttribute("aria-live", "polite");
    this.element.append(h("div", { class: "row picks" }, ...picks), this.#notice.element);
    this.why.classList.add("growth");
  }

  /** @param {{exact: boolean}} duel */
  show(duel) {
    const contest = { ...duel, trial: "" };
    this.#duel = duel;
    this.#notice.show("");
    if (duel.exact)
      this.#odds.show(contest, "Playing every placement, for up to a minute", () => this.#setExact(false));
    else this.#odds.show(contest, "Playing many placements");
    this.#curves.show({ ...contest, exact: false }, "Following the games step by step");
  }

  /** Takes away what was said of the last contest. */
  clear(words = "") {
    this.#picking.abort();
    for (const card of [this.#odds, this.#curves]) card.clear(words);
  }

  stop() {
    this.#picking.abort();
    for (const card of [this.#odds, this.#curves]) card.stop();
  }
}
