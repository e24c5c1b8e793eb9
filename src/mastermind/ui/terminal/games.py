"""Starting each mode, and what comes between one match and the next."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import date

from mastermind.engine.solvers import NamedSolver
from mastermind.game import modes, wording
from mastermind.game.board import Board
from mastermind.game.draw import draw_code
from mastermind.game.errors import InvalidCode
from mastermind.game.modes import Mode
from mastermind.game.notation import parse_code
from mastermind.game.rules import Rules
from mastermind.game.setup import Seat
from mastermind.service.dailies import describe_streak, share_text
from mastermind.service.duel import Duel
from mastermind.service.history import History
from mastermind.service.local import LocalGame
from mastermind.session.errors import StoreError
from mastermind.ui.terminal.device import Terminal
from mastermind.ui.terminal.help import POINTER
from mastermind.ui.terminal.keyboard import command_word
from mastermind.ui.terminal.scene import Note, Tone
from mastermind.ui.terminal.sitting import Sitting

DEFAULT_DELAY = 1.0


class Games:
    """Each method returns when the player has had enough, or raises as `Sitting.run` does."""

    def __init__(self, history: History, plain: bool, assist: bool = False) -> None:
        self.history = history
        self.terminal = Terminal.open(plain, on_prompt=history.preload)
        self.terminal.assist = assist

    def guesser(self, rules: Rules, seed: str | None = None) -> None:
        """Only the first game takes the seed: a second would have the same code."""
        while True:
            game = LocalGame.start(self.history, Mode.GUESSER, modes.guesser(rules, seed))
            self._sit(game, *self._welcome(rules))
            if not self._again(game):
                return
            seed = None

    def online(self, rules: Rules, url: str, name: str) -> None:
        from mastermind.client.evaluator import Evaluator

        while True:
            match = modes.online(rules, Evaluator.start(rules, url, name).remote)
            game = LocalGame.start(self.history, Mode.GUESSER, match)
            self._sit(game, *self._welcome(rules)[:1])
            if not self._again(game):
                return

    def daily(self, rules: Rules, day: date) -> None:
        game = LocalGame.daily(self.history, rules, day)
        again = [Note("You have played this puzzle already.")] * game.match.over
        welcome = [] if game.match.moves else self._welcome(rules)[:1]
        if not self.terminal.drawn:
            self.terminal.screen.say(Note(_heading(game)))
        self._sit(game, *again, *welcome)
        self._offer_review(game)

    def maker(self, rules: Rules, solver: NamedSolver) -> None:
        while True:
            self._introduce(f"Think of a code for {solver.name} to break", rules)
            prompt = "Your code (hidden), or just Enter to keep it in your head: "
            secret = self._ask_code(rules, prompt, optional=True)
            match = modes.maker(rules, Seat(solver.name, solver), secret)
            self._sit(game := LocalGame.start(self.history, Mode.MAKER, match))
            if not self._again(game):
                return

    def race(self, rules: Rules, seats: Sequence[Seat], secret: str | None, delay: float) -> None:
        while True:
            match = modes.race(rules, seats, secret or draw_code(rules))
            self._sit(game := LocalGame.start(self.history, Mode.RACE, match), delay=delay)
            if not self._again(game):
                return
            secret = None

    def duel(self, duel: Duel, *notes: Note) -> None:
        while True:
            if (current := duel.unfinished) is None:
                setter, breaker = duel.roles
                self._introduce(f"{setter}, set a code for {breaker}", duel.rules)
                secret = self._ask_code(duel.rules, "Code (hidden): ")
                assert secret is not None
                current = duel.next_round(secret)
            game = LocalGame(self.history, current)
            sitting = Sitting(self.terminal, game, *notes, heading=duel.standing)
            sitting.run()
            sitting.heading, notes, duel = "", (), duel.after(game.game)
            sitting.finish(Note(duel.standing))
            if self.terminal.interactive and not self._again(game, "Swap and go on?"):
                return

    def resume(self, rules: Rules | None) -> None:
        stored = self.history.latest(rules)
        if stored is None:
            self.terminal.screen.say(Note("There is no unfinished game. Start one: mastermind"))
            return
        board = stored.match.setup.rules
        note = Note(f"Resuming {wording.board_name(board)}: {wording.describe_rules(board)}.")
        if stored.series is not None:
            self.duel(Duel.of(self.history.series(stored.series)), note)
        else:
            self._sit(game := LocalGame(self.history, stored), note, delay=DEFAULT_DELAY)
            self._offer_review(game)

    def _sit(self, game: LocalGame, *notes: Note, delay: float = 0) -> None:
        sitting = Sitting(self.terminal, game, *notes, heading=_heading(game), delay=delay)
        sitting.run()
        if game.game.day:
            sitting.finish(*self._daily_notes(game))
        else:
            sitting.finish(*[POINTER] * self.terminal.interactive)
        if game.match.setup.by_hand and game.match.setup.secret is None:
            self._check_grades(game.match.view().board)

    def _daily_notes(self, game: LocalGame) -> list[Note]:
        notes = [Note("It was played late, so it extends no streak.", Tone.QUIET)] * game.game.late
        with suppress(StoreError):  # it has been named already
            streak = self.history.stats(game.match.setup.rules).overall.streak
            notes.append(Note(describe_streak(streak)))
        return [
            *notes,
            Note("To share:", Tone.QUIET),
            *map(Note, share_text(game.game).splitlines()),
        ]

    def _check_grades(self, board: Board) -> None:
        """A code that was kept in the head is known once it is broken, or else is asked for."""
        prompt = "What was your code? (Enter to skip) "
        code = board.turns[-1].guess if board.solved else self._ask_code(board.rules, prompt, True)
        if code is None:
            return
        wrong = [Note(line, Tone.BAD) for line in wording.wrong_grades(board, code)]
        self.terminal.screen.say(*wrong or [Note(f"All your grades fit {code}.")])

    def _again(self, game: LocalGame, question: str = "Play again?") -> bool:
        if not self.terminal.interactive:
            return False
        prompt = f"{question} (y/n, or r to review) "
        while (answer := self.terminal.keyboard.choose(prompt, "yes", "no", "review")) == "review":
            self._review(game)
        return answer == "yes"

    def _offer_review(self, game: LocalGame) -> None:
        if self.terminal.interactive and self.terminal.keyboard.confirm("Review this game?"):
            self._review(game)

    def _review(self, game: LocalGame) -> None:
        from mastermind.ui.terminal.review import show_review

        self.terminal.screen.clear()
        for view in game.game.views_of(game.game.owner):
            show_review(self.terminal.screen, view.board, view.secret, view.name)

    def _welcome(self, rules: Rules) -> list[Note]:
        if self.terminal.drawn:
            return [Note(f"Break the code: type {wording.count(rules.pegs, rules.noun)}."), POINTER]
        if self.terminal.interactive:
            return [Note(f"Break the code: {wording.describe_rules(rules)}. Type help for more.")]
        return []

    def _introduce(self, task: str, rules: Rules) -> None:
        self.terminal.screen.say(Note(f"{task}: {wording.code_shape(rules)}."))

    def _ask_code(self, rules: Rules, prompt: str, optional: bool = False) -> str | None:
        while True:
            text = self.terminal.keyboard.ask_hidden(prompt)
            word = command_word(text)
            if word == "quit":
                raise EOFError
            if optional and not word:
                return None
            try:
                return parse_code(rules, text, "Code")
            except InvalidCode as refusal:
                self.terminal.screen.say(Note(str(refusal), Tone.BAD))


def _heading(game: LocalGame) -> str:
    if remote := game.match.setup.evaluator:
        return f"Scored by {remote.url}"
    return f"Daily puzzle of {game.game.day}" if game.game.day else ""
