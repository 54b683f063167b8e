// What the browser keeps: the recipes of the runs that evolve in the page, and answers that took long.

/** Other sites may share this host's storage. */
const RUNS = "symlife.run.";
/** Only for this tab, since a later release may answer otherwise. */
const ANSWERS = "symlife.answers";
const MAX_ANSWERS = 12;

/** Storage may be full or forbidden, and an entry may be damaged. None of that should stop a run. */
export function attempt(/** @type {() => unknown} */ act) {
  try {
    return act();
  } catch {
    return undefined;
  }
}

/** The recipes as they are kept at one moment. The engine reads and writes them. */
export class Recipes {
  #texts = new Map(/** @type {[string, string][]} */ (attempt(() => Object.entries(localStorage)) ?? []));

  get all() {
    return [...this.#texts].filter(([key]) => key.startsWith(RUNS)).map(([, text]) => attempt(() => JSON.parse(text)));
  }

  /**
   * Leaves alone what another tab has changed since that moment. Tells whether the storage works.
   * @param {string} name
   * @param {object} recipe
   */
  keep(name, recipe) {
    const key = RUNS + name;
    return Boolean(
      attempt(() => localStorage[key] !== this.#texts.get(key) || (localStorage[key] = JSON.stringify(recipe))),
    );
  }

  /** @param {string} name */
  static forget(name) {
    attempt(() => localStorage.removeItem(RUNS + name));
  }
}

/**
 * All but the answer to this question, or only that.
 * @param {object} question
 * @param {boolean} isIt
 */
function answers(question, isIt) {
  const text = JSON.stringify(question);
  const matches = (/** @type {unknown[]} */ [asked]) => (asked === text) === isIt;
  return /** @type {unknown[][]} */ (attempt(() => JSON.parse(sessionStorage[ANSWERS]).filter(matches)) ?? []);
}

/**
 * @template T
 * @param {object} question
 */
export function keptAnswer(question) {
  return /** @type {T | undefined} */ (answers(question, true)[0]?.[1]);
}

/**
 * @param {object} question
 * @param {object} answer
 */
export function keepAnswer(question, answer) {
  const all = [[JSON.stringify(question), answer], ...answers(question, false)];
  attempt(() => (sessionStorage[ANSWERS] = JSON.stringify(all.slice(0, MAX_ANSWERS))));
}
