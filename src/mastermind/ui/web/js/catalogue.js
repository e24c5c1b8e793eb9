/** The presets, solvers and colours, as the server has them; and the board that was last chosen. */

import { get } from "./api.js";
import { recall } from "./memory.js";

export const catalogue = /** @type {Api.Catalogue} */ (await get("/catalogue"));
export const LEVELS = ["easy", "hard", "impossible"];
export const PRESETS = [...new Set([...LEVELS, ...Object.keys(catalogue.presets)])];

/** @type {Record<string, string>} */
export const MODE_NAMES = {
  guesser: "Break the code",
  daily: "Daily puzzle",
  maker: "Code maker",
  race: "Solver race",
  duel: "Duel",
  room: "Room",
  challenge: "Challenge",
  "games-api": "Open game",
};

/** A board as the query of a link. @param {Api.Rules} rules */
export function queryOf({ preset, pegs, alphabet, repeats, attempts }) {
  const limit = attempts ? `&attempts=${attempts}` : "";
  return preset
    ? `preset=${preset}`
    : `pegs=${pegs}&alphabet=${alphabet}&repeats=${repeats}${limit}`;
}

/** The board that a link names, or else the last one. @param {URLSearchParams} query */
export async function rulesOf(query) {
  const named = query.has("preset") || query.has("pegs");
  const choice = named ? query : new URLSearchParams(recall("board", "preset=easy"));
  const preset = PRESETS.find((name) => name === choice.get("preset"));
  return preset
    ? catalogue.presets[preset]
    : /** @type {Api.Rules} */ (await get(`/rules?${choice}`));
}
