/** This part lets a person break the code, or watch a friend do so. */

import { button, count, h, range, redraw } from "../dom.js";
import { onGameKey, takeEarlyKeys } from "../input.js";
import { confirmed } from "../parts/dialog.js";
import { Entry } from "../parts/entry.js";
import { code as pegsOf } from "../parts/pegs.js";
import { Rows } from "../parts/rows.js";
import { actionNamed } from "../session.js";
import { spell } from "../spelling.js";
import { loadDraft, saveDraft } from "../storage.js";
import { perform } from "./actions.js";
import { assistToggle, isAssisted } from "./assist.js";
import { Notes } from "./notes.js";

const SCORED_ELSEWHERE = "An evaluator scores this game. Go on in the terminal or the desktop app.";

/** Lists the symbols that the rules and the revealed pegs leave at each position. @param {Api.Game} state */
function leftByPegs({ board, rules }) {
  const elsewhere = rules.repeats ? [] : board.revealed.map(({ symbol }) => symbol);
  const open = [...rules.alphabet].filter((symbol) => !elsewhere.includes(symbol)).join("");
  return range(rules.pegs).map(
    (at) =>
      board.revealed.find(({ position }) => position === at)?.symbol ??
      (at || rules.leading_zero ? open : open.replace("0", "")),
  );
}

