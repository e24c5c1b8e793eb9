"""A split, the parts into which a guess divides the codes left, as lines of text."""

from collections.abc import Sequence

from mastermind.game.rules import Rules
from mastermind.game.scoring import Score
from mastermind.game.wording import count, describe_score
from mastermind.session.api_types import Part
from mastermind.ui.terminal.device import bar_block


def split_lines(
    parts: Sequence[Part],
    pegs: int,
    largest: int,
    width: int,
    block: str | None = None,
    rules: Rules | None = None,
) -> list[str]:
    """Draw a line for each part, in the order given. A part of no codes is an empty line.

    A part of `largest` codes fills `width` columns. `block` is what `bar_block` gives, by default
    for a terminal without `--plain`. With no block the lines are words, whatever the width, in
    the marks of the `rules`.
    """
    block = bar_block(plain=False) if block is None else block
    return [
        _line(part, pegs, largest, width, block, rules) if part["count"] else "" for part in parts
    ]


def _line(part: Part, pegs: int, largest: int, width: int, block: str, rules: Rules | None) -> str:
    score, codes = Score(part["exact"], part["near"]), part["count"]
    if not block:
        return f"{describe_score(score, rules)}: {count(codes, 'code')}"
    exact, near = "Xo" if block.isascii() else "●○"
    digits, figure = len(str(pegs)), len(f"{largest:,}")
    label = f"{exact}{score.exact:<{digits}} {near}{score.near:<{digits}} {codes:>{figure},} "
    length = -(-codes * max(0, width - len(label)) // largest)  # rounded up, so one code shows
    return (label + block * length).rstrip()
