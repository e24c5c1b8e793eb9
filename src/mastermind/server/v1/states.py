"""A game as one player may see it. Every answer and event about a game is made here."""

from dataclasses import dataclass

from mastermind.engine.solvers import NamedSolver
from mastermind.game import wording
from mastermind.game.board import Board
from mastermind.game.modes import SHARED, Mode
from mastermind.game.progress import Peg, Progress
from mastermind.game.rules import Rules
from mastermind.game.views import Due
from mastermind.service import access, rooms
from mastermind.service.dailies import share_text
from mastermind.session import api_types
from mastermind.session.clock import timestamp
from mastermind.session.game import Game


def rules_of(rules: Rules) -> api_types.Rules:
    return {
        "pegs": rules.pegs,
        "alphabet": rules.alphabet,
        "repeats": rules.repeats,
        "attempts": rules.attempts,
        "preset": rules.preset,
        "name": wording.board_name(rules),
        "description": wording.describe_rules(rules),
    }


def peg_of(peg: Peg) -> api_types.Peg:
    return {"position": peg.position, "symbol": peg.symbol}


@dataclass(frozen=True, slots=True)
class Viewer:
    """`base` starts a link, and `patience` is how long a player may be idle."""

    player: int
    base: str
    patience: float

    def state(self, game: Game) -> api_types.Game:
        match, maker = game.match, game.match.setup
        you = access.seat_of(game, self.player)
        shown = you or 0
        seated = shown < len(match.seats)  # a challenge begins with no seat
        due = match.due(shown) if seated else Due.START
        watching = you is None and game.mode in SHARED
        if watching and due is Due.GUESS:
            due = Due.RIVALS
        return {
            "id": game.number,
            "version": game.version,
            "mode": game.mode,
            "updated_at": timestamp(game.updated_at),
            "rules": rules_of(match.setup.rules),
            "hints": match.setup.hints,
            "started": match.started,
            "over": match.over,
            "round": match.round,
            "you": you,
            "due": due,
            "board": _board(
                match.progress[shown] if seated else Progress(Board(match.setup.rules))
            ),
            "seats": self._seats(game),
            "codemaker": {
                "name": maker.setter,
                "by_hand": maker.by_hand,
                "remote": maker.evaluator is not None,
                "code": maker.secret if maker.by_hand else None,
            },
            "room": self._room(game) if game.mode in SHARED else None,
            "secret": match.view(shown).secret if seated else None,
            "ending": wording.ending(match, shown, watching=watching) if match.over else [],
            "day": game.day.isoformat() if game.day else None,
            "share": share_text(game) if game.day and match.over else None,
        }

    def opening(self, game: Game) -> api_types.Opening:
        match, setup = game.match, game.match.setup
        return {
            "id": game.number,
            "mode": game.mode,
            "rules": rules_of(setup.rules),
            "players": match.names,
            "codemaker": setup.setter,
            "capacity": match.capacity,
            "lockstep": setup.lockstep,
            "hints": setup.hints,
            "joinable": match.joinable,
            "unprotected": game.mode is Mode.GAMES_API,
            "yours": rooms.is_in(game, self.player),
        }

    def _seats(self, game: Game) -> list[api_types.Seat]:
        """In the order of the standings."""
        match, places = game.match, game.match.ranks
        waits = rooms.removal_waits(game, self.player, self.patience)
        return [
            {
                "seat": seat,
                "name": match.seats[seat].name,
                "solver": solver.name if isinstance(solver, NamedSolver) else None,
                "guesses": progress.guesses,
                "hints": len(progress.hints),
                "outcome": progress.outcome,
                "rank": places.get(seat),
                "status": wording.standing(progress),
                "rows": _rows(progress) if access.sees_rows(game, self.player, seat) else None,
                "removable_in": waits.get(seat),
            }
            for seat in sorted(
                match.present, key=lambda seat: places.get(seat, len(match.seats) + 1)
            )
            for solver, progress in [(match.seats[seat].solver, match.progress[seat])]
        ]

    def _room(self, game: Game) -> api_types.Room:
        match = game.match
        invite = game.invite if rooms.is_in(game, self.player) else None
        path = invite or (game.listed and game.number)
        return {
            "capacity": match.capacity,
            "lockstep": match.setup.lockstep,
            "listed": game.listed,
            "joinable": match.joinable,
            "unprotected": game.mode is Mode.GAMES_API,
            "host": rooms.host(game),
            "invite": invite,
            "link": f"{self.base}/#/join/{path}" if path else None,
            "rematch": game.rematch is not None,
        }


def _rows(progress: Progress) -> list[api_types.Row]:
    return [
        {
            "guess": turn.guess,
            "exact": turn.score.exact,
            "near": turn.score.near,
            "sentence": wording.describe_turn(number, turn),
        }
        for number, turn in enumerate(progress.board.turns, 1)
    ]


def _board(progress: Progress) -> api_types.Board:
    return {
        "rows": _rows(progress),
        "turn": progress.turn,
        "attempts_left": progress.attempts_left,
        "pending": progress.pending,
        "outcome": progress.outcome,
        "hints": len(progress.hints),
        "revealed": [peg_of(peg) for peg in progress.revealed],
    }
