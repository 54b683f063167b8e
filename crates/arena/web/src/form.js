// Fields under the keys of a link, each with a place for its own refusal.

import { field, Notice } from "./controls.js";
import { h } from "./dom.js";

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Control */

let fields = 0;

export class Form {
  /** @type {Map<string, {control: Control, fault: HTMLElement, label: Element | null, filled: string}>} */
  #fields = new Map();
  /** For a refusal that belongs to no field. */
  notice = new Notice();
  #isLive;

  /** @param {{isLive?: boolean}} options A live form acts on each change, when the user may be in the next field. */
  constructor({ isLive = false } = {}) {
    this.#isLive = isLive;
  }

  /**
   * @param {string} key
   * @param {string} label
   * @param {Control} control
   */
  field(key, label, control) {
    const fault = h("p", { class: "fault", id: `fault-${fields++}`, role: "alert" });
    control.setAttribute("aria-describedby", fault.id);
    const labelled = field(label, control);
    this.#fields.set(key, { control, fault, label: labelled.firstElementChild, filled: control.value });
    return h("div", { class: "checked" }, labelled, fault);
  }

  /**
   * A field's control and label, if it has that field.
   * @param {string} [key]
   */
  get(key = "") {
    return this.#fields.get(key);
  }

  get isBeingEdited() {
    return [...this.#fields.values()].some(({ control }) => control === document.activeElement);
  }

  /** @returns {Record<string, string>} */
  get values() {
    return Object.fromEntries([...this.#fields].map(([key, { control }]) => [key, control.value.trim()]));
  }

  /** @param {import("./links.js").Keys} keys A field that they lack is emptied, or shows its first option. */
  fill(keys) {
    for (const [key, field] of this.#fields) {
      const { control, filled } = field;
      const isChoice = control instanceof HTMLSelectElement;
      field.filled = (isChoice ? keys[key]?.toLowerCase() : keys[key]) ?? "";
      // What is being typed stays.
      if (!isChoice && control === document.activeElement && control.value.trim() !== filled) continue;
      if (control.value !== field.filled) control.value = field.filled;
      if (isChoice && !keys[key]) control.selectedIndex = 0;
    }
  }

  /**
   * Shows a refusal where it belongs, and brings that into view. "" clears it.
   * @param {string} message
   * @param {string} [key]
   */
  refuse = (message, key) => {
    for (const [own, { control, fault }] of this.#fields) {
      fault.textContent = own === key ? message : "";
      control.ariaInvalid = String(own === key);
    }
    const wrong = this.get(key);
    if (this.#isLive && this.isBeingEdited) this.notice.put(wrong ? "" : message);
    else this.notice.show(wrong ? "" : message);
    const folded = wrong?.control.closest("details");
    if (folded) folded.open = true;
    if (this.#isLive) return;
    wrong?.control.focus({ preventScroll: true });
    wrong?.fault.scrollIntoView({ block: "nearest" });
  };
}

/** @param {[value: string, label: string][]} options */
export function select(...options) {
  return h("select", {}, ...options.map(([value, label]) => h("option", { value }, label)));
}

/**
 * A form whose fields the engine checks.
 * @param {() => unknown} submit
 * @param {import("./dom.js").Attributes} attributes
 * @param {import("./dom.js").Child[]} children
 */
export function formElement(submit, attributes, ...children) {
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    submit();
  };
  return h("form", { novalidate: true, onsubmit, ...attributes }, ...children);
}
