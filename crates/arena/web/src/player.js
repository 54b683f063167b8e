// Plays, steps and scrubs through a recorded game, and explains its score.

import { BoardView } from "./board.js";
import { Chart } from "./chart.js";
import { clamp, counted, fill, h, icon, iconButton, mark, SIDES, whole } from "./dom.js";
import { Frames } from "./frames.js";
import { Scoreboard } from "./scoreboard.js";

/**
 * @typedef {import("./frames.js").Recording & {
 *   names: string[], scores: number[], scoring: "growth" | "total", rule: string
 * }} Replay
 */

const SPEEDS = [0.25, 0.5, 1, 2, 4];
/** At 1×, a game lasts about this long, within these steps a second. */
const PACE = { seconds: 20, slowest: 15, fastest: 60 };

export class Player {
  /** @type {Frames | undefined} */
  #frames;
  /** The pending animation frame, while it plays. */
  #animation = 0;
  /** @type {Replay | undefined} */
  #replay;
  /** Whether the last step has been shown. Until then the winner is not told. */
  #ended = false;
  #result = h("p", { class: "result", role: "status" });
  /** Is called when the step on show or the playing changes. */
  onchange = () => {};
  #scoreboard = new Scoreboard();
  #board = new BoardView("The board");
  #chart = new Chart({ fadeAhead: true });
  #toggle = h("button", { type: "button", class: "icon-button primary", onclick: () => this.toggle() });
  #slider = h("input", { type: "range", min: 0, max: 0, value: 0, "aria-label": "Step" });
  #speed = h(
    "select",
    { "aria-label": "Speed", class: "speed" },
    ...SPEEDS.map((speed) => h("option", { value: speed, selected: speed === 1 }, `${speed}×`)),
  );

  constructor() {
    this.#slider.addEventListener("input", () => this.go(this.#slider.valueAsNumber));
    this.#chart.element.append(this.#slider);
    const transport = h(
      "div",
      { class: "transport" },
      iconButton("start", "To the start (Home)", () => this.go(0)),
      iconButton("back", "One step back (←)", () => this.go(this.step - 1)),
      this.#toggle,
      iconButton("forward", "One step on (→)", () => this.go(this.step + 1)),
      iconButton("end", "To the end (End)", () => this.go(Infinity)),
      this.#speed,
    );
    this.stage = h("div", { class: "stage" }, this.#scoreboard.element, this.#board.element, this.#result);
    this.timeline = h("div", { class: "timeline" }, transport, this.#chart.element);
    this.element = h("section", { class: "card player", "aria-label": "Game" }, this.stage, this.timeline);
    this.verdict = h("section", { class: "card padded verdict", "aria-label": "Score" });
    this.pause();
    document.addEventListener("keydown", (event) => this.#press(event));
  }

  get step() {
    return this.#frames?.at ?? 0;
  }

  get playing() {
    return this.#animation !== 0;
  }

  /** @param {Replay} replay */
  load(replay, step = 0) {
    [this.#frames, this.#replay, this.#ended] = [new Frames(replay), replay, false];
    this.#slider.max = String(this.#frames.last);
    this.#scoreboard.name(replay.names);
    fill(this.#result);
    this.#chart.show({
      lines: SIDES.map((side) => ({ colour: side, points: replay[side].map((count, step) => [step, count]) })),
      end: this.#frames.last,
      fromZero: true,
    });
    fill(this.verdict, ...explainScore(replay, false));
    this.go(step);
  }

  /**
   * Pauses at this step.
   * @param {number} step
   */
  go(step) {
    this.pause();
    this.#show(step);
  }

  toggle() {
    if (this.playing) this.go(this.step);
    else this.play();
  }

  pause() {
    cancelAnimationFrame(this.#animation);
    this.#animation = 0;
    this.#labelToggle("play", "Play (Space)");
  }

  play() {
    if (!this.#frames || this.playing) return;
    const { last } = this.#frames;
    const rate = clamp(last / PACE.seconds, PACE.slowest, PACE.fastest);
    let position = this.step === last ? 0 : this.step;
    let before = performance.now();
    const tick = (/** @type {number} */ now) => {
      // The cap keeps a tab that was hidden from leaping ahead.
      position += (clamp(now - before, 0, 100) / 1000) * rate * Number(this.#speed.value);
      before = now;
      if (position >= last) return this.go(last);
      if (Math.floor(position) !== this.step) this.#show(Math.floor(position));
      this.#animation = requestAnimationFrame(tick);
    };
    this.#animation = requestAnimationFrame(tick);
    this.#labelToggle("pause", "Pause (Space)");
  }

  /**
   * @param {"play" | "pause"} name
   * @param {string} label
   */
  #labelToggle(name, label) {
    fill(this.#toggle, icon(name));
    this.#toggle.ariaLabel = this.#toggle.title = label;
  }

  /** @param {number} wanted */
  #show(wanted) {
    const [frames, replay] = [this.#frames, this.#replay];
    if (!frames || !replay) return;
    const step = clamp(wanted, 0, frames.last);
    const [red, blue] = SIDES.map((side) => frames.recording[side][step]);
    this.#board.show(frames.seek(step));
    this.#scoreboard.count(red, blue, step, frames.last);
    this.#chart.mark(step);
    this.#slider.valueAsNumber = step;
    // A screen reader would read out every step of a game that plays.
    if (!this.playing) this.#slider.ariaValueText = `Step ${step}: red ${red}, blue ${blue}`;
    const isEnd = step === frames.last;
    if (isEnd !== Boolean(this.#result.textContent)) fill(this.#result, ...(isEnd ? headlineOf(replay) : []));
    if (isEnd && !this.#ended) fill(this.verdict, ...explainScore(replay, true));
    this.#ended ||= isEnd;
    this.onchange();
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const target = /** @type {Element} */ (event.target);
    const taken = target.closest(
      event.key === " " ? "dialog, input, textarea, select, button, summary" : "dialog, input, textarea, select",
    );
    const modified = event.ctrlKey || event.metaKey || event.altKey;
    if (!this.element.offsetParent || modified || (taken && target !== this.#slider)) return;
    const stride = event.shiftKey ? 10 : 1;
    /** @type {Record<string, (() => void) | undefined>} */
    const actions = {
      " ": () => this.toggle(),
      ArrowLeft: () => this.go(this.step - stride),
      ArrowRight: () => this.go(this.step + stride),
      Home: () => this.go(0),
      End: () => this.go(Infinity),
    };
    const action = actions[event.key];
    if (action) event.preventDefault();
    action?.();
  }
}

/**
 * The name is apart, so that a long one can be cut short and the score still be read.
 * @param {Replay} replay
 */
function headlineOf({ names, scores }) {
  if (scores[0] === scores[1]) return [`This game is a tie, at ${whole(scores[0])} each`];
  const winner = scores[0] > scores[1] ? 0 : 1;
  const name = names[0] === names[1] ? ["Red", "Blue"][winner] : names[winner];
  return [
    mark(SIDES[winner]),
    h("span", { class: "winner" }, name),
    ` wins this game, ${whole(scores[winner])} to ${whole(scores[1 - winner])}`,
  ];
}

/**
 * @param {Replay} replay
 * @param {boolean} ended
 */
function explainScore(replay, ended) {
  const { scores, scoring, frames } = replay;
  const steps = frames.length - 1;
  const rule =
    scoring === "growth"
      ? `A colour scores the cells that it has gained after ${counted(steps, "step")}, and 0 if it has lost some.`
      : `A colour scores the cells that it has after ${counted(steps, "step")}.`;
  const rows = SIDES.map((side, index) =>
    h(
      "tr",
      { "data-side": side },
      h("th", { scope: "row" }, mark(side), side === "red" ? "Red" : "Blue"),
      ...[replay[side][0], replay[side][steps], scores[index]].map((value, column) =>
        h("td", {}, ended || column === 0 ? whole(value) : "?"),
      ),
    ),
  );
  const head = h("tr", {}, h("td"), ...["Start", "End", "Score"].map((name) => h("th", { scope: "col" }, name)));
  return [
    h(
      "div",
      {},
      h("h2", {}, ...(ended ? headlineOf(replay) : ["How a game is won"])),
      h(
        "p",
        { class: "quiet" },
        `${rule} A newborn cell takes the colour of most of its parents, and the edges wrap round.`,
      ),
    ),
    h("table", {}, h("thead", {}, head), h("tbody", {}, ...rows)),
  ];
}
