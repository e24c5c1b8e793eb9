/** A person breaks the code, with the coach at hand. */

import { get } from "../api.js";
import { button, count, h, onGameKey } from "../dom.js";
import { keepScraps, recall, remember, scrapsOf } from "../memory.js";
import { confirmed } from "../parts/dialog.js";
import { Entry } from "../parts/entry.js";
import { Rows } from "../parts/rows.js";
import { Notes } from "./notes.js";

/** @param {import("./session.js").Session} session @returns {import("./table.js").Part} */
export function guessing(session) {
  const { notice, screen } = session;
  const { rules } = session.game;
  const entry = new Entry(rules, screen.signal, { label: "Your guess", submit, holds: true });
  const rows = new Rows(rules, "Board", { verb: "Copy", pick: (row) => copy(row.guess) });
  const notes = new Notes(rules, entry);
  const send = button("Submit guess", submit, { class: "primary" });
  const controls = h(
    "div",
    { class: "stack" },
    entry.palette,
    h("div", { class: "actions" }, entry.eraser, send),
  );
  const hint = button("Hint", () => session.settled().then(() => notice.attempt(takeHint)), {
    class: "small",
  });
  const assist = button("Assist", toggleAssist, {
    class: "small",
    title: "Show what is left, and warn of slips",
  });
  let touched = false;
  let copied = 0;

  const assisting = () => session.game.hints && recall("assist", false);
  const key = () => `${session.game.id} ${rules.description}`;

  function restore() {
    const { turn, draft = [], held = [], struck = [] } = scrapsOf(key());
    entry.held = entry.held.map((_, at) => held[at] === true);
    entry.set(draft);
    if (turn !== session.game.board.turn) entry.next();
    notes.set(struck);
    entry.onChange = notes.onChange = changed;
  }

  function changed() {
    const { board } = session.game;
    touched = true;
    keepScraps({
      game: key(),
      turn: board.turn,
      draft: entry.symbols,
      held: entry.held,
      struck: [...notes.struck],
    });
  }

  /** @param {string} guess */
  function copy(guess) {
    entry.set([...guess].map((symbol, at) => (entry.held[at] ? entry.symbols[at] : symbol)));
    entry.focus();
  }

  async function submit() {
    const { code } = entry;
    const { turn } = session.game.board;
    if (code) await session.settled();
    if (notice.busy || session.game.due !== "guess") return;
    if (code) notice.attempt(async () => (await meant(code)) && play(code, turn));
    else if (touched || turn === 1)
      notice.tell(`Place all ${count(rules.pegs, "peg")} first.`, "bad");
  }

  /** @param {string} code @param {number} turn */
  async function play(code, turn) {
    const ahead = (entry.ahead = /** @type {string[]} */ ([]));
    await session.play("guesses", { code, turn }).finally(() => {
      if (entry.ahead === ahead) entry.ahead = null;
    });
  }

  /** @param {string} code */
  async function meant(code) {
    const { id, board } = session.game;
    const row = board.rows.findIndex(({ guess }) => guess === code) + 1;
    if (row)
      return confirmed("The same guess?", `You played ${code} in row ${row}.`, "Play it again");
    if (!assisting() || !board.rows.length) return true;
    const { warning } = /** @type {Api.Assist} */ (await get(`/games/${id}/assist?guess=${code}`));
    return !warning || confirmed("That cannot be the code", warning, "Play it anyway");
  }

  async function takeHint() {
    const told = /** @type {Api.Hint} */ (await session.act("hints"));
    notice.tell(`Hint ${told.step} of 3: ${told.sentence}`, "good");
    if (told.guess && !entry.symbols.some(Boolean)) {
      entry.suggest(told.guess);
      entry.focus();
    }
  }

  function toggleAssist() {
    remember("assist", !assisting());
    showAssist();
  }

  async function showAssist() {
    const { id, board } = session.game;
    assist.ariaPressed = String(assisting());
    /** @type {Api.Assist | null} */
    const known =
      assisting() && board.rows.length ? await get(`/games/${id}/assist`).catch(() => null) : null;
    if (board.turn !== session.game.board.turn) return;
    rows.showLeft(assisting() ? (known?.left ?? null) : null);
    notes.showPossible(assisting() ? known?.symbols : undefined);
  }

  onGameKey(screen.signal, (pressed) => {
    const played = session.game.board.rows;
    if (pressed !== "ArrowUp" || !entry.enabled || !played.length) return false;
    copy(played[played.length - 1 - (copied++ % played.length)].guess);
    return true;
  });

  // After a click or a tap on a tool, Enter is for the row again.
  const tools = [hint, assist, notes.toggle];
  for (const tool of tools)
    tool.addEventListener("click", (event) => event.detail && entry.focus());
  notes.element.addEventListener("click", (event) => event.detail && entry.focus());

  restore();
  session.watch((game, before) => {
    const { board, codemaker } = game;
    const playing =
      game.started && !board.outcome && !codemaker.remote && !(game.room && game.you === null);
    if (game.id !== before.id) {
      keepScraps({ game: `${before.id} ${rules.description}` });
      changed();
    }
    if (board.turn !== before.board.turn) {
      entry.next();
      [touched, copied] = [false, 0];
    }
    entry.enabled = playing;
    controls.hidden = !playing;
    notes.element.hidden = notes.toggle.hidden = !playing;
    hint.hidden = assist.hidden = !playing || !game.hints;
    send.ariaDisabled = String(game.due !== "guess");
    send.textContent = game.due === "guess" ? "Submit guess" : "Waiting for the others…";
    rows.showSecret(game.secret, board.revealed);
    rows.show(board.rows, playing ? entry.row : null, (board.attempts_left ?? 1) - Number(playing));
    if (codemaker.remote && !game.over)
      notice.tell("An evaluator scores this game. Go on in the terminal or the desktop app.");
    if (game === before || board.turn !== before.board.turn) showAssist();
    if (game.started && !before.started) entry.focus();
  });
  return {
    board: rows.element,
    controls,
    tools,
    notes: notes.element,
  };
}
