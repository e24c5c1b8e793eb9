"""A duel: rounds in which two people take turns to set the code."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from mastermind.game import modes
from mastermind.game.errors import IllegalMove, InvalidName
from mastermind.game.notation import parse_name
from mastermind.game.rules import Rules
from mastermind.session.game import Game, new_uid

DEFAULT_NAMES = ("Player 1", "Player 2")


@dataclass(frozen=True, slots=True)
class Duel:
    """The first name sets the first code. It is the `owner`, whose rounds count in statistics."""

    owner: int
    rules: Rules
    names: tuple[str, str]
    series: str = field(default_factory=new_uid)
    rounds: tuple[Game, ...] = ()

    @classmethod
    def begin(cls, owner: int, rules: Rules, first: str, second: str) -> "Duel":
        names = parse_name(first), parse_name(second)
        if names[0] == names[1]:
            raise InvalidName("The two players need different names.")
        return cls(owner, rules, names)

    @classmethod
    def of(cls, rounds: Sequence[Game]) -> "Duel":
        """The duel that these stored rounds make."""
        game = rounds[0]
        assert game.owner is not None
        assert game.series is not None
        setup = game.match.setup
        setter, breaker = setup.setter or "", setup.seats[0].name
        names = (breaker, setter) if game.players[0] == game.owner else (setter, breaker)
        return cls(game.owner, setup.rules, names, game.series, tuple(rounds))

    @property
    def unfinished(self) -> Game | None:
        return next((game for game in self.rounds if not game.match.over), None)

    @property
    def roles(self) -> tuple[str, str]:
        """Who sets the next code, and who breaks it."""
        first, second = self.names
        swap = self.rounds and self.rounds[-1].match.setup.setter == first
        return (second, first) if swap else (first, second)

    @property
    def points(self) -> dict[str, int]:
        matches = [each.match for each in self.rounds]
        return {name: modes.duel_points(matches, name) for name in self.names}

    @property
    def standing(self) -> str:
        return "Score: " + ", ".join(f"{name} {points}" for name, points in self.points.items())

    def next_round(self, secret: str) -> Game:
        if self.unfinished:
            raise IllegalMove("The last round of this duel is still being played.")
        setter, breaker = self.roles
        match = modes.duel(self.rules, setter, secret, breaker)
        player = self.owner if breaker == self.names[0] else None
        return Game(modes.Mode.DUEL, match, self.owner, (player,), self.series)

    def after(self, game: Game) -> "Duel":
        """This duel with a new round, or with a later state of its last."""
        return replace(self, rounds=(*(g for g in self.rounds if g.uid != game.uid), game))
