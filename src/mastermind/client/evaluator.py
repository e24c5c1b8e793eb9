"""A Superhirn evaluator, which holds the code and scores guesses.

The protocol cannot mark a retry, so a request is sent again only if it never left.
"""

import re
import time
from dataclasses import dataclass
from typing import Any

import httpx

from mastermind.client import http
from mastermind.client.errors import Malformed, Refused
from mastermind.game.board import Board
from mastermind.game.errors import InvalidScore
from mastermind.game.rules import Rules
from mastermind.game.scoring import Score, check_score
from mastermind.game.setup import Remote
from mastermind.game.superhirn import check_rules

RETRY_PAUSES = (0.25, 0.5)  # seconds
MAX_ANSWER = 64 * 1024


def read_feedback(rules: Rules, value: object) -> Score:
    """Read an evaluator's score: `exact,near`, or an 8 for each exact and a 7 for each near."""
    if isinstance(value, str):
        if counts := re.fullmatch(r"\s*([0-9]{1,2})\s*,\s*([0-9]{1,2})\s*", value):
            return check_score(rules, Score(*map(int, counts.groups())))
        if re.fullmatch(r"[78\s]*", value):
            return check_score(rules, Score(value.count("8"), value.count("7")))
    raise InvalidScore('Its "value" is not a score.')


@dataclass(frozen=True, slots=True)
class Evaluator:
    """A `Codemaker` on another computer."""

    rules: Rules
    remote: Remote
    timeout: float = http.TIMEOUT_SECONDS

    @classmethod
    def connect(
        cls, rules: Rules, remote: Remote, timeout: float = http.TIMEOUT_SECONDS
    ) -> "Evaluator":
        """The evaluator of a game. As in the protocol, the game number 0 asks for a new game."""
        evaluator = cls(check_rules(rules), remote._replace(url=http.base_url(remote.url)), timeout)
        if remote.game:
            return evaluator
        game = evaluator._ask("").get("gameid")
        if type(game) is not int or not 0 < abs(game) < 2**63:
            raise evaluator._malformed('It has no "gameid".')
        return cls(rules, evaluator.remote._replace(game=game), timeout)

    def grade(self, board: Board, guess: str) -> Score:
        try:
            return read_feedback(self.rules, self._ask(guess).get("value"))
        except InvalidScore as error:
            raise self._malformed(str(error)) from error

    def reveal(self, board: Board) -> None:
        """The protocol never tells the code."""

    @property
    def _who(self) -> str:
        return f"The evaluator at {self.remote.url}"

    def _malformed(self, cause: str) -> Malformed:
        return Malformed(f"{self._who} sent a malformed answer. {cause}")

    def _ask(self, value: str) -> dict[str, Any]:
        url, game, player = self.remote
        board = {"positions": self.rules.pegs, "colors": self.rules.colors}
        request = {"gameid": game, "gamerid": player, **board, "value": value}
        with http.failures(self._who, self.timeout), http.connect(url, self.timeout) as client:
            response = _send(client, client.build_request("POST", url, json=request))
            answer = http.read_body(response, MAX_ANSWER, self.timeout)
        if response.status_code != httpx.codes.OK:
            reason = answer.get("error", "") if isinstance(answer, dict) else ""
            raise Refused(f"{self._who} refused ({response.status_code}). {reason!s:.200}".strip())
        if not isinstance(answer, dict):
            raise self._malformed("It is not a JSON object.")
        return answer


def _send(client: httpx.Client, request: httpx.Request) -> httpx.Response:
    for pause in RETRY_PAUSES:
        try:
            return client.send(request, stream=True)
        except httpx.ConnectError:
            time.sleep(pause)
    return client.send(request, stream=True)
