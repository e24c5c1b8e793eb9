"""Pegs and scores as styled text. A peg always carries its label, and scores differ by shape."""

from dataclasses import dataclass

from rich.cells import cell_len, set_cell_size
from rich.console import Console
from rich.text import Text

from mastermind.game.colors import palette
from mastermind.game.rules import BLANK, Rules
from mastermind.game.scoring import Score
from mastermind.game.wording import mark_names
from mastermind.ui.terminal.keyboard import printable


@dataclass(frozen=True, slots=True)
class Pegs:
    """Draws a board's pegs and scores. `density` runs from 0, the roomiest, to `TIGHTEST`."""

    rules: Rules
    colored: bool
    unicode: bool
    density: int = 0

    TIGHTEST = 3

    @classmethod
    def of(cls, console: Console, rules: Rules, density: int = 0) -> "Pegs":
        colored = console.color_system is not None and not console.no_color
        return cls(rules, colored, not console.options.ascii_only, density)

    def glyph(self, fancy: str, plain: str) -> str:
        return fancy if self.unicode else plain

    @property
    def exact(self) -> Text:
        return Text(self.glyph("●", "X"), "bold green")

    @property
    def near(self) -> Text:
        return Text(self.glyph("○", "o"), "bold yellow")

    def peg(self, symbol: str) -> Text:
        """A peg, or a place without one. All are as wide as the widest label, so rows line up."""
        paints = palette(self.rules)
        paint = next((each for each in paints if each.symbol == symbol), None)
        width = max(1, *(cell_len(each.label) for each in paints))
        label = set_cell_size(printable(paint.label) if paint else symbol, width)
        style = f"bold {paint.ink} on {paint.fill}" if paint else "" if symbol == BLANK else "dim"
        if self.density == self.TIGHTEST:
            return Text(f"{label} ", style)
        bare = self.colored if paint else symbol not in "? "
        return Text(f" {label} " if bare else f"[{label}]", style)

    def code(self, code: str) -> Text:
        return Text(" " if self.density < 2 else "").join(map(self.peg, code))

    def score(self, score: Score, pegs: int) -> Text:
        if self.density >= 2:
            return Text.assemble(self.exact, f"{score.exact:<2}", self.near, f"{score.near}")
        missed = Text(self.glyph("·", "."), "dim")
        marks = [self.exact] * score.exact + [self.near] * score.near
        return Text(" ").join(marks + [missed] * (pegs - len(marks)))

    def key(self) -> list[Text]:
        """Each peg of the set, with its name unless the label is that; and a hole, if allowed."""
        pegs = [
            self.peg(paint.symbol)
            + ("" if paint.label == paint.name else f" {printable(paint.name)} ")
            for paint in palette(self.rules)
        ]
        return [*pegs, self.peg(BLANK) + "blank"] if self.rules.blanks else pegs

    def legend(self) -> list[Text]:
        """What each of the two marks means."""
        exact, near = map(printable, mark_names(self.rules))
        return [
            Text.assemble(self.exact, (f" {exact}: in the right place  ", "dim")),
            Text.assemble(self.near, (f" {near}: in the code, but elsewhere", "dim")),
        ]
