"""Hints, assist, reviews, and help with a real board. The thinking is done in the pool."""

from dataclasses import replace
from functools import partial
from typing import Annotated

from fastapi import Query, Response

from mastermind.coach import assist as bookkeeping
from mastermind.coach.hints import tell
from mastermind.coach.review import Rated, review
from mastermind.engine.solvers import DEFAULT_SOLVER, solver
from mastermind.game import wording
from mastermind.game.board import Board
from mastermind.game.notation import parse_code
from mastermind.server.answers import answer
from mastermind.server.v1 import requests
from mastermind.server.v1.games import turn_of
from mastermind.server.v1.request_handling import Call, GameId, Signed, new_router
from mastermind.server.v1.states import peg_of
from mastermind.service import access, reports
from mastermind.service.hints import hint_moves, next_hint
from mastermind.service.solving import MAX_ROWS, board_of_guesses, board_of_rows, check_length
from mastermind.session import api_types
from mastermind.store.batch_writer import Transaction

router = new_router("Coach")


@router.post("/games/{id}/hints", response_model=api_types.Hint)
async def hint(call: Signed, id: GameId, body: requests.NewHint) -> Response:
    """A deduction, the engine's guess, or a peg. It is counted only once it can be told."""
    game, viewer = await call.game(id), call.viewer
    seat = access.guessing_seat(game, viewer.player)
    asked = replace(next_hint(game.match, seat, body.step), turn=turn_of(game, seat, body))
    view = game.play(*hint_moves(game.match, asked)).match.view(seat)
    told = await call.runtime.pool.run(partial(tell, view, asked.step))

    def store(transaction: Transaction) -> api_types.Hint:
        game = access.fetch(transaction, id, viewer.player)
        return {
            "step": told.step,
            "sentence": told.sentence,
            "rows": list(told.deduction.rows) if told.deduction else [],
            "guess": told.advice.guess if told.advice else None,
            "peg": peg_of(told.peg) if told.peg else None,
            "game": viewer.state(transaction.put(game.play(*hint_moves(game.match, asked)))),
        }

    return await call.commit(store, id)


@router.get("/games/{id}/assist", response_model=api_types.Assist)
async def assist(
    call: Signed, id: GameId, guess: requests.Text | None = None, seat: requests.SeatNumber = None
) -> Response:
    """With a `guess`, `warning` names a row that it contradicts. It needs hints to be on."""
    board = access.coached_board(await call.game(id), call.player.id, seat)
    check_length(len(board.turns))
    warning = bookkeeping.warning(board, parse_code(board.rules, guess)) if guess else None
    known = await call.runtime.pool.run(partial(bookkeeping.assist, board))
    return answer(
        api_types.Assist(left=list(known.left), symbols=list(known.symbols), warning=warning)
    )


@router.get("/games/{id}/diagnosis", response_model=api_types.Solution)
async def diagnosis(call: Signed, id: GameId) -> Response:
    """As the code maker, find the rows that contradict each other."""
    game = await call.game(id)
    return await _solution(call, game.match.view(access.grading_seat(game)).board, DEFAULT_SOLVER)


@router.post("/games/{id}/audit", response_model=api_types.Audit)
async def audit(call: Signed, id: GameId, body: requests.Secret) -> Response:
    """As the code maker, check your grades against the code that you kept in your head."""
    game = await call.game(id)
    board = game.match.view(access.grading_seat(game)).board
    code = parse_code(board.rules, body.secret, "Code")
    return answer(api_types.Audit(mistakes=wording.wrong_grades(board, code)))


@router.get("/games/{id}/review", response_model=api_types.Review)
async def review_game(
    call: Signed,
    id: GameId,
    seat: requests.SeatNumber = None,
    rows: Annotated[int, Query(ge=1, le=MAX_ROWS, description="Rate only the first.")] = MAX_ROWS,
) -> Response:
    """Skill and luck, guess by guess, once every seat has finished."""
    game = await call.game(id)
    board = access.reviewed_board(game, call.player.id, seat)
    return await _review(call, board.upto(rows), game.match.view().secret)


@router.post("/review", response_model=api_types.Review)
async def review_typed_game(call: Signed, body: requests.TypedGame) -> Response:
    """Review a game that was played elsewhere."""
    rules = body.rules.chosen()
    secret = parse_code(rules, body.secret, "Code")
    return await _review(call, board_of_guesses(rules, secret, body.guesses), secret)


@router.post("/solve", response_model=api_types.Solution)
async def solve(call: Signed, body: requests.Rows) -> Response:
    """The next guess for a game that is played elsewhere, or the rows that must be wrong."""
    board = board_of_rows(body.rules.chosen(), (f"{row.guess}={row.score}" for row in body.rows))
    return await _solution(call, board, solver(body.solver).name)


async def _solution(call: Call, board: Board, name: str) -> Response:
    check_length(len(board.turns))
    return answer(await call.runtime.pool.run(partial(reports.solution, board, name)))


async def _review(call: Call, board: Board, secret: str | None) -> Response:
    """A job for each row, so that a long review holds up neither others nor a shutdown."""
    rate_next = partial(next, review(board, secret), None)
    rows: list[Rated] = []
    while row := await call.runtime.pool.run(rate_next, admitted=bool(rows)):
        rows.append(row)
    return answer(reports.review(rows))
