/** These fields name the pegs and the marks of a player's own set, and show how the pegs will look. */

import { Refusal, get } from "../api.js";
import { catalogue } from "../catalogue.js";
import { button, fill, h, quiet } from "../dom.js";
import { characters } from "../spelling.js";
import { field } from "./forms.js";
import { spokenCode } from "./pegs.js";

const PAUSE_MS = 200; // of typing, before the pegs are drawn again
const USUAL_ALPHABET = /^(1\d*|0\d{9})$/;
const MARK_FIELDS = ["Exact", "Near", "Nothing"];

export class SetFields {
  #symbols = textInput("pink, green, … or RGBY");
  #marks = MARK_FIELDS.map(() => textInput(""));
  #swatches = catalogue.set_colors.map((color) => this.#swatch(color));
  #preview = h("div", { class: "set-preview", role: "status" });
  #timer = 0;
  #onCount;

  /** @param {Api.Rules} rules @param {(named: number) => void} onCount It hears how many pegs are named. */
  constructor(rules, onCount) {
    const own = rules.symbols.length || (!rules.preset && !USUAL_ALPHABET.test(rules.alphabet));
    this.#onCount = onCount;
    this.#symbols.value = own ? listOf(rules.palette.map(({ name }) => name)) : "";
    this.#marks.forEach((input, at) => (input.value = rules.marks[at] ?? ""));
    this.#symbols.addEventListener("input", () => this.#changed(PAUSE_MS));
    for (const input of this.#marks) input.addEventListener("input", () => this.#requireMarks());
    const marks = MARK_FIELDS.map((label, at) => field(label, this.#marks[at]));
    this.element = h(
      "div",
      { class: "stack" },
      quiet("Tap the colours of your set, in your order. This browser remembers it."),
      h("div", { class: "swatches", role: "group", "aria-label": "Your set" }, ...this.#swatches),
      field("Or type names, initials or emoji", this.#symbols),
      this.#preview,
      quiet("Your words or signs for a score, such as Fermi, Pico and Bagels."),
      h("div", { class: "fields" }, ...marks),
    );
    this.#changed();
  }

  /** Gives the part of a board's query that these fields hold. */
  get query() {
    const typed = this.#marks.map(({ value }) => value.trim());
    const marks = typed.slice(0, typed.findLastIndex(Boolean) + 1);
    return [queryOf("symbols", this.#names), queryOf("marks", marks)].filter(Boolean).join("&");
  }

  /** One mark alone is no way to write a score. */
  #requireMarks() {
    const begun = this.#marks.some(({ value }) => value.trim());
    for (const input of this.#marks.slice(0, 2)) input.required = begun;
  }

  clear() {
    for (const input of [this.#symbols, ...this.#marks]) input.value = "";
    this.#requireMarks();
    this.#changed();
  }

  get #names() {
    return namesIn(this.#symbols.value);
  }

  /** @param {Api.Color} color */
  #swatch({ name, fill, ink }) {
    const flip = () => {
      const others = this.#names.filter((each) => each.toLowerCase() !== name);
      this.#symbols.value = listOf(others.length < this.#names.length ? others : [...others, name]);
      this.#changed();
    };
    const named = { "aria-label": name, title: name };
    return button("", flip, { class: "swatch", ...named, "--fill": fill, "--on-fill": ink });
  }

  /** @param {number} [pause] */
  #changed(pause = 0) {
    const names = this.#names.map((name) => name.toLowerCase());
    for (const each of this.#swatches) each.ariaPressed = String(names.includes(each.title));
    this.#onCount(names.length);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#showPegs(), pause);
  }

  /** Draws the named pegs as the server paints them, or says why it will not. */
  async #showPegs() {
    const [text, names] = [this.#symbols.value, this.#names];
    if (!names.length) return fill(this.#preview);
    const drawn = await get(`/rules?pegs=1&${queryOf("symbols", names)}`).then(
      (rules) => spokenCode(rules, rules.alphabet),
      (error) => {
        if (!(error instanceof Refusal)) throw error;
        return quiet(error.message);
      },
    );
    if (text === this.#symbols.value) fill(this.#preview, drawn);
  }
}

/** @param {string} placeholder */
function textInput(placeholder) {
  return h("input", {
    placeholder,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
  });
}

/** Reads names that commas part, or else spaces, or that are one character each. @param {string} text */
function namesIn(text) {
  const [listed] = [/[,，、]/, /\s/].filter((gap) => gap.test(text.trim()));
  const names = listed ? text.split(listed) : characters(text);
  return names.map((name) => name.trim()).filter(Boolean);
}

/** Writes names for the field. A comma keeps a single one from being read as initials. @param {string[]} names */
function listOf(names) {
  return names.join(", ") + (names.length === 1 ? "," : "");
}

/** @param {string} parameter @param {string[]} values */
function queryOf(parameter, values) {
  return String(new URLSearchParams(values.map((value) => [parameter, value])));
}
