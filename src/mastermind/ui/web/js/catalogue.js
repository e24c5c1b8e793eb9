/** The catalogue lists what the server offers: boards, modes, solvers and colours. */

import { get } from "./api.js";
import { recall } from "./storage.js";

/** @type {Api.Catalogue} */
export let catalogue;
export const LEVELS = ["easy", "hard", "impossible"];
const BOARD_PARAMETERS = ["preset", "pegs", "colors", "alphabet", "repeats", "attempts"];

export async function loadCatalogue() {
  catalogue ??= await get("/catalogue");
}

/** Lists the presets, with the three levels first. */
export function presetNames() {
  return [...new Set([...LEVELS, ...Object.keys(catalogue.presets)])];
}

/** Tells whether a mode asks for anything before it starts. @param {{options: Api.Option[]}} mode */
export function hasForm({ options }) {
  return options.some(({ labels }) => labels.length);
}

/** Writes a board as the query of a link. @param {Api.Rules} rules */
export function queryOf({ preset, pegs, alphabet, repeats, attempts }) {
  if (preset) return `preset=${preset}`;
  const limit = attempts ? `&attempts=${attempts}` : "";
  return `pegs=${pegs}&alphabet=${alphabet}&repeats=${repeats}${limit}`;
}

/**
 * Picks out the board that a link names.
 * @param {URLSearchParams} query @param {string} usual It stands in for none, and is by default the last one played.
 */
export function boardQuery(query, usual = recall("board", "preset=easy")) {
  const named = [...query].filter(([name]) => BOARD_PARAMETERS.includes(name));
  return String(new URLSearchParams(named)) || usual;
}

/** Asks for the rules of that board. @param {URLSearchParams} query @param {string} [usual] @returns {Promise<Api.Rules>} */
export function rulesOf(query, usual) {
  return get(`/rules?${boardQuery(query, usual)}`);
}
