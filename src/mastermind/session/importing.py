"""Reading an export. Every game is replayed, so only a sound one gets into a history."""

from contextlib import suppress
from datetime import UTC, date, datetime
from typing import Annotated, Any

from pydantic import AwareDatetime, BaseModel, Field, StrictBool, StrictInt, ValidationError

from mastermind.engine.solvers import solver
from mastermind.game.errors import MastermindError
from mastermind.game.match import Match
from mastermind.game.notation import parse_name
from mastermind.game.rules import Rules
from mastermind.game.setup import MAX_SEATS, Seat
from mastermind.session.clock import EPOCH, MICROSECOND
from mastermind.session.errors import BadArchive
from mastermind.session.export import FORMAT, MAX_BYTES, VERSION
from mastermind.session.game import Game
from mastermind.session.jsontext import read_json
from mastermind.session.modes import MODES
from mastermind.session.records import move_from_data, restore_setup

LATEST = datetime(9000, 1, 1, tzinfo=UTC)

Key = Annotated[str, Field(pattern=r"^[\w-]{1,64}$")]


class _Rules(BaseModel):
    pegs: StrictInt
    alphabet: str
    repeats: StrictBool
    attempts: StrictInt | None


class _Seat(BaseModel):
    name: str
    solver: str | None = None
    mine: StrictBool = False


class _Game(BaseModel):
    uid: Key
    mode: str
    rules: _Rules
    secret: str | None
    seats: list[_Seat] = Field(min_length=1, max_length=MAX_SEATS)
    moves: list[dict[str, Any]] = Field(max_length=100_000)
    started: AwareDatetime
    ended: AwareDatetime
    codemaker: str | None = None
    by_hand: StrictBool = False
    evaluator: tuple[Annotated[str, Field(max_length=300)], StrictInt, str] | None = None
    lockstep: StrictBool = False
    no_hints: StrictBool = False
    capacity: StrictInt | None = None
    late_joins: StrictBool = False
    series: Key | None = None
    day: date | None = None
    late: StrictBool = False


def read(data: bytes, player: int) -> list[Game]:
    """Every game of an export, checked by replaying it."""
    if len(data) > MAX_BYTES:
        raise BadArchive(f"It is larger than {MAX_BYTES // 2**20} MB.")
    document = read_json(data)
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise BadArchive(f'It is not a Mastermind export: it lacks "format": "{FORMAT}".')
    version, records = document.get("version"), document.get("games")
    if type(version) is not int or not isinstance(records, list):
        raise BadArchive('It needs a whole number as "version" and a list as "games".')
    if version != VERSION:
        raise BadArchive(f"It is version {version}, and this Mastermind reads version {VERSION}.")
    for index, record in enumerate(records):  # in place, so that one form at a time is in memory
        try:
            records[index] = _replay(_Game.model_validate(record), player)
        except ValidationError as error:
            first = error.errors()[0]
            place = "".join(
                f", {part + 1 if isinstance(part, int) else part}" for part in first["loc"]
            )
            cause = "It must be an object" if first["type"] == "model_type" else first["msg"]
            raise BadArchive(f"Game {index + 1}{place}: {cause}.") from error
        except MastermindError as error:
            raise BadArchive(f"Game {index + 1}: {error}") from error
    return records


def _replay(record: _Game, player: int) -> Game:
    rules = Rules(**vars(record.rules))
    extras = vars(record) | {"codemaker": record.codemaker and parse_name(record.codemaker)}
    seats = [Seat(parse_name(s.name), solver(s.solver) if s.solver else None) for s in record.seats]
    joins = sum(move.get("kind") == "join" for move in record.moves)
    match = Match.start(restore_setup(rules, record.secret, seats, joins, extras))
    ended = _stored(record.ended)
    for number, move in enumerate(record.moves, 1):
        try:
            match = match.play(move_from_data(move, _time_of(move, ended)))
        except MastermindError as error:
            raise BadArchive(f"Move {number} is refused. {error}") from error
    _check(record, match)
    game = Game(
        record.mode,
        match,
        owner=player,
        players=tuple(player if seat.mine else None for seat in record.seats),
        series=record.series,
        day=record.day,
        late=record.late,
        imported=True,
        uid=record.uid,
        created_at=_stored(record.started),
        updated_at=ended,
    )
    MODES[game.mode].check_record(game)
    return game


def _check(record: _Game, match: Match) -> None:
    mine = [seat for seat in record.seats if seat.mine]
    if not match.over:
        raise BadArchive("Its moves do not finish the game.")
    if [seat.name for seat in match.seats] != [seat.name.strip() for seat in record.seats]:
        raise BadArchive("Its seats are not those that its moves give.")
    if len(mine) > 1 or any(seat.solver for seat in mine):
        raise BadArchive("Only one seat can be yours, and not a solver's.")
    if not EPOCH <= min(record.started, record.ended) <= max(record.started, record.ended) < LATEST:
        raise BadArchive("Its times are out of range.")
    if record.mode not in MODES:
        raise BadArchive(
            f"Its mode {record.mode[:40]!r} is unknown here. A newer version may have it."
        )


def _stored(moment: datetime) -> int:
    return (moment - EPOCH) // MICROSECOND


def _time_of(move: dict[str, Any], ended: int) -> int:
    """When a move was made. One that does not say is taken to be from the end of its game."""
    if (text := move.get("at")) is None:
        return ended
    with suppress(TypeError, ValueError):  # TypeError is also a time without a zone
        if EPOCH <= (moment := datetime.fromisoformat(text)) < LATEST:
            return _stored(moment)
    raise BadArchive('Its "at" must be a time such as 2026-01-02T03:04:05Z.')
