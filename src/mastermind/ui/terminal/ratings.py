"""One row of a review, drawn in colour: its figures, its lessons, and the splits behind them."""

from rich.columns import Columns
from rich.console import Console, Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from mastermind.coach.explanations import Mark
from mastermind.coach.ratings import Rated, Verdict
from mastermind.game.board import Board
from mastermind.game.rules import Rules
from mastermind.session.jobs import rating_as_data
from mastermind.ui.comparison import Comparison, comparison
from mastermind.ui.terminal import boards
from mastermind.ui.terminal.keyboard import printable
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


def rated_row(console: Console, board: Board, row: Rated) -> RenderableType:
    pegs, _ = boards.fitting(console, board, console.width, counted=True)
    verdict = Text.assemble((row.verdict.capitalize(), f"bold {COLORS[row.verdict]}"))
    verdict.align("left", max(map(len, Verdict)))
    verdict.append(" estimate" if row.estimate else "", "dim")
    skill = _meter(pegs, "Skill", row.skill, "~" if row.estimate else "", "cyan")
    luck = _meter(pegs, "Luck ", row.luck, "", "magenta")
    details: list[RenderableType] = [Columns([verdict, skill, luck], padding=(0, GAP))]
    if row.marks and row.exact < board.rules.pegs:
        spare = " (spare: a copy too many)" if Mark.SPARE in row.marks else ""
        details.append(Text(f"Pegs: {', '.join(row.marks)}{spare}", "dim"))
    details += (Text(printable(lesson)) for lesson in row.lessons)
    if compared := comparison(rating_as_data(row), board.rules):
        details.append(_splits(compared, board.rules, console.width - INDENT))
    line = boards.row(pegs, row.turn, board.turns[row.turn - 1], row.remaining)
    return Group(Text(), line, Padding(Group(*details), (0, 0, 0, INDENT), expand=False))


def _meter(pegs: Pegs, name: str, value: int, mark: str, color: str) -> Text:
    full = round(value / 10)
    bar = (pegs.glyph("■", "#") * full, color), (pegs.glyph("·", ".") * (10 - full), "dim")
    return Text.assemble(f"{name} ", *bar, (f"{mark + str(value):>5}", "bold"))


def _splits(compared: Comparison, rules: Rules, room: int) -> RenderableType:
    width = min(SPLIT_WIDTH, (room - GAP) // 2)
    grid, titles, cells = Table.grid(padding=(0, GAP)), [], []
    for (title, parts), color in zip(compared.sides, ("", "green"), strict=True):
        lines = split_lines(parts, rules.pegs, compared.largest, width, rules=rules)
        titles.append(Text(printable(title), "bold", no_wrap=False))
        cells.append(Text("\n").join(Text(printable(line), color) for line in lines))
        grid.add_column(width=width, no_wrap=True)
    grid.add_row(*titles)
    grid.add_row(*cells)
    return Group(Text(), Text(compared.caption, "dim"), grid)
