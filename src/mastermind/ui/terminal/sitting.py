"""One match at the terminal. It reacts to the input that is due, never to the mode."""

import time
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from mastermind.client.errors import RemoteError
from mastermind.engine.solvers import NamedSolver
from mastermind.game import wording
from mastermind.game.errors import InvalidCode, InvalidScore, NoCodeFits, WrongGrade
from mastermind.game.moves import Grade, Guess, Move, Resign
from mastermind.game.notation import parse_code, parse_score, tidy
from mastermind.game.progress import Outcome
from mastermind.game.views import Due, View
from mastermind.service.hints import hint_moves, next_hint
from mastermind.service.local import LocalGame
from mastermind.service.solving import regrades
from mastermind.session.errors import Overtaken
from mastermind.ui.terminal.device import Terminal
from mastermind.ui.terminal.help import help_notes
from mastermind.ui.terminal.keyboard import command_word
from mastermind.ui.terminal.scene import Note, Scene, Tone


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
            "hint": Command("a deduction; then the engine's guess; then a peg", self._hint),
            "assist": Command("turn the codes left and the warnings on or off", self._assist),
            "history": Command("show every row so far", self._history),
            "resign": Command("give up and end the game", self._resign),
            "quit": Command("leave; `mastermind resume` goes on later", self._quit),
        }
        if game.match.setup.seats[0].solver is not None:
            del self._commands["hint"], self._commands["assist"]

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
        except (InvalidCode, InvalidScore, NoCodeFits, WrongGrade) as refusal:
            self.notes.append(Note(str(refusal), Tone.BAD))
        except RemoteError as failure:
            self.notes.append(Note(f"{failure} No attempt was used; try again.", Tone.TROUBLE))
        except Overtaken as news:
            self.notes.append(Note(f"{news} The board is reloaded; your move was not played."))

    def _prompt(self, view: View) -> None:
        scene, notes = self._scene(), self._take_notes()
        if self._assisting and view.turns:
            from mastermind.coach.assist import assist

            known = assist(view.board)
            notes.insert(0, Note(wording.possible_symbols(known.symbols), Tone.QUIET))
            scene = replace(scene, left=known.left)
        self.terminal.screen.show(scene, notes)
        prompt = f"Guess {view.turn}: " if view.due is Due.GUESS else "Score (exact,near): "
        text = self.terminal.keyboard.ask(prompt)
        if not self._obey(text) and (tidy(text) or not self.terminal.drawn):
            (self._guess if view.due is Due.GUESS else self._grade)(view, text)

    def _obey(self, text: str) -> bool:
        if command := self._commands.get(command_word(text)):
            command.run(self.game.match.view())
        return command is not None

    @property
    def _assisting(self) -> bool:
        return self.terminal.assist and "assist" in self._commands

    def _guess(self, view: View, text: str) -> None:
        code = parse_code(view.rules, text)
        question = wording.repeat_question(view.board, code)
        if self._assisting and not view.board.fits(code):
            from mastermind.coach.assist import warning

            self.terminal.screen.say(Note(warning(view.board, code) or "", Tone.WARNING))
            question = question or "Play it anyway?"
        if question and not self.terminal.agrees(question):
            return
        guess = Guess(view.seat, view.turn, code)
        if remote := self.game.match.setup.evaluator:
            from mastermind.client.evaluator import Evaluator

            self._play(guess, Evaluator(view.rules, remote).grade(guess))
        else:
            self._play(guess)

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
        from mastermind.ui.terminal.corrections import ask_correction

        changes = ask_correction(self.terminal, view.board, "edit ROW, resign or quit", self._obey)
        if changes:
            self._play(*regrades(view.rules, view.turn, changes))

    def _play(self, *moves: Move) -> None:
        self.game.play(*moves)
        trouble = self.game.trouble
        if trouble and trouble != self._told_trouble:
            self.notes.append(Note(f"{trouble} This game goes on unsaved.", Tone.TROUBLE))
        self._told_trouble = trouble

    def _help(self, view: View) -> None:
        purposes = {word: command.purpose for word, command in self._commands.items()}
        self.terminal.screen.clear()
        self.terminal.screen.say(*help_notes(view.rules, view.due, purposes))
        self.terminal.pause()

    def _hint(self, view: View) -> None:
        from mastermind.coach.hints import tell

        hint = next_hint(self.game.match, view.seat)
        self._play(*hint_moves(self.game.match, hint))
        told = tell(self.game.match.view(view.seat), hint.step)
        last = self.game.match.setup.last_hint
        self.notes.append(Note(wording.hint_headline(told.step, told.sentence, last), Tone.GOOD))

    def _assist(self, view: View) -> None:
        self.terminal.assist = not self.terminal.assist
        self.notes.append(Note(f"Assist is {'on' if self.terminal.assist else 'off'}."))

    def _history(self, view: View) -> None:
        if not view.turns:
            self.notes.append(Note("No guesses yet."))
            return
        self.terminal.screen.clear()
        self.terminal.screen.history(view.board)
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
