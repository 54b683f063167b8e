// The odds of a pair, over many placements, and the choice of one of those games.

import { ask, Latest } from "./api.js";
import { button, Notice, waiting } from "./controls.js";
import { fill, h } from "./dom.js";
import { explainOdds } from "./tally.js";

const PICKS = [
  ["typical", "A typical game"],
  ["red", "Red wins"],
  ["blue", "Blue wins"],
];

export class Odds {
  #body = h("div", { class: "stack tight", "aria-live": "polite" });
  #action = h("span");
  #notice = new Notice();
  #picking = new Latest(this.#notice.show);
  #counting = new Latest((message) => {
    if (!message) return;
    fill(this.#body, h("p", { class: "notice" }, message));
    fill(
      this.#action,
      button("Try again", () => this.#count(), { class: "small" }),
    );
  });
  #duel = { exact: false };
  /** What the odds on show are of. */
  #pair = "";
  #makeExact;

  /**
   * @param {() => void} makeExact
   * @param {(trial: number) => void} picked
   */
  constructor(makeExact, picked) {
    this.#makeExact = makeExact;
    const picks = PICKS.map(([pick, label]) => {
      const find = () =>
        this.#picking.run(async (signal) => picked(await ask("odds/pick", { ...this.#duel, pick }, signal)));
      return button(label, find, { class: "small", "aria-label": `Show: ${label}` });
    });
    this.element = h(
      "section",
      { class: "card padded stack tight odds" },
      h("div", { class: "spread" }, h("h2", {}, "Odds"), this.#action),
      this.#body,
      h("div", { class: "row picks" }, ...picks),
      this.#notice.element,
    );
  }

  /** @param {{exact: boolean}} duel */
  show(duel) {
    const pair = JSON.stringify({ ...duel, trial: 0 });
    this.#duel = duel;
    this.#notice.show("");
    if (pair !== this.#pair) this.#count();
    this.#pair = pair;
  }

  stop() {
    if (this.#counting.running) this.#pair = "";
    this.#counting.abort();
    this.#picking.abort();
  }

  #count() {
    fill(this.#action);
    fill(this.#body, waiting("Playing many placements"));
    this.#counting.run(async (signal) => {
      /** @type {import("./tally.js").Tally} */
      const tally = await ask("odds", this.#duel, signal);
      fill(this.#body, ...explainOdds(tally));
      const offer = tally.confidence_interval && tally.exact_is_quick;
      fill(this.#action, offer && button("Make exact", this.#makeExact, { class: "small" }));
    });
  }
}