/** @param {import("./screen.js").Context} context @returns {import("./screen.js").Part} */
export function guessing(context) {
  const { session, notice, signal } = context;
  const { rules } = session.state;
  const entry = new Entry(rules, signal, { label: "Your guess", submit, holds: true });
  const rows = new Rows(rules, "Board", { verb: "Copy", pick: (row) => entry.copy(row.guess) });
  const notes = new Notes(rules, entry);
  const send = button("", () => entry.submit(), { class: "primary" });
  const buttons = h("div", { class: "actions" }, entry.eraser, send);
  const controls = h("div", { class: "stack" }, entry.palette, buttons);
  const ahead = h("div", { class: "ahead", "aria-hidden": true });
  rows.current.after(ahead);
  const draftKey = (/** @type {Api.Game} */ { id }) => `${id} ${rules.description}`;
  let [touched, copied] = [false, 0];

  function restoreDraft() {
    const {
      turn,
      draft = [],
      held = [],
      struck = [],
      suggested,
    } = loadDraft(draftKey(session.state));
    entry.held = entry.held.map((_, at) => held[at] === true);
    entry.set(draft);
    entry.suggested = suggested === true;
    if (turn !== session.state.board.turn) entry.clear();
    notes.set(struck);
    notes.onChange = keepDraft;
    entry.onChange = () => {
      touched = true;
      keepDraft();
      drawTypedAhead();
    };
  }

  function keepDraft() {
    const [game, { turn }] = [draftKey(session.state), session.state.board];
    const { symbols: draft, held } = entry.unscored[0] ?? entry;
    saveDraft({ game, turn, draft, held, struck: [...notes.struck], suggested: entry.suggested });
  }

  /** Draws what is typed while a row is being scored, in place of the empty rows below it. */
  function drawTypedAhead() {
    const { rows: played, attempts_left: left } = session.state.board;
    const typed = [...entry.unscored, entry]
      .slice(1, left ?? undefined)
      .map(({ symbols }) => symbols)
      .filter((symbols) => symbols.some(Boolean));
    redraw(ahead, [typed, played.length], () =>
      typed.map((symbols, at) => {
        const number = h("span", { class: "number" }, String(played.length + at + 2));
        return h("div", { class: "row" }, number, pegsOf(rules, symbols));
      }),
    );
    [...rows.empty.children].forEach((row, at) => row.toggleAttribute("hidden", at < typed.length));
    ahead.lastElementChild?.scrollIntoView({ block: "nearest" });
  }

  function submit() {
    const busy = entry.unscored.length > 0;
    if (busy ? !touched : !actionNamed(session.state, "guess")) return;
    if (!entry.code) {
      if (touched || session.state.board.turn === 1)
        notice.tell(`Place all ${count(rules.pegs, "peg")} first.`, "bad");
      return;
    }
    entry.queueRow();
    [touched, copied] = [false, 0];
    if (!busy) playUnscored();
  }

  /** Sends the first unscored row. If it is not played, the player gets it back. */
  async function playUnscored() {
    const [code, { turn }] = [entry.unscored[0].symbols.join(""), session.state.board];
    if (actionNamed(session.state, "guess")) {
      await notice.attempt(async () => {
        if (await isMeant(code))
          await perform(context, { action: "guess", code: spell(rules, code), turn });
      }, `guess ${turn}`);
    }
    if (session.state.board.turn === turn) entry.takeBack();
  }

  /** Goes on to the next row. The last may have been played in another tab. @param {string} [played] */
  function nextRow(played) {
    const [sent] = entry.unscored;
    const typedAhead = Boolean(sent) && touched;
    if (!sent) entry.clear();
    else if (sent.symbols.join("") === played) entry.rowScored();
    else entry.takeBack();
    [touched, copied] = [typedAhead, 0];
    if (entry.unscored.length) playUnscored();
  }

  /** Asks before a guess that looks like a slip. A strict board refuses those itself. @param {string} code */
  async function isMeant(code) {
    if (rules.strict) return true;
    const played = session.state.board.rows;
    const row = played.findIndex(({ guess }) => guess === code) + 1;
    if (row)
      return confirmed(
        "The same guess?",
        `You played ${spell(rules, code)} in row ${row}.`,
        "Play it again",
      );
    if (!isAssisted(session.state) || !played.length) return true;
    const answer = await session
      .send({ action: "assist", code: spell(rules, code) })
      .catch(() => undefined);
    const warning = answer?.assist?.warning; // a coach that cannot answer stops no guess
    return !warning || confirmed("That cannot be the code", warning, "Play it anyway");
  }

  /** Puts a hint's guess into an empty row, and makes Enter submit again. @param {Api.Answer} answer */
  function answered({ hint }) {
    const empty = !entry.unscored.length && !entry.symbols.some(Boolean);
    if (hint?.guess && empty) entry.suggest(hint.guess);
    if (hint?.peg && entry.suggested) entry.clear(); // that guess was chosen without the peg
    if (hint) entry.focus();
  }

  onGameKey(signal, (key) => {
    const played = session.state.board.rows;
    if (key !== "ArrowUp" || !entry.enabled || !played.length) return false;
    entry.copy(played[played.length - 1 - (copied++ % played.length)].guess);
    return true;
  });

  restoreDraft();
  session.watch((state, before) => {
    const { board, codemaker, started, role, trouble } = state;
    const guess = actionNamed(state, "guess");
    const waits = role === "breaker" && started && !board.outcome && !codemaker.remote && !trouble;
    const playing = (entry.enabled = Boolean(guess) || waits);
    if (state.id !== before.id) {
      saveDraft({ game: draftKey(before) });
      keepDraft();
    }
    if (board.turn !== before.board.turn) nextRow(board.rows.at(-1)?.guess);
    controls.hidden = notes.element.hidden = notes.toggle.hidden = !playing;
    send.ariaDisabled = String(!guess);
    send.textContent = guess?.label ?? "Waiting…";
    rows.showSecret(state.secret ?? codemaker.code, board.revealed);
    rows.show(board.rows, playing ? entry.row : null, (board.attempts_left ?? 1) - Number(playing));
    drawTypedAhead();
    ahead.hidden = !playing;
    if (codemaker.remote && !state.over) notice.tell(SCORED_ELSEWHERE);
    if (started && !before.started) entry.focus();
  });
  // Keys that were typed blind go only into a board on which there was nothing to see.
  const blank = !session.state.board.rows.length && !entry.symbols.some(Boolean);
  const early = signal.aborted ? [] : takeEarlyKeys();
  if (blank && entry.enabled)
    for (const key of early) if (touched || key !== "Enter") entry.press(key);

  const assist = assistToggle(session, (known) => {
    rows.showLeft(known?.left);
    notes.showPossible(known?.symbols ?? leftByPegs(session.state));
  });
  for (const tool of [assist, notes.toggle, notes.element])
    tool.addEventListener(
      "click",
      (event) => event instanceof UIEvent && event.detail && entry.focus(),
    );
  const tools = [assist, notes.toggle];
  return { board: rows.element, controls, tools, notes: notes.element, answered };
}
