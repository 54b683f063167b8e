// Addresses within the arena. People keep links to duels, so their keys must never change meaning.

import { codeOf } from "./genome.js";

/**
 * @param {string} view
 * @param {Record<string, string | number | undefined>} keys Empty ones are left out.
 */
export function address(view, keys) {
  const pairs = Object.entries(keys).filter(([, value]) => value !== undefined && value !== "");
  const query = new URLSearchParams(pairs.map(([key, value]) => [key, String(value)])).toString();
  // These are safe in a fragment, and keep a genome's cells readable.
  return `#/${view}?${query.replace(/%(3A|24|21|2F)/g, decodeURIComponent)}`;
}

/**
 * A link holds the cells themselves, so that it works in any folder and on any machine.
 * @param {import("./dom.js").Side} side
 * @param {import("./genome.js").Genome} genome
 */
export function genomeKeys(side, genome) {
  return { [side]: codeOf(genome), [`${side}_name`]: genome.name };
}
