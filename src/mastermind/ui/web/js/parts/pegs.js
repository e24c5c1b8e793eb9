/** These functions draw pegs and scores. Text beside them always says the same. */

import { h, range } from "../dom.js";
import { BLANK, aloud, hasWords, paintOf } from "../spelling.js";

/**
 * Draws a symbol's peg, a blank, a hidden peg for `?`, or a hole for nothing.
 * @param {Api.Rules} rules @param {string} symbol
 */
export function peg(rules, symbol, order = 0) {
  const { label = symbol, fill, ink } = paintOf(rules, symbol) ?? {};
  const colors = fill && { "--fill": fill, "--on-fill": ink };
  const painted = hasWords([label]) ? "peg pair" : "peg";
  const kind = fill ? painted : symbol === BLANK ? "peg blank" : symbol ? "peg hidden" : "peg hole";
  return h("span", { class: kind, "aria-hidden": true, "--order": order, ...colors }, label);
}

/** @param {Api.Rules} rules @param {Iterable<string>} symbols */
export function code(rules, symbols) {
  return h("span", { class: "code" }, ...[...symbols].map((symbol, at) => peg(rules, symbol, at)));
}

/** Draws a code that is read aloud too. @param {Api.Rules} rules @param {string} symbols */
export function spokenCode(rules, symbols) {
  return h("span", { role: "img", "aria-label": aloud(rules, symbols) }, code(rules, symbols));
}

/** @param {"exact" | "near" | "none"} kind @param {number} [order] */
function mark(kind, order = 0) {
  return h("i", { class: `mark ${kind}`, "aria-hidden": true, "--order": order });
}

/** Draws one score peg beside its meaning. @param {"exact" | "near"} kind @param {string} text */
export function markLegend(kind, text) {
  return h("span", { class: "legend" }, h("span", { class: "marks" }, mark(kind)), text);
}

/** @param {number} pegs @param {{exact: number, near: number}} score */
export function marks(pegs, { exact, near }) {
  const each = range(pegs).map((at) =>
    mark(at < exact ? "exact" : at < exact + near ? "near" : "none", at),
  );
  return h("span", { class: "marks" }, ...each);
}
