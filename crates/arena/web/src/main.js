// Shows the view that the address names.

import { ChallengeView } from "./challenge.js";
import { guardClicks } from "./controls.js";
import { DuelView } from "./duel.js";
import { HillView } from "./hill.js";
import { follow } from "./links.js";
import { RunsView } from "./runs.js";
import { WoodsView } from "./woods.js";

/** @typedef {{title: string, element: HTMLElement, show(keys: import("./links.js").Keys): void, hide(): void}} View */

/** @type {Record<string, View>} */
const views = {
  duel: new DuelView(),
  challenge: new ChallengeView(),
  hill: new HillView(),
  runs: new RunsView(),
  woods: new WoodsView(),
};

document.querySelector("main")?.append(...Object.values(views).map((view) => view.element));
guardClicks();
follow(
  (wanted) => (wanted === "play" ? "woods" : Object.hasOwn(views, wanted) ? wanted : "duel"),
  (shown, keys, scroll) => {
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    const isArrival = views[shown].element.hidden;
    for (const [name, view] of Object.entries(views)) {
      if (name !== shown) view.hide();
      view.element.hidden = name !== shown;
      document.querySelector(`[data-view=${name}]`)?.setAttribute("aria-current", name === shown ? "page" : "false");
    }
    document.title = `${views[shown].title} · symlife`;
    document.documentElement.classList.toggle("embedded", shown === "duel" && Boolean(keys.embed));
    if (isArrival) scrollTo(0, scroll);
    views[shown].show(keys);
  },
);
