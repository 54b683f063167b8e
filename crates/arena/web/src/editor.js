// Drawing a genome.

import { BoardView } from "./board.js";
import { button } from "./controls.js";
import { Cursor } from "./cursor.js";
import { h } from "./dom.js";
import { Form } from "./form.js";
import { populationOf } from "./genome.js";

const MAX_SIDE = 256;
const BORDER = 4;
const MAX_CELL_PIXELS = 48;
/** That of a run's founders. */
const RANDOM_DENSITY = 0.375;

export class Editor {
  #board = new BoardView("Drawing. Move with the arrow keys, and turn a cell on or off with Space.");
  #width = h("input", { type: "number", min: 1, max: MAX_SIDE, oninput: () => this.#resize() });
  #height = h("input", { type: "number", min: 1, max: MAX_SIDE, oninput: () => this.#resize() });
  /** Every square that could be in the box, so that shrinking it and growing it again loses nothing. */
  #squares = Array.from({ length: MAX_SIDE }, () => Array(MAX_SIDE).fill("."));
  #form = new Form({ isLive: true });
  #size = { width: 1, height: 1 };
  #state;
  #cursor;

  /**
   * @param {string[]} original What it starts from, and is reset to.
   * @param {string[] | undefined} draft What it starts from instead.
   * @param {import("./dom.js").Side} [side]
   */
  constructor(original, draft, side) {
    this.#state = side ? { red: 1, blue: 2 }[side] : 3;

    let ink = "O";
    let last = { x: 0, y: 0 };
    const drag = (/** @type {import("./cursor.js").Square} */ square) => {
      // A quick drag is reported only every few squares.
      const [across, down] = [square.x - last.x, square.y - last.y];
      const length = Math.max(Math.abs(across), Math.abs(down), 1);
      for (let along = 1; along <= length; along++) {
        this.#squares[last.y + Math.round((down * along) / length)][last.x + Math.round((across * along) / length)] =
          ink;
      }
      last = square;
      this.#draw();
    };
    this.#cursor = new Cursor(this.#board, {
      aim: () => this.#draw(),
      press: (square) => {
        ink = this.#squares[square.y][square.x] === "O" ? "." : "O";
        drag((last = square));
      },
      drag,
    });
    this.tools = h(
      "div",
      { class: "row tools" },
      this.#form.field("width", "Width", this.#width),
      this.#form.field("height", "Height", this.#height),
      button("Clear", () => this.#cover(() => ".")),
      button("Random", () => this.#cover(() => (Math.random() < RANDOM_DENSITY ? "O" : "."))),
      button("Reset", () => this.#load(original)),
    );
    this.element = h("div", { class: "stack editor" }, h("div", { class: "easel" }, this.#board.element), this.tools);
    this.#load(draft ?? original);
  }

  get rows() {
    const { width, height } = this.#size;
    return this.#squares.slice(0, height).map((row) => row.slice(0, width).join(""));
  }

  /** Why the drawing cannot be used as it is, if it cannot. */
  get fault() {
    const side = this.#wrongSide();
    if (side) return `The ${side} must be a whole number from 1 to ${MAX_SIDE}.`;
    return populationOf(this) === 0 ? "The drawing is empty: set some cells first." : "";
  }

  /** @param {string[]} rows */
  #load(rows) {
    this.#squares = this.#squares.map((row, y) => row.map((_, x) => rows[y]?.[x] ?? "."));
    this.#width.valueAsNumber = rows[0].length;
    this.#height.valueAsNumber = rows.length;
    this.#resize();
  }

  /** @param {() => string} mark */
  #cover(mark) {
    this.#squares = this.#squares.map((row) => row.map(mark));
    this.#draw();
  }

  #wrongSide() {
    const isWrong = (/** @type {number} */ side) => !(Number.isInteger(side) && side >= 1 && side <= MAX_SIDE);
    return isWrong(this.#width.valueAsNumber) ? "width" : isWrong(this.#height.valueAsNumber) ? "height" : undefined;
  }

  #resize() {
    const wrong = this.#wrongSide();
    this.#form.refuse(wrong ? `From 1 to ${MAX_SIDE}` : "", wrong);
    if (wrong) return;
    this.#size = { width: this.#width.valueAsNumber, height: this.#height.valueAsNumber };
    this.#cursor.aim(undefined);
    this.#draw();
  }

  #draw() {
    const cells = Uint8Array.from(this.rows.join(""), (cell) => ({ O: this.#state, "|": BORDER })[cell] ?? 0);
    this.#board.rings = this.#cursor.square ? [this.#cursor.square] : [];
    this.#board.element.style.maxWidth = `${MAX_CELL_PIXELS * this.#size.width}px`;
    this.#board.show({ ...this.#size, cells });
  }
}
