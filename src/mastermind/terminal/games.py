"""Starting each mode, and what comes between one match and the next."""

from collections.abc import Sequence

from mastermind.engine.solvers import NamedSolver
from mastermind.game import modes, wording
from mastermind.game.draw import draw_code
from mastermind.game.errors import InvalidCode
from mastermind.game.modes import Mode
from mastermind.game.notation import parse_code, tidy
from mastermind.game.rules import Rules
from mastermind.game.setup import Seat
from mastermind.service.duel import Duel
from mastermind.service.history import History
from mastermind.service.local import LocalGame
from mastermind.terminal.device import Terminal
from mastermind.terminal.help import POINTER
from mastermind.terminal.scene import Note, Tone
from mastermind.terminal.sitting import ALIASES, Sitting

DEFAULT_DELAY = 1.0


class Games:
    """Each method returns when the player has had enough, or raises as `Sitting.run` does."""

    def __init__(self, history: History, plain: bool) -> None:
        self.history = history
        self.terminal = Terminal.open(plain, on_prompt=history.preload)

    def guesser(self, rules: Rules, seed: str | None = None) -> None:
        """Only the first game takes the seed: a second would have the same code."""
        while True:
            game = LocalGame.start(self.history, Mode.GUESSER, modes.guesser(rules, seed))
            self._sit(game, *self._welcome(rules))
            if not self._again():
                return
            seed = None

    def maker(self, rules: Rules, solver: NamedSolver) -> None:
        while True:
            self._introduce(f"Think of a code for {solver.name} to break", rules)
            prompt = "Your code (hidden), or just Enter to keep it in your head: "
            secret = self._ask_code(rules, prompt, optional=True)
            match = modes.maker(rules, Seat(solver.name, solver), secret)
            self._sit(LocalGame.start(self.history, Mode.MAKER, match))
            if not self._again():
                return

    def race(
        self, rules: Rules, solvers: Sequence[NamedSolver], secret: str | None, delay: float
    ) -> None:
        seats = [Seat(solver.name, solver) for solver in solvers]
        while True:
            match = modes.race(rules, seats, secret or draw_code(rules))
            self._sit(LocalGame.start(self.history, Mode.RACE, match), delay=delay)
            if not self._again():
                return
            secret = None

    def duel(self, duel: Duel, *notes: Note) -> None:
        while True:
            if not duel.rounds or duel.rounds[-1].match.over:
                setter, breaker = duel.roles
                self._introduce(f"{setter}, set a code for {breaker}", duel.rules)
                secret = self._ask_code(duel.rules, "Code (hidden): ")
                assert secret is not None
                duel.start_round(secret)
            sitting = Sitting(self.terminal, duel.rounds[-1], *notes, heading=_standing(duel))
            sitting.run()
            sitting.heading, notes = "", ()
            sitting.finish(Note(_standing(duel)))
            if self.terminal.interactive and not self.terminal.keyboard.confirm("Swap and go on?"):
                return

    def resume(self, rules: Rules | None) -> None:
        stored = self.history.latest_unfinished(rules)
        if stored is None:
            self.terminal.screen.say(Note("There is no unfinished game. Start one: mastermind"))
            return
        board = stored.match.setup.rules
        note = Note(f"Resuming {wording.board_name(board)}: {wording.describe_rules(board)}.")
        if stored.series is not None:
            self.duel(Duel.resume(self.history, stored), note)
        else:
            self._sit(LocalGame(self.history, stored), note, delay=DEFAULT_DELAY)

    def _sit(self, game: LocalGame, *notes: Note, delay: float = 0) -> None:
        sitting = Sitting(self.terminal, game, *notes, delay=delay)
        sitting.run()
        sitting.finish(*[POINTER] * self.terminal.interactive)

    def _again(self) -> bool:
        return self.terminal.interactive and self.terminal.keyboard.confirm("Play again?")

    def _welcome(self, rules: Rules) -> list[Note]:
        if self.terminal.drawn:
            return [Note(f"Break the code: type {wording.count(rules.pegs, rules.noun)}."), POINTER]
        if self.terminal.interactive:
            return [Note(f"Break the code: {wording.describe_rules(rules)}. Type help for more.")]
        return []

    def _introduce(self, task: str, rules: Rules) -> None:
        self.terminal.screen.say(Note(f"{task}: {wording.code_shape(rules)}."))

    def _ask_code(self, rules: Rules, prompt: str, *, optional: bool = False) -> str | None:
        while True:
            text = self.terminal.keyboard.ask_hidden(prompt)
            word = tidy(text)
            if ALIASES.get(word, word) == "quit":
                raise EOFError
            if optional and not word:
                return None
            try:
                return parse_code(rules, text, "Code")
            except InvalidCode as refusal:
                self.terminal.screen.say(Note(str(refusal), Tone.BAD))


def _standing(duel: Duel) -> str:
    return "Score: " + ", ".join(f"{name} {points}" for name, points in duel.points.items())
