/**
 * An address can hold a board's rows, as `row=1122-1-0`, in its alphabet whatever its pegs are
 * called. Solve and Analysis read and write these.
 */

import { Refusal } from "../api.js";
import { h, svg } from "../dom.js";
import { BLANK, aloud, paintOf, scoreWords, spell } from "../spelling.js";

/** @typedef {{guess: string, exact: number, near: number}} Typed */

/** @param {URLSearchParams} query @param {Api.Rules} rules */
export function rowsIn(query, rules) {
  const rows = query.getAll("row").map(parseRow);
  for (const { guess } of rows) checkNumbered(rules, guess);
  return rows;
}

/** @param {URLSearchParams} query @param {Api.Rules} rules */
export function guessesIn(query, rules) {
  const guesses = query.getAll("guess");
  for (const guess of guesses) checkNumbered(rules, guess);
  return guesses;
}

/** Refuses a link's code that is in names, which spelling would misread. @param {Api.Rules} rules @param {string} code */
function checkNumbered(rules, code) {
  if (!rules.symbols.length || [...code].every((each) => each === BLANK || paintOf(rules, each)))
    return;
  const [{ symbol, name }] = rules.palette;
  const form = `A link gives each peg by its number, such as ${symbol} for ${name}.`;
  throw new Refusal("invalid-request", `“${code.slice(0, 40)}” is no code of this board. ${form}`);
}

/** Writes rows as a request takes them. @param {Api.Rules} rules @param {Typed[]} rows */
export function spelled(rules, rows) {
  return rows.map((row) => ({ ...row, guess: spell(rules, row.guess) }));
}

/** @param {string} text @returns {Typed} */
function parseRow(text) {
  const [, guess, exact, near] = /^([^-]+)-(\d{1,2})-(\d{1,2})$/.exec(text) ?? [];
  if (guess) return { guess, exact: Number(exact), near: Number(near) };
  const form = "a guess, its black pegs and its white pegs, as in 1122-1-0";
  throw new Refusal("invalid-request", `“${text.slice(0, 40)}” in this link is not ${form}.`);
}

/** @param {string} board It is the board's query. @param {Typed[]} rows */
function queryWith(board, rows) {
  return board + rows.map(({ guess, exact, near }) => `&row=${guess}-${exact}-${near}`).join("");
}

/** @param {string} board @param {Typed[]} rows */
export function solvePath(board, rows) {
  return `/solve?${queryWith(board, rows)}`;
}

/** @param {string} board @param {Typed[]} rows @param {string[]} guesses The last one is shown. */
export function analysisPath(board, rows, guesses = []) {
  return `/analyze?${queryWith(board, rows)}${guesses.map((each) => `&guess=${each}`).join("")}`;
}

/** Gives the analysis of the position in which a row was played. @param {string} board @param {Typed[]} rows @param {number} at */
export function rowAnalysisPath(board, rows, at) {
  return analysisPath(board, rows.slice(0, at), [rows[at].guess]);
}

/** Gives each row the sentence that a screen reader says. @param {Api.Rules} rules @param {Typed[]} rows @returns {Api.Row[]} */
export function spoken(rules, rows) {
  return rows.map((row, at) => ({
    ...row,
    sentence: `Row ${at + 1}: ${aloud(rules, row.guess)}. ${scoreWords(rules, row)}.`,
  }));
}

/** Ends each drawn row with a link to its analysis. @param {import("./rows.js").Rows} drawn @param {string} board @param {Typed[]} rows */
export function linkToAnalysis(drawn, board, rows) {
  drawn.element.classList.add("linked");
  rows.forEach((_, at) =>
    drawn.played.children[at].append(
      lens(`Analyze row ${at + 1}`, rowAnalysisPath(board, rows, at)),
    ),
  );
}

/** Builds the link at the end of a row. @param {string} title @param {string} path */
export function lens(title, path) {
  const shape = svg("path", { d: "M10.5 4a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13m5 11.5L20 20" });
  const icon = svg("svg", { viewBox: "0 0 24 24", "aria-hidden": true }, shape);
  return h("a", { class: "lens", href: `#${path}`, "aria-label": title, title }, icon);
}
