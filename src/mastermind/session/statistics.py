"""Statistics, derived from the stored games in which the player was the codebreaker."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date

from mastermind.game.rules import PRESETS, Rules
from mastermind.game.wording import count
from mastermind.session import api_types
from mastermind.session.modes import MODES
from mastermind.session.ports import GameStore
from mastermind.session.results import Tally
from mastermind.session.state import rules_of
from mastermind.session.streaks import NO_STREAK, Streak, streak_of


@dataclass(frozen=True, slots=True)
class Stats:
    """A player's figures on one board, or on all.

    `recent` is newest first, with None for a loss. `histogram` counts wins by guesses.
    """

    played: int = 0
    best: int | None = None
    recent: Sequence[int | None] = ()
    histogram: dict[int, int] = field(default_factory=dict)
    hinted: int = 0
    streak: Streak = NO_STREAK

    @property
    def won(self) -> int:
        return sum(self.histogram.values())

    @property
    def win_rate(self) -> float | None:
        return self.won / self.played if self.played else None

    @property
    def recent_text(self) -> str:
        return ", ".join("lost" if guesses is None else str(guesses) for guesses in self.recent)

    @property
    def lines(self) -> list[str]:
        """The figures in words, once a game has been played."""
        hinted = f", {self.hinted:,} with hints" if self.hinted else ""
        return [
            f"Games played: {self.played:,}",
            f"Won: {self.won:,} ({self.win_rate:.0%}){hinted}",
            f"Best score: {count(self.best, 'guess') if self.best else 'none yet'}",
            f"Last {len(self.recent)}, newest first: {self.recent_text}",
            *([self.streak.sentence] if self.streak.best else []),
        ]

    def as_json(self) -> api_types.Stats:
        return {
            "played": self.played,
            "won": self.won,
            "best": self.best,
            "recent": list(self.recent),
            "histogram": {str(guesses): games for guesses, games in self.histogram.items()},
            "hinted": self.hinted,
            "streak": {"current": self.streak.current, "best": self.streak.best},
        }


@dataclass(frozen=True, slots=True)
class Report:
    overall: Stats = field(default_factory=Stats)
    presets: dict[str, Stats] = field(default_factory=dict)
    custom: Sequence[Rules] = ()  # the other boards played, the most played first

    def as_json(self) -> api_types.Report:
        presets = {name: each.as_json() for name, each in self.presets.items()}
        return {
            **self.overall.as_json(),
            "presets": presets,
            "custom": list(map(rules_of, self.custom)),
        }


def report(store: GameStore, player: int, rules: Rules | None, today: date) -> Report:
    """A player's statistics over all boards, or on the one given."""
    rules = rules and rules.unnamed
    results = store.results(player, rules)

    def summary(board: Rules | None) -> Stats:
        tallies = [each for each in results.tallies if board in (None, each.rules)]
        wins: Counter[int] = Counter()
        for tally in tallies:
            if tally.won:
                wins[tally.guesses] += tally.games
        return Stats(
            sum(tally.games for tally in tallies),
            min((each.guesses for each in tallies if _can_be_best(each, board)), default=None),
            results.recent.get(board, ()),
            dict(sorted(wins.items())),
            sum(tally.games for tally in tallies if tally.won and tally.hinted),
            streak_of(results.dailies, today, board),
        )

    played = Counter[Rules]()
    for tally in results.tallies:
        played[tally.rules] += tally.games
    custom = sorted((b for b in played if not b.preset), key=lambda b: (-played[b], repr(b)))
    presets = {name: summary(board) for name, board in PRESETS.items() if board in played}
    return Report(summary(rules), presets, custom)


def _can_be_best(tally: Tally, board: Rules | None) -> bool:
    """Whether these games compete for the best score.

    A custom board can be made trivial, so it has a best of its own but sets no overall one.
    """
    comparable = board is not None or tally.rules.preset is not None
    return tally.won and not tally.hinted and comparable and MODES[tally.mode].sets_best
