// The token that opens a server's folder. It comes in the printed address, and is taken out so that no link holds it.

import { attempt } from "./storage.js";

const KEY = "symlife.token";
const given = new URLSearchParams(location.search).get("token");
const isKept = Boolean(given && attempt(() => (localStorage[KEY] = given)));
if (given) history.replaceState(null, "", location.pathname + location.hash);

/**
 * It is read at each request, so that opening a new server's address also admits the tabs that were open.
 * @returns {Record<string, string>}
 */
export function authorization() {
  const token = given && !isKept ? given : attempt(() => localStorage[KEY]);
  // A header with other characters would fail as if the network had.
  return typeof token === "string" && /^\w+$/.test(token) ? { authorization: `token ${token}` } : {};
}
