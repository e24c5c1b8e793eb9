/** This screen rates a finished game, guess by guess as the figures come in. */

import { count, fill, h, link, quiet, say, section } from "../dom.js";
import { nextLink } from "../game/ending.js";
import { marks, scoreWords, spokenCode } from "../parts/pegs.js";
import { sizeOf } from "../parts/rows.js";
import { Session, seatIn } from "../session.js";
import { codesChart, skillChart } from "./chart.js";
import { gameAt } from "./playing.js";

const MOST_ROWS = 100;
const ABOUT = "Skill is how good a guess was with what was known. Luck is how kind its score was.";

/** @param {import("../screen.js").Screen} screen */
export async function review(screen) {
  const game = await gameAt(screen);
  const session = new Session(game, screen.signal);
  const seat = seatIn(game, Number(screen.query.get("seat") ?? game.you ?? 0)) ?? game.seats[0];
  const all = Math.min(seat?.guesses ?? 0, MOST_ROWS);
  const summary = h("p", { class: "lead" }, "Rating the guesses…");
  const charts = h("div", { class: "columns" });
  const list = h("ol", { class: "turns", ...sizeOf(game.rules) });
  const tabs = game.seats.map((each) =>
    link(each.name, `/review/${game.id}?seat=${each.seat}`, { "aria-current": each === seat }),
  );
  const secret =
    game.secret &&
    h("div", { class: "legend", ...sizeOf(game.rules) }, "The code", spokenCode(game.secret));
  const back = link("Back to the board", `/game/${game.id}`);
  const links = h("div", { class: "actions narrow" }, back, nextLink(game));
  const others = tabs.length > 1 && h("div", { class: "chips" }, ...tabs);
  screen.page("Review", "", others, summary, secret, charts, quiet(ABOUT), list, links);

  for (let rows = 1; !screen.signal.aborted; rows++) {
    const answer = await session.send({ action: "review", seat: seat?.seat, rows });
    const rated = /** @type {Api.Review} */ (answer.review);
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
  const card = section(
    `Guess ${turn.turn}`,
    h(
      "div",
      { class: "legend" },
      spokenCode(turn.guess),
      marks(pegs, turn),
      quiet(scoreWords(turn)),
    ),
    h(
      "dl",
      { class: "figures" },
      figure("Skill", `${turn.estimate ? "about " : ""}${turn.skill}`),
      figure("Luck", String(turn.luck)),
      figure("Left", count(turn.remaining, "code")),
      figure("Engine’s guess", turn.best === turn.guess ? "the same" : turn.best),
    ),
    turn.explanation && quiet(turn.explanation),
  );
  return h("li", {}, card);
}
