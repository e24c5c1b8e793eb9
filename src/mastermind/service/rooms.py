"""Games that players share by token: opening one, joining, starting, removing, and a rematch."""

import secrets
from collections.abc import Sequence
from dataclasses import replace

from mastermind.game.draw import draw_code
from mastermind.game.errors import IllegalMove, InvalidRules
from mastermind.game.match import Match
from mastermind.game.modes import SHARED, Mode
from mastermind.game.moves import Guess, Join, Remove, Resign, Start
from mastermind.game.notation import parse_name
from mastermind.game.progress import Outcome
from mastermind.game.rules import Rules
from mastermind.game.setup import Seat, Setup
from mastermind.game.views import Due
from mastermind.service import access
from mastermind.session.clock import now
from mastermind.session.errors import Forbidden, NotFound, NotIdle, NotOver
from mastermind.session.game import Game
from mastermind.store import listings
from mastermind.store.batch_writer import Transaction

HOST_SHARE = 0.1  # of the patience that any other seat must have with an idle player


def new_room(
    rules: Rules,
    capacity: int,
    solvers: Sequence[Seat],
    *,
    lockstep: bool,
    hints: bool,
    late_joins: bool,
    listed: bool,
) -> Game:
    """It has no people yet. Its code is always drawn: a shared game takes no seed."""
    if len(solvers) >= capacity:
        raise InvalidRules(f"The solvers take all {capacity} seats, and you need one.")
    match = Match.start(
        Setup(
            rules,
            draw_code(rules),
            tuple(solvers),
            lockstep=lockstep,
            hints=hints,
            capacity=capacity,
            late_joins=late_joins,
        )
    )
    return Game(Mode.ROOM, match, None, (None,) * len(solvers), invite=_invite(), listed=listed)


def new_challenge(rules: Rules, secret: str, setter: int, name: str, hints: bool) -> Game:
    setup = Setup(rules, secret, (), setter=parse_name(name), hints=hints, capacity=1)
    return Game(Mode.CHALLENGE, Match.start(setup), setter, (), invite=_invite())


def _invite() -> str:
    return secrets.token_urlsafe(16)


def find(transaction: Transaction, invite: str | None, number: int | None) -> Game:
    """By its invitation, or by its number if it is listed."""
    game = transaction.game(
        (listings.invited(transaction.connection, invite) if invite else number) or 0
    )
    if game is None or not (invite or game.listed):
        raise NotFound("There is no such game. It may have expired, or the link may be cut short.")
    return game


def is_in(game: Game, player: int) -> bool:
    return player == game.owner or access.seat_of(game, player) in game.match.present


def join(game: Game, player: int, name: str) -> Game:
    """Joining twice is going back to the same seat."""
    if is_in(game, player):
        return game
    removed = (move.seat for move in game.match.moves if isinstance(move, Remove))
    if any(game.players[seat] == player for seat in removed):
        raise Forbidden("You have been removed from this game.")
    return game.play(Join(len(game.players), 1, parse_name(name)), player=player)


def host(game: Game) -> int | None:
    """The first person who has not gone. A game of the games API has none."""
    if game.mode is not Mode.ROOM:
        return None
    staying = (seat for seat, each in enumerate(game.match.progress) if each.stopped is None)
    return next((seat for seat in staying if game.players[seat] is not None), None)


def start(game: Game, player: int) -> Game:
    seat = access.moving_seat(game, player)
    if seat != host(game):
        raise Forbidden("Only the host can start the game early.")
    return game.play(Start(seat, game.match.progress[seat].turn))


def removal_waits(game: Game, player: int, patience: float) -> dict[int, float]:
    """The seats that this player may remove, each with the seconds until they may."""
    match, own = game.match, access.seat_of(game, player)
    leading = player == game.owner or own == host(game) is not None
    seated = own in match.present and match.progress[own or 0].outcome is not Outcome.REMOVED
    if game.mode not in SHARED or match.over or not (leading or seated):
        return {}
    if leading:
        patience = patience * HOST_SHARE if match.started else 0
    since, moment = _waited_for(game), now()
    return {
        seat: max(0.0, patience - (moment - since[seat]) / 1e6)
        for seat in match.present
        if seat != own
        and match.seats[seat].solver is None
        and match.due(seat) in (Due.GUESS, Due.START)
    }


def _waited_for(game: Game) -> dict[int, int]:
    """Since when each seat could have moved: its own last move, the start, or the round's."""
    match = game.match
    own = dict.fromkeys(range(len(match.seats)), game.created_at)
    opened, playing = game.created_at, False
    for move in match.moves:
        own[move.seat] = move.at
        ends_round = isinstance(move, Guess | Resign | Remove) and move.turn <= match.round
        if (isinstance(move, Join | Start) and not playing) or (
            match.setup.lockstep and ends_round
        ):
            opened = move.at
        playing = playing or isinstance(move, Guess)
    return {seat: max(at, opened) for seat, at in own.items()}


def remove(game: Game, player: int, seat: int, patience: float) -> Game:
    wait = removal_waits(game, player, patience).get(seat)
    if wait is None:
        raise Forbidden("You can remove only another person, whom the game is waiting for.")
    if wait > 0:
        raise NotIdle(f"That player has not been idle for long enough. Wait {wait + 0.5:.0f} s.")
    return game.play(Remove(seat, game.match.progress[seat].turn))


def rematch(transaction: Transaction, game: Game, player: int) -> Game:
    """The first to ask opens the room, with a new code. The others join it by asking too."""
    match, seat = game.match, access.moving_seat(game, player)
    if game.mode not in (Mode.ROOM, Mode.GAMES_API) or game.imported or seat not in match.present:
        raise IllegalMove("A rematch is for the players of a room.")
    if not match.over:
        raise NotOver("A rematch can be opened when every seat has finished.")
    name, setup = match.seats[seat].name, match.setup
    if game.rematch is not None:
        if (again := transaction.game(game.rematch)) is None:
            raise NotFound("The rematch has expired.")
        return transaction.put(join(again, player, name))
    room = new_room(
        setup.rules,
        len(match.present),
        setup.seats,
        lockstep=setup.lockstep,
        hints=setup.hints,
        late_joins=setup.late_joins,
        listed=False,
    )
    again = transaction.put(join(room, player, name))
    transaction.put(replace(game, rematch=again.number))
    return again


def solver_due(game: Game) -> int | None:
    """A room's solver keeps pace with the leading person, and plays on when no person is left."""
    match = game.match
    if game.mode is not Mode.ROOM or not match.setup.seats or match.over:
        return None
    people = match.progress[len(match.setup.seats) :]
    alone, lead = all(each.outcome for each in people), max((p.guesses for p in people), default=0)
    due = (seat for seat in range(len(match.setup.seats)) if match.due(seat) is Due.COMPUTER)
    return next((seat for seat in due if alone or match.progress[seat].guesses < lead), None)
