/** A finished game, rated guess by guess as the figures come in. */

import { get } from "../api.js";
import { queryOf } from "../catalogue.js";
import { count, fill, h, link, say } from "../dom.js";
import { marks, scoreWords, spokenCode } from "../parts/pegs.js";
import { sizeOf } from "../parts/rows.js";
import { codesChart, skillChart } from "./chart.js";
import { gameAt } from "./playing.js";

const MOST_ROWS = 100;

/** @param {import("../screen.js").Screen} screen */
export async function review(screen) {
  const game = await gameAt(screen);
  const wanted = Number(screen.query.get("seat") ?? game.you ?? 0);
  const seat = game.seats.find((each) => each.seat === wanted) ?? game.seats[0];
  const all = Math.min(seat?.guesses ?? 0, MOST_ROWS);
  const [summary, charts] = [
    h("p", { class: "lead" }, "Rating the guesses…"),
    h("div", { class: "columns" }),
  ];
  const list = h("ol", { class: "turns", ...sizeOf(game.rules) });
  const tabs = game.seats.map((each) =>
    link(each.name, `/review/${game.id}?seat=${each.seat}`, { "aria-current": each === seat }),
  );
  const secret =
    game.secret &&
    h("div", { class: "legend", ...sizeOf(game.rules) }, "The code", spokenCode(game.secret));
  const about = h(
    "p",
    { class: "quiet" },
    "Skill is how good a guess was with what was known. Luck is how kind its score was.",
  );
  const onward = [
    link("Back to the board", `/game/${game.id}`),
    link("New game", `/new?${queryOf(game.rules)}`, { class: "button primary" }),
  ];
  const others = tabs.length > 1 && h("div", { class: "chips" }, ...tabs);
  screen.page(
    "Review",
    "",
    others,
    summary,
    secret,
    charts,
    about,
    list,
    h("div", { class: "actions narrow" }, ...onward),
  );

  for (let rows = 1; !screen.signal.aborted; rows++) {
    const rated = /** @type {Api.Review} */ (
      await get(`/games/${game.id}/review?seat=${seat?.seat ?? 0}&rows=${rows}`)
    );
    if (rated.turns.length === rows) {
      list.append(turnCard(rated.turns[rows - 1], game.rules.pegs));
      fill(charts, codesChart(rated.turns, all), skillChart(rated.turns, all));
    }
    if (rows >= all || rated.turns.length < rows) {
      if (rated.costliest)
        list.children[rated.costliest - 1]
          .querySelector("h2")
          ?.append(h("span", { class: "badge" }, "costliest"));
      say((summary.textContent = rated.summary));
      return;
    }
  }
}

/** @param {Api.Rated} turn @param {number} pegs */
function turnCard(turn, pegs) {
  /** @param {string} name @param {string} value */
  const figure = (name, value) => h("div", {}, h("dt", {}, name), h("dd", {}, value));
  return h(
    "li",
    { class: "panel stack" },
    h("h2", {}, `Guess ${turn.turn}`),
    h(
      "div",
      { class: "legend" },
      spokenCode(turn.guess),
      marks(pegs, turn),
      h("span", { class: "quiet" }, scoreWords(turn)),
    ),
    h(
      "dl",
      { class: "figures" },
      figure("Skill", `${turn.estimate ? "about " : ""}${turn.skill}`),
      figure("Luck", String(turn.luck)),
      figure("Left", count(turn.remaining, "code")),
      figure("Engine’s guess", turn.best === turn.guess ? "the same" : turn.best),
    ),
    turn.explanation && h("p", { class: "quiet" }, turn.explanation),
  );
}
