// Genomes as the pages hold them.

import { counted, h, svg } from "./dom.js";

/**
 * @typedef {object} Genome
 * @property {string} name
 * @property {string[]} rows `O` is live, `.` dead, and `|` a border.
 * @property {string | null} [rule] The rule that its file or run names.
 * @property {string | null} [scoring] The scoring of its run.
 * @property {{run: string, id: number} | null} [origin] The individual that it is.
 * @property {number[]} [seams] The dead columns between its partners.
 */

/**
 * The genome's box and cells as one word for a link, such as `3x3:b2o$2o$bo!`. Any borders follow, after a `|`.
 * @param {Genome} genome
 */
export function codeOf({ rows }) {
  const bodyOf = (/** @type {string} */ mark) => {
    const tags = rows.map((row) =>
      Array.from(row, (cell) => (cell === mark ? "o" : "b"))
        .join("")
        .replace(/b+$/, ""),
    );
    return `${tags.join("$").replace(/(.)\1+/g, (run, tag) => run.length + tag)}!`;
  };
  return `${rows[0].length}x${rows.length}:${bodyOf("O")}${hasBorders({ rows }) ? `|${bodyOf("|")}` : ""}`;
}

/** @param {{rows: string[]}} genome */
export function hasBorders({ rows }) {
  return rows.some((row) => row.includes("|"));
}

/** @param {{rows: string[]}} genome */
export function populationOf({ rows }) {
  return rows.join("").split("O").length - 1;
}

/** @param {Genome} genome */
export function describe({ rows }) {
  return `${rows[0].length} × ${rows.length}, ${counted(populationOf({ rows }), "cell")}`;
}

/**
 * A picture of a genome, with its dead margin and its borders.
 * @param {string[]} rows
 * @param {import("./dom.js").Side} [side]
 */
export function thumbnail(rows, side) {
  const [width, height] = [rows[0].length, rows.length];
  const cell = side === "blue" ? "m.05 .5a.45 .45 0 0 0 .9 0a.45 .45 0 0 0-.9 0" : "m.08 .08h.84v.84h-.84z";
  const outline = (/** @type {RegExp} */ mark, /** @type {string} */ shape) =>
    rows.flatMap((row, y) => [...row.matchAll(mark)].map(({ index }) => `M${index} ${y}${shape}`)).join("");
  const borders = hasBorders({ rows }) && svg("path", { class: "borders", d: outline(/\|/g, "h1v1h-1z") });
  // Tiny patterns keep cells of a modest size.
  const [across, down] = [Math.max(width, 5), Math.max(height, 5)];
  const viewBox = `${(width - across) / 2} ${(height - down) / 2} ${across} ${down}`;
  const box = svg("rect", { x: -0.1, y: -0.1, width: width + 0.2, height: height + 0.2, rx: 0.15 });
  const drawing = svg("svg", { viewBox, "aria-hidden": "true" }, box, borders, svg("path", { d: outline(/O/g, cell) }));
  return h("span", { class: `thumbnail ${side ?? ""}` }, drawing);
}
