"""Scores that are typed at a prompt. What a lone B means is asked once, if nothing has shown it."""

from mastermind.game.errors import AmbiguousScore
from mastermind.game.notation.scores import MEANINGS_OF_B, Mark, Written, read_score
from mastermind.game.rules import Rules
from mastermind.game.scoring import Score
from mastermind.game.tokens import fold
from mastermind.ui.terminal.device import Terminal
from mastermind.ui.terminal.keyboard import Leaving, command_word
from mastermind.ui.terminal.scene import Note


class ScoreReader:
    """Reads one player's scores, and remembers what they mean by B."""

    def __init__(self, terminal: Terminal) -> None:
        self._terminal = terminal
        self._b: Mark | None = None if terminal.interactive else Mark.EXACT  # a pipe is not asked

    def read(self, rules: Rules, text: str) -> Score:
        return self.settle(rules, read_score(rules, fold(text)))

    def settle(self, rules: Rules, written: Written) -> Score:
        try:
            score = written.settle(rules, self._b)
        except AmbiguousScore:
            self._b = ask_about_b(self._terminal)
            score = written.settle(rules, self._b)
        if self._terminal.interactive:
            self._b = written.shows_b or self._b
        return score


def ask_about_b(terminal: Terminal) -> Mark:
    """Ask until the player has picked a meaning."""
    numbered = {str(number): mark for number, mark in enumerate(MEANINGS_OF_B, 1)}
    terminal.screen.say(
        Note("A score with only a B can be read in two ways:"),
        *(Note(f"  {number}. {MEANINGS_OF_B[mark]}.") for number, mark in numbered.items()),
    )
    while (word := command_word(terminal.keyboard.ask("Which is yours, 1 or 2? "))) not in numbered:
        if word == "quit":
            raise Leaving
    return numbered[word]
