// Drawing a genome.

import { BoardView } from "./board.js";
import { button } from "./controls.js";
import { Cursor } from "./cursor.js";
import { h } from "./dom.js";
import { Form } from "./form.js";

const MAX_SIDE = 256;
const MAX_CELL_PIXELS = 48;
/** That of a run's founders. */
const RANDOM_DENSITY = 0.375;

export class Editor {
  #board = new BoardView("Drawing. Move with the arrow keys, and turn a cell on or off with Space.");
  #width = h("input", { type: "number", min: 1, max: MAX_SIDE, oninput: () => this.#resize() });
  #height = h("input", { type: "number", min: 1, max: MAX_SIDE, oninput: () => this.#resize() });
  /** Every square that could be in the box, so that shrinking it and growing it again loses nothing. */
  #live = Array.from({ length: MAX_SIDE }, () => Array(MAX_SIDE).fill(false));
  #form = new Form();
  #size;
  #state;
  #cursor;

  /**
   * @param {string[] | undefined} rows What to start from.
   * @param {import("./dom.js").Side} [side]
   */
  constructor(rows, side) {
    const start = rows ?? Array(5).fill(".....");
    start.forEach((row, y) => [...row].forEach((cell, x) => (this.#live[y][x] = cell === "O")));
    this.#size = { width: start[0].length, height: start.length };
    this.#width.valueAsNumber = this.#size.width;
    this.#height.valueAsNumber = this.#size.height;
    this.#state = side ? { red: 1, blue: 2 }[side] : 3;

    let ink = true;
    let last = { x: 0, y: 0 };
    const drag = (/** @type {import("./cursor.js").Square} */ square) => {
      // A quick drag is reported only every few squares.
      const [across, down] = [square.x - last.x, square.y - last.y];
      const length = Math.max(Math.abs(across), Math.abs(down), 1);
      for (let along = 1; along <= length; along++) {
        this.#live[last.y + Math.round((down * along) / length)][last.x + Math.round((across * along) / length)] = ink;
      }
      last = square;
      this.#draw();
    };
    this.#cursor = new Cursor(this.#board, {
      aim: () => this.#draw(),
      press: (square) => {
        ink = !this.#live[square.y][square.x];
        drag((last = square));
      },
      drag,
    });
    this.tools = h(
      "div",
      { class: "row tools" },
      this.#form.field("width", "Width", this.#width),
      this.#form.field("height", "Height", this.#height),
      button("Clear", () => this.#cover(() => false)),
      button("Random", () => this.#cover(() => Math.random() < RANDOM_DENSITY)),
    );
    this.element = h("div", { class: "stack editor" }, h("div", { class: "easel" }, this.#board.element), this.tools);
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
    const size = { width: this.#width.valueAsNumber, height: this.#height.valueAsNumber };
    const wrong = Object.entries(size).find(([, side]) => !(Number.isInteger(side) && side >= 1 && side <= MAX_SIDE));
    this.#form.refuse(wrong ? `From 1 to ${MAX_SIDE}` : "", wrong?.[0]);
    if (wrong) return;
    this.#size = size;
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
