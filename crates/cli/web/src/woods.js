// The Play view: the game after Woods. The page keeps the moves, and the server plays them out.

import { ask, Latest, wait } from "./api.js";
import { BoardView } from "./board.js";
import { Chart } from "./chart.js";
import { button, choice, field, Notice } from "./controls.js";
import { Cursor } from "./cursor.js";
import { counted, fill, h, mark, prefersStillness, SIDES } from "./dom.js";
import { Frames } from "./frames.js";
import { Scoreboard } from "./scoreboard.js";

/** @typedef {import("./dom.js").Side} Side */
/** @typedef {import("./frames.js").Recording} Recording */
/** @typedef {number[] | null} Move */
/**
 * @typedef {Recording & {
 *   steps: number[], turn: Side | null, moves_left: number, winner: Side | "tie" | null
 * }} Position `steps` has each frame's step: a move makes a frame too.
 */

/** @type {[key: string, label: string, value: number][]} */
const NUMBERS = [
  ["width", "Width", 25],
  ["height", "Height", 25],
  ["cells", "Cells to set out", 12],
  ["immigrants", "Cells a round", 1],
  ["interval", "Steps a round", 10],
  ["steps", "Steps in all", 200],
];
const MILLISECONDS = { step: 90, move: 450 };

export class WoodsView {
  title = "Play";
  /** The choices for the next game. */
  #choices = { opponent: "gentle", opening: "mirrored" };
  #numbers = NUMBERS.map(([, , value]) => h("input", { type: "number", min: 1, step: 1, required: true, value }));
  #opponent = "gentle";
  #game = { settings: { steps: 0 }, mirrored: true, rng_seed: 0, moves: /** @type {Move[]} */ ([]) };
  /** @type {{step: number, human: boolean}[]} One for each move. */
  #turns = [];
  /** @type {Position | undefined} */
  #position;
  #frame = -1;
  /** Whether it waits for a person's move. */
  #open = false;

  #notice = new Notice();
  #starting = new Latest(this.#notice.show);
  #playing = new Latest(this.#notice.show);
  #looking = new Latest(this.#notice.show);
  #scoreboard = new Scoreboard();
  #board = new BoardView("The board. Move with the arrow keys, and add a cell with Enter.");
  #cursor = new Cursor(this.#board, { aim: () => this.#aim(), press: ({ x, y }) => this.#move([x, y]) });
  #chart = new Chart();
  #prompt = h("div", { class: "prompt", "aria-live": "polite" });
  #forecast = new BoardView("The board at the next round");
  #forecastText = h("p", { class: "quiet" });
  #pass = button("Pass", () => this.#move(null), { class: "primary" });
  #hint = button("Hint", () => this.#suggest());
  #undo = button("Undo", () => this.#takeBack());

