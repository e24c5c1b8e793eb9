/** An entry is the row that is being filled, with its palette. */

import { h, range, redraw, say, svg } from "../dom.js";
import { onGameKey } from "../input.js";
import { BLANK, aloud, nameOf } from "../spelling.js";
import { draggable } from "./dragging.js";
import { PegKeys } from "./peg-keys.js";
import { peg } from "./pegs.js";

export class Entry {
  /** The next peg goes into this slot. It is -1 when the row is full. */
  cursor = 0;
  /** A suggested row is replaced by the first peg that is typed. */
  suggested = false;
  masked = false;
  enabled = true;
  onChange = () => {};
  /**
   * These rows are submitted and have no score yet. The first stays in the slots, while `symbols`
   * is the row that is typed ahead.
   * @type {{symbols: string[], held: boolean[]}[]}
   */
  unscored = [];
  #pegKeys;
  /** The last key put its peg into this slot, where a label's second letter changes it. */
  #typedAt = -1;

  /**
   * @param {Api.Rules} rules @param {AbortSignal} signal
   * @param {{label: string, submit: () => void, holds?: boolean, secret?: boolean}} options
   *   A `secret` is a code to be broken, and so has no blanks.
   */
  constructor(rules, signal, { label, submit, holds = false, secret = false }) {
    this.rules = rules;
    this.submit = submit;
    this.choices = [...rules.alphabet, ...(rules.blanks && !secret ? BLANK : "")];
    this.#pegKeys = new PegKeys(rules, this.choices);
    this.symbols = range(rules.pegs).map(() => "");
    this.held = this.symbols.map(() => false);
    this.slots = this.symbols.map((_, at) => this.#slot(at));
    this.locks = holds ? this.symbols.map((_, at) => this.#lock(at)) : [];
    const cells = this.slots.map((slot, at) => h("span", { class: "cell" }, slot, this.locks[at]));
    const group = (/** @type {string} */ name) => ({ role: "group", "aria-label": name });
    this.row = h("div", { class: "code entry", tabindex: -1, ...group(label) }, ...cells);
    this.keys = this.choices.map((symbol) => this.#key(symbol));
    const size = { "--colors": this.keys.length };
    this.palette = h("div", { class: "palette", ...group("Pegs"), ...size }, ...this.keys);
    this.eraser = this.#button({ class: "repeatable" }, "Remove", () => this.#erase());
    onGameKey(signal, (key) => this.enabled && this.press(key));
    this.#draw();
  }

  get code() {
    return this.symbols.includes("") ? null : this.symbols.join("");
  }

  /** @param {Iterable<string>} symbols */
  set(symbols) {
    const given = [...symbols];
    this.symbols = this.symbols.map((_, at) => (this.choices.includes(given[at]) ? given[at] : ""));
    this.cursor = this.symbols.indexOf("");
    this.#changed();
  }

  /** Fills the row, to be kept or typed over from the start. @param {string} code */
  suggest(code) {
    this.set(code);
    this.suggested = true;
    this.onChange();
  }

  /** Fills the row with an earlier guess, around the pegs that are held. @param {string} code */
  copy(code) {
    this.set([...code].map((each, at) => (this.held[at] ? this.symbols[at] : each)));
    this.focus();
  }

  /** Empties the row, but for the pegs that are held. */
  clear() {
    this.set(this.symbols.map((symbol, at) => (this.held[at] ? symbol : "")));
  }

  /** Sets the row aside until it has its score, and starts the next. */
  queueRow() {
    this.unscored.push({ symbols: this.symbols, held: this.held });
    this.clear();
  }

  /** Lets go of the first unscored row, which is on the board. */
  rowScored() {
    this.unscored.shift();
    this.#changed();
  }

  /** Returns to the first unscored row, which was not played, and drops what was typed after it. */
  takeBack() {
    const [row] = this.unscored.splice(0);
    if (!row) return;
    this.held = row.held;
    this.set(row.symbols);
  }

  /** Fills the empty slots with one colour, or in a full row all that are not held. @param {string} symbol */
  #fillWith(symbol) {
    const kept = this.code ? this.held : this.symbols.map(Boolean);
    this.set(this.symbols.map((each, at) => (kept[at] ? each : symbol)));
    this.focus();
  }

  /** @param {string} symbol */
  #place(symbol, at = this.cursor) {
    if (this.suggested && at < 0) {
      this.set([]);
      at = 0;
    }
    if (at < 0) return;
    this.symbols[at] = symbol;
    const ahead = this.symbols.indexOf("", at);
    this.cursor = ahead < 0 ? this.symbols.indexOf("") : ahead;
    this.#changed();
  }

  /** Removes the chosen peg, or else the last before the cursor that is not held. */
  #erase() {
    const loose = range(this.rules.pegs).filter((at) => this.symbols[at] && !this.held[at]);
    const before = loose.findLast((at) => at < this.cursor) ?? loose.at(-1);
    const at = this.symbols[this.cursor] ? this.cursor : before;
    if (at === undefined) return;
    this.symbols[at] = "";
    const afterPeg = this.symbols.slice(0, at).findLastIndex(Boolean) + 1;
    this.cursor = loose.some((each) => each < at) ? afterPeg : this.symbols.indexOf("");
    this.#changed();
  }

