/** The addresses that lead to a game. */

import { Refusal, get, hasToken, post, today } from "../api.js";
import { queryOf, rulesOf } from "../catalogue.js";
import { unstarted } from "../game/session.js";
import { showTable } from "../game/table.js";
import { remember } from "../memory.js";

/** @typedef {import("../screen.js").Screen} Screen */

/** The game that was last played, in any front end, if it is unfinished; or else a new one. @param {Screen} screen */
export async function home(screen) {
  /** @type {Api.Game[]} */
  const recent = hasToken() ? (await get("/games?limit=10")).items : [];
  const [last] = recent
    .filter((game) => game.version)
    .sort((a, b) => b.updated_at.localeCompare(a.updated_at));
  if (
    !last ||
    last.board.outcome ||
    last.over ||
    last.codemaker.remote ||
    (last.room && last.you === null)
  )
    return fresh(screen);
  screen.rename(`/game/${last.id}`);
  return showTable(screen, last);
}

/** @param {Screen} screen */
export async function fresh(screen) {
  const rules = await rulesOf(screen.query);
  remember("board", queryOf(rules));
  return showTable(screen, unstarted(rules));
}

/** @param {Screen} screen */
export async function stored(screen) {
  return showTable(screen, await gameAt(screen));
}

/** @param {Screen} screen */
export async function daily(screen) {
  const puzzle = {
    mode: "daily",
    rules: await rulesOf(screen.query),
    today: today(),
    day: screen.query.get("date"),
  };
  return showTable(screen, await post("/games", puzzle));
}

/** The game whose number is in the address. @param {Screen} screen @returns {Promise<Api.Game>} */
export async function gameAt({ argument }) {
  if (!/^[1-9]\d{0,8}$/.test(argument)) throw new Refusal("not-found", "There is no such game.");
  return get(`/games/${argument}`);
}
