// What a duel's keys keep when some of them change.

/** @typedef {import("./links.js").Keys} Keys */

/** These choose a game of a contest, or how it is shown. */
const WITHIN_A_CONTEST = ["trial", "step", "embed"];
/** These were asked for one contest, and mean nothing to another: exact odds, and a tournament's own games. */
const FOR_ONE_CONTEST = { odds: undefined, pair: undefined, trials: undefined };

/**
 * Whether two sets of keys differ only in the ignored ones.
 * @param {Keys} one
 * @param {Keys} other
 */
export function agree(one, other, ignored = WITHIN_A_CONTEST) {
  const value = (/** @type {Keys} */ keys, /** @type {string} */ key) => keys[key] || (key === "seed" ? "1" : "");
  return Object.keys({ ...one, ...other }).every(
    (key) => ignored.includes(key) || value(one, key) === value(other, key),
  );
}

/**
 * The next keys, without what held only for the contest before.
 * @param {Keys} before
 * @param {Keys} next
 */
export function following(before, next) {
  return agree(before, next) ? next : { ...next, ...FOR_ONE_CONTEST };
}

/** @param {Keys} keys */
export function swapped(keys) {
  const other = (/** @type {string} */ key) => key.replace(/^(red|blue)/, (side) => (side === "red" ? "blue" : "red"));
  return following(keys, Object.fromEntries(Object.entries(keys).map(([key, value]) => [other(key), value])));
}
