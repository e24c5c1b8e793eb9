/** How a game ended, and where to go from there. */

import { get, post } from "../api.js";
import { queryOf } from "../catalogue.js";
import { button, count, h, link, redraw, say } from "../dom.js";
import { copyButton } from "../parts/forms.js";

/** @param {import("./session.js").Session} session */
export function ending(session) {
  const element = h("div", { class: "ending stack" });
  session.watch((game, before) => {
    element.hidden = !game.over || game.board.outcome === "left";
    if (element.hidden) return;
    const drawn = redraw(element, game.room?.rematch ?? false, () => content(session));
    if (before.over && drawn && game !== before) say("A rematch is open.");
    if (!before.over) {
      game.ending.forEach(say);
      queueMicrotask(() => element.querySelector("h2")?.focus()); // no button, or a doubled Enter would press it
    }
  });
  return element;
}

/** @param {import("./session.js").Session} session */
function content(session) {
  const { game } = session;
  const own = game.room ? game.you !== null : !game.seats.some((seat) => seat.solver);
  const won = own && game.board.outcome === "won";
  const [first, ...rest] = won
    ? [`Broken in ${count(game.board.rows.length, "guess")}`, ...game.ending]
    : game.ending;
  const lines = h("p", {}, rest.join(" · "));
  if (game.mode === "duel")
    get(`/games/${game.id}/duel`).then(
      (duel) => lines.after(h("p", { class: "strong" }, duel.sentence)),
      () => {},
    );
  const share =
    game.share &&
    h("textarea", { readonly: true, rows: 2, "aria-label": "Text to share" }, game.share);
  const review = game.board.rows.length > 0 && link("Review", `/review/${game.id}`);
  const actions = h(
    "div",
    { class: "actions" },
    review,
    share && copyButton("Share", share),
    onward(session),
  );
  return [h("h2", { tabindex: -1 }, first), lines, share, actions];
}

/** @param {import("./session.js").Session} session */
function onward({ game, screen, notice }) {
  const [board, primary] = [queryOf(game.rules), { class: "button primary" }];
  if (game.mode === "challenge") return link("Set a challenge", `/challenge?${board}`, primary);
  if (game.mode === "duel") return link("Swap roles", `/duel/${game.id}`, primary);
  if (game.mode === "maker" || game.mode === "race")
    return link("Again", `/${game.mode}?${board}`, primary);
  if (!game.room) return link("New game", `/new?${board}`, primary);
  const rematch = async () => screen.go(`/game/${(await post(`/games/${game.id}/rematch`)).id}`);
  return button(
    game.room.rematch ? "Join the rematch" : "Rematch",
    () => notice.attempt(rematch),
    primary,
  );
}
