"""`mastermind solve`: help with a game on a real board or in another app."""

import sys
from collections.abc import Sequence
from dataclasses import replace

from mastermind.coach.assist import assist, codes_left
from mastermind.game.board import Board, Turn
from mastermind.game.errors import MastermindError
from mastermind.game.notation import tidy
from mastermind.game.notation.entries import read_entry
from mastermind.game.rules import Rules
from mastermind.game.scoring import Score
from mastermind.game.views import Due, View
from mastermind.session import jobs
from mastermind.session.api_types import Solution
from mastermind.session.typed_boards import check_length
from mastermind.ui.terminal.corrections import ask_correction, diagnosis_notes, split_edit
from mastermind.ui.terminal.device import Terminal
from mastermind.ui.terminal.keyboard import Leaving, command_word, is_terminal
from mastermind.ui.terminal.scene import Note, Scene, Screen, Tone
from mastermind.ui.terminal.scores import ScoreReader

HELP = (
    "Play the suggested guess and type its score, such as 1,2.",
    "If you played something else, type the whole row: {example}=1,2.",
    "undo takes back the last change. edit 2 changes row 2: its score, or all of it.",
)


def show_solution(
    screen: Screen, board: Board, skipped: Sequence[str], found: Solution, solver: str
) -> None:
    """The advice or the diagnosis. A terminal first gets the rows, as they were understood."""
    if is_terminal(sys.stdout):
        screen.say(*(Note(f"Title or header: {line}", Tone.QUIET) for line in skipped))
        screen.history(board)
    notes = advice_notes(board.rules, found, solver) if found["guess"] else diagnosis_notes(found)
    screen.say(*notes)


def advice_notes(rules: Rules, advice: Solution, solver: str) -> list[Note]:
    notes = [Note(advice["sentence"], Tone.GOOD)]
    if len(advice["codes"]) > 1:
        notes.append(codes_left_note(rules, advice["codes"]))
    if advice["sampled"]:
        notes.append(Note(f"{solver} chose from a sample: the board is too large.", Tone.QUIET))
    return notes


def codes_left_note(rules: Rules, codes: Sequence[str]) -> Note:
    """List codes. Those whose pegs are set apart by spaces are themselves set apart by commas."""
    written = [rules.spell(code) for code in codes]
    return Note(f"Codes left: {(', ' if ' ' in written[0] else ' ').join(written)}")


class SolveLoop:
    """Suggests a guess and asks for its score, row after row. Quitting raises `Leaving`."""

    def __init__(self, terminal: Terminal, board: Board, solver: str) -> None:
        self.terminal = terminal
        self.solver = solver
        self.scores = ScoreReader(terminal)
        self.boards = [board]  # every state so far, for `undo`
        self.notes = [Note(HELP[0], Tone.QUIET)]

    def run(self) -> None:
        while True:
            board = self.boards[-1]
            try:
                if not codes_left(board):
                    self._correct(board)
                elif board.solved:
                    code = board.rules.spell(board.turns[-1].guess)
                    done = Note(f"Broken: the code is {code}.", Tone.GOOD)
                    self.terminal.screen.finish(self._scene(board, None), [done])
                    return
                else:
                    self._prompt(board)
            except MastermindError as refusal:
                self.notes.append(Note(str(refusal), Tone.BAD))

    def _prompt(self, board: Board) -> None:
        advice = jobs.solution(board, self.solver)
        guess = advice["guess"] or ""
        notes, self.notes = [*advice_notes(board.rules, advice, self.solver), *self.notes], []
        self.terminal.screen.show(self._scene(board, guess), notes)
        text = tidy(self.terminal.keyboard.ask(f"Row {len(board.turns) + 1}: "))
        if text and not self._obey(text):
            check_length(len(board.turns) + 1)
            self.boards.append(board.add(*self._read(board, text, guess)))

    def _correct(self, board: Board) -> None:
        self.terminal.screen.say(*self.notes)
        self.notes = []
        found = jobs.solution(board, self.solver)
        changes = ask_correction(self.terminal, board, found, "edit ROW, undo or quit", self._obey)
        for change in changes:
            board = board.regrade(change["row"], Score(change["exact"], change["near"]))
        if changes:
            self.boards.append(board)

    def _obey(self, text: str) -> bool:
        board = self.boards[-1]
        word, row, rest = split_edit(text, board)
        match command_word(word):
            case "quit":
                raise Leaving
            case "help":
                example = board.rules.spell(board.rules.example)
                self.notes += [Note(line.format(example=example)) for line in HELP]
            case "history":
                self.terminal.page(board=board)
            case "undo":
                self.boards = self.boards[:-1] or self.boards
            case "edit" if row:
                rest = rest or self.terminal.keyboard.ask(
                    f"New score, or whole row, for row {row}: "
                )
                turns = list(board.turns)
                turns[row - 1] = self._read(board, rest, turns[row - 1].guess)
                self.boards.append(replace(board, turns=tuple(turns)))
            case "edit":
                self.notes.append(Note("Name a row that is on the board: edit 1", Tone.BAD))
            case _:
                return False
        return True

    def _read(self, board: Board, text: str, suggested: str) -> Turn:
        """A score for the suggested guess, another guess whose score is asked for, or a row."""
        rules = board.rules
        guess, written = read_entry(rules, text)
        guess = guess or suggested
        if written:
            return Turn(guess, self.scores.settle(rules, written))
        text = self.terminal.keyboard.ask(f"Score of {rules.spell(guess)}: ")
        return Turn(guess, self.scores.read(rules, text))

    def _scene(self, board: Board, guess: str | None) -> Scene:
        secret = board.turns[-1].guess if board.solved else None
        view = View(
            0, "Your game", board, len(board.turns) + 1, None, Due.GRADE, guess, secret=secret
        )
        commands = ("undo", "edit ROW", "help", "quit")
        return Scene([view], commands=commands, left=assist(board).left)
