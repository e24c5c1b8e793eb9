/** A grader takes a score in black and white pegs. It starts empty, so a doubled Enter gives none. */

import { capital, h, range } from "../dom.js";
import { markNames } from "../spelling.js";
import { markLegend } from "./pegs.js";

export class Grader {
  /** It is called when the player clicks a number, or reaches one with the arrow keys. */
  onChange = () => {};

  /** @param {Api.Rules} rules */
  constructor(rules) {
    const [{ pegs }, { exact, near }] = [rules, markNames(rules)];
    const radios = (/** @type {string} */ name) =>
      range(pegs + 1).map((value) => h("input", { type: "radio", name, value }));
    this.exact = radios("exact");
    this.near = radios("near");
    const groups = [group("exact", exact, this.exact), group("near", near, this.near)];
    const letters = Math.max(exact.length, near.length);
    this.element = h("div", { class: "grader", "--pegs": pegs, "--letters": letters }, ...groups);
    this.element.addEventListener("change", () => this.onChange());
  }

  /** Gives what is chosen so far, with -1 for a number that is not. */
  get marks() {
    const [exact, near] = [this.exact, this.near].map((radios) =>
      radios.findIndex((each) => each.checked),
    );
    return { exact, near };
  }

  get score() {
    const { exact, near } = this.marks;
    const won = exact === this.exact.length - 1;
    return exact < 0 || (near < 0 && !won) ? null : { exact, near: Math.max(near, 0) };
  }

  /** @param {{exact: number, near: number} | null} score */
  set(score) {
    this.exact.forEach((radio, at) => (radio.checked = at === score?.exact));
    this.near.forEach((radio, at) => (radio.checked = at === score?.near));
  }

  /** Takes a typed score: the first digit is black and the second white. @param {string} key */
  press(key) {
    if (key === "Backspace") this.set(null);
    if (!/^\d$/.test(key) || Number(key) >= this.exact.length) return key === "Backspace";
    if (this.near.some((radio) => radio.checked)) this.set(null);
    const radio = (this.exact.some((each) => each.checked) ? this.near : this.exact)[Number(key)];
    radio.checked = true;
    radio.focus();
    return true;
  }
}

/** @param {"exact" | "near"} kind @param {string} mark @param {HTMLInputElement[]} radios */
function group(kind, mark, radios) {
  const label = `${capital(mark)}, ${kind}`;
  const numbers = radios.map((radio) => h("label", {}, radio, h("span", {}, radio.value)));
  return h(
    "div",
    { role: "radiogroup", "aria-label": label },
    markLegend(kind, label),
    h("span", { class: "numbers" }, ...numbers),
  );
}
