"""A code that a friend has played, and sent as a link. The link holds it, so it is on trust."""

from dataclasses import replace
from hashlib import sha256

from mastermind.game.rules import Rules
from mastermind.game.setup import Setup
from mastermind.session.code_links import COMMAND, read_code
from mastermind.session.context import Context
from mastermind.session.game import Game
from mastermind.session.mode import Mode
from mastermind.session.options import Values, option
from mastermind.session.ports import GameStore


class Sent(Mode):
    key = command = COMMAND
    title = "A friend's code"
    about = "Break the same code that a friend has played."
    listed = False
    sets_best = False  # the player may have sent it to themselves
    options = (option("code", "text", flag="--code", required=True, about="From the link."),)

    def start(self, context: Context, rules: Rules, values: Values) -> Game:
        code = read_code(rules, values["code"])
        puzzle = f"{code} {rules.alphabet} {rules.repeats} {rules.attempts}"
        uid = f"sent-{sha256(puzzle.encode()).hexdigest()[:32]}"
        return replace(self.solo_game(context, Setup(rules, code)), uid=uid)

    def begun(self, new: Game, store: GameStore) -> Game | None:
        return store.find(new.owner or 0, new.uid)

    def next_action(self, game: Game, seat: int | None) -> None:
        return None


MODE = Sent()
