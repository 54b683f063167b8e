// Genomes as the pages hold them.

import { counted, h, svg } from "./dom.js";

/**
 * @typedef {object} Genome
 * @property {string} name
 * @property {string[]} rows `O` is live and `.` dead.
 * @property {string | null} [rule] The rule that its file or run names.
 * @property {string | null} [scoring] The scoring of its run.
 * @property {{run: string, id: number} | null} [origin] The individual that it is.
 * @property {number[]} [seams] The dead columns between its partners.
 */

/**
 * The genome's box and cells as one word for a link, such as `3x3:b2o$2o$bo!`.
 * @param {Genome} genome
 */
export function codeOf({ rows }) {
  const body = rows.map((row) => row.replace(/\.+$/, "").replaceAll(".", "b").replaceAll("O", "o")).join("$");
  return `${rows[0].length}x${rows.length}:${body.replace(/(.)\1+/g, (run, tag) => run.length + tag)}!`;
}

/** @param {Genome} genome */
export function describe({ rows }) {
  return `${rows[0].length} × ${rows.length}, ${counted(rows.join("").replaceAll(".", "").length, "cell")}`;
}

/**
 * A picture of a genome, with its dead margin.
 * @param {string[]} rows
 * @param {import("./dom.js").Side} [side]
 */
export function thumbnail(rows, side) {
  const [width, height] = [rows[0].length, rows.length];
  const cell = side === "blue" ? "m.05 .5a.45 .45 0 0 0 .9 0a.45 .45 0 0 0-.9 0" : "m.08 .08h.84v.84h-.84z";
  const cells = rows.flatMap((row, y) => [...row.matchAll(/O/g)].map(({ index }) => `M${index} ${y}${cell}`));
  // Tiny patterns keep cells of a modest size.
  const [across, down] = [Math.max(width, 5), Math.max(height, 5)];
  const viewBox = `${(width - across) / 2} ${(height - down) / 2} ${across} ${down}`;
  const box = svg("rect", { x: -0.1, y: -0.1, width: width + 0.2, height: height + 0.2, rx: 0.15 });
  const drawing = svg("svg", { viewBox, "aria-hidden": "true" }, box, svg("path", { d: cells.join("") }));
  return h("span", { class: `thumbnail ${side ?? ""}` }, drawing);
}
