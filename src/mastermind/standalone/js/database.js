/**
 * The player's games in IndexedDB. Each write gives its games the next `change` number, and is
 * refused if another tab has written first. So a tab only ever reads what is new to it.
 */

/** @typedef {{id: number, game: string, change: number, state?: Api.Game, drawnBy?: string}} Entry */

const OPEN_MS = 5000; // opening can hang for ever where storage is blocked

/** @type {Promise<IDBDatabase> | null} */
let opening = null;

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function open() {
  const request = indexedDB.open("mastermind", 1);
  request.onupgradeneeded = () => {
    const games = request.result.createObjectStore("games", { keyPath: "id" });
    games.createIndex("change", "change");
    games.createIndex("drawnBy", "drawnBy"); // only an unfinished game has one
  };
  /** @type {Promise<never>} */
  const late = new Promise((_, reject) => setTimeout(reject, OPEN_MS, new Error("No answer")));
  const database = await Promise.race([resultOf(request), late]);
  database.onversionchange = database.onclose = () => {
    database.close();
    opening = null;
  };
  return database;
}

/** @param {IDBTransactionMode} mode */
async function games(mode) {
  const database = await (opening ??= open());
  return database.transaction("games", mode, { durability: "strict" }).objectStore("games");
}

/** Reads what was written after this change. @param {number} change @returns {Promise<Entry[]>} */
export async function entriesAfter(change) {
  const index = (await games("readonly")).index("change");
  return resultOf(index.getAll(IDBKeyRange.lowerBound(change, true)));
}

/** @returns {Promise<Entry[]>} */
export async function unfinishedEntries() {
  return resultOf((await games("readonly")).index("drawnBy").getAll());
}

/**
 * Stores games durably, all or none. It gives false if something was written after `change`.
 * @param {import("./python.js").Write[]} writes @param {number} change
 */
export async function write(writes, change) {
  const store = await games("readwrite");
  const done = new Promise((resolve, reject) => {
    store.transaction.oncomplete = resolve;
    store.transaction.onabort = () => reject(store.transaction.error);
  });
  done.catch(() => {}); // a failure below is thrown by itself
  if (await resultOf(store.index("change").count(IDBKeyRange.lowerBound(change, true))))
    return false;
  try {
    for (const { id, game, state } of writes)
      store.put({ id, game, change: change + 1, ...(state && { state, drawnBy: VERSION }) });
  } catch (error) {
    store.transaction.abort();
    throw error;
  }
  await done;
  return true;
}
