/** The rows draw a board: the hidden code, the guesses so far, and those to come. */

import { button, count, fill, h, range, redraw } from "../dom.js";
import { aloud, scoreWords } from "../spelling.js";
import { code, marks } from "./pegs.js";

const MOST_EMPTY = 15;
/** A row of this many pegs or more leaves no room for words beside it. */
const LONG_ROW = 7;

/** Gives the CSS variables that fit pegs to a board. @param {Api.Rules} rules */
export function sizeOf(rules) {
  return { "--pegs": rules.pegs, "--mark-columns": Math.ceil(rules.pegs / 2) };
}

export class Rows {
  secret = h("div", { class: "row secret" });
  played = h("ol", { "aria-label": "Guesses" });
  current = h("div", { class: "row current", hidden: true });
  empty = h("div", { "aria-hidden": true });
  #number = h("span", { class: "number" });
  #drawn = false;

  /**
   * @param {Api.Rules} rules @param {string} label
   * @param {{verb: string, pick: (row: Api.Row, index: number) => void}} [action] A row's number does this.
   */
  constructor(rules, label, action) {
    this.rules = rules;
    this.action = action;
    const kind = rules.pegs < LONG_ROW ? "rows" : "rows long";
    const region = { class: kind, role: "region", "aria-label": label, tabindex: 0 };
    const parts = [this.secret, this.played, this.current, this.empty];
    this.element = h("div", { ...region, ...sizeOf(rules) }, ...parts);
    new ResizeObserver(() => this.#scrollToLatest()).observe(this.element);
  }

  /** @param {string | null} secret @param {Api.Peg[]} revealed */
  showSecret(secret, revealed = []) {
    const known = range(this.rules.pegs).map(
      (at) => secret?.[at] ?? revealed.find((peg) => peg.position === at)?.symbol ?? "?",
    );
    const spoken = known.every((symbol) => symbol === "?") ? "hidden" : aloud(this.rules, known);
    redraw(this.secret, known, () => [
      h("span", { class: "number" }),
      code(this.rules, known),
      h("span", { class: "caption" }, "Code", h("span", { class: "unseen" }, `: ${spoken}`)),
    ]);
  }

  /** @param {Api.Row[]} rows @param {HTMLElement | null} current @param {number} toCome */
  show(rows, current, toCome) {
    const before = this.played.childElementCount;
    while (this.played.childElementCount > rows.length) this.played.lastElementChild?.remove();
    rows.forEach((row, at) => {
      const item =
        this.played.children[at] ??
        this.played.appendChild(h("li", { class: this.#drawn ? "row new" : "row" }));
      redraw(item, row, () => this.#row(row, at));
    });
    this.current.hidden = !current;
    this.#number.textContent = String(rows.length + 1);
    if (current && current.parentElement !== this.current)
      fill(this.current, this.#number, current, h("span", { class: "caption" }));
    const numbers = range(Math.max(0, Math.min(toCome, MOST_EMPTY))).map(
      (at) => at + rows.length + (current ? 2 : 1),
    );
    redraw(this.empty, numbers, () => numbers.map((number) => this.#empty(number)));
    if (before !== rows.length || !this.#drawn) requestAnimationFrame(() => this.#scrollToLatest());
    this.#drawn = true;
  }

  /** Shows how many codes each row leaves, or with nothing hides that. @param {number[]} [left] */
  showLeft(left) {
    this.played.querySelectorAll(".left").forEach((cell, at) => {
      cell.textContent = left?.[at] === undefined ? "" : `${count(left[at], "code")} left`;
    });
  }

  /** Scrolls so that the latest row is the last in view. */
  #scrollToLatest() {
    const end = this.played.offsetTop + this.played.offsetHeight + this.current.offsetHeight;
    this.element.scrollTop = end - this.element.clientHeight + 8;
  }

  /** @param {Api.Row} row @param {number} at */
  #row(row, at) {
    const [action, number] = [this.action, String(at + 1)];
    const title = `${action?.verb} row ${number}`;
    const named = { class: "number", "aria-label": title, title };
    const score = scoreWords(this.rules, row);
    const own = this.rules.marks.length > 0; // these can be long, so they go under the pegs
    const words = !own && h("span", { class: "words" }, score);
    return [
      h("span", { class: "unseen" }, row.sentence),
      action
        ? button(number, () => action.pick(row, at), named)
        : h("span", { class: "number", "aria-hidden": true }, number),
      code(this.rules, row.guess),
      h("span", { class: "caption", "aria-hidden": true }, marks(this.rules.pegs, row), words),
      own && h("span", { class: "own-words", "aria-hidden": true }, score),
      h("span", { class: "left" }),
    ];
  }

  /** @param {number} number */
  #empty(number) {
    const label = h("span", { class: "number" }, String(number));
    return h(
      "div",
      { class: "row unplayed" },
      label,
      code(this.rules, Array(this.rules.pegs).fill("")),
    );
  }
}
