/** The screen of a game. Its parts react to the input that is due. */

import { MODE_NAMES } from "../catalogue.js";
import { button, capital, count, h, say } from "../dom.js";
import { recall } from "../memory.js";
import { boardPicker } from "../parts/boards.js";
import { confirmed } from "../parts/dialog.js";
import { showRules } from "../parts/rules.js";
import { ending } from "./ending.js";
import { guessing } from "./guessing.js";
import { Session } from "./session.js";

/** @typedef {{board: HTMLElement, controls: HTMLElement, tools?: HTMLElement[], notes?: HTMLElement}} Part */

/** @param {import("../screen.js").Screen} screen @param {Api.Game} game */
export async function showTable(screen, game) {
  const session = new Session(screen, game);
  const part = await partFor(session);
  const room = game.room && (await import("./room.js")).room(session);
  const status = h("p", { class: "status" });
  const resign = button("Resign", () => giveUp(session), {
    class: "small",
  });
  const tools = h("div", { class: "tools" }, ...(part.tools ?? []), resign);
  const title = titleOf(game);
  const route = { guesser: "new", daily: "daily" }[game.mode];
  const picker = route && boardPicker(game.rules, (query) => screen.go(`/${route}?${query}`));
  const about = h(
    "p",
    { class: "quiet about" },
    `${capital(game.rules.name)}: ${game.rules.description}`,
  );
  const head = h("div", { class: "head" }, h("h1", {}, title), status, about);
  const dock = h(
    "div",
    { class: "dock" },
    session.notice.element,
    part.controls,
    ending(session),
    tools,
  );
  const table = h("div", { class: "table panel" }, head, room?.waiting, part.board, dock);

  session.watch((now, before) => {
    const { attempts_left: left, outcome, rows } = now.board;
    const watching = now.room && now.you === null;
    status.textContent =
      !now.started || now.over || outcome
        ? ""
        : left === null
          ? "No attempt limit"
          : `${count(left, "attempt")} left`;
    status.classList.toggle("urgent", left !== null && left <= 2);
    resign.textContent = !now.started ? "Leave" : now.mode === "race" ? "End the race" : "Resign";
    tools.hidden = Boolean(now.over || watching || (now.room && outcome));
    part.board.hidden = !now.started || outcome === "left";
    table.dataset.outcome = outcome ?? "";
    if (now.mode !== "race")
      rows.slice(before.board.rows.length).forEach((row) => say(row.sentence));
  });
  screen.show(
    title,
    h("div", { class: `stage ${game.mode}` }, picker, room?.standings, table, part.notes),
  );
  if (!recall("taught", false) && !screen.signal.aborted) showRules();
}

/** @param {Session} session @returns {Promise<Part>} */
async function partFor(session) {
  const { codemaker, mode } = session.game;
  if (codemaker.by_hand) return (await import("./grading.js")).grading(session);
  if (mode === "race") return (await import("./racing.js")).racing(session);
  return guessing(session);
}

/** @param {Api.Game} game */
function titleOf({ mode, day, codemaker, seats, you }) {
  if (mode === "duel") return `${seats[0].name}, break ${codemaker.name}’s code`;
  if (mode === "challenge")
    return you === null ? "Your challenge" : `${codemaker.name}’s challenge`;
  return day ? `${MODE_NAMES[mode]}, ${day}` : MODE_NAMES[mode];
}

/** @param {Session} session */
async function giveUp(session) {
  const sure =
    !session.game.started ||
    (await confirmed("Give up?", "The game ends here, with the code unbroken.", "Resign"));
  if (!sure) return;
  await session.notice.idle;
  if (!session.game.over) await session.notice.attempt(() => session.act("resignation"));
}
