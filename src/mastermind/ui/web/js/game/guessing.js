/** This part lets a person break the code, or watch a friend do so. */

import { button, count, h } from "../dom.js";
import { onGameKey } from "../input.js";
import { confirmed } from "../parts/dialog.js";
import { Entry } from "../parts/entry.js";
import { Rows } from "../parts/rows.js";
import { actionNamed } from "../session.js";
import { loadDraft, saveDraft } from "../storage.js";
import { perform } from "./actions.js";
import { assistToggle, isAssisted } from "./assist.js";
import { Notes } from "./notes.js";

const SCORED_ELSEWHERE = "An evaluator scores this game. Go on in the terminal or the desktop app.";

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
  const draftKey = (/** @type {Api.Game} */ { id }) => `${id} ${rules.description}`;
  let [touched, copied] = [false, 0];

  function restoreDraft() {
    const { turn, draft = [], held = [], struck = [] } = loadDraft(draftKey(session.state));
    entry.held = entry.held.map((_, at) => held[at] === true);
    entry.set(draft);
    if (turn !== session.state.board.turn) entry.clear();
    notes.set(struck);
    entry.onChange = notes.onChange = keepDraft;
  }

  function keepDraft() {
    const [game, { turn }] = [draftKey(session.state), session.state.board];
    touched = true;
    saveDraft({ game, turn, draft: entry.symbols, held: entry.held, struck: [...notes.struck] });
  }

  async function submit() {
    const [{ code }, { turn }] = [entry, session.state.board];
    if (!actionNamed(session.state, "guess")) return;
    if (!code) {
      if (touched || turn === 1) notice.tell(`Place all ${count(rules.pegs, "peg")} first.`, "bad");
      return;
    }
    entry.typedAhead = [];
    await notice.attempt(async () => {
      if (await isMeant(code)) await perform(context, { action: "guess", code, turn });
    }, `guess ${turn}`);
    if (session.state.board.turn === turn) entry.typedAhead = null;
  }

  /** Asks before a guess that looks like a slip. @param {string} code */
  async function isMeant(code) {
    const played = session.state.board.rows;
    const row = played.findIndex(({ guess }) => guess === code) + 1;
    if (row)
      return confirmed("The same guess?", `You played ${code} in row ${row}.`, "Play it again");
    if (!isAssisted(session.state) || !played.length) return true;
    const answer = await session.send({ action: "assist", code }).catch(() => undefined);
    const warning = answer?.assist?.warning; // a coach that cannot answer stops no guess
    return !warning || confirmed("That cannot be the code", warning, "Play it anyway");
  }

  /** Puts a hint's guess into an empty row, and makes Enter submit again. @param {Api.Answer} answer */
  function answered({ hint }) {
    if (hint?.guess && !entry.symbols.some(Boolean)) entry.suggest(hint.guess);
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
    if (board.turn !== before.board.turn) {
      entry.clear();
      [touched, copied] = [false, 0];
      entry.replayTypedAhead();
    }
    controls.hidden = notes.element.hidden = notes.toggle.hidden = !playing;
    send.ariaDisabled = String(!guess);
    send.textContent = guess?.label ?? "Waiting…";
    rows.showSecret(state.secret, board.revealed);
    rows.show(board.rows, playing ? entry.row : null, (board.attempts_left ?? 1) - Number(playing));
    if (codemaker.remote && !state.over) notice.tell(SCORED_ELSEWHERE);
    if (started && !before.started) entry.focus();
  });

  const assist = assistToggle(session, (known) => {
    rows.showLeft(known?.left);
    notes.showPossible(known?.symbols);
  });
  for (const tool of [assist, notes.toggle, notes.element])
    tool.addEventListener(
      "click",
      (event) => event instanceof UIEvent && event.detail && entry.focus(),
    );
  const tools = [assist, notes.toggle];
  return { board: rows.element, controls, tools, notes: notes.element, answered };
}
