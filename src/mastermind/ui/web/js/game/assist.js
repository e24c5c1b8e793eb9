/** Assist shows how many codes each row leaves, and which symbols can still be where. */

import { button, capital } from "../dom.js";
import { confirmed } from "../parts/dialog.js";
import { actionNamed } from "../session.js";
import { recall, remember } from "../storage.js";

const GAMES_KEPT = 30;

const assistedGames = () => recall("assisted", /** @type {string[]} */ ([]));
const keyOf = (/** @type {Api.Game} */ { id, title, rules }) => `${id} ${title} ${rules.name}`;

/**
 * Tells whether the player has turned assist on for this game. It counts as help, so no other game
 * inherits it.
 * @param {Api.Game} state
 */
export function isAssisted(state) {
  return state.hints && assistedGames().includes(keyOf(state));
}

/** @param {Api.Game} state @param {boolean} on */
function keepChoice(state, on) {
  const others = assistedGames().filter((key) => key !== keyOf(state));
  remember("assisted", on ? [keyOf(state), ...others].slice(0, GAMES_KEPT) : others);
}

/**
 * Builds the button that turns assist on and off.
 * @param {import("../session.js").Session} session
 * @param {(known?: Api.Assist) => void} show It is called whenever the clues or the choice change.
 */
export function assistToggle(session, show) {
  const toggle = button("", flip, { class: "small" });
  const isOn = () => toggle.ariaPressed === "true";
  const ask = () => session.send({ action: "assist" }).catch(() => undefined);
  const cluesOf = (/** @type {Api.Game} */ { board }) =>
    JSON.stringify([board.rows, board.revealed]);

  async function flip() {
    const [on, { label = "", question } = {}] = [!isOn(), actionNamed(session.state, "assist")];
    if (on && question && !(await confirmed(`${label}?`, question, label))) return;
    toggle.ariaPressed = String(on);
    // The choice is kept under the game's number, which a preview gets with its first command.
    if (!session.state.id) return ask();
    keepChoice(session.state, on);
    refresh();
  }

  async function refresh() {
    const { state } = session;
    toggle.ariaPressed = String(isAssisted(state));
    if (!isOn() || !(state.board.rows.length || state.board.revealed.length)) return show();
    const answer = await ask();
    if (isOn() && cluesOf(state) === cluesOf(session.state)) show(answer?.assist);
  }

  session.watch((state, before) => {
    const action = actionNamed(state, "assist");
    toggle.hidden = !action;
    toggle.textContent = action?.label ?? "";
    toggle.title = capital(action?.about ?? "");
    if (state.id && !before.id) keepChoice(state, isOn());
    if (state === before || cluesOf(state) !== cluesOf(before)) refresh();
  });
  return toggle;
}
