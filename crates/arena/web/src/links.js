// The address, which holds each view's whole state. People keep links, so their keys must never change meaning.
//
// A change that someone may want to undo `go`es to a new address, and the view shows that as it would any link.
// A small one, such as a step, is only `remember`ed in the present address.

import { ask } from "./api.js";
import { codeOf } from "./genome.js";
import { attempt } from "./storage.js";

/** @typedef {import("./genome.js").Genome} Genome */
/** @typedef {Record<string, string | undefined>} Keys */

/** Browsers refuse to change the address more than about three times a second for long. */
const RATE = { burst: 20, milliseconds: 400 };
const LAST_KEYS = "symlife.views";
/** @type {Record<string, Keys | undefined>} Each view's latest, which outlast a reload of this tab. */
const lastKeys = Object(attempt(() => JSON.parse(sessionStorage[LAST_KEYS])));
/** @type {Map<string, number>} How far each address was scrolled when it was left. */
const scrolls = new Map();
let shown = { view: "", hash: "" };
/** @type {string | undefined} */
let unwritten;
let spare = RATE.burst;

/**
 * @param {string} view
 * @param {Keys} keys Empty ones are left out.
 */
export function address(view, keys) {
  const pairs = Object.entries(keys).flatMap(([key, value]) => (value ? [[key, value]] : []));
  // These are safe in a fragment, and keep a genome's cells readable.
  return `#/${view}?${new URLSearchParams(pairs).toString().replace(/%(3A|24|21|2F)/g, decodeURIComponent)}`;
}

/** @param {string} view */
export function keysOf(view) {
  return lastKeys[view] ?? {};
}

/**
 * Sets what a view's tab leads to.
 * @param {string} view
 * @param {Keys} keys
 */
export function keep(view, keys) {
  lastKeys[view] = { ...keys, embed: undefined };
  attempt(() => (sessionStorage[LAST_KEYS] = JSON.stringify(lastKeys)));
  for (const tab of document.querySelectorAll("[data-view], [data-home]")) {
    const own = tab.getAttribute("data-view") ?? tab.getAttribute("data-home") ?? "";
    if (lastKeys[own]) tab.setAttribute("href", address(own, keysOf(own)));
  }
}

function write() {
  // The address may already have moved on, with its event still to come.
  if (unwritten !== undefined && location.hash === shown.hash) {
    history.replaceState(null, "", unwritten);
    shown.hash = location.hash;
    spare--;
  }
  unwritten = undefined;
}

/**
 * @param {string} view
 * @param {Keys} keys
 */
export function remember(view, keys) {
  if (view !== shown.view) return;
  keep(view, keys);
  unwritten = address(view, keys);
  if (spare > 0) write();
}

/**
 * @param {string} view
 * @param {Keys} keys
 */
export function go(view, keys) {
  write();
  const before = location.hash;
  location.hash = address(view, keys);
  if (location.hash === before) dispatchEvent(new HashChangeEvent("hashchange"));
}

/**
 * Shows each address, from the present one on.
 * @param {(wanted: string) => string} viewFor
 * @param {(view: string, keys: Keys, scroll: number) => void} show
 */
export function follow(viewFor, show) {
  const route = () => {
    const [, wanted = "", query] = /^#\/(\w+)\??(.*)/.exec(location.hash) ?? [];
    const keys = Object.fromEntries(new URLSearchParams(query));
    scrolls.set(shown.hash, scrollY);
    [shown, unwritten] = [{ view: viewFor(wanted), hash: location.hash }, undefined];
    keep(shown.view, keys);
    show(shown.view, keys, scrolls.get(shown.hash) ?? 0);
  };
  // The browser would scroll before the view is there.
  history.scrollRestoration = "manual";
  addEventListener("hashchange", route);
  addEventListener("click", write, true);
  setInterval(() => {
    spare = Math.min(spare + 1, RATE.burst);
    write();
  }, RATE.milliseconds);
  route();
}

/**
 * A link holds the cells themselves, so that it works in any folder and on any machine.
 * @param {string} key
 * @param {Genome} genome
 * @returns {Keys}
 */
export function genomeKeys(key, genome) {
  const { name, rule, scoring, seams, origin } = genome;
  return {
    [key]: codeOf(genome),
    [`${key}_name`]: name,
    [`${key}_rule`]: rule ?? undefined,
    [`${key}_scoring`]: scoring ?? undefined,
    [`${key}_seams`]: seams?.join("."),
    [`${key}_origin`]: origin ? `${origin.run}:${origin.id}` : undefined,
    // Marks one that only fills the place until the user chooses.
    [`${key}_spare`]: undefined,
  };
}

/**
 * The genome that `genomeKeys` or a person wrote.
 * @param {string} key
 * @param {Keys} keys
 * @param {AbortSignal} signal
 * @returns {Promise<Genome>}
 */
export async function genomeIn(key, keys, signal) {
  /** @type {Genome} */
  const genome = await ask("genome", { name: keys[key] }, signal);
  const [, run, id] = /^(.+):(\d{1,15})$/.exec(keys[`${key}_origin`] ?? "") ?? [];
  return {
    rows: genome.rows,
    name: keys[`${key}_name`]?.slice(0, 200) ?? genome.name,
    rule: keys[`${key}_rule`]?.slice(0, 80) ?? genome.rule,
    scoring: keys[`${key}_scoring`]?.slice(0, 80) ?? genome.scoring,
    seams: keys[`${key}_seams`]?.match(/\d{1,4}/g)?.map(Number) ?? genome.seams,
    origin: run ? { run, id: Number(id) } : genome.origin,
  };
}

export function drawSeed() {
  return Math.floor(Math.random() * 2 ** 32);
}
