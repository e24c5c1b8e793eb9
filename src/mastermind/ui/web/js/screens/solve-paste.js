/** This dialog reads a pasted transcript into the rows of Solve, and asks what is in doubt. */

import { post } from "../api.js";
import { button, count, dialogIsOpen, fill, h, quiet } from "../dom.js";
import { openDialog } from "../parts/dialog.js";
import { field } from "../parts/forms.js";
import { Notice } from "../parts/notice.js";
import { scoreWords, spell } from "../spelling.js";
import { withRows } from "./solve-storage.js";

/**
 * @typedef {import("../parts/row-links.js").Typed} Typed
 * @typedef {import("./solve-storage.js").Work} Work
 * @typedef {{label: string, rows: Typed[], next: (rows: Typed[]) => Promise<unknown>}} Choice
 */

const HEADINGS_SHOWN = 3;
const HEADING_LENGTH = 40;
const ROWS_SHOWN = 3;
const OTHER_BOARD =
  "For other pegs, colours or marks, cancel and change the board at the top. This text is kept.";

/** A text that gave no rows stays here, to be tried again on another board. */
let unread = "";

/**
 * Opens the dialog. It reads a `text` at once, and closes again if nothing is left to ask.
 * @param {import("./solve.js").Context} context @param {(work: Work) => Promise<void>} store
 * @param {string} [text]
 */
export function pasteRows({ rules, work }, store, text) {
  if (dialogIsOpen()) return;
  const notice = new Notice();
  const example = spell(rules, rules.alphabet.repeat(11).slice(-rules.pegs));
  const area = h("textarea", {
    rows: 6,
    required: true,
    spellcheck: "false",
    autocapitalize: "off",
  });
  area.value = unread = text ?? unread;
  const question = h("div", { class: "stack" });
  const advice = quiet(OTHER_BOARD, "other-board");
  const send = h("button", { class: "primary" }, "Read the rows");
  const form = h(
    "form",
    { class: "stack paste" },
    field("A guess and its score on each line", area),
    quiet(`Such as “${example} 1 0”. Numbers, labels and the bars of a table can stay.`),
    notice.element,
    advice,
    question,
    h(
      "div",
      { class: "actions" },
      button("Cancel", () => dialog.close()),
      send,
    ),
  );
  const dialog = openDialog("Paste rows", form);
  /** @type {string[]} */
  let headings = [];

  async function read() {
    ask("", []);
    const sent = area.value;
    const found = /** @type {Api.PastedRows} */ (await post("/rows", { rules, text: sent }));
    if (sent !== area.value) return;
    headings = found.skipped;
    if (!found.readings?.length) return place(found.rows ?? []);
    const choices = found.readings.map(({ about, rows }) => ({ label: about, rows, next: place }));
    ask("What does B mean in these rows?", choices);
  }

  /** Takes rows that go on from the board's own. For any others it asks. @param {Typed[]} rows */
  async function place(rows) {
    if (!rows.length) return notice.tell("No line of this text is a row.", "bad");
    if (work.rows.every((row, at) => isSame(row, rows[at]))) return keep([], rows);
    const own = count(work.rows.length, "row");
    ask(`The board has ${own} already.`, [
      { label: `Add below the ${own}`, rows, next: () => keep(work.rows, rows) },
      { label: `Replace the ${own}`, rows: [], next: () => keep([], rows) },
    ]);
  }

  /** @param {Typed[]} above @param {Typed[]} rows */
  async function keep(above, rows) {
    if (!dialog.open) return;
    const changed = withRows(work, [...above, ...rows]);
    await store({ ...changed, pasted: report(rows.length, headings) });
    unread = "";
  }

  /** Puts a question in the place of the button, or with no choices takes it away. @param {string} title @param {Choice[]} choices */
  function ask(title, choices) {
    const heading = h("h3", { tabindex: -1 }, title);
    fill(question, heading, ...choices.map(choiceButton));
    [question.hidden, send.hidden] = [!choices.length, choices.length > 0];
    if (choices.length) heading.focus(); // not a choice, which a doubled Enter would take
  }

  /** @param {Choice} choice */
  function choiceButton({ label, rows, next }) {
    const lines = rows
      .slice(0, ROWS_SHOWN)
      .map((row) => `${spell(rules, row.guess)}: ${scoreWords(rules, row)}`);
    if (rows.length > ROWS_SHOWN) lines.push(`and ${rows.length - ROWS_SHOWN} more`);
    return h(
      "button",
      { type: "button", class: "choice", onclick: () => notice.attempt(() => next(rows)) },
      h("strong", {}, label),
      ...lines.map((line) => h("span", { class: "quiet" }, line)),
    );
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    notice.attempt(read, area.value);
  });
  area.addEventListener("input", () => {
    unread = area.value;
    ask("", []);
  });
  ask("", []);
  if (text) notice.attempt(read, area.value);
}

/** @param {Typed} row @param {Typed} [other] */
function isSame({ guess, exact, near }, other) {
  return guess === other?.guess && exact === other.exact && near === other.near;
}

/** Says how many rows were read, and which lines were not rows. @param {number} rows @param {string[]} headings */
function report(rows, headings) {
  const read = `Read ${count(rows, "row")}.`;
  if (!headings.length) return read;
  const quoted = headings
    .slice(0, HEADINGS_SHOWN)
    .map((line) => `“${line.slice(0, HEADING_LENGTH)}${line.length > HEADING_LENGTH ? "…" : ""}”`);
  if (headings.length > HEADINGS_SHOWN) quoted.push(`and ${headings.length - HEADINGS_SHOWN} more`);
  return `${read} Taken as ${headings.length > 1 ? "headings" : "a heading"}: ${quoted.join(", ")}.`;
}
