// The kings, each of which can be challenged to a duel or searched against.

import { ask, Latest } from "./api.js";
import { button, Notice } from "./controls.js";
import { fill, h } from "./dom.js";
import { describe, thumbnail } from "./genome.js";
import { genomeIn, genomeKeys, go, keep, keysOf } from "./links.js";
import { chooseGenome } from "./picker.js";

/** @typedef {import("./genome.js").Genome} Genome */

const KINGS = "The strongest patterns that symlife has found in each box. Can one of yours beat them?";

/**
 * The live cells in the middle of a square, or of the least more that holds them.
 * @param {string[]} rows
 * @param {number} side
 */
function centred(rows, side) {
  const live = rows.filter((row) => row.includes("O"));
  const left = Math.min(...live.map((row) => row.indexOf("O")));
  const right = Math.max(...live.map((row) => row.lastIndexOf("O") + 1));
  const top = rows.indexOf(live[0]);
  const cells = live.length
    ? rows.slice(top, rows.findLastIndex((row) => row.includes("O")) + 1).map((row) => row.slice(left, right))
    : ["."];
  const [width, height] = [cells[0].length, cells.length].map((length) => Math.max(length, side));
  const [across, down] = [(width - cells[0].length) >> 1, (height - cells.length) >> 1];
  return Array.from({ length: height }, (_, y) => (".".repeat(across) + (cells[y - down] ?? "")).padEnd(width, "."));
}

export class Kings {
  #gallery = h("div", { class: "gallery" });
  #notice = new Notice();
  #asking = new Latest(this.#notice.show);
  element = h(
    "section",
    { class: "stack tight" },
    h("div", {}, h("h2", {}, "The kings"), h("p", { class: "quiet" }, KINGS)),
    this.#notice.element,
    this.#gallery,
  );

  show() {
    if (this.#gallery.hasChildNodes()) return;
    this.#asking.run(async (signal) => {
      /** @type {Genome[]} */
      const kings = await ask("kings", {}, signal);
      fill(this.#gallery, ...kings.map((king) => this.#card(king)));
    });
  }

  /**
   * The challenger is the pattern of the Hill view, so it is drawn once for all the kings and for its rank.
   * @param {Genome} king
   */
  #challenge(king) {
    const duel = (/** @type {Genome} */ own) => {
      keep("hill", genomeKeys("genome", own));
      go("duel", { ...genomeKeys("red", own), ...genomeKeys("blue", king) });
    };
    this.#asking.once(async (signal) => {
      const keys = keysOf("hill");
      const last = keys.genome ? await genomeIn("genome", keys, signal).catch(() => undefined) : undefined;
      const { name = "drawing", rows = ["."], rule, scoring } = last ?? {};
      const current = { name, rule, scoring, rows: centred(rows, king.rows.length) };
      chooseGenome(`Your challenger to ${king.name}`, duel, { tab: "draw", side: "red", current });
    });
  }

  /** @param {Genome} king */
  #card(king) {
    const counter = () => {
      go("challenge", genomeKeys("against", king));
      scrollTo(0, 0);
    };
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
        button("Challenge", () => this.#challenge(king), { "aria-label": `Challenge ${king.name}` }),
        button("Counter", counter, { "aria-label": `Counter ${king.name}` }),
      ),
    );
  }
}
