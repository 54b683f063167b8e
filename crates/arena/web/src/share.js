// Passing a duel on: as a link, in a blog, or as a file.

import { ask, Latest, send, SERVED } from "./api.js";
import { button, download, Notice } from "./controls.js";
import { fill, h, icon, SIDES } from "./dom.js";
import { address } from "./links.js";

/** @typedef {import("./links.js").Keys} Keys */
/** @typedef {{red: {name: string}, blue: {name: string}}} Request */

/**
 * A duel's address for others, to whom a run of this folder means nothing.
 * @param {Keys} keys
 */
function publicLink(keys) {
  const page = SERVED || location.href.split("#")[0];
  const own = Object.fromEntries(SIDES.flatMap((side) => [[`${side}_origin`], [`${side}_spare`]]));
  return page + address("duel", { ...keys, ...own });
}

export class Share {
  #notice = new Notice();
  #status = h("span", { class: "quiet", role: "status" });
  #golly = h("span", { class: "quiet" });

  /**
   * @param {() => Keys} keys
   * @param {() => Request} request
   */
  constructor(keys, request) {
    const saves = ["RLE", "GIF", "HTML"].map((format) => {
      const saving = new Latest(this.#notice.show);
      const save = async () => {
        control.classList.add("waiting");
        await saving.once((signal) => this.#save(format.toLowerCase(), request(), signal));
        control.classList.toggle("waiting", saving.running);
      };
      const control = button([icon("save"), format], save, { "aria-label": `Save as ${format}` });
      return control;
    });
    const embed = () => {
      const source = publicLink({ ...keys(), embed: "1" });
      const frame = h("iframe", { src: source, width: "100%", height: 500, title: "A duel in the Immigration Game" });
      Object.assign(frame.style, { maxWidth: "640px", boxSizing: "border-box" });
      this.#copy("HTML for a blog", new XMLSerializer().serializeToString(frame).replace(/ xmlns="[^"]*"/, ""));
    };
    this.element = h(
      "div",
      { class: "row share" },
      button([icon("link"), "Copy link"], () => this.#copy("Link", publicLink(keys()))),
      // Another site cannot frame a server on this computer.
      SERVED !== "" && button("Embed", embed),
      ...saves,
      this.#status,
      this.#golly,
      this.#notice.element,
    );
  }

  /** What was said of one game does not hold for the next. */
  clear() {
    for (const element of [this.#status, this.#golly, this.#notice.element]) fill(element);
  }

  /**
   * @param {string} what
   * @param {string} text
   */
  async #copy(what, text) {
    const shown = h("input", { readonly: true, value: text, "aria-label": what });
    shown.addEventListener("focus", () => shown.select());
    const copied = await Promise.resolve()
      .then(() => navigator.clipboard.writeText(text))
      .then(
        () => true,
        () => false,
      );
    const local = SERVED === "" && " It works only where symlife serve runs.";
    fill(this.#status, copied ? `${what} copied.` : "Copy it from here.", local, h("span", { class: "field" }, shown));
  }

  /**
   * @param {string} format
   * @param {Request} request
   * @param {AbortSignal} signal
   */
  async #save(format, request, signal) {
    const stem = `${request.red.name} vs ${request.blue.name}`.replace(/[^\p{L}\p{N}]+/gu, "-");
    download(`${stem}.${format}`, new Blob([await send(`save/${format}`, request, signal)]));
    if (format !== "rle") return;
    /** @type {{name: string, text: string}} */
    const rule = await ask("save/rule", request, signal);
    const saveRule = () => download(rule.name, new Blob([rule.text]));
    fill(this.#golly, "Golly needs to open this first: ", button(rule.name, saveRule, { class: "small" }));
  }
}
