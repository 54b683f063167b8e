// A line chart with a marker that moves along it.

import { clamp, fill, h, svg } from "./dom.js";

/**
 * @typedef {object} Plot
 * @property {{colour: string, points: [number, number][]}[]} lines `colour` is a CSS class.
 * @property {number} end The x axis runs from 0 to here.
 * @property {boolean} [fromZero] Whether the y axis does too.
 */

const MARGIN = { left: 40, right: 8, top: 8, bottom: 20 };

/**
 * A round distance that cuts `span` into about `parts`.
 * @param {number} span
 * @param {number} parts
 */
function tickDistance(span, parts) {
  const rough = span / parts;
  const power = 10 ** Math.floor(Math.log10(rough));
  return power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
}

/**
 * Round values that enclose the data.
 * @param {Plot} plot
 * @param {number} parts
 */
function levelsOf({ lines, fromZero }, parts) {
  const values = lines.flatMap((line) => line.points.map((point) => point[1]));
  if (values.length === 0) return [0, 1];
  const least = fromZero ? 0 : values.reduce((a, b) => Math.min(a, b));
  const most = values.reduce((a, b) => Math.max(a, b), fromZero ? 4 : least);
  const slack = most - least < 1e-9 ? Math.abs(most) / 10 || 1 : 0;
  const distance = tickDistance(most - least + 2 * slack, parts);
  const [first, last] = [Math.floor((least - slack) / distance), Math.ceil((most + slack) / distance)];
  return Array.from({ length: last - first + 1 }, (_, index) => Number(((first + index) * distance).toPrecision(10)));
}

export class Chart {
  /** @type {Plot} */
  #plot = { lines: [], end: 1 };
  #marked = 0;
  #moveMarker = () => {};
  #drawing = svg("svg", { "aria-hidden": "true" });

  /** @param {{fadeAhead?: boolean}} options `fadeAhead` shows what lies beyond the marker faintly. */
  constructor({ fadeAhead = false } = {}) {
    this.element = h("div", { class: fadeAhead ? "chart fade-ahead" : "chart" }, this.#drawing);
    this.element.style.setProperty("--left", `${MARGIN.left}px`);
    this.element.style.setProperty("--right", `${MARGIN.right}px`);
    new ResizeObserver(() => this.#draw()).observe(this.element);
  }

  /** @param {Plot} plot */
  show(plot) {
    this.#plot = { ...plot, end: Math.max(1, plot.end) };
    this.#draw();
  }

  /** @param {number} x */
  mark(x) {
    this.#marked = x;
    this.#moveMarker();
  }

  /**
   * The whole x under a pointer.
   * @param {MouseEvent} event
   */
  valueAt(event) {
    const { left, width } = this.element.getBoundingClientRect();
    const share = (event.clientX - left - MARGIN.left) / (width - MARGIN.left - MARGIN.right);
    return Math.round(clamp(share, 0, 1) * this.#plot.end);
  }

  #draw() {
    const { clientWidth: width, clientHeight: height } = this.element;
    if (width === 0) return;
    const { lines, end } = this.#plot;
    const [right, bottom] = [width - MARGIN.right, height - MARGIN.bottom];
    const levels = levelsOf(this.#plot, 3);
    const [low, high] = [levels[0], levels[levels.length - 1]];
    const px = (/** @type {number} */ x) => MARGIN.left + (x / end) * (right - MARGIN.left);
    const py = (/** @type {number} */ y) => bottom - ((y - low) / (high - low)) * (bottom - MARGIN.top);

    const decimals = Math.max(...levels.map((level) => String(level).split(".")[1]?.length ?? 0));
    const axes = levels.flatMap((level) => [
      svg("line", { class: "level", x1: MARGIN.left, x2: right, y1: py(level), y2: py(level) }),
      svg("text", { x: MARGIN.left - 7, y: py(level) + 3.5, "text-anchor": "end" }, level.toFixed(decimals)),
    ]);
    const distance = Math.max(1, tickDistance(end, width / 70));
    for (let x = 0; x <= end; x += distance) {
      const anchor = px(x) > width - 16 ? "end" : "middle";
      axes.push(svg("text", { x: Math.min(px(x), width), y: height - 4, "text-anchor": anchor }, String(x)));
    }
    const paths = lines.map(({ colour, points }) => {
      const corners = points.map(([x, y]) => `${px(x).toFixed(1)},${py(y).toFixed(1)}`);
      return svg("polyline", { class: `line ${colour}`, points: corners.join(" ") });
    });
    // The marker is HTML above the drawing, so that moving it repaints no long line.
    const veil = h("div", { class: "veil" });
    const dots = lines.map(({ colour }) => h("span", { class: `mark ${colour}` }));
    const marker = h("div", { class: "marker" }, veil, ...dots);
    fill(this.#drawing, ...axes, ...paths);
    this.element.querySelector(".marker")?.remove();
    this.#drawing.after(marker);

    this.#moveMarker = () => {
      const x = Math.min(this.#marked, end);
      marker.style.translate = `${px(x)}px`;
      veil.style.width = `${width - px(x)}px`;
      lines.forEach(({ points }, index) => {
        const y = heightAt(points, x);
        dots[index].hidden = y === undefined;
        if (y !== undefined) dots[index].style.top = `${py(y)}px`;
      });
    };
    this.#moveMarker();
  }
}

/**
 * Where a line passes x, if it does.
 * @param {[number, number][]} points
 * @param {number} x
 */
function heightAt(points, x) {
  const next = points.findIndex((point) => point[0] >= x);
  if (next < 0 || points[next][0] === x) return points[next]?.[1];
  if (next === 0) return undefined;
  const [[x0, y0], [x1, y1]] = [points[next - 1], points[next]];
  return y0 + ((x - x0) / (x1 - x0)) * (y1 - y0);
}
