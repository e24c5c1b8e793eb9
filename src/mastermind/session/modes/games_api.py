"""The games of the games API: in lock-step, listed in the lobby, and open to any name."""

from mastermind.game.draw import draw_code
from mastermind.game.match import Match
from mastermind.game.rules import Rules
from mastermind.game.setup import MAX_PLAYERS, Setup
from mastermind.session.api_types import Action
from mastermind.session.context import Context
from mastermind.session.game import Game
from mastermind.session.mode import Mode
from mastermind.session.modes.room import MODE as ROOM
from mastermind.session.options import Values, option
from mastermind.session.ports import GameStore


class GamesApi(Mode):
    key = "games-api"
    title = "Open game"
    about = "A game in which a player is just a name."
    shared = unprotected = True
    options = (option("seats", "number", default=1, most=MAX_PLAYERS),)

    def start(self, context: Context, rules: Rules, values: Values) -> Game:
        setup = Setup(rules, draw_code(rules), (), lockstep=True, capacity=values["seats"])
        return Game(self.key, Match.start(setup), None, (), listed=True)

    def next_action(self, game: Game, seat: int | None) -> Action | None:
        return ROOM.next_action(game, seat)

    def next_game(self, game: Game, context: Context, store: GameStore, given: Values) -> Game:
        """The rematch is a private room, since only a player with a token can ask for one."""
        return ROOM.next_game(game, context, store, given)


MODE = GamesApi()
