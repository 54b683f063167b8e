// The settings of a game, as keys of a link and as fields.

import { codeInput } from "./controls.js";
import { select } from "./form.js";

/** @typedef {import("./links.js").Keys} Keys */

const number = (/** @type {string} */ placeholder) => codeInput({ placeholder, inputmode: "decimal" });

/** @type {Record<string, [label: string, control: () => import("./form.js").Control, replacedBy?: string]>} */
const TERMS = {
  rule: ["Rule (odd births)", () => codeInput({ placeholder: "Auto, or B3/S23" })],
  scoring: ["Scoring", () => select(["", "Auto"], ["growth", "Growth"], ["total", "Total"])],
  torus: ["Torus", () => codeInput({ placeholder: "Auto, or 60x30" })],
  steps: ["Steps (to 50,000)", () => number("Auto")],
  width_factor: ["Width factor", () => number("6"), "torus"],
  height_factor: ["Height factor", () => number("3"), "torus"],
  time_factor: ["Time factor", () => number("6"), "steps"],
};

/**
 * Every setting of a game, empty where these keys have none.
 * @param {Keys} keys
 */
export function termsIn(keys) {
  return Object.fromEntries(Object.keys(TERMS).map((key) => [key, keys[key] ?? ""]));
}

/**
 * Such as `torus 20x12`, for each that is set.
 * @param {Keys} keys
 */
export function describeTerms(keys) {
  return Object.entries(termsIn(keys)).flatMap(([key, value]) => (value ? `${key.replace("_", " ")} ${value}` : []));
}

/** @param {import("./form.js").Form} form */
export function termFields(form, keys = Object.keys(TERMS)) {
  const fields = keys.map((key) => form.field(key, TERMS[key][0], TERMS[key][1]()));
  for (const field of fields) field.addEventListener("input", () => markReplaced(form));
  return fields;
}

/**
 * A factor is out of use while what it would scale is fixed.
 * @param {import("./form.js").Form} form
 */
export function markReplaced(form) {
  for (const [key, [, , replacedBy]] of Object.entries(TERMS)) {
    const control = form.get(key)?.control;
    if (control && replacedBy) control.disabled = !/^(auto)?$/i.test(form.values[replacedBy]);
  }
}
