// The Duel view: two genomes, one of their games, and their odds.

import { ask, Latest } from "./api.js";
import { Contender } from "./contender.js";
import { button, codeInput, whenReleased } from "./controls.js";
import { fill, h, icon, iconButton, prefersStillness, SIDES } from "./dom.js";
import { agree, following, swapped } from "./duel-keys.js";
import { Form } from "./form.js";
import { inspect } from "./inspector.js";
import { address, genomeIn, genomeKeys, go, remember } from "./links.js";
import { Odds } from "./odds.js";
import { Player } from "./player.js";
import { Share } from "./share.js";
import { markReplaced, termFields, termsIn } from "./terms.js";

/** @typedef {import("./genome.js").Genome} Genome */
/** @typedef {import("./dom.js").Side} Side */
/** @typedef {import("./links.js").Keys} Keys */
/** @typedef {{rule: string, playable: boolean} | null} OtherRule */

/** The best genomes of two layer-4 runs, after 30 generations. */
const FIRST_PAIR = {
  red: { name: "symbiote A", rows: [".O.O.....OOO", "......O.OO..", "OO.....O.O..", ".O..........", "...O...O...."] },
  blue: {
    name: "symbiote B",
    rows: [
      "..OO....OOO.......",
      "O.....OO.......O.O",
      "..O...O.O......O.O",
      "..O......O...O.O.O",
      "..O......O.......O",
    ],
  },
};
const BETWEEN_REMEMBERED_STEPS_MILLISECONDS = 500;

