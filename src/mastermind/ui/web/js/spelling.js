/**
 * The page holds every code in its board's alphabet. These functions write codes and scores in the
 * player's own names, as the server writes and reads them.
 */

/** It stands for a hole that a guess leaves on purpose. */
export const BLANK = "_";

/** Splits text into what a reader takes for characters, such as whole emoji. @param {string} text */
export function characters(text) {
  return [...new Intl.Segmenter().segment(text)].map(({ segment }) => segment);
}

/** Finds how a symbol's peg looks, and what it is called. @param {Api.Rules} rules @param {string} symbol */
export function paintOf(rules, symbol) {
  return rules.palette.find((paint) => paint.symbol === symbol);
}

/** Writes a code, with longer names set apart. @param {Api.Rules} rules @param {string} code */
export function spell(rules, code) {
  const gap = rules.symbols.some((name) => characters(name).length > 1) ? " " : "";
  return [...code].map((symbol) => paintOf(rules, symbol)?.name ?? symbol).join(gap);
}

/** Words a code for a screen reader, peg by peg. @param {Api.Rules} rules @param {Iterable<string>} code */
export function aloud(rules, code) {
  /** @type {Record<string, string>} */
  const others = { [BLANK]: "blank", "?": "unknown", "": "empty" };
  return [...code].map((each) => paintOf(rules, each)?.name ?? others[each] ?? each).join(" ");
}

/** Names one peg, with its colour unless that is its name. @param {Api.Rules} rules @param {string} symbol */
export function nameOf(rules, symbol) {
  const [name, color] = [aloud(rules, [symbol]), paintOf(rules, symbol)?.color];
  return !color || color === name.toLowerCase() ? name : `${name}, ${color}`;
}

/** @param {Api.Rules} rules @param {{exact: number, near: number}} score */
export function scoreWords({ marks: [hit = "exact", miss = "near", none] }, { exact, near }) {
  return none && !exact && !near ? none : `${exact} ${hit}, ${near} ${miss}`;
}

/** Gives the words for an exact and a near peg of a score. @param {Api.Rules} rules */
export function markNames({ marks: [exact = "black", near = "white"] }) {
  return { exact, near };
}
