// The Duel view: two genomes, one of their games, and their odds.

import { ask, Latest, send, wait } from "./api.js";
import { button, codeInput, field, Notice } from "./controls.js";
import { fill, h, icon, iconButton, mark, prefersStillness, SIDES } from "./dom.js";
import { describe, thumbnail } from "./genome.js";
import { inspect } from "./inspector.js";
import { address, genomeKeys } from "./links.js";
import { Odds } from "./odds.js";
import { chooseGenome } from "./picker.js";
import { Player } from "./player.js";

/** @typedef {import("./genome.js").Genome} Genome */
/** @typedef {import("./dom.js").Side} Side */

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
/** What a link means where it leaves a key out. */
const DEFAULTS = { rule: "B3/S23", scoring: "growth", torus: "", steps: "", trial: "0", seed: "1" };
const KEYS = /** @type {(keyof typeof DEFAULTS)[]} */ (Object.keys(DEFAULTS));

export class DuelView {
  title = "Duel";
  /** @type {Partial<Record<Side, Genome>>} */
  #pair = {};
  #player = new Player();
  #odds = new Odds();
  #notice = new Notice();
  #game = new Latest((message) => this.#fail(message));
  #saving = new Latest(this.#notice.show);
  #cards = { red: h("div", { class: "contender" }), blue: h("div", { class: "contender" }) };
  #status = h("span", { class: "quiet", role: "status" });
  #more;
  #settings = {
    rule: codeInput({ placeholder: DEFAULTS.rule }),
    scoring: h("select", {}, h("option", { value: "growth" }, "Growth"), h("option", { value: "total" }, "Total")),
    torus: codeInput({ placeholder: "Auto, or 60x30" }),
    steps: codeInput({ placeholder: "Auto", inputmode: "numeric" }),
    seed: codeInput({ placeholder: DEFAULTS.seed, inputmode: "numeric" }),
    trial: codeInput({ placeholder: DEFAULTS.trial, inputmode: "numeric" }),
  };

  constructor() {
    const settings = this.#settings;
    for (const key of KEYS) settings[key].value = DEFAULTS[key];
    const form = h(
      "div",
      { class: "fields", onchange: () => this.#replay() },
      field("Rule", settings.rule),
      field("Scoring", settings.scoring),
      field("Torus", settings.torus),
      field("Steps", settings.steps),
      field("RNG seed", settings.seed),
      field("Trial", settings.trial),
    );
    const swap = iconButton("swap", "Swap colours", () => {
      this.#pair = { red: this.#pair.blue, blue: this.#pair.red };
      this.#replay();
    });
    const again = () => {
      settings.trial.value = String((Number(settings.trial.value) || 0) + 1);
      this.#replay();
    };
    const pair = h(
      "section",
      { class: "card padded stack tight", "aria-label": "Genomes" },
      this.#cards.red,
      h("div", { class: "versus" }, swap),
      this.#cards.blue,
      button([icon("again"), "Another placement"], again, { class: "primary rematch" }),
    );
    const saves = ["RLE", "GIF", "HTML"].map((format) =>
      button([icon("save"), format], () => this.#save(format.toLowerCase()), { "aria-label": `Save as ${format}` }),
    );
    const copy = button([icon("link"), "Copy link"], () => this.#copyLink());
    const share = h("div", { class: "row share" }, copy, ...saves, this.#status);
    this.#more = h("details", { class: "card padded" }, h("summary", {}, "Game settings"), form);
    this.element = h(
      "div",
      { class: "columns duel" },
      h("h1", { class: "unseen" }, "Duel"),
      h("div", { class: "stack main" }, this.#notice.element, this.#player.element, this.#player.verdict),
      h("div", { class: "stack side" }, pair, this.#odds.element, share, this.#more),
    );
  }

  /** @param {URLSearchParams} link */
  show(link) {
    if (link.size === 0 && this.#pair.red && this.#pair.blue) return this.#remember();
    for (const key of KEYS) this.#settings[key].value = link.get(key) ?? DEFAULTS[key];
    this.#game.run(async (signal) => {
      this.#pair = {};
      const read = async (/** @type {Side} */ side) => {
        /** @type {Genome} */
        const genome = link.has(side) ? await ask("genome", { name: link.get(side) }, signal) : FIRST_PAIR[side];
        this.#pair[side] = { ...genome, name: link.get(`${side}_name`) ?? genome.name };
      };
      // One bad name must not cost the other genome.
      for (const result of await Promise.allSettled(SIDES.map(read))) {
        if (result.status === "rejected") throw result.reason;
      }
      await this.#load(signal, link.has("step") ? Math.floor(Number(link.get("step"))) || 0 : undefined);
    });
  }

  hide() {
    this.#player.pause();
  }

  /**
   * Comes to this view with one genome replaced.
   * @param {Side} side
   * @param {Genome} genome
   */
  enter(side, genome) {
    this.#pair[side] = genome;
    this.#replay();
  }

  #replay() {
    for (const side of SIDES) this.#pair[side] ??= FIRST_PAIR[side];
    this.#game.run((signal) => this.#load(signal));
  }

  #values() {
    return Object.fromEntries(KEYS.map((key) => [key, this.#settings[key].value.trim() || DEFAULTS[key]]));
  }

  #request() {
    const [red, blue] = SIDES.map((side) => ({ name: this.#pair[side]?.name, rows: this.#pair[side]?.rows }));
    return { red, blue, ...this.#values() };
  }

  /** @param {number} [step] */
  #link(step) {
    const { red, blue } = this.#pair;
    const values = this.#values();
    // The seed is always there, so that a link never ends in a `!`, which mail programs would cut off.
    const changed = KEYS.filter((key) => key === "seed" || values[key] !== DEFAULTS[key]).map((key) => [
      key,
      values[key],
    ]);
    const genomes = red && blue && { ...genomeKeys("red", red), ...genomeKeys("blue", blue) };
    return address("duel", { ...genomes, ...Object.fromEntries(changed), step });
  }

  /** @param {number} [step] */
  #remember(step) {
    if (!this.element.hidden) history.replaceState(null, "", this.#link(step));
  }

  /**
   * @param {AbortSignal} signal
   * @param {number} [step] Where to pause, in place of playing.
   */
  async #load(signal, step) {
    this.#drawCards();
    this.#remember(step);
    this.element.ariaBusy = "true";
    this.#player.load(await ask("duel", this.#request(), signal));
    this.element.ariaBusy = "false";
    this.element.classList.remove("failed");
    this.#notice.show("");
    this.#odds.show(this.#request());
    this.#player.go(step ?? 0);
    if (step === undefined && !prefersStillness() && !this.element.hidden) this.#player.play();
  }

  /** @param {string} message */
  #fail(message) {
    this.element.ariaBusy = "false";
    this.element.classList.add("failed");
    this.#player.pause();
    this.#odds.clear();
    this.#more.open ||= Boolean(this.#pair.red && this.#pair.blue);
    this.#notice.show(message);
    this.#drawCards();
  }

  #drawCards() {
    for (const side of SIDES) {
      const card = this.#cards[side];
      const focused = [...card.querySelectorAll("button")].findIndex((control) => control === document.activeElement);
      fill(card, ...this.#contender(side));
      card.querySelectorAll("button")[focused]?.focus();
    }
  }

  /** @param {Side} side */
  #contender(side) {
    const genome = this.#pair[side];
    const sources = ["Pick", "Draw", "Paste"].map((label) => {
      const options = { tab: label.toLowerCase(), current: genome, side };
      const choose = () => chooseGenome(`The ${side} genome`, (chosen) => this.enter(side, chosen), options);
      return button(label, choose, { class: "small", "aria-label": `${label} ${side}` });
    });
    const explain =
      genome &&
      button("Explain", () => inspect({ ...genome, rule: this.#values().rule }), {
        class: "small",
        "aria-label": `Explain ${side}`,
      });
    const rule = genome?.rule;
    const adopt = () => {
      this.#settings.rule.value = rule ?? "";
      this.#replay();
    };
    return [
      thumbnail(genome?.rows ?? ["."], side),
      h(
        "div",
        {},
        h("h2", { title: genome?.name }, mark(side), genome?.name ?? "No genome"),
        h("p", { class: "quiet" }, genome ? describe(genome) : "Pick, draw or paste one"),
      ),
      h("div", { class: "row sources" }, ...sources, explain),
      rule && rule !== this.#values().rule.toUpperCase()
        ? h(
            "p",
            { class: "quiet spread" },
            `It comes from the rule ${rule}.`,
            button("Use that rule", adopt, { class: "small" }),
          )
        : null,
    ];
  }

  #copyLink() {
    this.#remember(this.#player.playing ? undefined : this.#player.step);
    this.#saving.run(async (signal) => {
      const copied = navigator.clipboard.writeText(location.href);
      this.#status.textContent = await copied.then(
        () => "Link copied",
        () => "Copy the link from the address bar",
      );
      await wait(4000, signal);
      this.#status.textContent = "";
    });
  }

  /** @param {string} format */
  #save(format) {
    this.#saving.run(async (signal) => {
      this.#status.textContent = "Saving…";
      const request = this.#request();
      const response = await send(`save/${format}`, request, signal).finally(() => (this.#status.textContent = ""));
      const stem = `${request.red.name} vs ${request.blue.name}`.replace(/[^\p{L}\p{N}]+/gu, "-");
      download(`${stem}.${format}`, await response.blob());
      if (format !== "rle") return;
      /** @type {{name: string, text: string}} */
      const rule = await ask("save/rule", request, signal);
      const saveRule = () => download(rule.name, new Blob([rule.text]));
      fill(this.#status, "Golly needs to open this first: ", button(rule.name, saveRule, { class: "small" }));
    });
  }
}

/**
 * @param {string} name
 * @param {Blob} contents
 */
function download(name, contents) {
  const href = URL.createObjectURL(contents);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