export class DuelView {
  title = "Duel";
  /** @type {Keys} Those of the address, but for `step`. */
  #keys = {};
  #rule = "B3/S23";
  #remembered = 0;
  #player = new Player();
  #form = new Form({ isLive: true });
  /** Whether the next address comes from the settings, whose user does not want the page to move. */
  #isEdit = false;
  #game = new Latest((message, field) => this.#fail(message, field));
  #contenders = { red: this.#contender("red"), blue: this.#contender("blue") };
  #odds = new Odds(
    (exact) => {
      this.#keys.odds = exact ? "exact" : undefined;
      this.#remember();
      this.#odds.show(this.#request());
    },
    (trial) => this.#change({ trial: String(trial) }),
  );
  #share = new Share(
    () => ({ ...this.#keys, step: this.#player.playing ? undefined : this.#step() }),
    () => this.#request(),
  );
  /** @type {string | undefined} */
  #wrongField;
  #mend = button("Go to that setting", () => this.#form.get(this.#wrongField)?.control.focus(), { hidden: true });
  #away = h("a", { class: "away quiet", target: "_blank" }, "See the odds, and play your own pattern, in symlife");

  constructor() {
    const form = this.#form;
    const number = (/** @type {string} */ placeholder) => codeInput({ placeholder, inputmode: "numeric" });
    const fields = h(
      "div",
      { class: "fields", onchange: () => this.#edit() },
      ...termFields(form, ["rule", "scoring", "torus", "steps"]),
      form.field("seed", "RNG seed (from 0)", number("1")),
      form.field("trial", "Trial (from 0)", number("0")),
      ...termFields(form, ["width_factor", "height_factor", "time_factor"]),
    );
    const swap = () => go("duel", swapped(this.#keys));
    const again = () => this.#change({ trial: String((Number(this.#keys.trial) || 0) + 1) });
    const pair = h(
      "section",
      { class: "card padded stack tight", "aria-label": "Genomes" },
      this.#contenders.red.element,
      h("div", { class: "versus" }, iconButton("swap", "Swap colours", swap)),
      this.#contenders.blue.element,
      button([icon("again"), "Another placement"], again, { class: "primary rematch", "data-repeats": true }),
    );
    const more = h("details", { class: "card padded" }, h("summary", {}, "Game settings"), fields);
    this.element = h(
      "div",
      { class: "columns duel" },
      h("h1", { class: "unseen" }, "Duel"),
      h(
        "div",
        { class: "stack main" },
        form.notice.element,
        this.#mend,
        this.#player.element,
        this.#player.verdict,
        this.#odds.why,
        this.#away,
      ),
      h("div", { class: "stack side" }, pair, this.#odds.element, this.#share.element, more),
    );
    this.#player.onchange = () => {
      const isDue = performance.now() > this.#remembered + BETWEEN_REMEMBERED_STEPS_MILLISECONDS;
      if (!this.#game.running && (isDue || !this.#player.playing)) this.#remember();
    };
    addEventListener("click", () => this.#player.playing && this.#remember(), true);
  }

  /** @param {Keys} link */
  show({ step, ...keys }) {
    const isEdit = this.#isEdit;
    if (!agree(keys, this.#keys)) this.#odds.clear();
    if (!isEdit) this.#share.clear();
    [this.#keys, this.#isEdit] = [keys, false];
    this.#form.fill(keys);
    markReplaced(this.#form);
    this.#player.pause();
    this.element.ariaBusy = "true";
    this.#game.run(async (signal) => {
      // One bad name must not cost the other genome.
      for (const result of await Promise.allSettled(SIDES.map((side) => this.#read(side, signal)))) {
        if (result.status === "rejected") throw result.reason;
      }
      // The seed is always last, so that a link never ends in a `!`, which mail programs would cut off.
      const { seed, ...rest } = this.#keys;
      this.#keys = { ...rest, seed: seed || "1" };
      remember("duel", { ...this.#keys, step });

      /** @type {import("./player.js").Replay & {other_rules: OtherRule[]}} */
      const replay = await ask("duel", this.#request(), signal);
      this.#rule = replay.rule;
      SIDES.forEach((side, index) => this.#noteRule(side, replay.other_rules[index]));
      this.element.ariaBusy = "false";
      this.element.classList.remove("failed");
      this.#share.element.inert = false;
      this.#away.href = address("duel", { ...this.#keys, embed: undefined });
      this.#player.load(replay, Math.floor(Number(step)) || 0);
      if (step === undefined && !prefersStillness()) this.#player.play();
      if (keys.embed) return;
      this.#odds.show(this.#request());
      if (!isEdit && !this.#form.isBeingEdited) this.#player.stage.scrollIntoView({ block: "nearest" });
    });
  }

  hide() {
    this.#game.abort();
    this.#odds.stop();
    this.#player.pause();
  }

  /**
   * @param {Side} side
   * @param {AbortSignal} signal
   */
  async #read(side, signal) {
    const contender = this.#contenders[side];
    try {
      const genome = this.#keys[side] ? await genomeIn(side, this.#keys, signal) : FIRST_PAIR[side];
      const spare = this.#keys[side] ? this.#keys[`${side}_spare`] : "1";
      contender.show(genome);
      Object.assign(this.#keys, genomeKeys(side, genome), { [`${side}_spare`]: spare });
    } catch (cause) {
      if (!signal.aborted) contender.show(undefined);
      throw cause;
    }
  }

  /** @param {Side} side */
  #contender(side) {
    const explain = () => {
      const { genome } = this.#contenders[side];
      if (genome) inspect({ ...genome, rule: this.#rule });
    };
    const counter = () => {
      const { genome } = this.#contenders[side];
      if (genome) go("challenge", { ...genomeKeys("against", genome), ...termsIn(this.#keys) });
    };
    const rank = () => {
      const { genome } = this.#contenders[side];
      if (genome) go("hill", { ...genomeKeys("genome", genome), rule: this.#keys.rule, scoring: this.#keys.scoring });
    };
    return new Contender(
      side,
      side,
      (genome) => this.#change(genomeKeys(side, genome)),
      button("Explain", explain, { class: "small", "aria-label": `Explain ${side}` }),
      button("Beat", counter, { class: "small", "aria-label": `Beat ${side}`, title: "Search for a counter to it" }),
      button("Rank", rank, { class: "small", "aria-label": `Rank ${side}`, title: "Rank it on its hill" }),
    );
  }

  /**
   * @param {Side} side
   * @param {OtherRule} other
   */
  #noteRule(side, other) {
    if (!other) return;
    const { rule, playable } = other;
    fill(
      this.#contenders[side].note,
      `It comes from the rule ${rule}${playable ? "" : ", which cannot be played here in two colours"}.`,
      playable && button("Use that rule", () => this.#change({ rule }), { class: "small" }),
    );
  }

  /** @param {Keys} changes */
  #change(changes) {
    go("duel", following(this.#keys, { ...this.#keys, ...changes }));
  }

  /** A button that is being pressed acts on the new settings, before the page shows them. */
  #edit() {
    const keys = following(this.#keys, { ...this.#keys, ...this.#form.values });
    whenReleased(() => {
      if (!agree(keys, this.#keys)) this.#odds.clear();
      this.#share.clear();
      [this.#keys, this.#isEdit] = [keys, true];
      go("duel", keys);
    });
  }

  #step() {
    return String(this.#player.step);
  }

  #remember() {
    this.#remembered = performance.now();
    remember("duel", { ...this.#keys, step: this.#step() });
  }

  #request() {
    const [red, blue] = SIDES.map((side) => this.#contenders[side].genome ?? FIRST_PAIR[side]);
    const { seed = "", trial = "", pair, trials, odds } = this.#keys;
    return { red, blue, ...termsIn(this.#keys), seed, trial, pair, trials, exact: odds === "exact" };
  }

  /**
   * @param {string} message
   * @param {string} [field]
   */
  #fail(message, field) {
    if (message) {
      this.element.ariaBusy = "false";
      this.element.classList.add("failed");
      this.#share.element.inert = true;
      this.#odds.clear("There is no game to count.");
    }
    this.#form.refuse(message, field);
    // It also takes the board's place, since the settings may be out of sight.
    const label = this.#form.get(field)?.label?.textContent?.replace(/ \(.*/, "");
    [this.#wrongField, this.#mend.hidden] = [field, !label];
    if (label) this.#form.notice.put(`${label}, in the game’s settings: ${message}`);
    if (message && !this.#form.isBeingEdited) this.#form.notice.element.scrollIntoView({ block: "nearest" });
  }
}
