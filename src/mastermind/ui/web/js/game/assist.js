/** Assist shows how many codes each row leaves, and which symbols can still be where. */

import { button, capital } from "../dom.js";
import { actionNamed } from "../session.js";
import { recall, remember } from "../storage.js";

/** Tells whether the player wants assist, and this game allows it. @param {Api.Game} state */
export function isAssisted(state) {
  return state.hints && recall("assist", false);
}

/**
 * Builds the button that turns assist on and off.
 * @param {import("../session.js").Session} session
 * @param {(known?: Api.Assist) => void} show It is called whenever the rows or the choice change.
 */
export function assistToggle(session, show) {
  const flip = () => {
    remember("assist", !isAssisted(session.state));
    refresh();
  };
  const toggle = button("", flip, { class: "small" });
  const rowsOf = (/** @type {Api.Game} */ state) => JSON.stringify(state.board.rows);

  async function refresh() {
    const { state } = session;
    toggle.ariaPressed = String(isAssisted(state));
    if (!isAssisted(state) || !state.board.rows.length) return show();
    const answer = await session.send({ action: "assist" }).catch(() => undefined);
    if (isAssisted(state) && rowsOf(state) === rowsOf(session.state)) show(answer?.assist);
  }

  session.watch((state, before) => {
    const action = actionNamed(state, "assist");
    toggle.hidden = !action;
    toggle.textContent = action?.label ?? "";
    toggle.title = capital(action?.about ?? "");
    if (state === before || rowsOf(state) !== rowsOf(before)) refresh();
  });
  return toggle;
}
