"""What a request may hold. The docstrings and examples appear in the OpenAPI document."""

from datetime import date
from typing import Annotated, Any, Literal

from fastapi import Query
from pydantic import BaseModel, ConfigDict, Field

from mastermind.engine.solvers import DEFAULT_SOLVER
from mastermind.game.moves import Step
from mastermind.game.notation import MAX_TEXT
from mastermind.game.rules import Rules, choose_rules
from mastermind.game.scoring import Score
from mastermind.game.setup import MAX_PLAYERS, MAX_SEATS
from mastermind.service.duel import DEFAULT_NAMES
from mastermind.service.solving import MAX_ROWS
from mastermind.session.game import MAX_ID

Text = Annotated[str, Field(max_length=MAX_TEXT)]
Number = Annotated[int, Field(ge=0, le=MAX_ID)]
Before = Annotated[int | None, Query(ge=1, le=MAX_ID)]
Limit = Annotated[int, Query(ge=1, le=100)]
SeatNumber = Annotated[int | None, Query(ge=0, lt=MAX_SEATS, description="Yours by default.")]
CLASSIC = {"rules": {"preset": "classic"}}


def _example(**fields: Any) -> ConfigDict:
    return ConfigDict(extra="forbid", json_schema_extra={"examples": [fields]})


class RulesChoice(BaseModel):
    """A preset with changes, as on the command line; or with `alphabet`, a board given whole."""

    preset: Text | None = None
    pegs: int | None = None
    colors: int | None = None
    repeats: bool | None = None
    attempts: int | None = None
    alphabet: Text | None = None

    def chosen(self) -> Rules:
        if self.alphabet is not None:
            return Rules(self.pegs or 0, self.alphabet, self.repeats is not False, self.attempts)
        changes = self.model_dump(include={"pegs", "colors", "repeats", "attempts"})
        return choose_rules(self.preset, **changes)


class StatsChoice(RulesChoice):
    """With no board named, all count. `today` is your local date, for the streak."""

    today: date | None = None

    def only(self) -> Rules | None:
        return self.chosen() if self.model_dump(exclude={"today"}, exclude_none=True) else None


class BoardChoice(RulesChoice):
    """A preset with changes, or a game's `rules` sent back. `name` and `description` are unused."""

    model_config = _example(preset="classic", attempts=12)
    name: Text | None = None
    description: Text | None = None


class OnBoard(BaseModel):
    rules: BoardChoice = BoardChoice()


class NewPlayer(BaseModel):
    model_config = _example(name="ann")
    name: Text = "Player"


class Ticket(BaseModel):
    model_config = _example(ticket="the text that mastermind web put in the link")
    ticket: Text


class NewGame(OnBoard):
    """guesser takes `seed`; daily `day` and your local `today`; maker one of `solvers`, and
    `secret` unless you keep it in your head; race two `solvers`, and `seed` or `secret`; duel
    `names` and `secret`."""

    model_config = _example(mode="guesser", **CLASSIC)
    mode: Literal["guesser", "daily", "maker", "race", "duel"] = "guesser"
    seed: Text | None = None
    secret: Text | None = None
    solvers: list[Text] = Field([], max_length=2)
    names: tuple[Text, Text] = DEFAULT_NAMES
    day: date | None = None
    today: date | None = None


class InTurn(BaseModel):
    """With `turn`, a move that is late or doubled is refused."""

    model_config = _example(turn=1)
    turn: Number | None = None


class NewGuess(InTurn):
    model_config = _example(code="1122", turn=1)
    code: Text


class Marks(BaseModel):
    exact: Number
    near: Number

    @property
    def score(self) -> Score:
        return Score(self.exact, self.near)


class NewGrade(InTurn, Marks):
    model_config = _example(exact=1, near=0, turn=1)


class NewScore(Marks):
    row: Number


class Corrections(InTurn):
    model_config = _example(changes=[{"row": 1, "exact": 0, "near": 1}])
    changes: list[NewScore] = Field(min_length=1, max_length=MAX_ROWS)


class NewHint(InTurn):
    """With no `step`, each hint in a turn goes one further."""

    model_config = _example(step=3)
    step: Step | None = None


class Secret(BaseModel):
    model_config = _example(secret="1234")
    secret: Text


class NewRoom(OnBoard):
    """`seats` counts you and the solvers. The round limit is the rules' `attempts`.

    With `late_joins`, a free seat can still be taken after an early start.
    """

    model_config = _example(seats=3, solvers=["knuth"], **CLASSIC)
    name: Text | None = None
    seats: int = Field(2, ge=1, le=MAX_PLAYERS)
    solvers: list[Text] = Field([], max_length=MAX_PLAYERS)
    lockstep: bool = False
    hints: bool = False
    listed: bool = False
    late_joins: bool = False


class NewChallenge(OnBoard):
    model_config = _example(secret="1234", **CLASSIC)
    secret: Text
    name: Text | None = None
    hints: bool = False


class Invitation(BaseModel):
    """The `invite` at the end of a link, or the number of a `game` in the lobby."""

    model_config = _example(game=1)
    invite: Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{1,64}$")] | None = None
    game: Number | None = None


class Joining(Invitation):
    model_config = _example(game=1, name="bob")
    name: Text | None = None


class Removal(BaseModel):
    model_config = _example(seat=1)
    seat: Number


class TypedRow(Marks):
    guess: Text


class Rows(OnBoard):
    model_config = _example(rows=[{"guess": "1122", "exact": 1, "near": 1}], **CLASSIC)
    rows: list[TypedRow] = Field([], max_length=MAX_ROWS)
    solver: Text = DEFAULT_SOLVER


class TypedGame(OnBoard):
    model_config = _example(secret="1234", guesses=["1122", "1234"], **CLASSIC)
    secret: Text
    guesses: list[Text] = Field(min_length=1, max_length=MAX_ROWS)
