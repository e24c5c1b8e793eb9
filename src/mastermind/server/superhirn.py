"""The Superhirn evaluator. An answer has exactly five fields: one client fails on a sixth."""

from typing import Any

from fastapi import APIRouter, Request, Response

from mastermind.game.errors import InvalidCode, InvalidName
from mastermind.game.names import check_visible
from mastermind.game.notation import parse_name
from mastermind.game.rules import Rules, digit_alphabet
from mastermind.game.scoring import Score, score
from mastermind.game.superhirn import MAX_COLORS, MAX_POSITIONS
from mastermind.server.answers import Refusal, answer
from mastermind.server.fields import json_object, whole_number
from mastermind.server.guard import read_body
from mastermind.server.open_games import fetch_open_game
from mastermind.server.runtime import runtime_of
from mastermind.server.settings import MAX_BODY
from mastermind.session.context import Context
from mastermind.session.game import MAX_ID, Game
from mastermind.session.local import LocalSession
from mastermind.session.modes.superhirn import MODE
from mastermind.store.batch_writer import Transaction

RANGES = {"gameid": (0, MAX_ID), "positions": (1, MAX_POSITIONS), "colors": (1, MAX_COLORS)}
SCHEMA = {
    "type": "object",
    "properties": {
        **{
            name: {"type": "integer", "minimum": a, "maximum": b} for name, (a, b) in RANGES.items()
        },
        "gamerid": {"type": "string"},
        "value": {"type": "string"},
    },
    "examples": [{"gameid": 0, "gamerid": "player1", "positions": 4, "colors": 6, "value": ""}],
}

router = APIRouter(tags=["Superhirn"])


@router.post(
    "/", openapi_extra={"requestBody": {"content": {"application/json": {"schema": SCHEMA}}}}
)
async def evaluate(request: Request) -> Response:
    """Start a game with `gameid` 0, or have a guess scored. An empty `gameid` does both at once."""
    runtime, fields = runtime_of(request), json_object(await read_body(request, MAX_BODY))
    unnumbered = fields.get("gameid") == ""
    game_id = 0 if unnumbered else _number(fields, "gameid")
    pegs, colors = _number(fields, "positions"), _number(fields, "colors")
    rules, gamer, value = (
        Rules(pegs, digit_alphabet(colors)),
        _gamer(fields, new=not game_id),
        fields.get("value"),
    )

    def start(transaction: Transaction) -> tuple[Game, Score | None]:
        code = _code(rules, value) if unnumbered and value not in (None, "") else None
        game = transaction.save(None, MODE.new_game(Context(player=None, name=gamer), rules, {}))
        return game, _play(transaction, game, code) if code else None

    def grade(transaction: Transaction) -> tuple[Game, Score | None]:
        game = fetch_open_game(transaction, game_id, MODE)
        own = game.match.setup.rules
        if game.match.seats[0].name != gamer:
            raise Refusal(403, "This game belongs to another gamerid.")
        if own != rules:
            raise Refusal(400, f"This game has {own.pegs} positions and {own.colors} colors.")
        return game, _play(transaction, game, _code(rules, value))

    game, scored = await (runtime.write(grade, game_id) if game_id else runtime.write(start))
    feedback = "" if scored is None else _feedback(scored, runtime.settings.feedback_pegs)
    board = {"positions": pegs, "colors": colors}
    return answer({"gameid": game.number, "gamerid": gamer, **board, "value": feedback})


def _play(transaction: Transaction, game: Game, code: str) -> Score:
    if not game.match.over:  # the client decides when to stop, so a later guess is scored too
        session = LocalSession(transaction, Context(player=None, seat=0), game)
        session.send({"action": "guess", "code": code})
    return score(game.match.secret or "", code)


def _feedback(scored: Score, as_pegs: bool) -> str:
    exact, near = scored
    return "8" * exact + "7" * near if as_pegs else f"{exact},{near}"


def _code(rules: Rules, value: object) -> str:
    try:
        return rules.check(str(value).strip() if type(value) in (str, int) else "")
    except InvalidCode as error:
        raise Refusal(400, str(error)) from error


def _number(fields: dict[str, Any], name: str) -> int:
    least, most = RANGES[name]
    if (number := whole_number(fields.get(name), least, most)) is None:
        raise Refusal(400, f"{name} must be a whole number from {least} to {most}.")
    return number


def _gamer(fields: dict[str, Any], *, new: bool) -> str:
    """Read `gamerid`. It is echoed as it came, so it must be a valid name with its spaces."""
    gamer = "" if fields.get("gamerid") is None else fields["gamerid"]
    if not isinstance(gamer, str):
        raise Refusal(400, "gamerid must be a string.")
    try:
        if gamer:
            parse_name(gamer.replace(" ", "_"))
        if new and gamer.strip(" "):
            check_visible(gamer)
    except InvalidName as error:
        raise Refusal(400, f"gamerid is refused. {error}") from error
    return gamer
