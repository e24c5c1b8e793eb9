/** A solver guesses, and the person who holds the code grades. */

import { Refusal, get, post } from "../api.js";
import { button, fill, h, onGameKey, say } from "../dom.js";
import { field, form } from "../parts/forms.js";
import { Grader } from "../parts/grader.js";
import { spokenCode } from "../parts/pegs.js";
import { Rows } from "../parts/rows.js";

/** @param {import("./session.js").Session} session @returns {import("./table.js").Part} */
export function grading(session) {
  const { notice, screen } = session;
  const { rules, codemaker, seats } = session.game;
  const rows = new Rows(rules, "Board");
  const grader = new Grader(rules.pegs);
  const asking = h(
    "div",
    { class: "stack" },
    grader.element,
    button("Submit score", submit, { class: "primary" }),
  );
  const mending = h("div", { class: "stack offers" });

  async function submit() {
    const [{ score }, { due, board }] = [grader, session.game];
    if (score) await session.settled();
    if (due !== "grade" || notice.busy) return;
    if (score) notice.attempt(() => session.play("grades", { ...score, turn: board.turn }));
    else notice.tell("Choose how many black pegs, and how many white.");
  }

  async function advance() {
    const slow = setTimeout(() => notice.tell(`${seats[0].name} is thinking…`), 700);
    try {
      await session.act("advance");
      notice.tell("");
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error.code === "no-code-fits") offer(await get(`/games/${session.game.id}/diagnosis`));
    } finally {
      clearTimeout(slow);
    }
  }

  /** @param {Api.Solution} found */
  function offer(found) {
    const { turn } = session.game.board;
    const correct = (/** @type {number} */ at) =>
      session.act("corrections", { changes: found.corrections[at], turn });
    notice.tell(`${found.sentence} Pick a correction:`, "bad");
    fill(
      mending,
      ...found.offers.map((text, at) => button(text, () => notice.attempt(() => correct(at)))),
    );
    mending.querySelector("button")?.focus();
  }

  /** A code that was kept in the head is known once it is broken, or else is asked for. */
  function audit() {
    const input = h("input", { required: true, autocomplete: "off" });
    const check = async (/** @type {string} */ secret) => {
      const { mistakes } = /** @type {Api.Audit} */ (
        await post(`/games/${session.game.id}/audit`, { secret })
      );
      notice.tell(
        mistakes.join(" ") || "All your scores fit that code.",
        mistakes.length ? "bad" : "good",
      );
    };
    const { outcome, rows: played } = session.game.board;
    if (outcome === "won") check(played[played.length - 1].guess);
    else
      fill(
        mending,
        form("Check my scores", () => check(input.value), field("What was your code?", input)),
      );
  }

  onGameKey(
    screen.signal,
    (key) =>
      session.game.due === "grade" && (key === "Enter" ? (submit(), true) : grader.press(key)),
  );

  session.watch((game, before) => {
    const { board } = game;
    fill(mending);
    asking.hidden = game.over;
    rows.showSecret(codemaker.code);
    rows.show(
      board.rows,
      board.pending ? spokenCode(board.pending) : null,
      (board.attempts_left ?? 1) - Number(!!board.pending),
    );
    if (board.turn !== before.board.turn) grader.set(null);
    if (board.pending) say(`${seats[0].name} guesses ${[...board.pending].join(" ")}. Score it.`);
    if (game.due === "computer") advance();
    if (game.over && !codemaker.code && board.rows.length) audit();
  });
  return { board: rows.element, controls: h("div", { class: "stack grading" }, mending, asking) };
}
