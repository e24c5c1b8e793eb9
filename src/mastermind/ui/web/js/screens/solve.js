/** This screen helps with a real board. The browser keeps the rows, and the address shows them. */

import { post } from "../api.js";
import { hasNames, queryOf, rulesOf } from "../catalogue.js";
import { button, capital, count, dialogIsOpen, h, quiet, say } from "../dom.js";
import { onGameKey } from "../input.js";
import { boardPicker } from "../parts/boards.js";
import { EditableRows } from "../parts/editable-rows.js";
import { Entry } from "../parts/entry.js";
import { Grader } from "../parts/grader.js";
import { Notice } from "../parts/notice.js";
import {
  analysisPath,
  lens,
  linkToAnalysis,
  rowsIn,
  solvePath,
  spelled,
  spoken,
} from "../parts/row-links.js";
import { markNames, spell } from "../spelling.js";
import { latestWork, loadWork, saveWork, undone, withRows } from "./solve-storage.js";

const TITLE = "Solve a real board";
const ABOUT = "Enter each guess and its score. Choose a row to edit it, or its lens to analyze it.";

/**
 * @typedef {import("../screen.js").Screen} Screen
 * @typedef {import("../parts/row-links.js").Typed} Typed
 * @typedef {import("./solve-storage.js").Work} Work
 *
 * @typedef {object} Context Each piece of the screen is given this.
 * @property {Screen} screen
 * @property {Api.Rules} rules
 * @property {Work} work
 * @property {Api.Solution} found
 * @property {Notice} notice
 */

/** @param {Screen} screen */
export async function solve(screen) {
  const rules = (screen.rules = await rulesOf(screen.query, latestWork()?.board));
  const kept = loadWork(
    queryOf(rules),
    capital(rules.name) + (hasNames(rules) ? " in your set" : ""),
  );
  const linked = rowsIn(screen.query, rules);
  const work = linked.length ? withRows(kept, linked) : kept;
  const found = await solution(rules, work.rows);
  if (screen.signal.aborted) return;
  saveWork(work);
  screen.rename(solvePath(work.board, work.rows));

  const context = { screen, rules, work, found, notice: new Notice() };
  const { board, controls } = editor(context);
  const advice = adviceOn(context);
  const told = h("p", { class: "notice", "data-tone": found.remaining ? "good" : "bad" }, advice);
  const pasted = work.pasted && quiet(work.pasted, "pasted tip");
  const panel = h(
    "div",
    { class: "game solving panel" },
    h("div", { class: "head" }, h("h1", {}, TITLE), tools(context), quiet(ABOUT, "about")),
    board,
    h(
      "div",
      { class: "dock" },
      wayBack(context),
      pasted,
      told,
      offers(context),
      context.notice.element,
      controls,
    ),
  );
  const picker = boardPicker(rules, (to) => to === work.board || reopen(screen, to));
  screen.show(TITLE, h("div", { class: "stage" }, picker, panel));
  if (work.pasted) say(work.pasted);
  say(advice);

  /** @param {ClipboardEvent} event */
  const onPaste = (event) => {
    const text = event.clipboardData?.getData("text");
    if (!text?.trim() || dialogIsOpen()) return;
    event.preventDefault(); // or the dialog's field, once it has the focus, gets the text twice
    paste(context, text);
  };
  document.addEventListener("paste", onPaste, { signal: screen.signal });
}

/** Takes in a transcript, or with none asks for one. @param {Context} context @param {string} [text] */
async function paste(context, text) {
  const { pasteRows } = await import("./solve-paste.js");
  if (!context.screen.signal.aborted) pasteRows(context, (work) => store(context, work), text);
}

/** @param {Api.Rules} rules @param {Typed[]} rows @returns {Promise<Api.Solution>} */
function solution(rules, rows) {
  return post("/solve", { rules, rows: spelled(rules, rows) });
}

/** Shows a board's stored rows in this screen's place, so that Back leaves them whole. @param {Screen} screen @param {string} board */
function reopen(screen, board) {
  screen.rename(solvePath(board, []));
  screen.go(solvePath(board, []));
}

/** Stores and shows changed work, once its rows have been checked. @param {Context} context @param {Work} work */
async function store({ screen, rules }, work) {
  await solution(rules, work.rows);
  saveWork(work);
  reopen(screen, work.board);
}

/** Stores work, or says why not. @param {Context} context @param {Work} work */
function change(context, work) {
  context.notice.attempt(() => store(context, work));
}

/** @param {Context} context */
function isBroken({ rules, work, found }) {
  return found.remaining > 0 && work.rows.at(-1)?.exact === rules.pegs;
}

