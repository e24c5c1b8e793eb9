"""Writing and reading games."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import sqlalchemy as sa

from mastermind.engine.solvers import NamedSolver
from mastermind.game.errors import MastermindError
from mastermind.game.match import Match
from mastermind.game.modes import Mode
from mastermind.game.progress import Progress
from mastermind.game.rules import Rules
from mastermind.game.setup import Codemaker, Seat, Setup
from mastermind.store.errors import BadRecord, Overtaken
from mastermind.store.records import Game, move_from_data, move_to_data
from mastermind.store.tables import games, moves, seats

BATCH = 500  # games
RULES_COLUMNS = (games.c.pegs, games.c.alphabet, games.c.repeats, games.c.attempts)


def on_board(rules: Rules | None) -> sa.ColumnElement[bool]:
    """Games with these rules, or all games."""
    if rules is None:
        return sa.true()
    return sa.and_(*(column == getattr(rules, column.name) for column in RULES_COLUMNS))


def insert(connection: sa.Connection, game: Game) -> Game:
    """Store a new game with its moves so far, and return it with its `id`."""
    if game.day and find(connection, game.owner, game.uid):
        raise Overtaken("This puzzle has been started somewhere else.")
    game = replace(
        game, id=connection.scalar(games.insert().returning(games.c.id), _game_row(game))
    )
    _insert_details(connection, [game])
    return game


def insert_new(connection: sa.Connection, owner: int, batch: Sequence[Game]) -> int:
    """Store the games whose `uid` this player does not have yet, and return how many."""
    uids = [game.uid for game in batch]
    # The owner is compared here, so that no planner prefers an index on it to the one on `uid`.
    theirs = sa.select(games.c.uid, games.c.owner_id, games.c.id).where(games.c.uid.in_(uids))
    played = theirs.join(seats).where(seats.c.player_id + 0 == owner)
    known = {row.uid for row in connection.execute(theirs) if row.owner_id == owner}
    known.update(connection.scalars(played))
    new = {game.uid: game for game in batch if game.uid not in known}
    if new:
        connection.execute(games.insert(), [_game_row(game) for game in new.values()])
        ids = {row.uid: row.id for row in connection.execute(theirs) if row.owner_id == owner}
        _insert_details(connection, [replace(game, id=ids[uid]) for uid, game in new.items()])
    return len(new)


def _insert_details(connection: sa.Connection, batch: Sequence[Game]) -> None:
    if rows := [row for game in batch for row in _seat_rows(game)]:
        connection.execute(seats.insert(), rows)
    if rows := [row for game in batch for row in _move_rows(game, 0)]:
        connection.execute(moves.insert(), rows)


def append(connection: sa.Connection, before: Game, after: Game) -> None:
    """Store the moves that `after` adds, unless the game has moved on since `before`."""
    known = len(before.match.moves)
    claim = games.update().where(games.c.id == before.id, games.c.move_count == known)
    if not connection.execute(claim, _game_state(after)).rowcount:
        raise Overtaken("This game has moved on somewhere else.")
    connection.execute(moves.insert(), _move_rows(after, known))
    for seat, progress in enumerate(after.match.progress):
        if progress.outcome is not before.match.progress[seat].outcome:
            ended = seats.update().where(seats.c.game_id == after.id, seats.c.seat == seat)
            connection.execute(ended, _seat_result(progress, after.updated_at))


def load(connection: sa.Connection, game_id: int) -> Game | None:
    return _first(connection, games.select().where(games.c.id == game_id))


def find(connection: sa.Connection, owner: int | None, uid: str) -> Game | None:
    return _first(connection, games.select().where(games.c.uid == uid, games.c.owner_id == owner))


def latest(connection: sa.Connection, owner: int, rules: Rules | None, over: bool) -> Game | None:
    query = games.select().where(games.c.owner_id == owner, games.c.over == over, on_board(rules))
    return _first(connection, query.order_by(games.c.updated_at.desc()))


def finished(connection: sa.Connection, player: int, rules: Rules | None) -> Iterator[Game]:
    """The games that a player owns or had a seat in, and that have ended for every seat."""
    seated = games.c.id.in_(sa.select(seats.c.game_id).where(seats.c.player_id == player))
    query = sa.select(games.c.id).where((games.c.owner_id == player) | seated, games.c.over)
    ids = connection.scalars(query.where(on_board(rules)).order_by(games.c.id)).all()
    for start in range(0, len(ids), BATCH):
        some = games.c.id.in_(ids[start : start + BATCH])
        yield from _load(connection, games.select().where(some).order_by(games.c.id))


def _first(connection: sa.Connection, query: sa.Select[Any]) -> Game | None:
    return next(iter(_load(connection, query.limit(1))), None)


def series(connection: sa.Connection, key: str) -> list[Game]:
    query = games.select().where(games.c.series == key, ~games.c.imported)
    return _load(connection, query.order_by(games.c.id))


def _game_state(game: Game) -> dict[str, Any]:
    match = game.match
    return {"move_count": len(match.moves), "over": match.over, "updated_at": game.updated_at}


def _game_row(game: Game) -> dict[str, Any]:
    setup = game.match.setup
    return {
        "uid": game.uid,
        "owner_id": game.owner,
        "mode": game.mode.value,
        "series": game.series,
        "day": game.day,
        "late": game.late,
        "imported": game.imported,
        **{column.name: getattr(setup.rules, column.name) for column in RULES_COLUMNS},
        "secret": setup.codemaker.secret,
        "by_hand": setup.codemaker.by_hand,
        "codemaker": setup.codemaker.name,
        "lockstep": setup.lockstep,
        "created_at": game.created_at,
        **_game_state(game),
    }


def _seat_result(progress: Progress, at: int) -> dict[str, Any]:
    outcome = progress.outcome
    if outcome is None:
        return dict.fromkeys(("outcome", "guesses", "hints", "ended_at"))
    hints = len(progress.hints)
    return {"outcome": outcome.value, "guesses": progress.guesses, "hints": hints, "ended_at": at}


def _seat_rows(game: Game) -> list[dict[str, Any]]:
    return [
        {
            "game_id": game.id,
            "seat": index,
            "name": seat.name,
            "solver": seat.solver.name if isinstance(seat.solver, NamedSolver) else None,
            "player_id": game.players[index],
            **_seat_result(game.match.progress[index], game.updated_at),
        }
        for index, seat in enumerate(game.match.setup.seats)
    ]


def _move_rows(game: Game, start: int) -> list[dict[str, Any]]:
    rows = []
    for seq, move in enumerate(game.match.moves[start:], start + 1):
        data = move_to_data(move)
        row = {key: data.pop(key) for key in ("kind", "seat", "turn")}
        row.update(game_id=game.id, seq=seq, data=json.dumps(data), played_at=game.updated_at)
        rows.append(row)
    return rows


def _load(connection: sa.Connection, query: sa.Select[Any]) -> list[Game]:
    """Three queries, however many games are found."""
    rows = connection.execute(query).all()
    ids = [row.id for row in rows]
    seats_of, moves_of = (_by_game(connection, table, ids) for table in (seats, moves))
    return [_game(row, seats_of[row.id], moves_of[row.id]) for row in rows]


def _by_game(connection: sa.Connection, table: sa.Table, ids: list[int]) -> dict[int, list[Any]]:
    found = defaultdict(list)
    query = table.select().where(table.c.game_id.in_(ids)).order_by(*table.primary_key)
    for row in connection.execute(query):
        found[row.game_id].append(row)
    return found


def _game(row: Any, seat_rows: Sequence[Any], move_rows: Sequence[Any]) -> Game:
    try:
        setup = Setup(
            Rules(row.pegs, row.alphabet, row.repeats, row.attempts),
            Codemaker(row.secret, row.by_hand, row.codemaker),
            tuple(Seat(s.name, NamedSolver(s.solver) if s.solver else None) for s in seat_rows),
            row.lockstep,
        )
        played = (
            move_from_data({"kind": m.kind, "seat": m.seat, "turn": m.turn, **json.loads(m.data)})
            for m in move_rows
        )
        mode, match = Mode(row.mode), Match.start(setup, played)
    except (MastermindError, TypeError, ValueError) as error:
        raise BadRecord(f"Game {row.id} does not replay: {error}") from error
    return Game(
        mode,
        match,
        owner=row.owner_id,
        players=tuple(seat.player_id for seat in seat_rows),
        series=row.series,
        day=row.day,
        late=row.late,
        imported=row.imported,
        uid=row.uid,
        created_at=row.created_at,
        updated_at=row.updated_at,
        id=row.id,
    )
