"""Pegs and scores as styled text. A peg always carries its label, and scores differ by shape."""

from dataclasses import dataclass

from rich.console import Console
from rich.text import Text

from mastermind.game.colors import COLOR_OF
from mastermind.game.scoring import Score


@dataclass(frozen=True, slots=True)
class Pegs:
    """Draws pegs and scores. `density` runs from 0, the roomiest, to `TIGHTEST`."""

    colored: bool
    unicode: bool
    density: int = 0

    TIGHTEST = 3

    @classmethod
    def of(cls, console: Console, density: int = 0) -> "Pegs":
        colored = console.color_system is not None and not console.no_color
        return cls(colored, not console.options.ascii_only, density)

    def glyph(self, fancy: str, plain: str) -> str:
        return fancy if self.unicode else plain

    @property
    def exact(self) -> Text:
        return Text(self.glyph("●", "X"), "bold green")

    @property
    def near(self) -> Text:
        return Text(self.glyph("○", "o"), "bold yellow")

    def peg(self, symbol: str) -> Text:
        color = COLOR_OF.get(symbol)
        style = f"bold {color.ink} on {color.fill}" if color else "dim"
        if self.density == self.TIGHTEST:
            return Text(f"{symbol} ", style)
        bare = self.colored if color else symbol not in "? "
        return Text(f" {symbol} " if bare else f"[{symbol}]", style)

    def code(self, code: str) -> Text:
        return Text(" " if self.density < 2 else "").join(map(self.peg, code))

    def score(self, score: Score, pegs: int) -> Text:
        if self.density >= 2:
            return Text.assemble(self.exact, f"{score.exact:<2}", self.near, f"{score.near}")
        missed = Text(self.glyph("·", "."), "dim")
        marks = [self.exact] * score.exact + [self.near] * score.near
        return Text(" ").join(marks + [missed] * (pegs - len(marks)))

    def legend(self) -> Text:
        return Text.assemble(
            self.exact,
            (" exact: in the right place   ", "dim"),
            self.near,
            (" near: in the code, but elsewhere", "dim"),
        )
