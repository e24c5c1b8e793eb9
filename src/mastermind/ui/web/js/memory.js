/** What this browser remembers. Where storage is off or full, it lasts until the page is left. */

/** @type {Map<string, unknown>} */
const fallback = new Map();
const GAMES_KEPT = 30;

/** @template T @param {string} key @param {T} otherwise @returns {T} */
export function recall(key, otherwise) {
  let value = fallback.get(key);
  try {
    value ??= JSON.parse(localStorage.getItem(`mastermind.${key}`) ?? "null");
  } catch {
    // Unreadable, so the default stands.
  }
  return value !== null && typeof value === typeof otherwise ? /** @type {T} */ (value) : otherwise;
}

/** @param {string} key @param {unknown} value */
export function remember(key, value) {
  try {
    localStorage.setItem(`mastermind.${key}`, JSON.stringify(value));
  } catch {
    fallback.set(key, value);
  }
}

/** @typedef {{game: string, turn?: number, draft?: string[], held?: boolean[], struck?: string[]}} Scraps */

/** The half-filled row and the notes of a game. @param {string} game @returns {Scraps} */
export function scrapsOf(game) {
  return allScraps().find((each) => each.game === game) ?? { game };
}

/** @param {Scraps} scraps */
export function keepScraps(scraps) {
  const others = allScraps().filter((each) => each.game !== scraps.game);
  remember("scraps", [scraps, ...others].slice(0, GAMES_KEPT));
}

function allScraps() {
  return recall("scraps", /** @type {Scraps[]} */ ([]));
}
