// The Play view: the game after Woods. The address holds the moves, and the engine plays them out.

import { ask, Latest, wait } from "./api.js";
import { BoardView } from "./board.js";
import { Chart } from "./chart.js";
import { button, Notice } from "./controls.js";
import { Cursor } from "./cursor.js";
import { fill, h, mark, prefersStillness, SIDES } from "./dom.js";
import { Frames } from "./frames.js";
import { drawSeed, remember } from "./links.js";
import { Scoreboard } from "./scoreboard.js";
import { WoodsForm } from "./woods-form.js";
import { forecastOf, promptOf, rulesOf } from "./woods-words.js";

/** @typedef {import("./dom.js").Side} Side */
/** @typedef {number[] | null} Move */
/**
 * @typedef {import("./frames.js").Recording & {
 *   steps: number[], turn: Side | null, moves_left: number, winner: Side | "tie" | null,
 *   turns: {step: number, side: Side, square: Move}[], settings: Record<string, number>
 * }} Position `steps` has each frame's step: a move makes a frame too.
 */

const MILLISECONDS = { step: 90, move: 450 };

/** @param {Move} move */
function textOf(move) {
  return move?.join(".") ?? "p";
}

export class WoodsView {
  title = "Play";
  /** @type {import("./links.js").Keys} */
  #keys = {};
  /** @type {Position | undefined} */
  #position;
  /** The frame on show. A game that is opened begins at its last. */
  #frame = Infinity;
  /** Whether it waits for a person's move. */
  #open = false;
  /** @type {Move} */
  #hinted = null;

