// The Runs view: the runs of the served folder or of this browser, beside one of them or the form for a new one.

import { ask, Latest, wait } from "./api.js";
import { Notice } from "./controls.js";
import { fill, h, icon } from "./dom.js";
import { thumbnail } from "./genome.js";
import { address, remember } from "./links.js";
import { NewRun } from "./new-run.js";
import { RunPane } from "./run.js";
import { Recipes } from "./storage.js";

/** @typedef {import("./run.js").Run} Run */
/** @typedef {{place: string, runs: Run[], is_cut_short?: boolean, job: import("./run.js").Job | null}} Listing */

const POLL_MILLISECONDS = { busy: 500, idle: 2000 };
const CUT_SHORT = ", which is too large to search whole. To see every run, serve a folder within it.";
const UNKEPT = "This browser does not let the page keep its runs. Save their tables before you leave.";

export class RunsView {
  title = "Runs";
  /** @type {import("./links.js").Keys} */
  #keys = {};
  /** @type {RunPane | NewRun | undefined} */
  #pane;
  /** What the list shows, so that it is redrawn only when that changes. */
  #listed = "";
  #notice = new Notice();
  #polling = new Latest((message) => message && this.#notice.show(message));
  #place = h("p", { class: "quiet folder" });
  #list = h("nav", { class: "run-list", "aria-label": "Runs" });
  #main = h("div");

  constructor() {
    const start = h("a", { class: "button", href: "#/runs?new" }, icon("add"), "New evolution");
    this.element = h(
      "div",
      { class: "runs empty" },
      h("div", { class: "stack tight aside" }, start, this.#list, this.#place),
      h("div", { class: "stack" }, this.#notice.element, this.#main),
    );
  }

  /** @param {import("./links.js").Keys} keys */
  show(keys) {
    this.#keys = keys;
    // A run that is come back to is still there, so the page can be scrolled as it was.
    if (!(this.#pane instanceof RunPane && this.#pane.isAt(keys))) this.#setPane(undefined);
    this.#poll();
  }

  hide() {
    this.#polling.abort();
    this.#pane?.close();
  }

  /**
   * @template {RunPane | NewRun | undefined} Pane
   * @param {Pane} pane
   */
  #setPane(pane) {
    this.#pane?.close();
    this.#pane = pane;
    fill(this.#main, pane?.element);
    return pane;
  }

  #poll() {
    this.#polling.run(async (signal) => {
      for (;;) {
        const recipes = new Recipes();
        /** @type {Listing | void} */
        const listing = await ask("runs", { run: this.#keys.run, recipes: recipes.all }, signal).catch((cause) => {
          signal.throwIfAborted();
          this.#notice.put(cause.message);
        });
        if (listing) this.#draw(listing, recipes);
        await wait(POLL_MILLISECONDS[listing?.runs.some((run) => run.busy) ? "busy" : "idle"], signal);
        while (document.hidden) await wait(POLL_MILLISECONDS.busy, signal);
      }
    });
  }

  /**
   * @param {Listing} listing
   * @param {Recipes} recipes Those that it was asked with.
   */
  #draw({ place, runs, is_cut_short, job }, recipes) {
    const kept = runs.map(({ name, to_keep }) => !to_keep || recipes.keep(name, to_keep));
    if (!this.#keys.run && !("new" in this.#keys)) {
      this.#keys = runs.length ? { run: runs[0].name } : { new: "1" };
      remember("runs", this.#keys);
      return this.#poll();
    }
    const { run: wanted, generation = "" } = this.#keys;
    const run = runs.find(({ name }) => name === wanted);
    this.#notice.put(
      wanted && !run ? `There is no run called ${wanted} in ${place}.` : kept.includes(false) ? UNKEPT : "",
    );
    this.element.classList.toggle("empty", runs.length === 0 && !wanted);
    this.#place.textContent = `In ${place}${is_cut_short ? CUT_SHORT : ""}`;
    this.#drawList(runs, run);
    if (!run) {
      if (wanted) this.#setPane(undefined);
      else if (!this.#pane)
        this.#setPane(
          new NewRun(
            this.#keys,
            runs.map(({ name }) => name),
          ),
        );
      return;
    }
    let pane = this.#pane;
    if (!(pane instanceof RunPane && pane.suits(run))) {
      const chosen = Number.parseInt(generation);
      pane = this.#setPane(new RunPane(run, chosen >= 0 ? chosen : undefined, () => this.#poll()));
      this.#list.querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest", inline: "nearest" });
    }
    pane.update(run, job?.run === run.name ? job : null);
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
        : `Layer ${run.layer} · ${typeof run.replaying_to === "number" ? "kept" : `${run.generation ?? 0} of ${run.generations}`}`;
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
