"""One row of a review, drawn in colour: its figures, its lessons, and the splits behind them."""

from dataclasses import asdict
from typing import cast

from rich.columns import Columns
from rich.console import Console, Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from mastermind.coach.explanations import Mark
from mastermind.coach.ratings import Part, Rated, Verdict
from mastermind.game.board import Board
from mastermind.game.wording import count
from mastermind.session import api_types
from mastermind.ui.terminal import boards
from mastermind.ui.terminal.pegs import Pegs
from mastermind.ui.terminal.splits import split_lines

COLORS = {
    Verdict.BEST: "green",
    Verdict.GOOD: "cyan",
    Verdict.INACCURACY: "yellow",
    Verdict.MISTAKE: "red",
    Verdict.BLUNDER: "red reverse",
}
INDENT = 4
GAP = 2
SPLIT_WIDTH = 36  # at most
SCORES_SHOWN = 14  # all that four pegs have


def rated_row(console: Console, board: Board, row: Rated) -> RenderableType:
    pegs, _ = boards.fitting(console, board, console.width, counted=True)
    verdict = Text.assemble((row.verdict.capitalize(), f"bold {COLORS[row.verdict]}"))
    verdict.align("left", max(map(len, Verdict)))
    verdict.append(" estimate" if row.estimate else "", "dim")
    skill = _meter(pegs, "Skill", row.skill, "~" if row.estimate else "", "cyan")
    luck = _meter(pegs, "Luck ", row.luck, "", "magenta")
    details: list[RenderableType] = [Columns([verdict, skill, luck], padding=(0, GAP))]
    if row.marks:
        spare = " (spare: a copy too many)" if Mark.SPARE in row.marks else ""
        details.append(Text(f"Pegs: {', '.join(row.marks)}{spare}", "dim"))
    details += map(Text, row.lessons)
    if row.verdict.is_fault and row.before > 1:
        details += [Text(), _splits(row, board.rules.pegs, console.width - INDENT)]
    line = boards.row(pegs, row.turn, board.turns[row.turn - 1], row.remaining)
    return Group(Text(), line, Padding(Group(*details), (0, 0, 0, INDENT), expand=False))


def _meter(pegs: Pegs, name: str, value: int, mark: str, color: str) -> Text:
    full = round(value / 10)
    bar = (pegs.glyph("■", "#") * full, color), (pegs.glyph("·", ".") * (10 - full), "dim")
    return Text.assemble(f"{name} ", *bar, (f"{mark + str(value):>5}", "bold"))


def _splits(row: Rated, pegs: int, room: int) -> RenderableType:
    """Draw both splits at one scale. Of many scores, those with the largest parts are shown."""
    sizes = [max(a.count, b.count) for a, b in zip(row.parts, row.best_parts, strict=True)]
    shown = sorted(sorted(range(len(sizes)), key=lambda at: -sizes[at])[:SCORES_SHOWN])
    width = min(SPLIT_WIDTH, (room - GAP) // 2)

    def split(title: str, parts: tuple[Part, ...], color: str) -> Text:
        data = [cast(api_types.Part, asdict(parts[at])) for at in shown]
        lines = [Text(line, color) for line in split_lines(data, pegs, max(sizes), width)]
        return Text("\n").join([Text(title, "bold"), *lines])

    grid = Table.grid(padding=(0, GAP))
    grid.add_column(width=width)
    grid.add_row(
        split(f"Played {row.guess}", row.parts, ""),
        split(f"Better {row.best}", row.best_parts, "green"),
    )
    hidden = len(sizes) - len(shown)
    more = [Text(f"and {count(hidden, 'rarer score')}", "dim")] if hidden else []
    return Group(grid, *more)