  constructor() {
    const choose = (/** @type {"opponent" | "opening"} */ key) => (/** @type {string} */ value) => {
      this.#choices[key] = value;
      if (this.#position?.winner || !this.#turns.some((turn) => turn.human)) form.requestSubmit();
    };
    const start = (/** @type {Event} */ event) => {
      event.preventDefault();
      this.#start();
    };
    const form = h(
      "form",
      { class: "card padded stack tight", onsubmit: start, "aria-label": "New game" },
      choice(
        "Opponent",
        [
          ["gentle", "Gentle"],
          ["strong", "Strong"],
          ["person", "A friend"],
        ],
        "gentle",
        choose("opponent"),
      ),
      choice(
        "Opening",
        [
          ["mirrored", "Mirrored"],
          ["empty", "Empty board"],
        ],
        "mirrored",
        choose("opening"),
      ),
      h(
        "details",
        {},
        h("summary", {}, "Numbers"),
        h("div", { class: "fields" }, ...NUMBERS.map(([, label], index) => field(label, this.#numbers[index]))),
      ),
      h("button", {}, "New game"),
    );
    const turn = h(
      "section",
      { class: "card padded stack tight", "aria-label": "Turn" },
      this.#prompt,
      h("div", { class: "row even" }, this.#pass, this.#hint, this.#undo),
    );
    const outlook = h(
      "section",
      { class: "card padded stack tight" },
      h(
        "div",
        { class: "forecast" },
        this.#forecast.element,
        h("div", {}, h("h2", {}, "Forecast"), this.#forecastText),
      ),
      this.#chart.element,
    );
    const stage = h("div", { class: "card stage" }, this.#scoreboard.element, this.#board.element);
    const about = h(
      "p",
      { class: "quiet about" },
      "After Don Woods’s Immigration Game of 1971. Life runs in two colours on a board whose edges wrap round, and a " +
        "newborn cell takes the colour of most of its parents. Between steps, you may add cells. Have more at the end, " +
        "or outlive the other colour, and you win.",
    );
    this.element = h(
      "div",
      { class: "columns woods" },
      h("h1", { class: "unseen" }, "The game after Woods"),
      h("div", { class: "stack main" }, this.#notice.element, stage, about),
      h("div", { class: "stack side" }, turn, outlook, form),
    );
  }

  show() {
    if (this.#position) this.#continue();
    else this.#start();
  }

  hide() {
    this.#playing.abort();
  }

  #start() {
    const numbers = NUMBERS.map(([key], index) => [key, this.#numbers[index].valueAsNumber]);
    const game = {
      settings: Object.fromEntries(numbers),
      mirrored: this.#choices.opening === "mirrored",
      rng_seed: Math.floor(Math.random() * 2 ** 32),
      moves: [],
    };
    // Bad numbers are refused before the game in progress is given up.
    this.#starting.run(async (signal) => {
      await ask("woods", game, signal);
      this.#game = game;
      this.#opponent = this.#choices.opponent;
      this.#turns = [];
      this.#frame = -1;
      this.#cursor.square = undefined;
      this.#scoreboard.name(this.#opponent === "person" ? ["Red", "Blue"] : ["You", "Computer"]);
      this.#continue();
    });
  }

  /** Plays out the moves so far, and the computer's, until a person has to move or the game ends. */
  #continue() {
    this.#setOpen(false);
    this.#notice.show("");
    this.#looking.abort();
    this.#playing.run(async (signal) => {
      for (;;) {
        /** @type {Position} */
        const position = await ask("woods", this.#game, signal);
        this.#position = position;
        await this.#animate(position, signal);
        if (position.turn !== "blue" || this.#opponent === "person") break;
        this.#say("blue", "The computer is thinking", "It tries its moves on the engine.");
        this.#record(await ask(`woods/move/${this.#opponent}`, this.#game, signal), false);
      }
      this.#setOpen(this.#position.turn !== null);
      this.#announce(this.#position);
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
      this.#scoreboard.count(position.red[frame], position.blue[frame], steps[frame], this.#game.settings.steps);
      const drawn = lines.map((line) => ({ ...line, points: line.points.slice(0, frame + 1) }));
      this.#chart.show({ lines: drawn, end: this.#game.settings.steps, fromZero: true });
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

  /** @param {Position} position */
  #announce({ turn, winner, moves_left, red, blue }) {
    const alone = this.#opponent !== "person";
    const step = this.#step();
    if (turn) {
      const task =
        step === 0
          ? `Set out your cells: ${moves_left} to go. They need neighbours to live.`
          : `Add ${moves_left > 1 ? `up to ${moves_left} cells` : "a cell"} on an empty square, or pass. Most cells at step ${this.#game.settings.steps} wins.`;
      return this.#say(turn, alone ? "Your turn" : `${turn === "red" ? "Red" : "Blue"}’s turn`, task);
    }
    const counts = [red[this.#frame], blue[this.#frame]].sort((a, b) => b - a);
    const headlines = {
      tie: "A tie",
      red: alone ? "You win" : "Red wins",
      blue: alone ? "The computer wins" : "Blue wins",
    };
    const ending =
      counts[0] === 0
        ? "Both colours died out"
        : counts[1] === 0
          ? "The other colour died out"
          : `${counted(counts[0], "cell")} to ${counts[1]}`;
    this.#say(winner === "tie" ? null : winner, headlines[winner ?? "tie"], `${ending}, at step ${step}.`);
  }

  #step() {
    return this.#position?.steps[this.#frame] ?? 0;
  }

  /** @param {boolean} open */
  #setOpen(open) {
    this.#open = open;
    // Unlike `disabled`, this keeps the keyboard's place while the board runs.
    this.#pass.ariaDisabled = String(!open || this.#step() === 0);
    this.#hint.ariaDisabled = String(!open);
    this.#undo.ariaDisabled = String(!this.#turns.some((turn) => turn.human));
  }

  /** @param {Move} move */
  #allows(move) {
    const { scene } = this.#board;
    return this.#open && (move ? scene?.cells[move[1] * scene.width + move[0]] === 0 : this.#step() > 0);
  }

  /** @param {Move} move */
  #move(move) {
    if (!this.#allows(move)) return;
    this.#record(move, true);
    this.#continue();
  }

  /**
   * @param {Move} move
   * @param {boolean} human
   */
  #record(move, human) {
    this.#turns.push({ step: this.#step(), human });
    this.#game.moves.push(move);
  }

  #takeBack() {
    const last = this.#turns.findLastIndex((turn) => turn.human);
    if (last < 0) return;
    this.#game.moves.length = this.#turns.length = last;
    this.#frame = Infinity;
    this.#continue();
  }

  #suggest() {
    if (!this.#open) return;
    this.#looking.run(async (signal) => {
      /** @type {Move} */
      const move = await ask("woods/move/strong", this.#game, signal);
      if (!move) return fill(this.#forecastText, "No cell would help here. The computer would pass.");
      this.#cursor.aim({ x: move[0], y: move[1] });
      this.#board.canvas.focus({ preventScroll: true });
    });
  }

  /** Rings the cursor, and the cell that was added last until the board runs. */
  #ring() {
    const { square } = this.#cursor;
    const last = this.#turns.at(-1)?.step === this.#step() && this.#game.moves.at(-1);
    const ghost = square && this.#allows([square.x, square.y]) ? SIDES.indexOf(this.#position?.turn ?? "red") + 1 : 0;
    this.#board.rings = [...(last ? [{ x: last[0], y: last[1] }] : []), ...(square ? [{ ...square, ghost }] : [])];
  }

  #aim() {
    this.#ring();
    this.#board.paint();
    if (this.#position?.winner && this.#board.scene) {
      this.#forecast.show(this.#board.scene);
      fill(this.#forecastText, "The game is over.");
    }
    if (!this.#open) return;
    const { square } = this.#cursor;
    const move = square && this.#allows([square.x, square.y]) ? [square.x, square.y] : null;
    this.#looking.run(async (signal) => {
      /** @type {Recording & {step: number}} */
      const ahead = await ask("woods/forecast", { game: this.#game, square: move }, signal);
      this.#forecast.show(new Frames(ahead).seek(0));
      const counts = SIDES.map((side) => h("span", {}, mark(side), `${ahead[side][0]} ${side}`));
      const premise = move ? "if just this cell is added" : "if no cell is added";
      fill(this.#forecastText, `At step ${ahead.step}, ${premise}:`, h("strong", { class: "row" }, ...counts));
    });
  }
}
