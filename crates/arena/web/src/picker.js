// The dialog in which a genome is picked, drawn or pasted.

import { ask, Latest, SERVED } from "./api.js";
import { button, choice, codeInput, field, Notice, openDialog, waiting } from "./controls.js";
import { fill, h } from "./dom.js";
import { Editor } from "./editor.js";
import { formElement } from "./form.js";
import { codeOf, describe, populationOf, thumbnail } from "./genome.js";

/** @typedef {import("./genome.js").Genome} Genome */
/** @typedef {{title: string, genomes: Genome[]}} Shelf */

/** @type {Map<string, {rows?: string[], text?: string}>} What was drawn and pasted in dialogs that were closed unused. */
const drafts = new Map();

/**
 * @param {string} title
 * @param {(genome: Genome) => void} chosen
 * @param {{tab?: string, current?: Genome, side?: import("./dom.js").Side}} options
 */
export function chooseGenome(title, chosen, { tab = "pick", current, side } = {}) {
  const notice = new Notice();
  const subject = title + (current ? codeOf(current) : "");
  const draft = drafts.get(subject) ?? {};
  let used = false;
  const finish = (/** @type {Genome} */ genome) => {
    used = true;
    dialog.close();
    chosen(genome);
  };
  const reading = new Latest(notice.show);
  const read = (/** @type {object} */ request) =>
    reading.run(async (signal) => finish(await ask("genome", request, signal)));

  const editor = new Editor(current?.rows ?? Array(5).fill("....."), draft.rows, side);
  const text = h("textarea", { rows: 9, spellcheck: "false", placeholder: "x = 3, y = 3\nb2o$2o$bo!" }, draft.text);
  const useDrawing = () => {
    // Its name says no colour, since it can change sides.
    const drawing = { name: "drawing", rows: editor.rows };
    if (editor.fault) notice.show(editor.fault);
    else finish(current && codeOf(current) === codeOf(drawing) ? current : drawing);
  };
  editor.tools.append(button("Use this drawing", useDrawing, { class: "primary last" }));
  /** @type {Record<string, HTMLElement>} */
  const panels = { pick: pickPanel(finish, read, notice), draw: editor.element, paste: pastePanel(text, read) };
  const panel = h("div", {}, panels[tab]);
  const tabs = choice(
    "Source",
    [
      ["pick", "Pick"],
      ["draw", "Draw"],
      ["paste", "Paste"],
    ],
    tab,
    (name) => {
      notice.show("");
      fill(panel, panels[name]);
    },
  );
  tabs.classList.add("unlabelled");

  const dialog = openDialog(title, tabs, notice.element, panel);
  dialog.addEventListener("close", () => {
    reading.abort();
    drafts.set(subject, used ? {} : { rows: populationOf(editor) ? editor.rows : undefined, text: text.value });
  });
  /** @type {HTMLElement | null} */ (
    panel.querySelector("textarea, canvas") ?? tabs.querySelector(":checked")
  )?.focus();
}

/**
 * @param {(genome: Genome) => void} finish
 * @param {(request: object) => unknown} read
 * @param {Notice} notice
 */
function pickPanel(finish, read, notice) {
  const shelves = h("div", { class: "stack" }, waiting("Looking for patterns"));
  const tile = (/** @type {Genome} */ genome) =>
    button(
      [thumbnail(genome.rows), h("strong", {}, genome.name), h("span", { class: "quiet" }, describe(genome))],
      () => finish(genome),
      { class: "tile", title: genome.name },
    );
  new Latest(notice.show).run(async () => {
    /** @type {Shelf[]} */
    const library = await ask("library");
    const shelf = (/** @type {Shelf} */ { title, genomes }) =>
      h("section", {}, h("h3", {}, title), h("div", { class: "tiles" }, ...genomes.map(tile)));
    fill(shelves, ...library.map(shelf));
  });
  const name = codeInput({ placeholder: SERVED === undefined ? "acorn or xq4_153" : "xq4_153, run-1:best or a file" });
  const byName = formElement(
    () => read({ name: name.value.trim() }),
    { class: "row tools" },
    field("By name", name),
    h("button", {}, "Find"),
  );
  return h("div", { class: "stack" }, byName, shelves);
}

/**
 * @param {HTMLTextAreaElement} text
 * @param {(request: object) => unknown} read
 */
function pastePanel(text, read) {
  return formElement(
    () => read({ text: text.value }),
    { class: "stack" },
    field("RLE, plaintext, Life 1.05 or 1.06, macrocell, an apgcode, or a matrix of 0 and 1", text),
    h("div", { class: "row" }, h("button", { class: "primary last" }, "Use this pattern")),
  );
}
