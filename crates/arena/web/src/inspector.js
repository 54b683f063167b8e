// The dialog that explains one genome: what it leaves, how its partners get on, and where it came from.

import { ask } from "./api.js";
import { openDialog, waiting } from "./controls.js";
import { counted, fill, h, whole } from "./dom.js";
import { describe, thumbnail } from "./genome.js";

/** @typedef {import("./dom.js").Child} Child */
/** @typedef {import("./genome.js").Genome} Genome */
/** @typedef {{unsettled: string | null, objects: {code: string, name: string | null, count: number, rows: string[] | null}[]}} Census */
/** @typedef {{rows: string[], id: number, generation: number | null, made_by: string}} Ancestor */
/** @typedef {{ancestors: number, fusions: number, milestones: Ancestor[]}} Lineage */
/**
 * @typedef {object} Partner
 * @property {string[]} rows
 * @property {number} growth_alone
 * @property {number} weighted_growth
 * @property {boolean | null} manager_2021
 * @property {boolean} manager_2022
 * @property {boolean} insider
 * @property {boolean} ensemblist
 */
/** @typedef {{ancestor: number | null, growth: number, partners: Partner[]} | null} Roles */

/**
 * @param {Genome} genome
 * @param {Child[]} actions
 */
export function inspect(genome, ...actions) {
  const closing = new AbortController();
  /**
   * @template T
   * @param {string} title
   * @param {(answer: T) => Child[]} draw
   */
  const section = (title, draw) => {
    const body = h("div", { class: "stack tight" }, waiting("Working it out"));
    const route = title.toLowerCase();
    ask(`explain/${route}`, genome, closing.signal).then(
      (answer) => fill(body, ...draw(/** @type {T} */ (answer))),
      (error) => fill(body, h("p", { class: "notice" }, error.message)),
    );
    return h("section", { class: route }, h("h3", {}, title), body);
  };
  const subject = h(
    "div",
    { class: "stack tight subject" },
    thumbnail(genome.rows),
    quiet(`${describe(genome)}, under ${genome.rule ?? "B3/S23"}`),
    ...actions,
  );
  const findings = h(
    "div",
    { class: "stack loose" },
    section("Census", drawCensus),
    section("Roles", drawRoles),
    genome.origin && section("Lineage", drawLineage),
  );
  const dialog = openDialog(genome.name, h("div", { class: "inspector" }, subject, findings));
  dialog.classList.add("wide");
  dialog.addEventListener("close", () => closing.abort());
}

/** @param {string} text */
function quiet(text) {
  return h("p", { class: "quiet" }, text);
}

/** @param {Census} census */
function drawCensus({ unsettled, objects }) {
  if (unsettled) return [quiet(`Alone on an endless plane it does not settle: ${unsettled}.`)];
  if (objects.length === 0) return [quiet("Alone on an endless plane it dies out.")];
  const total = objects.reduce((sum, object) => sum + object.count, 0);
  const items = objects.map(({ code, name, count, rows }) =>
    h(
      "li",
      { title: code },
      thumbnail(rows ?? ["."]),
      h("span", {}, h("strong", {}, `${whole(count)} × `), name ?? code),
    ),
  );
  return [
    quiet(
      `Alone on an endless plane it settles into ${counted(total, "object")} of ${counted(objects.length, "kind")}.`,
    ),
    h("ul", { class: "objects" }, ...items),
  ];
}

/** @param {Roles} roles */
function drawRoles(roles) {
  if (!roles)
    return [
      quiet(
        "Only partners have roles, and it has no borders, and no fusion among its known ancestors. Fusions happen in layer 4. To mark partners yourself, paste plaintext with | between them.",
      ),
    ];
  const { ancestor, growth, partners } = roles;
  /** @type {[string, string, (partner: Partner) => string][]} */
  const facts = [
    ["Growth alone", "Cells gained without the others", (p) => whole(p.growth_alone)],
    ["Growth within", "Its share of the whole’s growth", (p) => p.weighted_growth.toFixed(1)],
    ["Benefit", "An insider does better within the whole", (p) => (p.insider ? "insider" : "outsider")],
    ["Mixing", "An ensemblist grows mostly by mixed births", (p) => (p.ensemblist ? "ensemblist" : "soloist")],
    ["Role, 2022", "A manager leads mixed births", (p) => (p.manager_2022 ? "manager" : "worker")],
    [
      "Role, 2021",
      "A manager supports the other’s births",
      (p) => (p.manager_2021 === null ? "–" : p.manager_2021 ? "manager" : "worker"),
    ],
  ];
  const pictures = partners.map(({ rows }, index) =>
    h("th", { scope: "col", "aria-label": `Partner ${index + 1}` }, thumbnail(rows)),
  );
  const lines = facts.map(([label, meaning, value]) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, label, h("small", {}, meaning)),
      ...partners.map((partner) => h("td", {}, value(partner))),
    ),
  );
  const subject = ancestor === null ? "The whole" : `Its latest fusion was individual ${ancestor}, which`;
  return [
    quiet(
      `${subject} ${growth < 0 ? "loses" : "gains"} ${counted(Math.abs(growth), "cell")} in the 1,000 steps of the Management Game.`,
    ),
    h(
      "div",
      { class: "scroller" },
      h("table", {}, h("thead", {}, h("tr", {}, h("td"), ...pictures)), h("tbody", {}, ...lines)),
    ),
  ];
}

/** @param {Lineage} lineage */
function drawLineage({ ancestors, fusions, milestones }) {
  const items = milestones.map(({ rows, id, generation, made_by }) =>
    h(
      "li",
      { class: made_by.startsWith("fusion") && "fusion" },
      thumbnail(rows),
      h("strong", {}, made_by),
      h("span", { class: "quiet" }, generation === null ? `#${id}` : `#${id}, gen. ${generation}`),
    ),
  );
  const summary = `${counted(ancestors, "ancestor")}, with ${counted(fusions, "fusion")} on the way. The milestones, oldest first:`;
  return [quiet(ancestors ? summary : "It has no recorded ancestor."), h("ol", { class: "milestones" }, ...items)];
}
