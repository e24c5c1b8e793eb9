"""A duel: rounds in which two people take turns to set the code."""

from dataclasses import dataclass, field

from mastermind.game import modes
from mastermind.game.errors import InvalidName
from mastermind.game.notation import parse_name
from mastermind.game.rules import Rules
from mastermind.service.history import History
from mastermind.service.local import LocalGame
from mastermind.store.records import LOCAL_PLAYER, Game, new_uid

DEFAULT_NAMES = ("Player 1", "Player 2")


@dataclass
class Duel:
    """The first name sets the first code. It is the local player, whose rounds count in stats."""

    history: History
    rules: Rules
    names: tuple[str, str] = DEFAULT_NAMES
    series: str = field(default_factory=new_uid)
    rounds: list[LocalGame] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.names = (parse_name(self.names[0]), parse_name(self.names[1]))
        if self.names[0] == self.names[1]:
            raise InvalidName("The two players need different names.")

    @classmethod
    def resume(cls, history: History, game: Game) -> "Duel":
        """The duel that a stored round belongs to."""
        assert game.series is not None
        setup = game.match.setup
        setter, breaker = setup.codemaker.name or "", setup.seats[0].name
        names = (breaker, setter) if game.players[0] == LOCAL_PLAYER else (setter, breaker)
        rounds = [LocalGame(history, each) for each in history.series(game.series)]
        return cls(history, setup.rules, names, game.series, rounds)

    @property
    def roles(self) -> tuple[str, str]:
        """Who sets the next code, and who breaks it."""
        first, second = self.names
        swap = self.rounds and self.rounds[-1].match.setup.codemaker.name == first
        return (second, first) if swap else (first, second)

    @property
    def points(self) -> dict[str, int]:
        matches = [each.match for each in self.rounds]
        return {name: modes.duel_points(matches, name) for name in self.names}

    def start_round(self, secret: str) -> LocalGame:
        setter, breaker = self.roles
        match = modes.duel(self.rules, setter, secret, breaker)
        player = LOCAL_PLAYER if breaker == self.names[0] else None
        game = Game(modes.Mode.DUEL, match, LOCAL_PLAYER, (player,), self.series)
        self.rounds.append(LocalGame(self.history, game))
        return self.rounds[-1]
