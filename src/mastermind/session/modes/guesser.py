"""A person breaks a code that the computer has drawn, or that a Superhirn evaluator holds."""

from mastermind.game import superhirn
from mastermind.game.draw import draw_code
from mastermind.game.errors import InvalidRules
from mastermind.game.rules import Rules
from mastermind.game.setup import Remote, Setup
from mastermind.session.context import Context
from mastermind.session.game import Game
from mastermind.session.mode import Mode
from mastermind.session.options import SEED, Values, option


class Guesser(Mode):
    key = "guesser"
    command = "play"
    title = "Break the code"
    about = "Find the hidden code, with a coach if you want one."
    order = 10
    emblem = "13??"
    options = (
        SEED,
        option(
            "evaluator",
            "address",
            "Superhirn server",
            flag="--evaluator",
            about="A Superhirn server holds the code.",
            local=True,
        ),
        option(
            "name",
            "name",
            "Your name there",
            flag="--name",
            default="player",
            about="For the evaluator.",
            local=True,
        ),
    )

    def default_preset(self, values: Values) -> str | None:
        """The usual board has no repeats, which the evaluator's protocol cannot say."""
        return None if values.get("evaluator") is None else "classic"

    def check(self, rules: Rules, values: Values) -> None:
        if values.get("evaluator") is not None:
            if values["seed"] is not None:
                raise InvalidRules("An evaluator draws its own code, so it takes no --seed.")
            superhirn.check_rules(rules)

    def start(self, context: Context, rules: Rules, values: Values) -> Game:
        if context.connect is None or values["evaluator"] is None:
            return self.solo_game(context, Setup(rules, draw_code(rules, values["seed"])))
        evaluator = context.connect(rules, Remote(values["evaluator"], 0, values["name"]))
        return self.solo_game(context, Setup(rules, None, evaluator=evaluator.remote))

    def heading(self, game: Game, seat: int | None) -> str:
        remote = game.match.setup.evaluator
        return f"Scored by {remote.url}" if remote else self.title

    def kept_options(self, game: Game) -> Values:
        remote = game.match.setup.evaluator
        return {"evaluator": remote.url, "name": remote.player} if remote else {}


MODE = Guesser()
