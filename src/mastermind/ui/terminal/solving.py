"""`mastermind solve`: help with a game on a real board or in another app."""

from contextlib import suppress
from dataclasses import replace

from mastermind.coach.assist import assist, codes_left
from mastermind.game.board import Board, Turn
from mastermind.game.errors import ImpossibleScore, InvalidCode, InvalidScore, MastermindError
from mastermind.game.notation import parse_code, parse_row, parse_score, tidy
from mastermind.game.scoring import Score
from mastermind.game.views import Due, View
from mastermind.session import jobs
from mastermind.session.api_types import Solution
from mastermind.session.typed_boards import check_length
from mastermind.ui.terminal.corrections import ask_correction, split_edit
from mastermind.ui.terminal.device import Terminal
from mastermind.ui.terminal.keyboard import Leaving, command_word
from mastermind.ui.terminal.scene import Note, Scene, Tone

HELP = (
    "Play the suggested guess and type its score, such as 1,2.",
    "If you played something else, type the whole row: {example}=1,2.",
    "undo takes back the last change. edit 2 changes row 2: its score, or all of it.",
)


def advice_notes(advice: Solution, solver: str) -> list[Note]:
    notes = [Note(advice["sentence"], Tone.GOOD)]
    if len(advice["codes"]) > 1:
        notes.append(Note(f"Codes left: {' '.join(advice['codes'])}"))
    if advice["sampled"]:
        notes.append(Note(f"{solver} chose from a sample: the board is too large.", Tone.QUIET))
    return notes


class SolveLoop:
    """Suggests a guess and asks for its score, row after row. Quitting raises `Leaving`."""

    def __init__(self, terminal: Terminal, board: Board, solver: str) -> None:
        self.terminal = terminal
        self.solver = solver
        self.boards = [board]  # every state so far, for `undo`
        self.notes = [Note(HELP[0], Tone.QUIET)]

    def run(self) -> None:
        while True:
            board = self.boards[-1]
            try:
                if not codes_left(board):
                    self._correct(board)
                elif board.solved:
                    done = Note(f"Broken: the code is {board.turns[-1].guess}.", Tone.GOOD)
                    self.terminal.screen.finish(self._scene(board, None), [done])
                    return
                else:
                    self._prompt(board)
            except MastermindError as refusal:
                self.notes.append(Note(str(refusal), Tone.BAD))

    def _prompt(self, board: Board) -> None:
        advice = jobs.solution(board, self.solver)
        guess = advice["guess"] or ""
        notes, self.notes = [*advice_notes(advice, self.solver), *self.notes], []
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
                self.notes += [Note(line.format(example=board.rules.example)) for line in HELP]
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

    def _read(self, board: Board, text: str, guess: str) -> Turn:
        """A score for `guess`, another guess whose score is then asked for, or a whole row."""
        rules = board.rules
        try:
            return Turn(guess, parse_score(rules, text))
        except ImpossibleScore:
            raise
        except InvalidScore:
            pass
        with suppress(InvalidCode):
            guess = parse_code(rules, text)
            return Turn(
                guess, parse_score(rules, self.terminal.keyboard.ask(f"Score of {guess}: "))
            )
        return parse_row(rules, text)

    def _scene(self, board: Board, guess: str | None) -> Scene:
        secret = board.turns[-1].guess if board.solved else None
        view = View(
            0, "Your game", board, len(board.turns) + 1, None, Due.GRADE, guess, secret=secret
        )
        commands = ("undo", "edit ROW", "help", "quit")
        return Scene([view], commands=commands, left=assist(board).left)
