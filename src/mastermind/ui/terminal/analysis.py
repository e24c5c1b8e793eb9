"""`mastermind analyze`: the value of a position and its guesses, and a walk into their parts."""

import shutil
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from rich.cells import cell_len

from mastermind.coach.assist import codes_left
from mastermind.game import wording
from mastermind.game.board import Board
from mastermind.game.errors import IllegalMove, MastermindError
from mastermind.game.notation import tidy
from mastermind.game.notation.entries import read_entry
from mastermind.game.rules import Rules
from mastermind.game.scoring import Score
from mastermind.game.strict import check_guess
from mastermind.session.analysis import DEFAULT_TOP, Analysis, ValuedGuess, analyze
from mastermind.session.api_types import Part
from mastermind.session.context import think_at_once
from mastermind.session.typed_boards import check_length
from mastermind.ui.terminal.device import Terminal
from mastermind.ui.terminal.keyboard import Leaving, command_word
from mastermind.ui.terminal.scene import Note, Tone
from mastermind.ui.terminal.scores import ScoreReader
from mastermind.ui.terminal.solving import codes_left_note
from mastermind.ui.terminal.splits import split_lines

PROMPT = "Guess, score, back, help or quit: "
HELP = (
    "Type a guess, such as {example}, to see its value and its parts.",
    "Type a score, such as 1,0, to walk into that part of the guess that is shown.",
    "Type a whole row, such as {example}=1,0, to do both. back takes the last row off.",
    "Average: the guesses from here on, with the best play after this one.",
    "Cost: how many more that is than with the best guess. ~ marks an estimate.",
    "Lost: the codes that the attempts left cannot break.",
)
GUESSES_KEPT = 3
NARROW, NARROW_TOP = 60, 3  # sentences wrap on a narrow screen, and leave fewer lines for guesses
SPLIT_HEIGHT = 5  # lines, where the width allows enough columns
SHORTEST_BAR, WIDEST_COLUMN, GAP = 5, 50, 2


def analysis_notes(
    rules: Rules, found: Analysis, shown: Sequence[str], block: str
) -> Iterator[Note]:
    """The position, a table of its guesses, and the parts of those `shown`, or else of the best.

    With no `block` to draw bars with, a sentence for each guess takes the place of the table.
    """
    yield Note(found["sentence"], Tone.GOOD if found["remaining"] else Tone.BAD)
    if len(found["codes"]) > 1:
        yield codes_left_note(rules, found["codes"])
    chosen = [each for each in found["guesses"] if each["guess"] in shown] or found["guesses"][:1]
    if not block:
        yield from (Note(each["sentence"]) for each in found["guesses"])
    elif found["guesses"]:
        yield from _table(rules, found, chosen)
    for each in chosen:
        if block:
            yield from (Note(""), Note(each["sentence"]))
        else:
            yield Note(f"The parts of {rules.spell(each['guess'])}:")
        yield from map(Note, _split(rules, each["parts"], block))


def _table(rules: Rules, found: Analysis, chosen: Sequence[ValuedGuess]) -> Iterator[Note]:
    """A line for each guess. Where the terminal is too narrow, the totals are left out."""
    guesses, remaining = found["guesses"], found["remaining"]
    marks = ["" if each["proved"] else "~" for each in guesses]
    marked = list(zip(marks, guesses, strict=True))
    columns = {
        "Guess": [rules.spell(each["guess"]) for each in guesses],
        "Average": [f"{mark}{each['total'] / remaining:.3f}" for mark, each in marked],
        "Total": [f"{mark}{each['total']:,}" for mark, each in marked],
        "Lost": [f"{mark}{each['lost']:,}" for mark, each in marked],
        "Cost": [each["verdict"] for each in guesses],
    }
    if not any(each["lost"] for each in guesses):
        del columns["Lost"]
    widths = {name: max(map(cell_len, [name, *cells])) + GAP for name, cells in columns.items()}
    if sum(widths.values()) > shutil.get_terminal_size().columns:
        del widths["Total"]
    yield Note("")
    yield Note("".join(name.rjust(width) for name, width in widths.items()), Tone.QUIET)
    for at, each in enumerate(guesses):
        line = "".join(_right(columns[name][at], width) for name, width in widths.items())
        yield Note(f">{line[1:]}" if each in chosen else line)


