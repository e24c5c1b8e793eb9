"""The latest state of every game that a stream is watching. All of it runs on the event loop."""

import asyncio
from collections import Counter
from collections.abc import AsyncGenerator, Collection
from dataclasses import dataclass, field

from mastermind.server.answers import too_many
from mastermind.session.game import Game

MOST_STREAMS = 5000
STREAMS_A_PLAYER = 20
HEARTBEAT_SECONDS = 15


@dataclass(slots=True)
class _Feed:
    """`game` is None once it has been deleted."""

    game: Game | None
    wakers: set[asyncio.Event] = field(default_factory=set)


class Feeds:
    """`doubt` is set when some of the `doubted` games may have changed in another process."""

    def __init__(self) -> None:
        self.doubt = asyncio.Event()
        self.doubted: set[int] = set()
        self._feeds: dict[int, _Feed] = {}
        self._streams: Counter[int] = Counter()
        self._total = 0
        self._closed = False

    def check_room(self, player: int) -> None:
        if self._total >= MOST_STREAMS or self._streams[player] >= STREAMS_A_PLAYER:
            raise too_many("Too many event streams are open.")

    async def follow(self, game: Game, player: int, seen: int) -> AsyncGenerator[Game | None, None]:
        """Each state past the version `seen`, and None as a heartbeat. A slow reader skips some."""
        feed = self._feeds.setdefault(game.number, _Feed(game))
        feed.wakers.add(waker := asyncio.Event())
        self._streams[player] += 1
        self._total += 1
        self.publish(game.number, game)
        self.suspect([game.number])  # it may have changed since it was read
        try:
            while feed.game and not self._closed:
                waker.clear()
                if feed.game.version != seen:
                    seen = feed.game.version
                    yield feed.game
                try:
                    async with asyncio.timeout(HEARTBEAT_SECONDS):
                        await waker.wait()
                except TimeoutError:
                    yield None
        finally:
            self._total -= 1
            self._streams[player] -= 1
            if not self._streams[player]:
                del self._streams[player]
            feed.wakers.remove(waker)
            if not feed.wakers:
                del self._feeds[game.number]

    def publish(self, game_id: int, game: Game | None) -> None:
        feed = self._feeds.get(game_id)
        if feed and feed.game and (game is None or game.version > feed.game.version):
            feed.game = game
            for waker in feed.wakers:
                waker.set()

    def suspect(self, ids: Collection[int] | None = None) -> None:
        """These games may have changed, or with None any."""
        self.doubted.update(self._feeds if ids is None else filter(self._feeds.__contains__, ids))
        if self.doubted:
            self.doubt.set()

    def close(self) -> None:
        self._closed = True
        for feed in self._feeds.values():
            for waker in feed.wakers:
                waker.set()
