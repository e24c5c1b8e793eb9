/** A peg is typed by its label, of one key or two. One that has no such label, by its number. */

import { paintOf } from "../spelling.js";

/**
 * @typedef {object} Typed
 * @property {string} [symbol] There is none yet after the first key of two.
 * @property {boolean} [replaces] The key before gave a peg, but began this longer label.
 */

export class PegKeys {
  #labels;
  #symbols;
  #first = "";

  /** @param {Api.Rules} rules @param {string[]} symbols */
  constructor(rules, symbols) {
    this.#symbols = symbols;
    this.#labels = symbols.map((symbol) =>
      (paintOf(rules, symbol)?.label ?? symbol).normalize("NFKC").toLowerCase(),
    );
  }

  /** Tells what to type for a symbol on a Latin keyboard. @param {string} symbol */
  keyFor(symbol) {
    const label = this.#labels[this.#symbols.indexOf(symbol)];
    return /^[!-~]+$/.test(label) || !this.#byNumber(symbol) ? label.toUpperCase() : symbol;
  }

  /** Reads a key in lower case, and gives nothing if it is no peg's. @param {string} key @returns {Typed | null} */
  read(key) {
    const first = this.#first;
    const [before, alone, pair] = [first, key, first + key].map((each) => this.#labelled(each));
    this.forget();
    if (first && pair && !(before && alone)) return { symbol: pair, replaces: Boolean(before) };
    if (!this.#labels.some((label) => label.startsWith(key))) return this.#byNumber(key);
    this.#first = key;
    return { symbol: alone };
  }

  /** Drops a label that is half typed. */
  forget() {
    this.#first = "";
  }

  /** @param {string} label @returns {string | undefined} */
  #labelled(label) {
    return this.#symbols[this.#labels.indexOf(label)];
  }

  /** Where any label is a number, a digit could be taken for another peg's. @param {string} symbol */
  #byNumber(symbol) {
    const free = !this.#labels.some((label) => /^\d/.test(label));
    return free && this.#symbols.includes(symbol) ? { symbol } : null;
  }
}
