// The script of a saved game. The server joins it and all that it imports into one file.

import { h, prefersStillness } from "./dom.js";
import { Player } from "./player.js";

/** @type {import("./player.js").Replay} */
const saved = JSON.parse(document.getElementById("replay")?.textContent ?? "");
const savedPlayer = new Player();
const caption = `The Immigration Game under ${saved.rule}, on a torus of ${saved.width} × ${saved.height}. Made with symlife.`;
document.body.append(
  h("main", { class: "saved stack" }, savedPlayer.element, savedPlayer.verdict, h("p", { class: "quiet" }, caption)),
);
savedPlayer.load(saved);
if (!prefersStillness()) savedPlayer.play();
