/** The hints that a game has had stay in a list, newest first, through later hints and reloads. */

import { h, redraw, say } from "../dom.js";

const NO_MORE = "There is no further hint before your next guess.";

/**
 * Builds the list. `answered` takes a new hint out of the notice, which would repeat it.
 * @param {import("./screen.js").Context} context
 */
export function hintList({ session, notice }) {
  const element = h("ol", { class: "hints", tabindex: 0, "aria-label": "Hints" });
  let known = session.state.board.told.length;

  session.watch(({ board: { told }, over }, before) => {
    element.hidden = over || !told.length;
    redraw(element, told, () =>
      told.toReversed().map(({ turn, sentence }) => h("li", {}, `Turn ${turn}. ${sentence}`)),
    );
    if (told.length !== before.board.told.length) element.scrollTop = 0;
  });

  /** @param {Api.Answer} answer */
  function answered({ hint, said = [] }) {
    if (!hint) return;
    const { length } = session.state.board.told;
    notice.tell(length === known ? NO_MORE : "");
    known = length;
    said.forEach(say);
  }
  return { element, answered };
}