def _right(cell: str, width: int) -> str:
    """Align a cell to the right. An emoji or a Chinese character is two columns wide."""
    return " " * (width - cell_len(cell)) + cell


def _split(rules: Rules, parts: Sequence[Part], block: str) -> list[str]:
    """The parts of a guess, in columns if they are drawn, so that a screen holds them all."""
    largest, width = max(part["count"] for part in parts), shutil.get_terminal_size().columns
    bare = split_lines(parts, rules.pegs, largest, 0, block, rules)
    if not block:
        return [f"  {line}" for line in bare]
    fitting = max(1, width // (GAP + len(bare[0]) + 1 + SHORTEST_BAR))
    height = max(-(-len(parts) // fitting), min(len(parts), SPLIT_HEIGHT))
    across = min(width // -(-len(parts) // height), WIDEST_COLUMN) - GAP
    lines = split_lines(parts, rules.pegs, largest, across, block, rules)
    return [
        "".join(" " * GAP + line.ljust(across) for line in lines[row::height]).rstrip()
        for row in range(height)
    ]


@dataclass(frozen=True, slots=True)
class _Visit:
    """A position on the walk, with the guesses that were tried in it. The last one is shown."""

    board: Board
    tried: tuple[str, ...] = ()

    def trying(self, guess: str) -> "_Visit":
        earlier = (each for each in self.tried if each != guess)
        return replace(self, tried=(*earlier, guess)[-GUESSES_KEPT:])


class AnalysisLoop:
    """Shows a position, and asks for a guess or for a part of it. Quitting raises `Leaving`."""

    def __init__(self, terminal: Terminal, board: Board, block: str) -> None:
        self.terminal = terminal
        self.block = block
        self.scores = ScoreReader(terminal)
        self.walk = [_Visit(board)]

    def run(self) -> None:
        notes = [Note(HELP[1], Tone.QUIET)]
        drawn = None
        while True:
            visit = self.walk[-1]
            top = NARROW_TOP if shutil.get_terminal_size().columns < NARROW else DEFAULT_TOP
            found = analyze(think_at_once, visit.board, visit.tried, top)
            if self.terminal.drawn or visit != drawn:  # plain lines are not said twice
                self._draw(drawn := visit, found)
            self.terminal.screen.say(*notes)
            notes = []
            try:
                self._obey(tidy(self.terminal.keyboard.ask(PROMPT)), found)
            except MastermindError as refusal:
                notes = [Note(str(refusal), Tone.BAD)]

    def _draw(self, visit: _Visit, found: Analysis) -> None:
        screen, rules = self.terminal.screen, visit.board.rules
        screen.clear()
        if visit.board.turns:
            screen.history(visit.board)
        else:
            name = wording.board_name(rules)
            screen.say(Note(f"Analysis of {name}: {wording.code_shape(rules)}", Tone.QUIET))
        screen.say(*analysis_notes(rules, found, visit.tried[-1:], self.block))

    def _obey(self, text: str, found: Analysis) -> None:
        visit = self.walk[-1]
        match command_word(text):
            case "":
                pass
            case "quit":
                raise Leaving
            case "help":
                example = visit.board.rules.spell(visit.board.rules.example)
                self.terminal.page(*(Note(line.format(example=example)) for line in HELP))
            case "back" | "undo" if visit.board.turns:
                self.walk.pop()
            case "back" | "undo":
                raise IllegalMove("There is no row to take off.")
            case _ if found["best"] is None:
                raise IllegalMove("The code is broken. Type back to try something else.")
            case _:
                shown = visit.tried[-1] if visit.tried else found["best"] or ""
                rules = visit.board.rules
                guess, written = read_entry(rules, text, guess_first=True)
                guess = check_guess(visit.board, guess or shown)
                self._go(guess, self.scores.settle(rules, written) if written else None)

    def _go(self, guess: str, score: Score | None) -> None:
        """Try a guess, and with a score, walk into that part of it."""
        visit = self.walk[-1] = self.walk[-1].trying(guess)
        if score is None:
            return
        check_length(len(visit.board.turns) + 1)
        part = visit.board.add(guess, score)
        if not codes_left(part):
            code, marks = part.rules.spell(guess), wording.describe_score(score, part.rules)
            raise IllegalMove(f"No code left gives {code} {marks}.")
        self.walk.append(_Visit(part))