  /** @param {boolean} masked */
  mask(masked) {
    this.masked = masked;
    this.#draw();
  }

  focus() {
    this.row.focus({ preventScroll: true });
  }

  /** Acts on a key, and tells whether it means anything here. @param {string} key */
  press(key) {
    const [name, last] = [key.normalize("NFKC").toLowerCase(), this.rules.pegs - 1];
    const chosen = () =>
      this.symbols[this.cursor] ? this.cursor : this.symbols.findLastIndex(Boolean);
    /** @type {Record<string, (() => void) | undefined>} */
    const changes = {
      enter: this.submit,
      backspace: () => this.#erase(),
      delete: () => this.#erase(),
      arrowleft: () => this.#choose(this.cursor < 0 ? last : Math.max(this.cursor - 1, 0)),
      arrowright: () => this.#choose(Math.min(this.cursor + 1, last)),
      l: this.locks.length ? () => this.#hold(chosen()) : undefined,
    };
    const typed = key === "Shift" ? null : this.#pegKeys.read(name);
    const change = typed ? () => this.#type(typed) : changes[name];
    if (!change) return false;
    if (key !== "Enter") this.focus();
    change();
    return true;
  }

  /** @param {import("./peg-keys.js").Typed} typed */
  #type({ symbol, replaces }) {
    if (!symbol) return;
    if (!replaces) this.#typedAt = this.suggested ? Math.max(this.cursor, 0) : this.cursor;
    this.#place(symbol, replaces ? this.#typedAt : this.cursor);
  }

  /** @param {number} at */
  #choose(at) {
    this.cursor = at;
    this.#draw();
    say(this.slots[at].ariaLabel ?? "");
  }

  /** @param {number} at */
  #hold(at) {
    if (at >= 0) this.held[at] = !this.held[at];
    this.#changed();
  }

  /**
   * Builds a button that edits the row. A click or a tap leaves the focus on the row, for Enter.
   * @param {import("../dom.js").Attributes} attributes @param {Node | string} content @param {() => void} change
   */
  #button(attributes, content, change) {
    const onclick = (/** @type {MouseEvent} */ event) => {
      this.#pegKeys.forget();
      change();
      if (event.detail) this.focus();
      else if (!this.masked) say(`Row: ${aloud(this.rules, this.symbols)}`);
    };
    return h("button", { type: "button", onclick, ...attributes }, content);
  }

  /** @param {number} at */
  #slot(at) {
    const slot = this.#button({ class: "slot" }, "", () => this.#choose(at));
    const swapWith = (/** @type {number} */ other) => {
      const symbols = this.symbols.with(at, this.symbols[other] ?? "");
      this.set(other < 0 ? symbols : symbols.with(other, this.symbols[at]));
    };
    this.#draggable(slot, () => (this.masked ? "" : this.symbols[at]), swapWith);
    return slot;
  }

  /** @param {number} at */
  #lock(at) {
    const title = `Hold position ${at + 1} for the next row`;
    const path = svg("path", { d: "M6 11h12v9H6zm3 0V8a3 3 0 0 1 6 0v3" });
    const icon = svg("svg", { viewBox: "0 0 24 24", "aria-hidden": true }, path);
    return this.#button({ class: "lock", "aria-label": title, title }, icon, () => this.#hold(at));
  }

  /** @param {string} symbol */
  #key(symbol) {
    const place = (at = this.cursor) => this.#place(symbol, at);
    const name = nameOf(this.rules, symbol);
    const title = `${name}. Type ${this.#pegKeys.keyFor(symbol)}`;
    const named = { class: "slot", "aria-label": name, title };
    const key = this.#button(named, peg(this.rules, symbol), place);
    const longPress = this.rules.repeats ? () => this.#fillWith(symbol) : undefined;
    this.#draggable(key, () => symbol, place, longPress);
    return key;
  }

  /**
   * @param {HTMLElement} source @param {() => string} symbolOf @param {(slot: number) => void} drop
   * @param {() => void} [longPress]
   */
  #draggable(source, symbolOf, drop, longPress) {
    const dropOn = (/** @type {Element | null} */ target) => {
      drop(this.slots.findIndex((slot) => slot.parentElement?.contains(target)));
      this.focus();
    };
    draggable(source, () => (symbolOf() ? peg(this.rules, symbolOf()) : null), dropOn, longPress);
  }

  #changed() {
    this.suggested = false;
    this.held = this.held.map((held, at) => held && this.symbols[at] !== "");
    this.#draw();
    this.onChange();
  }

  #draw() {
    const shown = this.unscored[0] ?? this;
    this.slots.forEach((slot, at) => {
      const symbol = shown.symbols[at] && this.masked ? "?" : shown.symbols[at];
      redraw(slot, symbol, () => [peg(this.rules, symbol)]);
      slot.ariaLabel = `Position ${at + 1}: ${symbol === "?" ? "hidden" : nameOf(this.rules, symbol)}`;
      slot.ariaCurrent = String(shown === this && at === this.cursor);
    });
    this.locks.forEach((lock, at) => {
      lock.ariaPressed = String(shown.held[at]);
      lock.disabled = !shown.symbols[at];
    });
  }
}