/** @param {Context} context */
function adviceOn(context) {
  const { rules, work, found } = context;
  if (isBroken(context))
    return `Broken: the code is ${spell(rules, work.rows.at(-1)?.guess ?? "")}.`;
  const codes = found.codes.map((code) => spell(rules, code));
  return found.sentence + (codes.length > 1 ? ` Codes left: ${codes.join(", ")}.` : "");
}

/** Builds Undo and Start over. @param {Context} context */
function tools(context) {
  const { work } = context;
  const small = (/** @type {unknown[]} */ needed) => ({ class: "small", disabled: !needed.length });
  return h(
    "div",
    { class: "tools" },
    button("Undo", () => change(context, undone(work)), small(work.earlier)),
    button("Start over", () => change(context, withRows(work, [])), small(work.rows)),
  );
}

/** Builds, for an empty board, the way to the rows that another board holds. @param {Context} context */
function wayBack({ screen, work }) {
  const other = !work.rows.length && latestWork();
  if (!other) return null;
  const label = `Back to your ${count(other.rows.length, "row")} on ${other.name}`;
  return button(label, () => reopen(screen, other.board), { class: "small way-back" });
}

/** Builds a button for each correction with which a code would fit. @param {Context} context */
function offers(context) {
  const { work, found } = context;
  const corrected = (/** @type {Api.Change[]} */ changes) =>
    work.rows.map((old, at) => {
      const { exact, near } = changes.find(({ row }) => row === at + 1) ?? old;
      return { guess: old.guess, exact, near };
    });
  const buttons = found.offers.map((text, at) =>
    button(text, () => change(context, withRows(work, corrected(found.corrections[at])))),
  );
  return h("div", { class: "stack offers" }, ...buttons);
}

/** Builds the rows, and the controls that add one or edit one. @param {Context} context */
function editor(context) {
  const { screen, rules, work, found, notice } = context;
  const rows = new EditableRows(rules, "Your rows", "Edit", open);
  const entry = new Entry(rules, screen.signal, { label: "The guess that you played", submit });
  const grader = new Grader(rules);
  const save = button("", submit, { class: "primary" });
  const cancel = button("Cancel", close);
  const drop = button("Delete", () => replaceRow(), { "aria-label": "Delete this row" });
  const buttons = h("div", { class: "actions" }, entry.eraser, drop, cancel, save);
  const controls = h("div", { class: "stack" }, entry.palette, grader.element, buttons);
  const shown = spoken(rules, work.rows);
  const toAnalysis = lens("Analyze this position", analysisPath(work.board, work.rows));
  const next = work.rows.length;
  let current = next;

  /** Turns the controls to a row, which is either played or the `next`. @param {number} at */
  function turnTo(at) {
    const played = work.rows.at(at);
    current = at;
    entry.onChange = grader.onChange = () => {};
    if (played || work.symbols) entry.set(played?.guess ?? work.symbols ?? []);
    else entry.suggest(found.guess ?? "");
    grader.set(played ?? work.marks ?? null);
    if (!played) entry.onChange = grader.onChange = keepNextRow;
    save.textContent = played ? `Save row ${at + 1}` : "Add this row";
    cancel.hidden = drop.hidden = !played;
    controls.hidden = !played && (isBroken(context) || !found.remaining);
    entry.enabled = !controls.hidden;
    notice.tell("");
    rows.standIn(at, entry.row);
    rows.show(shown, played || controls.hidden ? null : entry.row, 0);
    rows.current.append(toAnalysis);
    rows.mark("editing", [at + 1]);
  }

  function keepNextRow() {
    saveWork(Object.assign(work, { symbols: [...entry.symbols], marks: grader.marks }));
  }

  /** @param {number} at */
  function open(at) {
    if (at !== current) turnTo(at);
    entry.focus();
  }

  function close() {
    turnTo(next);
    rows.element.focus();
  }

  function submit() {
    const [guess, score] = [entry.code, grader.score];
    const { exact, near } = markNames(rules);
    if (guess && score) replaceRow({ guess, ...score });
    else notice.tell(`Fill the row, and choose how many ${exact} and ${near} pegs it got.`, "bad");
  }

  /** Replaces the current row, or with nothing deletes it. @param {...Typed} row */
  function replaceRow(...row) {
    const changed = withRows(work, work.rows.toSpliced(current, 1, ...row));
    const { symbols, marks } = work;
    change(context, current === next ? changed : { ...changed, symbols, marks });
  }

  onGameKey(screen.signal, (key) => {
    const cancels = key === "Escape" && current !== next;
    if (cancels) close();
    return cancels;
  });
  const opener = { class: "small paste-rows", "aria-haspopup": "dialog" };
  rows.element.append(button("Paste rows", () => paste(context), opener));
  rows.secret.hidden = true;
  turnTo(next);
  linkToAnalysis(rows, work.board, work.rows);
  rows.mark("suspect", [...found.suspects, ...found.together]);
  return { board: rows.element, controls };
}
