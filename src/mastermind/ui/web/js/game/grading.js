/** This part lets the person who holds the code grade a solver's guesses. */

import { Refusal } from "../api.js";
import { button, fill, h, quiet, say } from "../dom.js";
import { onGameKey } from "../input.js";
import { EditableRows } from "../parts/editable-rows.js";
import { Grader } from "../parts/grader.js";
import { spokenCode } from "../parts/pegs.js";
import { actionNamed } from "../session.js";
import { aloud, markNames } from "../spelling.js";
import { perform } from "./actions.js";
import { assistToggle } from "./assist.js";

/** @param {import("./screen.js").Context} context @returns {import("./screen.js").Part} */
export function grading(context) {
  const { session, notice, signal } = context;
  const { rules, codemaker, seats } = session.state;
  const rows = new EditableRows(rules, "Board", "Correct", (at) => open(at + 1));
  const grader = new Grader(rules);
  const send = button("", submit, { class: "primary" });
  const cancel = button("Cancel", close);
  const buttons = h("div", { class: "actions" }, cancel, send);
  const asking = h("div", { class: "stack" }, grader.element, buttons);
  const offers = h("div", { class: "stack offers" });
  const tip = quiet("A wrong score? Choose its row to correct it.", "tip");
  /** It is the number of the row that is open, or 0 while the grader is for the waiting guess. */
  let correcting = 0;
  /** It holds what was chosen for the waiting guess when a row was opened. */
  let putAside = grader.marks;

  /** @param {number} row */
  function open(row) {
    if (!correcting) putAside = grader.marks;
    turnTo(row, session.state.board.rows[row - 1]);
    rows.element.focus();
  }

  function close() {
    notice.tell("");
    turnTo(0, putAside);
    rows.element.focus();
  }

  /** @param {number} row @param {{exact: number, near: number} | null} marks */
  function turnTo(row, marks) {
    correcting = row;
    grader.set(marks);
    drawControls();
  }

  function drawControls() {
    const { state } = session;
    const editable = Boolean(actionNamed(state, "correct"));
    rows.allowEditing(editable);
    rows.mark("editing", [correcting]);
    tip.hidden = !editable || correcting > 0;
    cancel.hidden = !correcting;
    offers.hidden = correcting > 0;
    asking.hidden = state.over || (!correcting && offers.hasChildNodes());
    send.textContent = correcting
      ? `Save row ${correcting}`
      : (actionNamed(state, "grade")?.label ?? "Waiting…");
  }

  function submit() {
    const [{ score }, { turn, pending }] = [grader, session.state.board];
    if (!correcting && !pending) return;
    const { exact, near } = markNames(rules);
    if (!score) notice.tell(`Choose how many ${exact} pegs, and how many ${near}.`);
    else if (correcting) correct([{ row: correcting, ...score }]);
    else
      notice.attempt(() => perform(context, { action: "grade", turn, ...score }), `grade ${turn}`);
  }

  /** @param {Api.Change[]} changes */
  function correct(changes) {
    const row = correcting;
    notice.attempt(async () => {
      await perform(context, { action: "correct", turn: session.state.board.turn, changes });
      if (correcting === row) turnTo(0, null);
    }, `correct ${row}`);
  }

  /** Has the solver guess. If no code fits the grades, it offers the corrections that would. */
  async function advance() {
    if (!actionNamed(session.state, "advance")) return;
    try {
      await perform(context, { action: "advance" });
    } catch (error) {
      if (!(error instanceof Refusal && error.code === "no-code-fits")) throw error;
      const { diagnosis: found } = await session.send({ action: "diagnose" });
      if (!found) return;
      const sentence = `${found.sentence} Pick a correction:`;
      say(sentence);
      fill(
        offers,
        h("p", { class: "notice", "data-tone": "bad" }, sentence),
        ...found.offers.map((text, at) => button(text, () => correct(found.corrections[at]))),
      );
      rows.mark("suspect", [...found.suspects, ...found.together]);
      drawControls();
      if (!correcting) rows.element.focus(); // not a correction, which a doubled Enter would apply
    }
  }

  onGameKey(signal, (key) => {
    if (asking.hidden) return false;
    if (key === "Enter") submit();
    else if (key === "Escape" && correcting) close();
    else return grader.press(key);
    return true;
  });

  session.watch((state, before) => {
    const { pending, attempts_left: left } = state.board;
    rows.showSecret(codemaker.code);
    rows.show(
      state.board.rows,
      pending ? spokenCode(rules, pending) : null,
      (left ?? 1) - (pending ? 1 : 0),
    );
    rows.mark("suspect", []);
    fill(offers);
    if (state.board.turn !== before.board.turn) {
      putAside = { exact: -1, near: -1 };
      if (!correcting) grader.set(null);
    }
    if (state.over) turnTo(0, null);
    else drawControls();
    if (pending) say(`${seats[0].name} guesses ${aloud(rules, pending)}. Score it.`);
    if (actionNamed(state, "advance")) notice.attempt(advance, `advance ${state.version}`);
  });
  const tools = [assistToggle(session, (known) => rows.showLeft(known?.left))];
  return {
    board: rows.element,
    controls: h("div", { class: "stack" }, offers, asking, tip),
    tools,
  };
}
