// The Runs view: the runs in the served folder, beside one of them or the form for a new one.

import { ask, Latest, wait } from "./api.js";
import { Notice } from "./controls.js";
import { fill, h, icon } from "./dom.js";
import { thumbnail } from "./genome.js";
import { address } from "./links.js";
import { NewRun } from "./new-run.js";
import { RunPane } from "./run.js";

/** @typedef {import("./run.js").Run} Run */
/** @typedef {{folder: string, runs: Run[], job: import("./run.js").Job | null}} Listing */

const POLL_MILLISECONDS = { busy: 700, idle: 4000 };
const NEW_RUN = "#/runs?new";

export class RunsView {
  title = "Runs";
  #link = new URLSearchParams();
  /** @type {RunPane | undefined} */
  #pane;
  /** What the list shows, so that it is redrawn only when that changes. */
  #listed = "";
  #notice = new Notice();
  #polling = new Latest(this.#notice.show);
  #folder = h("p", { class: "quiet folder" });
  #list = h("nav", { class: "run-list", "aria-label": "Runs" });
  #main = h("div");
  #form = new NewRun((run) => (location.hash = address("runs", { run })));
  #exits;

  /** @param {import("./run.js").Exits["duel"]} duel */
  constructor(duel) {
    /** @type {import("./run.js").Exits["evolve"]} */
    const evolve = (purpose, genome) => {
      this.#form.offer(purpose, genome);
      location.hash = NEW_RUN;
    };
    this.#exits = { duel, evolve };
    const start = h("a", { class: "button", href: NEW_RUN }, icon("add"), "New evolution");
    this.element = h(
      "div",
      { class: "runs empty" },
      h("aside", { class: "stack tight" }, start, this.#list, this.#folder),
      h("div", { class: "stack" }, this.#notice.element, this.#main),
    );
  }

  /** @param {URLSearchParams} link */
  show(link) {
    const previous = this.#link.has("run") && link.size === 0;
    if (!previous) this.#link = link;
    this.hide();
    this.#poll();
  }

  hide() {
    this.#polling.abort();
    this.#pane?.close();
    this.#pane = undefined;
  }

  #poll() {
    this.#polling.run(async (signal) => {
      for (;;) {
        /** @type {Listing} */
        const listing = await ask("runs", {}, signal);
        this.#draw(listing);
        await wait(POLL_MILLISECONDS[listing.runs.some((run) => run.busy) ? "busy" : "idle"], signal);
        while (document.hidden) await wait(POLL_MILLISECONDS.busy, signal);
      }
    });
  }

  /** @param {Listing} listing */
  #draw({ folder, runs, job }) {
    const wanted = this.#link.get("run") ?? this.#pane?.name;
    const run = this.#link.has("new") ? undefined : runs.find(({ name }) => name === (wanted ?? name));
    this.#notice.show(wanted && !run ? `There is no run called ${wanted} in ${folder}.` : "");
    this.element.classList.toggle("empty", runs.length === 0);
    this.#folder.textContent = `In ${folder}`;
    this.#drawList(runs, run);
    if (!run) {
      if (this.#form.element.isConnected) return;
      this.#form.prepare(runs.map(({ name }) => name));
      return fill(this.#main, this.#form.element);
    }
    if (!this.#pane) {
      const generation = Number.parseInt(this.#link.get("generation") ?? "");
      this.#pane = new RunPane(run, generation >= 0 ? generation : undefined, this.#exits, () => this.#poll());
      fill(this.#main, this.#pane.element);
      this.#list.querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest", inline: "nearest" });
    }
    this.#pane.update(run, job?.run === run.name ? job : null);
  }

  /**
   * @param {Run[]} runs
   * @param {Run | undefined} current
   */
  #drawList(runs, current) {
    const listed = JSON.stringify([runs, current?.name]);
    // Replacing a link that is being pressed would lose the click.
    if (listed === this.#listed || this.#list.matches(":active")) return;
    this.#listed = listed;
    const focused = [...this.#list.children].findIndex((entry) => entry === document.activeElement);
    const entries = runs.map((run) => {
      const state = run.problem
        ? "Cannot be read"
        : `Layer ${run.layer} · ${run.generation ?? 0} of ${run.generations}`;
      return h(
        "a",
        { href: address("runs", { run: run.name }), "aria-current": String(run === current), title: run.name },
        thumbnail(run.best ?? ["."]),
        h("strong", {}, run.name),
        h("span", { class: run.busy ? "quiet busy" : "quiet" }, state),
      );
    });
    fill(this.#list, ...entries);
    entries[focused]?.focus({ preventScroll: true });
  }
}
