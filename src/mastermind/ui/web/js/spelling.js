/**
 * The page holds every code in its board's alphabet. These functions write codes and scores in the
 * player's own names, as the server writes and reads them.
 */

/** It stands for a hole that a guess leaves on purpose. */
export const BLANK = "_";
const SEGMENTER = new Intl.Segmenter();

/** Splits text into what a reader takes for characters, such as whole emoji. @param {string} text */
export function characters(text) {
  return [...SEGMENTER.segment(text)].map(({ segment }) => segment);
}

/** Tells whether any of these names is longer than one character. @param {string[]} names */
export function hasWords(names) {
  return names.some((name) => name.length > 1 && characters(name).length > 1);
}

/** Finds how a symbol's peg looks, and what it is called. @param {Api.Rules} rules @param {string} symbol */
export function paintOf(rules, symbol) {
  return rules.palette.find((paint) => paint.symbol === symbol);
}

/** Writes a code, with longer names set apart. @param {Api.Rules} rules @param {string} code */
export function spell(rules, code) {
  const gap = hasWords(rules.symbols) ? " " : "";
  return [...code].map((symbol) => paintOf(rules, symbol)?.name ?? symbol).join(gap);
}

/** Words a code for a screen reader, peg by peg. @param {Api.Rules} rules @param {Iterable<string>} code */
export function aloud(rules, code) {
  /** @type {Record<string, string>} */
  const others = { [BLANK]: "blank", "?": "unknown", "": "empty" };
  return [...code].map((each) => paintOf(rules, each)?.name ?? others[each] ?? each).join(" ");
}

/** Names one peg by its label, its name and its colour, each once. @param {Api.Rules} rules @param {string} symbol */
export function nameOf(rules, symbol) {
  const paint = paintOf(rules, symbol);
  if (!paint) return aloud(rules, [symbol]);
  return [...new Set([paint.label, paint.name, paint.color])].join(", ");
}

/** @param {Api.Rules} rules @param {{exact: number, near: number}} score */
export function scoreWords({ marks: [hit = "exact", miss = "near", none] }, { exact, near }) {
  if (none && !exact && !near) return none;
  return hasWords([hit, miss])
    ? `${exact} ${hit}, ${near} ${miss}`
    : `${exact}${hit} ${near}${miss}`;
}

/** Gives the words for an exact and a near peg of a score. @param {Api.Rules} rules */
export function markNames({ marks: [exact = "black", near = "white"] }) {
  return { exact, near };
}
