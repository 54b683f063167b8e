// Shows the view that the address names. Views keep their state while another one shows.

import { DuelView } from "./duel.js";
import { RunsView } from "./runs.js";
import { WoodsView } from "./woods.js";

/** @typedef {{title: string, element: HTMLElement, show(link: URLSearchParams): void, hide(): void}} View */

const duel = new DuelView();
const runs = new RunsView((side, genome) => {
  history.pushState(null, "", "#/duel");
  reveal("duel");
  duel.enter(side, genome);
});
/** @type {Map<string, View>} */
const views = new Map(Object.entries({ duel, runs, woods: new WoodsView() }));

/** @param {string} shown */
function reveal(shown) {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  for (const [name, view] of views) {
    if (name === shown) document.title = `${view.title} · symlife`;
    else view.hide();
    if (name === shown && view.element.hidden) scrollTo(0, 0);
    view.element.hidden = name !== shown;
    document.querySelector(`[data-view=${name}]`)?.setAttribute("aria-current", name === shown ? "page" : "false");
  }
}

function route() {
  const [, wanted, query] = /^#\/(\w+)\??(.*)/.exec(location.hash) ?? [];
  const name = views.has(wanted) ? wanted : "duel";
  reveal(name);
  views.get(name)?.show(new URLSearchParams(query));
}

document.querySelector("main")?.append(...[...views.values()].map((view) => view.element));
addEventListener("hashchange", route);
route();
