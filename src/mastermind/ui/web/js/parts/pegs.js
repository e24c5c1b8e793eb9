/** These functions draw pegs and scores. Text beside them always says the same. */

import { catalogue } from "../catalogue.js";
import { h, range } from "../dom.js";

/** Draws a symbol's peg, a hidden one for `?`, or a hole for nothing. @param {string} symbol */
export function peg(symbol, order = 0) {
  const color = catalogue.colors[symbol];
  const colors = color ? { "--fill": color.fill, "--on-fill": color.ink } : {};
  const kind = color ? "peg" : symbol ? "peg hidden" : "peg hole";
  return h("span", { class: kind, "aria-hidden": true, "--order": order, ...colors }, symbol);
}

/** @param {Iterable<string>} symbols */
export function code(symbols) {
  return h("span", { class: "code" }, ...[...symbols].map((symbol, at) => peg(symbol, at)));
}

/** Draws a code that is read aloud too. @param {string} symbols */
export function spokenCode(symbols) {
  return h("span", { role: "img", "aria-label": [...symbols].join(" ") }, code(symbols));
}

/** @param {string} symbol */
export function nameOf(symbol) {
  return `${symbol}, ${catalogue.colors[symbol].name}`;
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

/** @param {{exact: number, near: number}} score */
export function scoreWords({ exact, near }) {
  return `${exact} exact, ${near} near`;
}