  #notice = new Notice();
  #playing = new Latest((message, field) => {
    this.#notice.show(field ? `The link’s “${WoodsForm.labelOf(field)}” is wrong. ${message}.` : message);
    if (!this.#position) this.element.classList.toggle("failed", Boolean(message));
    if (message) this.#say(null, "This game cannot be played", "Start a new one below.");
  });
  #looking = new Latest((message) => message && fill(this.#forecastText, message));
  #hinting = new Latest(this.#notice.show);
  #scoreboard = new Scoreboard();
  #board = new BoardView("The board. Move with the arrow keys, and add a cell with Enter.");
  #cursor = new Cursor(this.#board, { aim: () => this.#aim(), press: ({ x, y }) => this.#move([x, y]) });
  #chart = new Chart();
  #prompt = h("div", { class: "prompt", "aria-live": "polite" });
  #forecast = new BoardView("The board at the next round");
  #forecastText = h("p", { class: "quiet" });
  #advice = h("p", { class: "quiet", role: "status" });
  #rules = h("div", { class: "stack tight" });
  #pass = button("Pass", () => this.#move(null), { class: "primary" });
  #hint = button("Hint", () => this.#suggest());
  #undo = button("Undo", () => this.#takeBack(), { "data-repeats": true });
  #form = new WoodsForm(
    (opponent) => {
      // The computer must not make a friend's moves, nor a friend be given the computer's.
      const takesOver = (opponent !== "person") === this.#alone || this.#lastOwnTurn() < 0;
      if (takesOver) this.#continue({ opponent });
      return takesOver;
    },
    () => !this.#position?.winner && this.#lastOwnTurn() >= 0,
  );

  constructor() {
    const rules = h(
      "section",
      { class: "card padded stack tight rules" },
      h("h2", {}, "How to play"),
      this.#rules,
      h("p", { class: "quiet" }, "After Don Woods’s Immigration Game of 1971. The address holds the whole game."),
    );
    const toRules = button("Rules", () => rules.scrollIntoView(), { class: "to-rules" });
    const turn = h(
      "section",
      { class: "card padded stack tight", "aria-label": "Turn" },
      this.#prompt,
      h(
        "div",
        { class: "forecast" },
        this.#forecast.element,
        h("div", {}, h("h3", {}, "Forecast"), this.#forecastText),
      ),
      h("div", { class: "row even" }, this.#pass, this.#hint, this.#undo, toRules),
      this.#advice,
    );
    const stage = h("div", { class: "card stage" }, this.#scoreboard.element, this.#board.element);
    this.element = h(
      "div",
      { class: "columns woods" },
      h("h1", { class: "unseen" }, "The game after Woods"),
      h("div", { class: "stack main" }, this.#notice.element, stage),
      h(
        "div",
        { class: "stack side" },
        turn,
        this.#form.element,
        h("div", { class: "card padded counts" }, this.#chart.element),
      ),
      rules,
    );
  }

  /** @param {import("./links.js").Keys} keys */
  show(keys) {
    const opponent = ["strong", "person"].find((known) => known === keys.opponent) ?? "gentle";
    this.#keys = { ...keys, opponent, seed: keys.seed ?? String(drawSeed()) };
    [this.#position, this.#frame, this.#cursor.square] = [undefined, keys.moves ? Infinity : -1, undefined];
    // A new game is started below the board, which is then out of sight on a phone.
    scrollTo(0, 0);
    this.#continue({}, (signal) => this.#form.show(this.#keys, signal));
  }

  hide() {
    for (const job of [this.#playing, this.#looking, this.#hinting]) job.abort();
  }

  get #alone() {
    return this.#keys.opponent !== "person";
  }

  /**
   * Plays out the moves so far, and the computer's, until a person has to move or the game ends.
   * @param {import("./links.js").Keys} changes
   * @param {(signal: AbortSignal) => Promise<void>} [first]
   */
  #continue(changes, first) {
    this.hide();
    this.#hinted = null;
    this.#setOpen(false);
    this.#forecast.element.classList.add("stale");
    fill(this.#forecastText);
    fill(this.#advice);
    remember("woods", Object.assign(this.#keys, changes));
    this.#scoreboard.name(this.#alone ? ["You", "Computer"] : ["Red", "Blue"]);
    this.#playing.run(async (signal) => {
      await first?.(signal);
      for (;;) {
        /** @type {Position} */
        const position = await ask("woods", this.#keys, signal);
        if (!this.#position) fill(this.#rules, ...rulesOf(position.settings));
        this.#position = position;
        await this.#animate(position, signal);
        if (position.turn !== "blue" || !this.#alone) break;
        this.#say("blue", "The computer is thinking", "It tries its moves on the engine.");
        const move = await ask(`woods/move/${this.#keys.opponent}`, this.#keys, signal);
        remember("woods", Object.assign(this.#keys, this.#adding(move)));
      }
      this.#setOpen(this.#position.turn !== null);
      this.#say(...promptOf(this.#position, this.#alone));
      this.#aim();
    });
  }

  /**
   * @param {Position} position
   * @param {AbortSignal} signal
   */
  async #animate(position, signal) {
    const frames = new Frames(position);
    const { steps } = position;
    const lines = SIDES.map((colour) => ({
      colour,
      points: position[colour].map((count, frame) => /** @type {[number, number]} */ ([steps[frame], count])),
    }));
    const first = prefersStillness() ? frames.last : Math.min(this.#frame + 1, frames.last);
    for (let frame = first; frame <= frames.last; frame++) {
      const stepped = frame > 0 && steps[frame] > steps[frame - 1];
      if (stepped && frame < frames.last) this.#say(null, "Life runs", "The next round is coming.");
      this.#frame = frame;
      this.#ring();
      this.#board.show(frames.seek(frame));
      this.#scoreboard.count(position.red[frame], position.blue[frame], steps[frame], position.settings.steps);
      const drawn = lines.map((line) => ({ ...line, points: line.points.slice(0, frame + 1) }));
      this.#chart.show({ lines: drawn, end: position.settings.steps, fromZero: true });
      this.#chart.mark(steps[frame]);
      if (frame < frames.last) await wait(stepped ? MILLISECONDS.step : MILLISECONDS.move, signal);
    }
  }

  /**
   * @param {Side | null} side
   * @param {string} headline
   * @param {string} detail
   */
  #say(side, headline, detail) {
    if (this.#prompt.textContent === headline + detail) return;
    fill(this.#prompt, h("h2", {}, side && mark(side), headline), h("p", { class: "quiet" }, detail));
  }

  #step() {
    return this.#position?.steps[this.#frame] ?? 0;
  }

  #lastOwnTurn() {
    // After an undo the position is behind the moves, until the engine has answered.
    const made = this.#position?.turns.slice(0, this.#keys.moves ? this.#keys.moves.split("-").length : 0);
    return made?.findLastIndex(({ side }) => side === "red" || !this.#alone) ?? -1;
  }

  /** @param {boolean} open */
  #setOpen(open) {
    this.#open = open;
    // Unlike `disabled`, this keeps the keyboard's place while the board runs.
    this.#pass.ariaDisabled = String(!open || this.#step() === 0);
    this.#hint.ariaDisabled = String(!open);
    this.#undo.ariaDisabled = String(this.#lastOwnTurn() < 0);
  }

  /** @param {Move} move */
  #allows(move) {
    const { scene } = this.#board;
    return this.#open && (move ? scene?.cells[move[1] * scene.width + move[0]] === 0 : this.#step() > 0);
  }

  /** @param {Move} move */
  #adding(move) {
    return { moves: [this.#keys.moves, textOf(move)].filter(Boolean).join("-") };
  }

  /** @param {Move} move */
  #move(move) {
    if (this.#allows(move)) this.#continue(this.#adding(move));
  }

  #takeBack() {
    const last = this.#lastOwnTurn();
    if (last < 0) return;
    this.#frame = Infinity;
    this.#continue({ moves: this.#keys.moves?.split("-").slice(0, last).join("-") });
  }

  #suggest() {
    if (!this.#open) return;
    this.#hinting.once(async (signal) => {
      /** @type {Move} */
      const move = await ask("woods/move/strong", this.#keys, signal);
      this.#hinted = move;
      fill(
        this.#advice,
        move ? "The computer would take the gold ring." : "No cell would help here. The computer would pass.",
      );
      if (!move) return;
      if (!this.#cursor.aim({ x: move[0], y: move[1] })) this.#aim();
      this.#board.canvas.focus({ preventScroll: true });
    });
  }

  /** Rings the cursor, the hint, and the cell that was added last until the board runs. */
  #ring() {
    const [{ square }, hinted, turn] = [this.#cursor, this.#hinted, this.#position?.turns.at(-1)];
    const last = turn?.step === this.#step() && turn.square;
    const ghost = square && this.#allows([square.x, square.y]) ? SIDES.indexOf(this.#position?.turn ?? "red") + 1 : 0;
    this.#board.rings = [
      ...(last ? [{ x: last[0], y: last[1] }] : []),
      ...(square ? [{ ...square, ghost }] : []),
      ...(hinted ? [{ x: hinted[0], y: hinted[1], colour: "gold" }] : []),
    ];
  }

  #aim() {
    this.#ring();
    this.#board.paint();
    if (this.#position?.winner && this.#frame === this.#position.frames.length - 1)
      fill(this.#forecastText, "The game is over.");
    if (!this.#open) return;
    const { square } = this.#cursor;
    const move = square && this.#allows([square.x, square.y]) ? [square.x, square.y] : null;
    this.#looking.run(async (signal) => {
      /** @type {Parameters<typeof forecastOf>[0]} */
      const ahead = await ask("woods/forecast", { ...this.#keys, square: textOf(move) }, signal);
      this.#forecast.show(new Frames(ahead).seek(0));
      this.#forecast.element.classList.remove("stale");
      fill(this.#forecastText, ...forecastOf(ahead, move !== null, this.#alone ? "the computer" : "your friend"));
    });
  }
}
