/** The row being filled, and its palette. */

import { button, h, onGameKey, range, redraw, say, svg } from "../dom.js";
import { draggable } from "./dragging.js";
import { nameOf, peg } from "./pegs.js";

export class Entry {
  /** The slot that the next peg goes into, or -1 when the row is full. */
  cursor = 0;
  #suggested = false;
  masked = false;
  enabled = true;
  onChange = () => {};
  /** @type {string[] | null} While the row is being scored: the pegs given for the next. */
  ahead = null;

  /**
   * @param {Api.Rules} rules
   * @param {AbortSignal} signal
   * @param {{label: string, submit: () => void, holds?: boolean}} options
   */
  constructor(rules, signal, { label, submit, holds = false }) {
    this.rules = rules;
    this.submit = submit;
    this.symbols = range(rules.pegs).map(() => "");
    this.held = this.symbols.map(() => false);
    this.slots = this.symbols.map((_, at) => this.#slot(at));
    this.locks = holds ? this.symbols.map((_, at) => this.#lock(at)) : [];
    const cells = this.slots.map((slot, at) => h("span", { class: "cell" }, slot, this.locks[at]));
    this.row = h(
      "div",
      { class: "code entry", role: "group", "aria-label": label, tabindex: -1 },
      ...cells,
    );
    this.keys = [...rules.alphabet].map((symbol) => this.#key(symbol));
    const size = { "--colors": this.keys.length };
    this.palette = h(
      "div",
      { class: "palette", role: "group", "aria-label": "Pegs", ...size },
      ...this.keys,
    );
    this.eraser = button("Remove", (event) => this.#after(event, () => this.erase()));
    onGameKey(signal, (key) => this.enabled && this.#press(key));
    this.#draw();
  }

  get code() {
    return this.symbols.includes("") ? null : this.symbols.join("");
  }

  /** @param {Iterable<string>} symbols */
  set(symbols) {
    const given = [...symbols];
    this.symbols = this.symbols.map((_, at) =>
      this.rules.alphabet.includes(given[at]) ? given[at] : "",
    );
    this.cursor = this.symbols.indexOf("");
    this.#changed();
  }

  /** Fill the row, to be kept or typed over from the start. @param {string} code */
  suggest(code) {
    this.set(code);
    this.#suggested = true;
  }

  /** Start the next row with the pegs that are held. */
  next() {
    this.set(this.symbols.map((symbol, at) => (this.held[at] ? symbol : "")));
    /** @type {string[]} */
    const ahead = this.ahead ?? [];
    this.ahead = null;
    for (const symbol of ahead) this.place(symbol);
  }

  /** @param {string} symbol @param {number} at */
  place(symbol, at = this.cursor) {
    if (this.#suggested && at < 0) {
      this.set([]);
      at = 0;
    }
    this.ahead?.push(symbol);
    if (at < 0 || this.ahead) return;
    this.symbols[at] = symbol;
    const ahead = this.symbols.indexOf("", at);
    this.cursor = ahead < 0 ? this.symbols.indexOf("") : ahead;
    this.#changed();
  }

  /** The chosen peg, or else the last before the cursor that is not held. */
  erase() {
    const loose = range(this.rules.pegs).filter((at) => this.symbols[at] && !this.held[at]);
    const before = loose.findLast((at) => at < this.cursor) ?? loose.at(-1);
    const at = this.symbols[this.cursor] ? this.cursor : before;
    if (at === undefined) return;
    this.symbols[(this.cursor = at)] = "";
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

  /** @param {string} key */
  #press(key) {
    const symbol = key.normalize("NFKC").toLowerCase();
    const last = this.rules.pegs - 1;
    if (key === "Enter") this.submit();
    else if (key === "Backspace" || key === "Delete") this.erase();
    else if (key === "ArrowLeft")
      this.#choose(this.cursor < 0 ? last : Math.max(this.cursor - 1, 0));
    else if (key === "ArrowRight")
      this.#choose(this.cursor < 0 ? 0 : Math.min(this.cursor + 1, last));
    else if (symbol === "l" && this.locks.length)
      this.#hold(this.symbols[this.cursor] ? this.cursor : this.symbols.findLastIndex(Boolean));
    else if (symbol.length === 1 && this.rules.alphabet.includes(symbol)) this.place(symbol);
    else return false;
    if (key !== "Enter") this.focus();
    return true;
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
   * After a click or a tap the focus rests on the row, so that Enter submits it.
   * @param {MouseEvent} event @param {() => void} change
   */
  #after(event, change) {
    change();
    if (event.detail) this.focus();
    else if (!this.masked) say(`Row: ${this.symbols.map((symbol) => symbol || "empty").join(" ")}`);
  }

  /** @param {number} at */
  #slot(at) {
    const slot = button("", (event) => this.#after(event, () => this.#choose(at)), {
      class: "slot",
    });
    draggable(
      slot,
      () => (this.masked ? "" : this.symbols[at]),
      (target) => {
        const [other, symbols] = [this.#slotAt(target), [...this.symbols]];
        symbols[at] = this.symbols[other] ?? "";
        if (other >= 0) symbols[other] = this.symbols[at];
        this.set(symbols);
        this.focus();
      },
    );
    return slot;
  }

  /** @param {number} at */
  #lock(at) {
    const label = `Hold position ${at + 1} for the next row`;
    const onclick = (/** @type {MouseEvent} */ event) => this.#after(event, () => this.#hold(at));
    const icon = svg(
      "svg",
      { viewBox: "0 0 24 24", "aria-hidden": true },
      svg("path", { d: "M6 11h12v9H6zm3 0V8a3 3 0 0 1 6 0v3" }),
    );
    return h(
      "button",
      { type: "button", class: "lock", "aria-label": label, title: label, onclick },
      icon,
    );
  }

  /** @param {string} symbol */
  #key(symbol) {
    const onclick = (/** @type {MouseEvent} */ event) =>
      this.#after(event, () => this.place(symbol));
    const key = h(
      "button",
      { type: "button", class: "slot", "aria-label": nameOf(symbol), onclick },
      peg(symbol),
    );
    draggable(
      key,
      () => symbol,
      (target) => {
        this.place(symbol, this.#slotAt(target));
        this.focus();
      },
    );
    return key;
  }

  /** @param {Element | null} target */
  #slotAt(target) {
    return this.slots.findIndex((slot) => slot.parentElement?.contains(target));
  }

  #changed() {
    this.#suggested = false;
    this.held = this.held.map((held, at) => held && this.symbols[at] !== "");
    this.#draw();
    this.onChange();
  }

  #draw() {
    this.slots.forEach((slot, at) => {
      const symbol = this.symbols[at] && this.masked ? "?" : this.symbols[at];
      redraw(slot, symbol, () => [peg(symbol)]);
      slot.ariaLabel = `Position ${at + 1}: ${symbol === "?" ? "hidden" : symbol ? nameOf(symbol) : "empty"}`;
      slot.ariaCurrent = String(at === this.cursor);
    });
    this.locks.forEach((lock, at) => {
      lock.ariaPressed = String(this.held[at]);
      lock.disabled = !this.symbols[at];
    });
  }
}
