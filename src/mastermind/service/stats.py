"""Statistics, derived from the stored games in which the player was the codebreaker."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import TYPE_CHECKING

from mastermind.game.modes import Mode
from mastermind.game.rules import PRESETS, Rules
from mastermind.game.wording import count
from mastermind.service.dailies import NO_STREAK, Streak, describe_streak, streak_of
from mastermind.session.game import Tally

if TYPE_CHECKING:
    from mastermind.store.database import Connection

RECENT = 5


@dataclass(frozen=True, slots=True)
class Stats:
    """`recent` is newest first, with None for a loss. `histogram` counts wins by guesses."""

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
            *[describe_streak(self.streak)] * bool(self.streak.best),
        ]


@dataclass(frozen=True, slots=True)
class Report:
    overall: Stats = field(default_factory=Stats)
    presets: dict[str, Stats] = field(default_factory=dict)


def report(connection: "Connection", player: int, rules: Rules | None, today: date) -> Report:
    """A player's statistics over all boards, or on the one given."""
    from mastermind.store import results

    def summary(tallies: list[Tally], board: Rules | None) -> Stats:
        played = sum(tally.games for tally in tallies)
        wins: Counter[int] = Counter()
        for tally in tallies:
            wins[tally.guesses] += tally.games * tally.won
        return Stats(
            played,
            min((each.guesses for each in tallies if _can_be_best(each, board)), default=None),
            results.recent(connection, player, board, min(RECENT, played)),
            dict(sorted((+wins).items())),
            sum(tally.games for tally in tallies if tally.won and tally.hinted),
            streak_of([each for each in dailies if board in (None, each.rules)], today),
        )

    tallies = results.tallies(connection, player, rules)
    dailies = results.dailies(connection, player, rules)
    by_preset = {name: [t for t in tallies if t.rules == board] for name, board in PRESETS.items()}
    return Report(
        summary(tallies, rules),
        {name: summary(found, PRESETS[name]) for name, found in by_preset.items() if found},
    )


def _can_be_best(tally: Tally, board: Rules | None) -> bool:
    """A custom board can be made trivial, so it has a best of its own but sets no overall one."""
    comparable = board is not None or tally.rules.preset is not None
    return tally.won and not tally.hinted and comparable and tally.mode is not Mode.DUEL
