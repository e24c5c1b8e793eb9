/** One visit to an address. Its `signal` aborts when the player goes elsewhere. */

import { fill, find, h } from "./dom.js";

let first = true;

export class Screen {
  /** @param {string} argument @param {URLSearchParams} query @param {AbortSignal} signal */
  constructor(argument, query, signal) {
    this.argument = argument;
    this.query = query;
    this.signal = signal;
  }

  /** @param {string} title @param {HTMLElement} content It holds the one `h1`. */
  show(title, content) {
    if (this.signal.aborted) return;
    document.title = `${title} · Mastermind`;
    fill(find("main"), content);
    find("main").scrollTop = 0;
    const heading = find("main h1");
    heading.tabIndex = -1;
    if (!first && !document.querySelector("dialog[open]")) heading.focus({ preventScroll: true });
    first = false;
  }

  /** @param {string} title @param {string} lead @param {...import("./dom.js").Child} content */
  page(title, lead, ...content) {
    const head = h("div", {}, h("h1", {}, title), lead && h("p", { class: "lead" }, lead));
    this.show(title, h("div", { class: "page" }, head, ...content));
  }

  /** @param {string} path */
  go(path) {
    if (this.signal.aborted) return;
    if (location.hash === `#${path}`) dispatchEvent(new HashChangeEvent("hashchange"));
    else location.hash = path;
  }

  /** Give this screen another address, which a reload or a way back will then use. @param {string} path */
  rename(path) {
    if (!this.signal.aborted) history.replaceState(null, "", `#${path}`);
  }
}
