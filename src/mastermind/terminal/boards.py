"""A seat's board as a panel, as roomy as the space allows."""

from collections.abc import Sequence

from rich import box
from rich.console import Console, RenderableType
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from mastermind.game import wording
from mastermind.game.board import Board
from mastermind.game.progress import Outcome
from mastermind.game.views import Due, View
from mastermind.terminal.keyboard import printable
from mastermind.terminal.pegs import Pegs
from mastermind.terminal.scene import ROWS_SHOWN

FRAME = 4  # a panel's borders and padding, across
FRAME_ROWS = 3  # its borders and the row of the secret, down
FEW_ATTEMPTS = 2


def rows(pegs: Pegs, board: Board) -> list[Text]:
    """Every row, numbered."""
    lines = []
    for number, turn in enumerate(board.turns, 1):
        marks = pegs.score(turn.score, board.rules.pegs)
        words = f"  {wording.describe_score(turn.score)}" if pegs.density == 0 else ""
        lines.append(_line(pegs, number, turn.guess) + marks + Text(words, "dim"))
    return lines


def fitting(console: Console, board: Board, width: int) -> tuple[Pegs, int]:
    """The roomiest way to draw this board's rows in `width` columns, and the columns it takes."""
    sample = board.rules.alphabet * board.rules.pegs
    sample = sample[: board.rules.pegs]
    widest = Board(board.rules).add(sample, (board.rules.pegs, 0))
    for density in range(Pegs.TIGHTEST + 1):
        pegs = Pegs.of(console, density)
        needed = rows(pegs, widest)[0].cell_len
        if needed <= width:
            break
    return pegs, needed


def side_by_side(console: Console, views: Sequence[View], height: int) -> RenderableType:
    """The boards, within `height` lines if the rows allow."""
    pegs, width = fitting(console, views[0].board, console.width // len(views) - FRAME)
    slots = min(ROWS_SHOWN, views[0].rules.attempts or ROWS_SHOWN)
    slots += any(view.pending and len(view.turns) >= ROWS_SHOWN for view in views)
    airy = 2 * slots + FRAME_ROWS <= height
    grid = Table.grid()
    grid.add_row(*(_panel(pegs, view, slots, airy, width) for view in views))
    return grid


def _line(pegs: Pegs, label: object, code: str) -> Text:
    gap = " " if pegs.density >= 2 else "  "
    return Text.assemble((f"{label:>2}{gap}", "dim"), pegs.code(code), gap)


def _panel(pegs: Pegs, view: View, slots: int, airy: bool, width: int) -> Panel:
    size = view.rules.pegs
    lines = rows(pegs, view.board)
    if view.pending:
        lines.append(_line(pegs, view.turn, view.pending) + Text("your grade?", "bold"))
    lines = lines[-slots:]
    for number in range(len(lines) + 1, slots + 1):
        empty = " " if number == view.turn and view.due is Due.GUESS else pegs.glyph("·", ".")
        lines.append(_line(pegs, number, empty * size))
    label = Text("the code" if pegs.density == 0 else "code", "dim")
    lines.insert(0, _line(pegs, "", view.secret or "?" * size) + label)
    body = Text("\n\n" if airy else "\n", no_wrap=True, overflow="crop").join(lines)
    title = Text(printable(view.name), "bold")
    title.truncate(width - 2, overflow="crop")
    return Panel(
        body,
        box.ROUNDED,
        title=title,
        title_align="left",
        subtitle=_status(view),
        subtitle_align="right",
        border_style={Outcome.WON: "green", None: "cyan"}.get(view.outcome, "red"),
        width=max(width, len("No attempt limit") + 6) + FRAME,
    )


def _status(view: View) -> Text:
    if view.outcome is Outcome.WON:
        return Text(f"Broken in {wording.count(len(view.turns), 'guess')}", "bold")
    if view.outcome is not None:
        return Text("Not broken", "bold")
    tight = view.attempts_left is not None and view.attempts_left <= FEW_ATTEMPTS
    return Text(wording.attempts_left(view), "bold red" if tight else "bold")
