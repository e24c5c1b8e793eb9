"""Hints, assist, reviews, analysis, and help with a real board."""

from functools import partial
from typing import Annotated

from fastapi import Query, Response

from mastermind.engine.solvers import solver
from mastermind.game.notation import parse_secret
from mastermind.server.answers import answer
from mastermind.server.v1 import requests
from mastermind.server.v1.request_handling import GameId, Signed, new_router
from mastermind.session import analysis, api_types, jobs
from mastermind.session.pasted_rows import PastedRows, pasted_rows
from mastermind.session.typed_boards import (
    MAX_ROWS,
    board_of_guesses,
    board_of_rows,
    position_of_rows,
)

router = new_router("Coach")


@router.post("/games/{id}/hints", response_model=api_types.Hint)
async def hint(call: Signed, id: GameId, body: requests.NewHint) -> Response:
    """A deduction, the engine's guess, or a peg. It is counted only once it can be told."""
    return await call.send(
        id, body.command("hint"), lambda state, told: {**told["hint"], "game": state}
    )


@router.get("/games/{id}/assist", response_model=api_types.Assist)
async def assist(
    call: Signed, id: GameId, guess: requests.Text | None = None, seat: requests.SeatNumber = None
) -> Response:
    """With a `guess`, `warning` names a row that it contradicts. It needs hints to be on."""
    command = requests.Command(action="assist", code=guess, seat=seat).command()
    return await call.send(id, command, lambda _, told: told["assist"])


@router.get("/games/{id}/diagnosis", response_model=api_types.Solution)
async def diagnosis(call: Signed, id: GameId) -> Response:
    """As the code maker, find the rows that contradict each other."""
    return await call.send(id, {"action": "diagnose"}, lambda _, told: told["diagnosis"])


@router.post("/games/{id}/audit", response_model=api_types.Audit)
async def audit(call: Signed, id: GameId, body: requests.Secret) -> Response:
    """As the code maker, check your grades against the code that you kept in your head."""
    command = api_types.Command(action="audit", code=body.secret)
    return await call.send(id, command, lambda _, told: {"mistakes": told["mistakes"]})


@router.get("/games/{id}/review", response_model=api_types.Review)
async def review_game(
    call: Signed,
    id: GameId,
    seat: requests.SeatNumber = None,
    rows: Annotated[int, Query(ge=1, le=MAX_ROWS, description="Rate only the first.")] = MAX_ROWS,
) -> Response:
    """Skill and luck, guess by guess, once every seat has finished."""
    command = requests.Command(action="review", seat=seat, rows=rows).command()
    return await call.send(id, command, lambda _, told: told["review"])


@router.post("/review", response_model=api_types.Review)
async def review_typed_game(call: Signed, body: requests.TypedGame) -> Response:
    """Review a game that was played elsewhere."""
    rules = body.rules.chosen()
    secret = parse_secret(rules, body.secret)
    board = board_of_guesses(rules, secret, body.guesses)

    async def rate() -> api_types.Review:
        return jobs.review(call.thinking, board, secret, MAX_ROWS)

    return answer(call.written(await call.thinking.run(rate), rules))


@router.post("/solve", response_model=api_types.Solution)
async def solve(call: Signed, body: requests.Rows) -> Response:
    """The next guess for a game that is played elsewhere, or the rows that must be wrong."""
    board = board_of_rows(body.rules.chosen(), body.lines)
    solving = partial(jobs.solution, board, solver(body.solver).name)
    return answer(call.written(await call.thinking.job(solving), board.rules))


@router.post("/rows", response_model=PastedRows)
async def read_rows(call: Signed, body: requests.Transcript) -> Response:
    """Read a pasted transcript into the rows that `/solve` and `/analyze` take."""
    rules = body.rules.chosen()
    rows = await call.thinking.job(partial(pasted_rows, rules, body.text))
    return answer(call.written(rows, rules))


@router.post("/analyze", response_model=analysis.Analysis)
async def analyze(call: Signed, body: requests.TypedPosition) -> Response:
    """The value of a position under the best play, and the values and parts of guesses in it."""
    board = position_of_rows(body.rules.chosen(), body.lines)

    async def value() -> analysis.Analysis:
        return analysis.analyze(call.thinking, board, body.guesses, body.top)

    return answer(call.written(await call.thinking.run(value), board.rules))
