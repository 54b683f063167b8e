// The address, which holds each view's whole state. People keep links, so their keys must never change meaning.
//
// A change that someone may want to undo `go`es to a new address, and the view shows that as it would any link.
// A small one, such as a step, is only `remember`ed in the present address.

import { ask } from "./api.js";
import { codeOf } from "./genome.js";

/** @typedef {import("./genome.js").Genome} Genome */
/** @typedef {Record<string, string | undefined>} Keys */

/** Browsers refuse to change the address more than about three times a second for long. */
const RATE = { burst: 20, milliseconds: 400 };
/** @type {Map<string, Keys>} */
const lastKeys = new Map();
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
  return lastKeys.get(view) ?? {};
}

/** @param {Keys} keys */
function keep(keys) {
  lastKeys.set(shown.view, keys);
  const tabs = document.querySelectorAll(`[data-view=${shown.view}], [data-home=${shown.view}]`);
  for (const tab of tabs) tab.setAttribute("href", address(shown.view, keys));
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
  keep(keys);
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
 * @param {(view: string, keys: Keys) => void} show
 */
export function follow(viewFor, show) {
  const route = () => {
    const [, wanted = "", query] = /^#\/(\w+)\??(.*)/.exec(location.hash) ?? [];
    const keys = Object.fromEntries(new URLSearchParams(query));
    [shown, unwritten] = [{ view: viewFor(wanted), hash: location.hash }, undefined];
    keep(keys);
    show(shown.view, keys);
  };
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

/** The keys of a game's settings. */
export const TERMS = ["rule", "scoring", "torus", "steps", "width_factor", "height_factor", "time_factor"];

/**
 * Every setting of a game, empty where these keys have none.
 * @param {Keys} keys
 */
export function termsIn(keys) {
  return Object.fromEntries(TERMS.map((key) => [key, keys[key] ?? ""]));
}

export function drawSeed() {
  return Math.floor(Math.random() * 2 ** 32);
}
