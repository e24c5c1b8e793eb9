/** This module keeps what was entered in Solve, for each board, with the steps that Undo takes back. */

import { recall, remember } from "../storage.js";

/**
 * @typedef {import("../parts/row-links.js").Typed} Typed
 *
 * @typedef {object} Work It is everything that was entered for one board.
 * @property {string} board It is the board's query.
 * @property {string} name
 * @property {Typed[]} rows
 * @property {Typed[][]} earlier It holds the rows before each change, the latest last.
 * @property {string} [pasted] It tells how a transcript was read, until the next change.
 * @property {string[]} [symbols] They are the pegs of the next row, once it has been begun.
 * @property {{exact: number, near: number}} [marks] They are as much of its score as was chosen.
 */

const BOARDS_KEPT = 20;
const STEPS_KEPT = 50;

const allWork = () => recall("solving", /** @type {Work[]} */ ([]));

/** Finds the board with rows that was last shown. */
export function latestWork() {
  return allWork().find(({ rows }) => rows.length);
}

/** @param {string} board @param {string} name @returns {Work} */
export function loadWork(board, name) {
  return allWork().find((each) => each.board === board) ?? { board, name, rows: [], earlier: [] };
}

/** @param {Work} work */
export function saveWork(work) {
  const others = allWork().filter(({ board }) => board !== work.board);
  remember("solving", [work, ...others].slice(0, BOARDS_KEPT));
}

/** Puts other rows on a board, as a step that can be undone. @param {Work} work @param {Typed[]} rows @returns {Work} */
export function withRows(work, rows) {
  if (JSON.stringify(rows) === JSON.stringify(work.rows)) return work;
  const earlier = [...work.earlier, work.rows].slice(-STEPS_KEPT);
  return { board: work.board, name: work.name, rows, earlier };
}

/** @param {Work} work @returns {Work} */
export function undone({ board, name, earlier }) {
  return { board, name, rows: earlier.at(-1) ?? [], earlier: earlier.slice(0, -1) };
}
