/** This part lets the person who holds the code grade a solver's guesses. */

import { Refusal } from "../api.js";
import { button, fill, h, say } from "../dom.js";
import { onGameKey } from "../input.js";
import { Grader } from "../parts/grader.js";
import { spokenCode } from "../parts/pegs.js";
import { Rows } from "../parts/rows.js";
import { actionNamed } from "../session.js";
import { perform } from "./actions.js";
import { assistToggle } from "./assist.js";

/** @param {import("./screen.js").Context} context @returns {import("./screen.js").Part} */
export function grading(context) {
  const { session, notice, signal } = context;
  const { rules, codemaker, seats } = session.state;
  const rows = new Rows(rules, "Board", codemaker.code ? undefined : { verb: "Correct", pick });
  const grader = new Grader(rules.pegs);
  const send = button("", submit, { class: "primary" });
  const cancel = button("Cancel", () => correctRow(0));
  const buttons = h("div", { class: "actions" }, cancel, send);
  const asking = h("div", { class: "stack" }, grader.element, buttons);
  const offers = h("div", { class: "stack offers" });
  let correcting = 0;

  /** @param {Api.Row} _ @param {number} at */
  function pick(_, at) {
    if (actionNamed(session.state, "correct")) correctRow(at + 1);
  }

  /** Turns the grader to an earlier row, or with 0 to the waiting guess. @param {number} row */
  function correctRow(row) {
    const { board, over } = session.state;
    correcting = row;
    grader.set(board.rows[row - 1] ?? null);
    cancel.hidden = !row;
    offers.hidden = row > 0;
    asking.hidden = over || (!row && offers.hasChildNodes());
    send.textContent = row
      ? `Correct row ${row}`
      : (actionNamed(session.state, "grade")?.label ?? "Waiting…");
    if (row) rows.element.focus();
  }

  function submit() {
    const [{ score }, { turn, pending }] = [grader, session.state.board];
    if (!correcting && !pending) return;
    if (!score) notice.tell("Choose how many black pegs, and how many white.");
    else if (correcting) correct([{ row: correcting, ...score }]);
    else
      notice.attempt(() => perform(context, { action: "grade", turn, ...score }), `grade ${turn}`);
  }

  /** @param {Api.Change[]} changes */
  function correct(changes) {
    const { turn } = session.state.board;
    notice.attempt(() => perform(context, { action: "correct", turn, changes }), "correct");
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
      notice.tell(`${found.sentence} Pick a correction:`, "bad");
      fill(
        offers,
        ...found.offers.map((text, at) => button(text, () => correct(found.corrections[at]))),
      );
      correctRow(0);
      rows.element.focus(); // not a correction, which a doubled Enter would apply
    }
  }

  onGameKey(signal, (key) => {
    if (asking.hidden) return false;
    if (key === "Enter") submit();
    return key === "Enter" || grader.press(key);
  });

  session.watch((state) => {
    const { pending, attempts_left: left } = state.board;
    fill(offers);
    correctRow(0);
    rows.showSecret(codemaker.code);
    rows.show(
      state.board.rows,
      pending ? spokenCode(pending) : null,
      (left ?? 1) - (pending ? 1 : 0),
    );
    if (pending) say(`${seats[0].name} guesses ${[...pending].join(" ")}. Score it.`);
    if (actionNamed(state, "advance")) notice.attempt(advance, `advance ${state.version}`);
  });
  const tools = [assistToggle(session, (known) => rows.showLeft(known?.left))];
  return { board: rows.element, controls: h("div", { class: "stack" }, offers, asking), tools };
}
