/** The analysis board values a position and the guesses in it. The address holds all that it shows. */

import { post } from "../api.js";
import { queryOf, rulesOf } from "../catalogue.js";
import { button, count, fill, h, link, quiet, say, section } from "../dom.js";
import { takeEarlyKeys } from "../input.js";
import { boardPicker } from "../parts/boards.js";
import { Entry } from "../parts/entry.js";
import { Notice } from "../parts/notice.js";
import { spokenCode } from "../parts/pegs.js";
import {
  analysisPath,
  guessesIn,
  linkToAnalysis,
  rowAnalysisPath,
  rowsIn,
  solvePath,
  spelled,
  spoken,
} from "../parts/row-links.js";
import { Rows, sizeOf } from "../parts/rows.js";
import { split } from "../parts/split.js";
import { spell } from "../spelling.js";

const TITLE = "Analysis";
const GUESSES_KEPT = 4;
/** It marks an estimate. In small type, a tilde looks like a minus. */
const ABOUT = "≈";
const KEY =
  "Average: the guesses from here on, with the best play. Cost: how many more than the best.";
const LOST_KEY = "Lost: the codes that the attempts are too few for. Losing fewer comes first.";

/**
 * @typedef {import("../screen.js").Screen} Screen
 * @typedef {import("../parts/row-links.js").Typed} Typed
 */

/** @param {Screen} screen */
export async function analysis(screen) {
  const rules = (screen.rules = await rulesOf(screen.query));
  const rows = rowsIn(screen.query, rules);
  const found = await analyze(rules, rows, guessesIn(screen.query, rules).slice(-GUESSES_KEPT));
  if (!screen.signal.aborted) new AnalysisBoard(screen, rules, rows, found).open();
}

/** @param {Api.Rules} rules @param {Typed[]} rows @param {string[]} tried @returns {Promise<Api.Analysis>} */
function analyze(rules, rows, tried) {
  const guesses = tried.map((guess) => spell(rules, guess));
  return post("/analyze", { rules, rows: spelled(rules, rows), guesses });
}

class AnalysisBoard {
  #notice = new Notice();
  #summary = h("p", { class: "lead" });
  #table = h("table", { class: "values" });
  #key = quiet("");
  #parts = h("div", { class: "stack" });
  #partsPanel = h("section", { class: "panel parts", "aria-label": "The parts" }, this.#parts);

  /** @param {Screen} screen @param {Api.Rules} rules @param {Typed[]} rows @param {Api.Analysis} found */
  constructor(screen, rules, rows, found) {
    this.screen = screen;
    this.rules = rules;
    this.board = queryOf(rules);
    this.rows = rows;
    this.found = found;
    /** These guesses were entered or chosen here, and the last is shown. */
    this.tried = found.asked;
    /** This guess was asked for last. An answer about another does not take its place. */
    this.wanted = "";
    const submit = () => this.#submit();
    this.entry = new Entry(rules, screen.signal, { label: "The guess to try", submit });
    this.entry.enabled = found.best !== null;
  }

