"""One match at the terminal. It reacts to the input that is due, never to the mode."""

import time
from collections.abc import Callable
from typing import NamedTuple

from mastermind.engine.solvers import NamedSolver
from mastermind.game import wording
from mastermind.game.errors import InvalidCode, InvalidScore, NoCodeFits, WrongGrade
from mastermind.game.moves import Grade, Guess, Move, Regrade, Resign
from mastermind.game.notation import parse_code, parse_score, tidy
from mastermind.game.progress import Outcome
from mastermind.game.views import Due, View
from mastermind.service.local import LocalGame
from mastermind.store.errors import Overtaken
from mastermind.terminal.device import Terminal
from mastermind.terminal.help import help_notes
from mastermind.terminal.scene import Note, Scene, Tone

ALIASES = {"?": "help", "q": "quit", "exit": "quit"}


class Command(NamedTuple):
    purpose: str
    run: Callable[[View], None]


class Sitting:
    """`notes` wait for the next board. Leaving raises EOFError or KeyboardInterrupt."""

    def __init__(
        self, terminal: Terminal, game: LocalGame, *notes: Note, heading: str = "", delay: float = 0
    ) -> None:
        self.terminal = terminal
        self.game = game
        self.notes = list(notes)
        self.heading = heading
        self.delay = delay
        self._told_trouble: str | None = None
        self._commands = {
            "help": Command("show this", self._help),
            "history": Command("show every row so far", self._history),
            "resign": Command("give up and end the game", self._resign),
            "quit": Command("leave; `mastermind resume` goes on later", self._quit),
        }

    def run(self) -> None:
        """Play until the match is over."""
        try:
            while not self.game.match.over:
                self._step()
        except (EOFError, KeyboardInterrupt) as leaving:
            self._leave(mid_line=not leaving.args)
            raise

    def finish(self, *more: Note) -> None:
        """Show how it ended."""
        match = self.game.match
        won = any(progress.outcome is Outcome.WON for progress in match.progress)
        ending = [Note(line, Tone.GOOD if won else Tone.BAD) for line in wording.ending(match)]
        self.terminal.screen.finish(self._scene(), [*self._take_notes(), *ending, *more])

    def _step(self) -> None:
        view = self.game.match.view()
        try:
            if view.due in (Due.GUESS, Due.GRADE):
                self._prompt(view)
            else:
                self._computer(view)
        except (InvalidCode, InvalidScore, WrongGrade) as refusal:
            self.notes.append(Note(str(refusal), Tone.BAD))
        except Overtaken as news:
            self.notes.append(Note(f"{news} The board is reloaded; your move was not played."))

    def _prompt(self, view: View) -> None:
        self.terminal.screen.show(self._scene(), self._take_notes())
        prompt = f"Guess {view.turn}: " if view.due is Due.GUESS else "Score (exact,near): "
        text = self.terminal.keyboard.ask(prompt)
        word = tidy(text)
        if command := self._commands.get(ALIASES.get(word, word)):
            command.run(view)
        elif word or not self.terminal.drawn:
            (self._guess if view.due is Due.GUESS else self._grade)(view, text)

    def _guess(self, view: View, text: str) -> None:
        code = parse_code(view.rules, text)
        row = view.board.row_of(code)
        if row is None or self._agrees(f"You played {code} in row {row}. Play it again?"):
            self._play(Guess(view.seat, view.turn, code))

    def _grade(self, view: View, text: str) -> None:
        self._play(Grade(view.seat, view.turn, parse_score(view.rules, text)))

    def _computer(self, view: View) -> None:
        try:
            move = self.game.match.computer_move()
        except NoCodeFits:
            self._mend(view)
            return
        assert move is not None
        self._note_sampling(self.game.match.view(move.seat))
        self._play(move)
        progress = self.game.match.progress
        played = max(each.guesses for each in progress)
        if all(each.outcome or (each.guesses == played and not each.pending) for each in progress):
            self.terminal.screen.watch(self._scene(), self._take_notes())
            if not self.game.match.over:
                time.sleep(self.delay)

    def _note_sampling(self, view: View) -> None:
        solver = self.game.match.setup.seats[view.seat].solver
        if isinstance(solver, NamedSolver) and solver.samples(view.board):
            text = f"{view.name} chose guess {view.turn} from a sample: the board is too large."
            self.notes.append(Note(text, Tone.QUIET))

    def _mend(self, view: View) -> None:
        self.terminal.screen.clear()
        self.terminal.screen.history(view)
        self.terminal.screen.say(Note(f"{NoCodeFits()} One of them is wrong.", Tone.BAD))
        word = tidy(self.terminal.keyboard.ask("Row to correct: "))
        if command := self._commands.get(ALIASES.get(word, word)):
            command.run(view)
        elif word in map(str, range(1, view.turn)):
            score = parse_score(view.rules, self.terminal.keyboard.ask("Score (exact,near): "))
            self._play(Regrade(view.seat, view.turn, int(word), score))

    def _play(self, move: Move) -> None:
        self.game.play(move)
        trouble = self.game.trouble
        if trouble and trouble != self._told_trouble:
            self.notes.append(Note(f"{trouble} This game goes on unsaved.", Tone.TROUBLE))
        self._told_trouble = trouble

    def _agrees(self, question: str) -> bool:
        """A script means what it says, and is not asked."""
        return not self.terminal.interactive or self.terminal.keyboard.confirm(question)

    def _help(self, view: View) -> None:
        purposes = {word: command.purpose for word, command in self._commands.items()}
        self.terminal.screen.clear()
        self.terminal.screen.say(*help_notes(view.rules, view.due, purposes))
        self.terminal.pause()

    def _history(self, view: View) -> None:
        if not view.turns:
            self.notes.append(Note("No guesses yet."))
            return
        self.terminal.screen.clear()
        self.terminal.screen.history(view)
        self.terminal.pause()

    def _resign(self, view: View) -> None:
        self._play(Resign(view.seat, view.turn))

    def _quit(self, view: View) -> None:
        raise EOFError("quit")

    def _leave(self, mid_line: bool) -> None:
        if mid_line:
            print()
        if self.game.saved and not self.game.match.over:
            self.terminal.screen.say(Note("Saved. Go on later with: mastermind resume"))

    def _scene(self) -> Scene:
        match = self.game.match
        views = [match.view(seat) for seat in range(len(match.progress))]
        return Scene(views, self.heading, list(self._commands), bool(self.game.trouble))

    def _take_notes(self) -> list[Note]:
        notes, self.notes = self.notes, []
        return notes
