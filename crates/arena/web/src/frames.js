// Unpacks the boards that the server recorded. The format is described in its recording.rs.

/**
 * @typedef {object} Recording
 * @property {number} width
 * @property {number} height
 * @property {string[]} frames
 * @property {number[]} red The count in each frame.
 * @property {number[]} blue
 */

const FIRST_DIGIT = "?".charCodeAt(0);
const BASE = 29;
const FIRST_LAST_DIGIT = "]".charCodeAt(0);

/** A board that can be moved to any frame of a recording. Cells are 0 (dead), 1 (red) or 2 (blue). */
export class Frames {
  /** @param {Recording} recording */
  constructor(recording) {
    this.recording = recording;
    this.width = recording.width;
    this.height = recording.height;
    this.last = recording.frames.length - 1;
    this.cells = new Uint8Array(this.width * this.height);
    /** The colour that last lived on each square, and the frame in which it last changed. */
    this.trail = { colours: new Uint8Array(this.cells.length), frames: new Int32Array(this.cells.length) };
    this.at = -1;
  }

  /** @param {number} frame */
  seek(frame) {
    // Trails cannot be undone, and starting again takes milliseconds.
    if (frame < this.at) {
      this.cells.fill(0);
      this.trail.colours.fill(0);
      this.at = -1;
    }
    while (this.at < Math.min(frame, this.last)) this.#apply(++this.at);
    return this;
  }

  /** @param {number} frame */
  #apply(frame) {
    const { cells, trail } = this;
    const text = this.recording.frames[frame];
    for (let at = 0, square = 0, value = 0; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (code < FIRST_LAST_DIGIT) {
        value = value * BASE + code - FIRST_DIGIT;
        continue;
      }
      value = value * BASE + code - FIRST_LAST_DIGIT;
      square += value >> 1;
      const colour = (value & 1) + 1;
      cells[square] ^= colour;
      trail.colours[square] = colour;
      trail.frames[square] = frame;
      value = 0;
    }
  }
}
