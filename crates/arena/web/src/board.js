// Draws a board on a canvas.

import { h } from "./dom.js";

/**
 * @typedef {object} Scene
 * @property {number} width
 * @property {number} height
 * @property {Uint8Array} cells 0 is dead, 1 red, 2 blue, 3 live but of neither side, and 4 a border.
 * @property {{colours: Uint8Array, frames: Int32Array}} [trail]
 * @property {number} [at] The frame, from which the trail's age follows.
 */
/** @typedef {{x: number, y: number, ghost?: number, colour?: string}} Ring A square to ring, perhaps with a faint cell in it. */

/** By cell state. The board is dark in both themes. Red and blue differ in shape as well as hue. */
const PALETTE = [
  [16, 21, 29],
  [255, 127, 77],
  [86, 180, 255],
  [232, 236, 242],
  [106, 76, 147],
];
const LEAST_PIXELS_FOR_SHAPES = 4.5;
const LEAST_PIXELS_FOR_GRID = 9;
const TRAIL_FRAMES = 40;

/**
 * A state's colour over the background, as one pixel of an ImageData.
 * @param {number} state
 * @param {number} opacity
 */
function pixelOf(state, opacity) {
  const channels = PALETTE[0].map((dead, channel) => dead + opacity * (PALETTE[state][channel] - dead));
  return new Uint32Array(Uint8ClampedArray.of(...channels, 255).buffer)[0];
}

const SOLID = PALETTE.map((_, state) => pixelOf(state, 1));
/** By state and age. A trail never fades altogether, so the board shows the ground that each colour has held. */
const FADED = PALETTE.map((_, state) =>
  Uint32Array.from({ length: TRAIL_FRAMES + 1 }, (_, age) => pixelOf(state, 0.07 + 0.23 * Math.exp(-age / 7))),
);

/** @param {HTMLCanvasElement} canvas */
function contextOf(canvas) {
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));
}

export class BoardView {
  /** @type {Scene | undefined} */
  scene;
  /** @type {Ring[]} */
  rings = [];
  /** One pixel a square. */
  #ground = h("canvas");
  #pixels = new ImageData(1, 1);

  /** @param {string} label */
  constructor(label) {
    this.canvas = h("canvas", { role: "img", "aria-label": label });
    this.element = h("div", { class: "board" }, this.canvas);
    new ResizeObserver(() => this.paint()).observe(this.element);
  }

  /** @param {Scene} scene */
  show(scene) {
    if (scene.width !== this.#pixels.width || scene.height !== this.#pixels.height || !this.scene) {
      this.#ground.width = scene.width;
      this.#ground.height = scene.height;
      this.#pixels = new ImageData(scene.width, scene.height);
      this.element.style.setProperty("--ratio", String(scene.width / scene.height));
    }
    this.scene = scene;
    this.paint();
  }

  paint() {
    const { canvas, scene } = this;
    const width = Math.round(this.element.clientWidth * devicePixelRatio);
    if (!scene || width === 0) return;
    const scale = width / scene.width;
    const height = Math.max(1, Math.round(scale * scene.height));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });

    const context = contextOf(canvas);
    const shapes = scale >= LEAST_PIXELS_FOR_SHAPES;
    this.#paintGround(scene, !shapes);
    context.imageSmoothingEnabled = scale < 2;
    context.drawImage(this.#ground, 0, 0, width, height);
    if (scale >= LEAST_PIXELS_FOR_GRID * devicePixelRatio) paintGrid(context, scene, scale);
    if (shapes) paintCells(context, scene, scale);
    for (const ring of this.rings) paintRing(context, ring, scale);
  }

  /**
   * @param {Scene} scene
   * @param {boolean} withCells
   */
  #paintGround({ cells, trail, at = 0 }, withCells) {
    const pixels = new Uint32Array(this.#pixels.data.buffer).fill(SOLID[0]);
    for (let square = 0; square < cells.length; square++) {
      if (cells[square]) {
        pixels[square] = withCells ? SOLID[cells[square]] : FADED[cells[square]][TRAIL_FRAMES];
      } else if (trail?.colours[square]) {
        pixels[square] = FADED[trail.colours[square]][Math.min(at - trail.frames[square], TRAIL_FRAMES)];
      }
    }
    contextOf(this.#ground).putImageData(this.#pixels, 0, 0);
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Scene} scene
 * @param {number} scale
 */
function paintGrid(context, scene, scale) {
  const { width, height } = context.canvas;
  context.fillStyle = scene.trail ? "rgb(255 255 255 / 4.5%)" : "rgb(255 255 255 / 11%)";
  for (let x = 1; x < scene.width; x++) context.fillRect(Math.round(x * scale), 0, 1, height);
  for (let y = 1; y < scene.height; y++) context.fillRect(0, Math.round(y * scale), width, 1);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Scene} scene
 * @param {number} scale
 */
function paintCells(context, { cells, width }, scale) {
  for (let state = 1; state < PALETTE.length; state++) {
    context.fillStyle = `rgb(${PALETTE[state]})`;
    for (let square = cells.indexOf(state); square >= 0; square = cells.indexOf(state, square + 1)) {
      paintCell(context, square % width, Math.floor(square / width), state, scale);
    }
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {number} x
 * @param {number} y
 * @param {number} state
 * @param {number} scale
 */
function paintCell(context, x, y, state, scale) {
  const round = state === 2;
  const size = scale * (round ? 0.9 : 0.82);
  const inset = (scale - size) / 2;
  context.beginPath();
  context.roundRect(x * scale + inset, y * scale + inset, size, size, size * (round ? 0.5 : 0.16));
  context.fill();
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Ring} ring
 * @param {number} scale
 */
function paintRing(context, { x, y, ghost, colour = "white" }, scale) {
  if (ghost) {
    context.fillStyle = `rgb(${PALETTE[ghost].join(" ")} / 55%)`;
    paintCell(context, x, y, ghost, scale);
  }
  context.strokeStyle = colour;
  context.lineWidth = 1.5 * devicePixelRatio;
  context.beginPath();
  context.roundRect(x * scale, y * scale, scale, scale, scale * 0.22);
  context.stroke();
}
