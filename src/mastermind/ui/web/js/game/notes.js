/** The notes are a grid in which to strike out symbols, at one position or at all. */

import { button, h, quiet, range } from "../dom.js";
import { peg } from "../parts/pegs.js";
import { nameOf } from "../spelling.js";

export class Notes {
  /** Each entry is a symbol and a position, such as `5:0`. @type {Set<string>} */
  struck = new Set();
  onChange = () => {};

  /** @param {Api.Rules} rules @param {import("../parts/entry.js").Entry} entry */
  constructor(rules, entry) {
    this.entry = entry;
    const positions = range(rules.pegs);
    this.columns = rules.palette.map(({ symbol, name, label }) => {
      const all = positions.map((at) => `${symbol}:${at}`);
      const title = `Strike out ${nameOf(rules, symbol)} everywhere`;
      const head = button("", () => this.#strike(all), { class: "slot", "aria-label": title });
      head.append(peg(rules, symbol));
      const called = label === name ? name : `${label}, ${name},`;
      const cells = positions.map((at) =>
        button(label, () => this.#strike([all[at]]), {
          class: "note",
          "aria-label": `Strike out ${called} at position ${at + 1}`,
        }),
      );
      return { symbol, all, head, cells };
    });
    const lines = positions.flatMap((at) => [
      h("span", { class: "quiet", "aria-hidden": true }, String(at + 1)),
      ...this.columns.map(({ cells }) => cells[at]),
    ]);
    const heads = this.columns.map(({ head }) => head);
    const size = { class: "grid", "--colors": heads.length };
    this.element = h(
      "section",
      { class: "notes panel", "aria-label": "Notes" },
      h("h2", {}, "Notes"),
      quiet("Strike out a peg at one position, or everywhere."),
      h("div", size, h("span"), ...heads, ...lines),
    );
    const flip = () => (this.toggle.ariaExpanded = String(this.element.classList.toggle("open")));
    /** @type {HTMLElement} */
    this.toggle = button("Notes", flip, { class: "small notes-toggle", "aria-expanded": false });
  }

  /** @param {string[]} struck */
  set(struck) {
    this.struck = new Set(struck);
    this.columns.forEach(({ all, head, cells }, column) => {
      const gone = all.every((key) => this.struck.has(key));
      head.ariaPressed = String(gone);
      this.entry.keys[column].classList.toggle("struck", gone);
      cells.forEach((cell, at) => (cell.ariaPressed = String(this.struck.has(all[at]))));
    });
  }

  /** Blanks what is ruled out. @param {string[]} [possible] It has each position's symbols. */
  showPossible(possible) {
    for (const { symbol, cells } of this.columns) {
      cells.forEach((cell, at) => {
        const out = possible !== undefined && !possible[at].includes(symbol);
        cell.classList.toggle("impossible", out);
        cell.title = out ? "Ruled out" : "";
      });
    }
  }

  /** @param {string[]} keys */
  #strike(keys) {
    const undo = keys.every((key) => this.struck.has(key));
    this.set(
      undo ? [...this.struck].filter((key) => !keys.includes(key)) : [...this.struck, ...keys],
    );
    this.onChange();
  }
}