  get #shown() {
    const guess = this.tried.at(-1) ?? this.found.best;
    return this.found.guesses.find((each) => each.guess === guess);
  }

  open() {
    const { screen, rules, rows, found, entry } = this;
    const picker =
      !rows.length && boardPicker(rules, (board) => screen.go(analysisPath(board, [])));
    const values = entry.enabled && [section("Guesses", this.#table, this.#key), this.#partsPanel];
    const head = h("div", {}, h("h1", {}, TITLE), this.#summary);
    const panels = h("div", { class: "panels" }, this.#position(), ...(values || []));
    this.#draw();
    screen.show(
      TITLE,
      h("div", { class: "page analysis", ...sizeOf(rules) }, head, picker, panels),
    );
    say(found.sentence);
    if (!entry.enabled) return;
    entry.suggest(this.#shown?.guess ?? "");
    for (const key of takeEarlyKeys()) if (key !== "Enter" || !entry.suggested) entry.press(key);
  }

  /** Builds the rows, the controls for a guess, the codes left, and the ways out. */
  #position() {
    const { rules, board, rows, found, entry } = this;
    const drawn = new Rows(rules, "The rows");
    drawn.secret.hidden = true;
    drawn.show(spoken(rules, rows), entry.enabled ? entry.row : null, 0);
    linkToAnalysis(drawn, board, rows);
    const submit = button("Try this guess", () => this.#submit(), { class: "primary" });
    const controls = [entry.palette, h("div", { class: "actions" }, entry.eraser, submit)];
    const small = { class: "button small" };
    const ways = [
      rows.length > 0 && link("Back one row", rowAnalysisPath(board, rows, rows.length - 1), small),
      !found.remaining && link("Correct the rows in Solve", solvePath(board, rows), small),
    ];
    const dock = h(
      "div",
      { class: "dock" },
      ...(entry.enabled ? controls : []),
      this.#notice.element,
      found.codes.length > 1 &&
        quiet(`Codes left: ${found.codes.map((code) => spell(rules, code)).join(", ")}`, "tip"),
      ways.some(Boolean) && h("div", { class: "tools" }, ...ways),
    );
    return h(
      "div",
      { class: "panel position" },
      quiet(rules.description, "tip"),
      drawn.element,
      dock,
    );
  }

  #submit() {
    const { entry } = this;
    const guess = entry.code;
    if (!guess)
      return this.#notice.tell(`Place all ${count(this.rules.pegs, "peg")} first.`, "bad");
    entry.suggest(guess);
    this.wanted = guess;
    this.#notice.attempt(() => this.#try(guess), guess);
  }

  /** Values a guess unless that is done, and shows it if it is still wanted. @param {string} guess */
  async #try(guess) {
    const { rules, rows } = this;
    if (!this.found.guesses.some((each) => each.guess === guess)) {
      const guesses = withLast(this.tried, guess);
      this.found = await analyze(rules, rows, guesses);
      this.tried = guesses;
    }
    const known = (/** @type {string} */ one) =>
      this.found.guesses.some((each) => each.guess === one);
    this.#show(known(this.wanted) ? this.wanted : guess);
    this.#table.querySelector(".chosen")?.scrollIntoView({ block: "nearest" });
  }

  /** Shows a guess of the table, and puts it in the row to be changed. @param {string} guess */
  #choose(guess) {
    this.wanted = guess;
    this.entry.suggest(guess);
    this.#notice.tell("");
    this.#show(guess);
    this.#partsPanel.scrollIntoView({ block: "nearest" });
  }

  /** @param {string} guess */
  #show(guess) {
    if (this.screen.signal.aborted) return;
    this.tried = withLast(this.tried, guess);
    this.#draw();
    say(this.#shown?.sentence ?? "");
  }

  #draw() {
    const [{ rules, board, rows, found }, shown] = [this, this.#shown];
    this.screen.rename(analysisPath(board, rows, this.tried));
    this.#summary.textContent = found.sentence;
    if (!shown) return;
    const focused = this.#table.contains(document.activeElement);
    fill(this.#table, ...valueTable(rules, found, shown, (guess) => this.#choose(guess)));
    this.#key.textContent = hasLosses(found) ? `${KEY} ${LOST_KEY}` : KEY;
    if (focused) this.#table.querySelectorAll("button")[found.guesses.indexOf(shown)].focus();
    const { guess, parts, sentence } = shown;
    const into = (/** @type {Api.Part} */ { exact, near }) =>
      analysisPath(board, [...rows, { guess, exact, near }]);
    const largest = Math.max(...parts.map((part) => part.count));
    fill(
      this.#parts,
      h("h2", { class: "legend" }, "Parts of ", spokenCode(rules, guess)),
      h("p", {}, sentence),
      split(parts, { rules, largest, link: into }),
      quiet("The codes left after each score. Choose one to walk into it."),
    );
  }
}

/** Puts a guess at the end of the latest few. @param {string[]} guesses @param {string} guess */
function withLast(guesses, guess) {
  return [...guesses.filter((each) => each !== guess), guess].slice(-GUESSES_KEPT);
}

/** @param {Api.Analysis} found */
function hasLosses({ guesses }) {
  return guesses.some(({ lost }) => lost);
}

/**
 * Builds the head and the body of the table of guesses.
 * @param {Api.Rules} rules @param {Api.Analysis} found @param {Api.ValuedGuess} shown
 * @param {(guess: string) => void} choose
 */
function valueTable(rules, found, shown, choose) {
  const [{ guesses, remaining }, losses] = [found, hasLosses(found)];
  const names = ["Guess", "Average", losses && "Lost", "Cost"];
  const line = (/** @type {Api.ValuedGuess} */ { guess, total, lost, proved, verdict }) => {
    const [mark, chosen] = [proved ? "" : ABOUT, guess === shown.guess];
    const onclick = (/** @type {MouseEvent} */ { detail }) => detail < 2 && choose(guess);
    return h(
      "tr",
      { class: chosen && "chosen", onclick },
      h("th", { scope: "row" }, h("button", { "aria-pressed": chosen }, spokenCode(rules, guess))),
      h("td", {}, mark + (total / remaining).toFixed(3)),
      losses && h("td", {}, mark + lost.toLocaleString("en")),
      h("td", {}, verdict.replace("~", ABOUT)),
    );
  };
  const head = h("tr", {}, ...names.map((name) => name && h("th", { scope: "col" }, name)));
  return [h("thead", {}, head), h("tbody", {}, ...guesses.map(line))];
}
