/** One game as the server last gave it. A new solo game is stored only with its first move. */

import { follow, post } from "../api.js";
import { Notice } from "../parts/forms.js";

/** @param {Api.Rules} rules @returns {Api.Game} */
export function unstarted(rules) {
  return {
    ...{ id: 0, version: 0, mode: "guesser", updated_at: "", rules, hints: true, started: true },
    ...{ over: false, round: 0, you: 0, due: "guess", seats: [], room: null, secret: null },
    ...{ ending: [], day: null, share: null },
    board: {
      rows: [],
      turn: 1,
      attempts_left: rules.attempts,
      pending: null,
      outcome: null,
      hints: 0,
      revealed: [],
    },
    codemaker: { name: null, by_hand: false, remote: false, code: null },
  };
}

export class Session {
  notice = new Notice();
  /** @type {((game: Api.Game, before: Api.Game) => void)[]} */
  #watchers = [];
  #stream = new AbortController();
  /** The turn of the move whose request has not been answered. */
  #sending = Infinity;

  /** @param {import("../screen.js").Screen} screen @param {Api.Game} game */
  constructor(screen, game) {
    this.screen = screen;
    this.game = game;
    document.addEventListener("visibilitychange", () => this.#listen(), { signal: screen.signal });
    this.#listen();
  }

  /** Call `watcher` now, and after every change. @param {(game: Api.Game, before: Api.Game) => void} watcher */
  watch(watcher) {
    this.#watchers.push(watcher);
    watcher(this.game, this.game);
  }

  /** @param {string} action @param {object} [body] @returns {Promise<any>} */
  async act(action, body) {
    if (!this.game.id) {
      this.#update(await post("/games", { rules: this.game.rules }));
      this.screen.rename(`/game/${this.game.id}`);
      this.#listen();
    }
    const answer = await post(`/games/${this.game.id}/${action}`, body);
    this.#update(answer.game ?? answer);
    return answer;
  }

  /** A guess or a grade. @param {string} action @param {{turn: number} & Record<string, unknown>} move */
  async play(action, move) {
    this.#sending = move.turn;
    await this.act(action, move).finally(() => (this.#sending = Infinity));
  }

  /** The stream can show a move before its request is answered. The next move waits for that. */
  async settled() {
    if (this.#sending < this.game.board.turn) await this.notice.idle;
  }

  /** @param {Api.Game} game */
  #update(game) {
    const before = this.game;
    if (this.screen.signal.aborted || (before.id && game.version <= before.version)) return;
    this.game = game;
    for (const watcher of this.#watchers) watcher(game, before);
    if (game.over && !game.room) this.#stream.abort();
  }

  /** A hidden tab gives its stream up, since a browser allows a server only six connections. */
  #listen() {
    this.#stream.abort();
    this.#stream = new AbortController();
    if (!this.game.id || document.hidden || (this.game.over && !this.game.room)) return;
    follow(this.game.id, AbortSignal.any([this.#stream.signal, this.screen.signal]), (game) =>
      this.#update(game),
    );
  }
}
