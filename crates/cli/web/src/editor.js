// Drawing a genome.

import { BoardView } from "./board.js";
import { button, field } from "./controls.js";
import { Cursor } from "./cursor.js";
import { clamp, h } from "./dom.js";

const MAX_SIDE = 64;
const MAX_CELL_PIXELS = 48;
/** That of a run's founders. */
const RANDOM_DENSITY = 0.375;

export class Editor {
  #board = new BoardView("Drawing. Move with the arrow keys, and turn a cell on or off with Space.");
  #width = h("input", { type: "number", min: 1, max: MAX_SIDE, oninput: () => this.#resize() });
  #height = h("input", { type: "number", min: 1, max: MAX_SIDE, oninput: () => this.#resize() });
  /** Every square that could be in the box, so that shrinking it and growing it again loses nothing. */
  #live = Array.from({ length: MAX_SIDE }, () => Array(MAX_SIDE).fill(false));
  #size;
  #state;
  #cursor;

  /**
   * @param {string[] | undefined} rows What to start from, if it is small enough.
   * @param {import("./dom.js").Side} [side]
   */
  constructor(rows, side) {
    const start = rows && Math.max(rows.length, rows[0].length) <= MAX_SIDE ? rows : Array(5).fill(".....");
    start.forEach((row, y) => [...row].forEach((cell, x) => (this.#live[y][x] = cell === "O")));
    this.#size = { width: start[0].length, height: start.length };
    this.#width.valueAsNumber = this.#size.width;
    this.#height.valueAsNumber = this.#size.height;
    this.#state = side ? { red: 1, blue: 2 }[side] : 3;

    let ink = true;
    const drag = (/** @type {import("./cursor.js").Square} */ { x, y }) => {
      this.#live[y][x] = ink;
      this.#draw();
    };
    this.#cursor = new Cursor(this.#board, {
      aim: () => this.#draw(),
      press: (square) => {
        ink = !this.#live[square.y][square.x];
        drag(square);
      },
      drag,
    });
    const tools = h(
      "div",
      { class: "row tools" },
      field("Width", this.#width),
      field("Height", this.#height),
      button("Clear", () => this.#cover(() => false)),
      button("Random", () => this.#cover(() => Math.random() < RANDOM_DENSITY)),
    );
    this.element = h("div", { class: "stack editor" }, h("div", { class: "easel" }, this.#board.element), tools);
    this.#draw();
  }

  get rows() {
    const { width, height } = this.#size;
    return this.#live.slice(0, height).map((row) =>
      row
        .slice(0, width)
        .map((live) => (live ? "O" : "."))
        .join(""),
    );
  }

  /** @param {() => boolean} live */
  #cover(live) {
    this.#live = this.#live.map((row) => row.map(live));
    this.#draw();
  }

  #resize() {
    const [width, height] = [this.#width, this.#height].map((input) => Math.round(input.valueAsNumber));
    if (!(width > 0 && height > 0)) return;
    this.#size = { width: clamp(width, 1, MAX_SIDE), height: clamp(height, 1, MAX_SIDE) };
    this.#cursor.aim(undefined);
    this.#draw();
  }

  #draw() {
    const cells = Uint8Array.from(this.rows.join(""), (cell) => (cell === "O" ? this.#state : 0));
    this.#board.rings = this.#cursor.square ? [this.#cursor.square] : [];
    this.#board.element.style.maxWidth = `${MAX_CELL_PIXELS * this.#size.width}px`;
    this.#board.show({ ...this.#size, cells });
  }
}
