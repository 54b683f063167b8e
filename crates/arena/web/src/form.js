// Fields under the keys of a link, each with a place for its own refusal.

import { field, Notice } from "./controls.js";
import { h } from "./dom.js";

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Control */

let fields = 0;

export class Form {
  /** @type {Map<string, {control: Control, fault: HTMLElement}>} */
  #fields = new Map();
  /** For a refusal that belongs to no field. */
  notice = new Notice();

  /**
   * @param {string} key
   * @param {string} label
   * @param {Control} control
   */
  field(key, label, control) {
    const fault = h("p", { class: "fault", id: `fault-${fields++}`, role: "alert" });
    control.setAttribute("aria-describedby", fault.id);
    this.#fields.set(key, { control, fault });
    return h("div", { class: "checked" }, field(label, control), fault);
  }

  /** @returns {Record<string, string>} */
  get values() {
    return Object.fromEntries([...this.#fields].map(([key, { control }]) => [key, control.value.trim()]));
  }

  /** @param {import("./links.js").Keys} keys A field that they lack is emptied, or shows its first option. */
  fill(keys) {
    for (const [key, { control }] of this.#fields) {
      const isChoice = control instanceof HTMLSelectElement;
      control.value = (isChoice ? keys[key]?.toLowerCase() : keys[key]) ?? "";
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
    const wrong = this.#fields.get(key ?? "");
    this.notice.show(wrong ? "" : message);
    const folded = wrong?.control.closest("details");
    if (folded) folded.open = true;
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
