"""The solvers in rooms, which move by themselves."""

import asyncio
from contextlib import suppress
from functools import partial

from mastermind.game.errors import IllegalMove
from mastermind.game.moves import Move
from mastermind.server.runtime import Runtime
from mastermind.service.rooms import solver_due
from mastermind.session.errors import StoreError
from mastermind.session.game import Game
from mastermind.store.batch_writer import Transaction

RETRY_SECONDS = 2


class Opponents:
    """If two processes think for one seat, the second move is stale and is dropped."""

    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._latest: dict[int, Game] = {}  # of each game that is being thought about
        runtime.listeners.append(self.notice)

    def notice(self, game: Game) -> None:
        """Called after every change, and for a game that is looked at, as after a restart."""
        if known := self._latest.get(game.number):
            self._latest[game.number] = max(known, game, key=lambda each: each.version)
        elif solver_due(game) is not None:
            self._latest[game.number] = game
            self._runtime.spawn(self._play(game.number))

    async def _play(self, game_id: int) -> None:
        try:
            while (seat := solver_due(game := self._latest[game_id])) is not None:
                think = partial(game.match.solver_move, seat)
                move = await self._runtime.pool.run(think, admitted=True)
                try:
                    after = await self._runtime.write(partial(_played, game_id, move), game_id)
                except StoreError:
                    await asyncio.sleep(RETRY_SECONDS)
                    continue
                if after is None:
                    return
                self.notice(after)
        finally:
            del self._latest[game_id]


def _played(game_id: int, move: Move, transaction: Transaction) -> Game | None:
    if game := transaction.game(game_id):
        with suppress(IllegalMove):
            return transaction.put(game.play(move))
    return game
