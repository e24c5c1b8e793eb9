"""The way out of rows that contradict each other, for `solve` and for a code maker."""

from collections.abc import Callable

from mastermind.game.board import Board
from mastermind.game.errors import IllegalMove, InvalidScore
from mastermind.game.notation import tidy
from mastermind.session.api_types import Change, Solution
from mastermind.ui.terminal.device import Terminal
from mastermind.ui.terminal.prompts import score_prompt
from mastermind.ui.terminal.scene import Note, Tone
from mastermind.ui.terminal.scores import ScoreReader


def diagnosis_notes(found: Solution) -> list[Note]:
    fewest = len(found["together"]) or 1
    smallest = found["proved"] and all(len(each) == fewest for each in found["corrections"])
    return [
        Note(found["sentence"], Tone.BAD),
        Note(f"{'The smallest corrections' if smallest else 'Corrections'} that would fit:"),
        *(Note(f"  {number}. {offer}") for number, offer in enumerate(found["offers"], 1)),
    ]


def ask_correction(
    terminal: Terminal, board: Board, found: Solution, others: str, obey: Callable[[str], bool]
) -> list[Change]:
    """The changes that the player picks, or none if they type a command that `obey` carries out."""
    terminal.screen.clear()
    terminal.screen.history(board)
    terminal.screen.say(*diagnosis_notes(found))
    numbered = {str(number): each for number, each in enumerate(found["corrections"], 1)}
    while True:
        text = tidy(terminal.keyboard.ask(f"Pick a correction, or type {others}: "))
        if text in numbered:
            return numbered[text]
        try:
            if obey(text):
                return []
        except (IllegalMove, InvalidScore) as refusal:
            terminal.screen.say(Note(str(refusal), Tone.BAD))


def read_edit(terminal: Terminal, scores: ScoreReader, board: Board, text: str) -> list[Change]:
    """The change that `edit 2 1,0` stands for. A score that is left out is asked for."""
    _, row, rest = split_edit(text, board)
    if row is None:
        raise IllegalMove("Name a row that is on the board: edit 1")
    exact, near = scores.read(board.rules, rest or terminal.keyboard.ask(score_prompt(board.rules)))
    return [{"row": row, "exact": exact, "near": near}]


def split_edit(text: str, board: Board) -> tuple[str, int | None, str]:
    """`edit 2 1,0` as its word, its row if the board has it, and the rest."""
    word, row, rest = (*text.split(maxsplit=2), "", "", "")[:3]
    return word, int(row) if row in map(str, board.rows) else None, rest
