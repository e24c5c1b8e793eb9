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
from mastermind.game.errors import InvalidScore
from mastermind.game.moves import Grade, Guess
from mastermind.game.rules import Rules
from mastermind.game.scoring import Score, check_score
from mastermind.game.setup import Remote
from mastermind.game.superhirn import check_rules

RETRY_PAUSES = (0.25, 0.5)  # seconds
MAX_ANSWER = 64 * 1024


def read_feedback(rules: Rules, value: object) -> Score:
    """`exact,near`; or an 8 for each exact and a 7 for each near."""
    if isinstance(value, str):
        if counts := re.fullmatch(r"\s*([0-9]{1,2})\s*,\s*([0-9]{1,2})\s*", value):
            return check_score(rules, Score(*map(int, counts.groups())))
        if re.fullmatch(r"[78\s]*", value):
            return check_score(rules, Score(value.count("8"), value.count("7")))
    raise InvalidScore('Its "value" is not a score.')


@dataclass(frozen=True, slots=True)
class Evaluator:
    rules: Rules
    remote: Remote
    timeout: float = http.TIMEOUT_SECONDS

    @classmethod
    def start(
        cls, rules: Rules, address: str, player: str, timeout: float = http.TIMEOUT_SECONDS
    ) -> "Evaluator":
        """Ask for a new game."""
        asking = cls(check_rules(rules), Remote(http.base_url(address), 0, player), timeout)
        game = asking._ask("").get("gameid")
        if type(game) is not int or not 0 < abs(game) < 2**63:
            raise asking._malformed('It has no "gameid".')
        return cls(rules, asking.remote._replace(game=game), timeout)

    def grade(self, guess: Guess) -> Grade:
        """Ask before playing the guess, and a failure costs no attempt."""
        try:
            score = read_feedback(self.rules, self._ask(guess.code).get("value"))
        except InvalidScore as error:
            raise self._malformed(str(error)) from error
        return Grade(guess.seat, guess.turn, score)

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
