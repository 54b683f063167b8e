// Pointing at a board's squares, by mouse, finger or keyboard.

import { clamp, h } from "./dom.js";

/** @typedef {{x: number, y: number}} Square */
/**
 * @typedef {object} Handlers
 * @property {() => void} aim The cursor has moved, or left the board.
 * @property {(square: Square) => void} press
 * @property {(square: Square) => void} [drag] With it, a finger draws. Without it, a first tap only aims.
 */

/** @type {Record<string, number[] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const STATES = ["empty", "red", "blue", "live", "border"];

export class Cursor {
  /** @type {Square | undefined} */
  square;
  #board;
  #handlers;
  #voice = h("span", { class: "unseen", "aria-live": "polite" });

  /**
   * @param {import("./board.js").BoardView} board
   * @param {Handlers} handlers
   */
  constructor(board, handlers) {
    this.#board = board;
    this.#handlers = handlers;
    const { canvas } = board;
    canvas.tabIndex = 0;
    canvas.role = "application";
    board.element.classList.add(handlers.drag ? "drawable" : "aimable");
    board.element.append(this.#voice);

    let finger = false;
    canvas.addEventListener("pointerdown", (event) => {
      finger = event.pointerType === "touch";
      if (!handlers.drag || event.button !== 0) return;
      canvas.setPointerCapture(event.pointerId);
      this.aim(this.#under(event));
      handlers.press(this.#under(event));
    });
    canvas.addEventListener("click", (event) => {
      if (handlers.drag) return;
      const square = this.#under(event);
      const moved = this.aim(square);
      if (!finger || !moved) handlers.press(square);
    });
    canvas.addEventListener("pointermove", (event) => {
      if (event.pointerType === "touch" && !handlers.drag) return;
      const square = this.#under(event);
      if (this.aim(square) && canvas.hasPointerCapture(event.pointerId)) handlers.drag?.(square);
    });
    canvas.addEventListener("pointerleave", (event) => {
      if (event.pointerType !== "touch" || handlers.drag) this.aim(undefined);
    });
    canvas.addEventListener("keydown", (event) => this.#press(event));
  }

  /**
   * Moves the cursor, and tells whether it was elsewhere.
   * @param {Square | undefined} square
   */
  aim(square) {
    if (square?.x === this.square?.x && square?.y === this.square?.y) return false;
    this.square = square;
    this.#handlers.aim();
    return true;
  }

  /** @param {MouseEvent} event */
  #under(event) {
    const { width = 1, height = 1 } = this.#board.scene ?? {};
    const box = this.#board.canvas.getBoundingClientRect();
    return {
      x: clamp(Math.floor(((event.clientX - box.left) / box.width) * width), 0, width - 1),
      y: clamp(Math.floor(((event.clientY - box.top) / box.height) * height), 0, height - 1),
    };
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const { scene } = this.#board;
    const arrow = ARROWS[event.key];
    if (!scene || event.altKey || event.metaKey || !(arrow || event.key === " " || event.key === "Enter")) return;
    event.preventDefault();
    const { width, height } = scene;
    let square = this.square ?? { x: width >> 1, y: height >> 1 };
    if (this.square && arrow) {
      square = { x: (square.x + arrow[0] + width) % width, y: (square.y + arrow[1] + height) % height };
    } else if (this.square) {
      this.#handlers.press(square);
    }
    this.aim(square);
    const state = STATES[scene.cells[square.y * width + square.x]];
    this.#voice.textContent = `Column ${square.x + 1}, row ${square.y + 1}: ${state}`;
  }
}
