"""Starting a game of one's own, and the moves of every game."""

from functools import partial

from fastapi import Response

from mastermind.engine.solvers import DEFAULT_SOLVER, RACERS, solver_seats
from mastermind.game import daily, modes
from mastermind.game.draw import draw_code
from mastermind.game.errors import IllegalMove, InvalidRules
from mastermind.game.modes import SHARED, Mode
from mastermind.game.moves import Grade, Guess, Resign
from mastermind.game.notation import parse_code
from mastermind.game.views import Due
from mastermind.server.answers import answer
from mastermind.server.v1 import requests
from mastermind.server.v1.request_handling import GameId, Signed, new_router
from mastermind.service import access
from mastermind.service.dailies import new_daily
from mastermind.service.duel import Duel
from mastermind.service.solving import regrades
from mastermind.session import api_types
from mastermind.session.game import Game
from mastermind.store import listings, reading
from mastermind.store.batch_writer import Transaction

router = new_router("Games")

_FIELDS_OF = {
    "guesser": {"seed"},
    "daily": {"day", "today"},
    "maker": {"secret", "solvers"},
    "race": {"seed", "secret", "solvers"},
    "duel": {"secret", "names"},
}


def turn_of(game: Game, seat: int, body: requests.InTurn) -> int:
    return game.match.view(seat).turn if body.turn is None else body.turn


def _new_game(player: int, body: requests.NewGame) -> Game:
    given = set(body.model_dump(exclude_defaults=True, exclude={"mode", "rules"}))
    if unused := given - _FIELDS_OF[body.mode]:
        raise InvalidRules(f"A {body.mode} game takes no {min(unused)}.")
    rules, mode = body.rules.chosen(), Mode(body.mode)
    secret = None if body.secret is None else parse_code(rules, body.secret, "Code")
    if mode is Mode.DAILY:
        today = daily.local_date(body.today)
        return new_daily(player, rules, body.day or today, today)
    if mode is Mode.DUEL:
        return Duel.begin(player, rules, *body.names).next_round(secret or "")
    if mode is Mode.MAKER:
        match = modes.maker(rules, solver_seats(body.solvers or [DEFAULT_SOLVER])[0], secret)
    elif mode is Mode.RACE:
        racers = solver_seats([*body.solvers, *RACERS[len(body.solvers) :]])
        match = modes.race(rules, racers, secret or draw_code(rules, body.seed))
    else:
        match = modes.guesser(rules, body.seed)
    return Game.solo(player, mode, match)


@router.post("/games", status_code=201, response_model=api_types.Game)
async def new_game(call: Signed, body: requests.NewGame) -> Response:
    """A daily puzzle that you have begun is given as it stands."""
    game, viewer = _new_game(call.player.id, body), call.viewer

    def store(transaction: Transaction) -> api_types.Game:
        begun = reading.find(transaction.connection, viewer.player, game.uid) if game.day else None
        return viewer.state(begun or transaction.put(game))

    return await call.commit(store)


@router.get("/games", response_model=api_types.Games)
async def list_games(
    call: Signed,
    over: bool | None = None,
    before: requests.Before = None,
    limit: requests.Limit = 20,
) -> Response:
    """Your games."""
    viewer = call.viewer

    def page(transaction: Transaction) -> api_types.Games:
        ids, following = listings.own(transaction.connection, viewer.player, over, before, limit)
        return {
            "items": [viewer.state(each) for each in transaction.games(ids) if each],
            "next": following,
        }

    return answer(await call.runtime.read(page))


@router.get("/games/{id}", response_model=api_types.Game)
async def get_game(call: Signed, id: GameId) -> Response:
    return answer(call.viewer.state(await call.game(id)))


@router.post("/games/{id}/guesses", response_model=api_types.Game)
async def guess(call: Signed, id: GameId, body: requests.NewGuess) -> Response:
    """The code may be written as a person would type it."""

    def play(game: Game) -> Game:
        seat = access.guessing_seat(game, call.player.id)
        code = parse_code(game.match.setup.rules, body.code)
        return game.play(Guess(seat, turn_of(game, seat, body), code))

    return await call.change(id, play)


@router.post("/games/{id}/grades", response_model=api_types.Game)
async def grade(call: Signed, id: GameId, body: requests.NewGrade) -> Response:
    """As the code maker, score the pending guess."""

    def play(game: Game) -> Game:
        seat = access.grading_seat(game)
        return game.play(Grade(seat, turn_of(game, seat, body), body.score))

    return await call.change(id, play)


@router.post("/games/{id}/corrections", response_model=api_types.Game)
async def correct(call: Signed, id: GameId, body: requests.Corrections) -> Response:
    """As a code maker who keeps the code in their head, change the scores of earlier rows."""

    def play(game: Game) -> Game:
        turn = turn_of(game, access.grading_seat(game), body)
        changes = [(each.row, each.score) for each in body.changes]
        return game.play(*regrades(game.match.setup.rules, turn, changes))

    return await call.change(id, play)


@router.post("/games/{id}/advance", response_model=api_types.Game)
async def advance(call: Signed, id: GameId) -> Response:
    """In a race or as the code maker, have each solver that is due play a guess."""
    match = (game := await call.game(id)).match
    due = [seat for seat in match.present if match.due(seat) is Due.COMPUTER]
    if game.mode in SHARED or not due:
        raise IllegalMove("No solver is waiting for your word.")
    moves = [await call.runtime.pool.run(partial(match.solver_move, seat)) for seat in due]
    return await call.change(id, lambda game: game.play(*moves))


@router.post("/games/{id}/resignation", response_model=api_types.Game)
async def resign(call: Signed, id: GameId, body: requests.InTurn) -> Response:
    """Give up. Before the start this only frees your seat."""

    def play(game: Game) -> Game:
        own = access.moving_seat(game, call.player.id)
        playing = [seat for seat in game.match.present if not game.match.progress[seat].outcome]
        seats = [own] if game.mode in SHARED else playing or [own]
        return game.play(*(Resign(seat, turn_of(game, seat, body)) for seat in seats))

    return await call.change(id, play)


def _duel(transaction: Transaction, game_id: int, player: int) -> Duel:
    game = access.fetch(transaction, game_id, player)
    if game.series is None or game.imported:
        raise IllegalMove("This game is not a round of a duel.")
    return Duel.of(reading.series(transaction.connection, game.series))


@router.get("/games/{id}/duel", response_model=api_types.Duel)
async def duel_standing(call: Signed, id: GameId) -> Response:
    duel = await call.runtime.read(lambda transaction: _duel(transaction, id, call.player.id))
    setter, breaker = duel.roles
    return answer(
        api_types.Duel(points=duel.points, setter=setter, breaker=breaker, sentence=duel.standing)
    )


@router.post("/games/{id}/duel", status_code=201, response_model=api_types.Game)
async def next_duel_round(call: Signed, id: GameId, body: requests.Secret) -> Response:
    """Swap roles, and start the duel's next round."""

    def store(transaction: Transaction) -> api_types.Game:
        duel = _duel(transaction, id, call.player.id)
        return call.viewer.state(
            transaction.put(duel.next_round(parse_code(duel.rules, body.secret, "Code")))
        )

    return await call.commit(store, id)
