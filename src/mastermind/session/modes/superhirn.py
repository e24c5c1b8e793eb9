"""A game that this server scores for a Superhirn client."""

from mastermind.game.draw import draw_code
from mastermind.game.rules import Rules
from mastermind.game.setup import Seat, Setup
from mastermind.session.context import Context
from mastermind.session.game import Game
from mastermind.session.mode import Mode
from mastermind.session.options import Values


class Superhirn(Mode):
    key = "superhirn"
    title = "Superhirn game"
    about = "A client on another computer breaks the server's code."
    shared = True

    def start(self, context: Context, rules: Rules, values: Values) -> Game:
        return self.solo_game(context, Setup(rules, draw_code(rules), (Seat(context.name),)))

    def next_action(self, game: Game, seat: int | None) -> None:
        return None


MODE = Superhirn()
