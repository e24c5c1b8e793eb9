"""A server's state of a game, read back into the game's own terms."""

from mastermind.client.errors import Malformed
from mastermind.game.board import Board
from mastermind.game.errors import MastermindError
from mastermind.game.progress import Outcome, Peg
from mastermind.game.rules import Rules
from mastermind.game.views import Due, View
from mastermind.session import api_types


def own_seat(state: api_types.Game) -> api_types.Seat | None:
    return next((seat for seat in state["seats"] if seat["seat"] == state["you"]), None)


def rules_of(state: api_types.Game) -> Rules:
    given = state["rules"]
    return Rules(given["pegs"], given["alphabet"], given["repeats"], given["attempts"])


def view_of(state: api_types.Game) -> View:
    """Codes are checked against the rules, so a server cannot send other text in their place."""
    shown, own = state["board"], own_seat(state)
    try:
        rules = rules_of(state)
        board = Board(rules)
        for row in shown["rows"]:
            board = board.add(row["guess"], (row["exact"], row["near"]))
        pegs = (Peg(peg["position"], peg["symbol"]) for peg in shown["revealed"])
        return View(
            seat=state["you"] or 0,
            name=own["name"] if own else "Watching",
            board=board,
            turn=shown["turn"],
            attempts_left=shown["attempts_left"],
            due=Due(state["due"]),
            outcome=Outcome(shown["outcome"]) if shown["outcome"] else None,
            secret=rules.check(state["secret"]) if state["secret"] else None,
            hints=shown["hints"],
            revealed=tuple(peg for peg in pegs if peg.symbol in list(rules.alphabet)),
        )
    except (MastermindError, ValueError) as error:
        raise Malformed("The server sent a game that cannot be read.") from error
