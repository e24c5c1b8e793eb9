"""The way out of rows that contradict each other, for `solve` and for `maker`."""

from collections.abc import Callable

from mastermind.coach.contradictions import Change, Diagnosis, diagnose
from mastermind.game.board import Board
from mastermind.game.errors import InvalidScore
from mastermind.game.notation import parse_score, tidy
from mastermind.ui.terminal.device import Terminal
from mastermind.ui.terminal.scene import Note, Tone


def diagnosis_notes(diagnosis: Diagnosis) -> list[Note]:
    options = enumerate(diagnosis.corrections, 1)
    return [
        Note(diagnosis.sentence, Tone.BAD),
        Note("The smallest corrections that would fit:"),
        *(Note(f"  {number}. {each.sentence}") for number, each in options),
    ]


def ask_correction(
    terminal: Terminal, board: Board, others: str, obey: Callable[[str], bool]
) -> tuple[Change, ...]:
    """The changes that the player picks, or none if they type a command that `obey` carries out."""
    diagnosis = diagnose(board)
    terminal.screen.clear()
    terminal.screen.history(board)
    terminal.screen.say(*diagnosis_notes(diagnosis))
    numbered = {str(number): each for number, each in enumerate(diagnosis.corrections, 1)}
    while True:
        text = tidy(terminal.keyboard.ask(f"Pick a correction, or type {others}: "))
        if text in numbered:
            return numbered[text].changes
        if obey(text):
            return ()
        word, row, rest = split_edit(text, board)
        try:
            if word == "edit" and row:
                score = parse_score(
                    board.rules, rest or terminal.keyboard.ask("Score (exact,near): ")
                )
                return (Change(row, score),)
        except InvalidScore as refusal:
            terminal.screen.say(Note(str(refusal), Tone.BAD))


def split_edit(text: str, board: Board) -> tuple[str, int | None, str]:
    """`edit 2 1,0` as its word, its row if the board has it, and the rest."""
    word, row, rest = (*text.split(maxsplit=2), "", "", "")[:3]
    return word, int(row) if row in map(str, board.rows) else None, rest
