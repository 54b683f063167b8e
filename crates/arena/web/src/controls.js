// Buttons, fields and dialogs that the views share.

import { h, iconButton } from "./dom.js";

/** @typedef {import("./dom.js").Child} Child */

/**
 * @param {Child | Child[]} label
 * @param {() => unknown} onclick
 * @param {import("./dom.js").Attributes} attributes
 */
export function button(label, onclick, attributes = {}) {
  return h("button", { type: "button", onclick, ...attributes }, ...[label].flat());
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
export function field(label, control) {
  return h("label", { class: "field" }, h("span", {}, label), control);
}

/**
 * A text field for names and codes, which the browser should not correct.
 * @param {import("./dom.js").Attributes} attributes
 */
export function codeInput(attributes) {
  return h("input", { spellcheck: "false", autocapitalize: "off", autocomplete: "off", ...attributes });
}

let groups = 0;

/**
 * One choice among a few.
 * @param {string} legend
 * @param {[value: string, ...label: Child[]][]} options
 * @param {string} chosen
 * @param {(value: string) => unknown} choose
 * @param {string} look The CSS class.
 */
export function choice(legend, options, chosen, choose, look = "segments") {
  const name = `choice-${groups++}`;
  const labels = options.map(([value, ...label]) =>
    h(
      "label",
      {},
      h("input", { type: "radio", name, value, checked: value === chosen, onchange: () => choose(value) }),
      ...label,
    ),
  );
  return h("fieldset", { class: "field" }, h("legend", {}, legend), h("div", { class: look }, ...labels));
}

/**
 * Shows a choice as made.
 * @param {HTMLElement} choices
 * @param {string} value
 */
export function setChoice(choices, value) {
  for (const input of choices.querySelectorAll("input")) input.checked = input.value === value;
}

/** @type {(() => void)[] | undefined} While the mouse is down, what waits for its release. */
let postponed;

/**
 * Leaving a field for a button changes the field first. If the page moved then, the click would miss.
 * @param {() => void} act It may move the page.
 */
export function whenReleased(act) {
  if (postponed) postponed.push(act);
  else act();
}

/** A double click acts once, except on buttons that are marked `data-repeats`. */
export function guardClicks() {
  const guard = (/** @type {MouseEvent} */ event) => {
    const pressed = /** @type {Element} */ (event.target).closest("button");
    if (!pressed || event.detail === 0) return;
    // After a click, Space belongs to the game and not to this button.
    pressed.blur();
    if (event.detail === 1 || "repeats" in pressed.dataset) return;
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("click", guard, true);
  // A list that drops down takes the release for itself.
  addEventListener("mousedown", ({ button, target }) => {
    if (button === 0 && !(target instanceof HTMLSelectElement)) postponed ??= [];
  });
  const release = () => {
    const acts = postponed ?? [];
    postponed = undefined;
    for (const act of acts) act();
  };
  for (const type of ["mouseup", "dragend", "keydown"]) addEventListener(type, release, true);
}

/**
 * @param {string} name
 * @param {Blob} contents
 */
export function download(name, contents) {
  const href = URL.createObjectURL(contents);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** A place for an error, which takes no room while there is none. */
export class Notice {
  element = h("p", { class: "notice", role: "alert" });

  /**
   * For the answer to what the user has just done, which is brought into view.
   * @param {string} message
   */
  show = (message) => {
    if (this.put(message) && message) this.element.scrollIntoView({ block: "nearest" });
  };

  /**
   * For what happens in the background, which must not move the page. Tells whether it is news.
   * @param {string} message
   */
  put(message) {
    const isNews = this.element.textContent !== message;
    if (isNews) this.element.textContent = message;
    return isNews;
  }
}

/** @param {string} text */
export function waiting(text) {
  return h("p", { class: "quiet waiting" }, text);
}

/**
 * Opens a modal dialog, which is removed when it closes.
 * @param {string} title
 * @param {Child[]} content
 */
export function openDialog(title, ...content) {
  const close = iconButton("close", "Close", () => dialog.close());
  /** @type {HTMLDialogElement} */
  const dialog = h(
    "dialog",
    { "aria-label": title, onclose: () => dialog.remove() },
    h("header", { class: "spread" }, h("h2", {}, title), close),
    h("div", { class: "dialog-body stack" }, ...content),
  );
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}
