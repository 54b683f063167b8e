// What the browser keeps of the runs that evolve in the page: each one's recipe, which the engine reads and writes.

/** Other sites may share this host's storage. */
const PREFIX = "symlife.run.";

/** Storage may be full or forbidden, and an entry may be damaged. None of that should stop a run. */
export function attempt(/** @type {() => unknown} */ act) {
  try {
    return act();
  } catch {
    return undefined;
  }
}

export function keptRecipes() {
  const keys = /** @type {string[]} */ (attempt(() => Object.keys(localStorage)) ?? []);
  return keys.filter((key) => key.startsWith(PREFIX)).map((key) => attempt(() => JSON.parse(localStorage[key])));
}

/**
 * Tells whether that worked.
 * @param {string} name
 * @param {object} recipe
 */
export function keepRecipe(name, recipe) {
  return Boolean(attempt(() => (localStorage[PREFIX + name] = JSON.stringify(recipe))));
}

/** @param {string} name */
export function forgetRecipe(name) {
  attempt(() => localStorage.removeItem(PREFIX + name));
}
