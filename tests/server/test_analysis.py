"""`POST /analyze`, on a server and on the page with none."""

import json

import pytest

from mastermind.standalone import routes
from mastermind.standalone.store import BrowserStore
from tests.players import CLASSIC, Player

ROWS = [{"guess": "1123", "exact": 1, "near": 2}, {"guess": "2111", "exact": 2, "near": 0}]


def test_the_page_with_no_server_answers_as_a_server_does(site):
    body = {"rules": CLASSIC, "rows": ROWS, "guesses": ["5351"]}
    served = Player(site).post("/analyze", **body)
    assert (served["remaining"], served["asked"]) == (20, ["5351"])
    alone = routes.handle(BrowserStore(), "/analyze", json.dumps(body).encode(), "[]")
    assert json.loads(json.loads(alone)["text"]) == served


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ({"top": 11}, "invalid-request"),
        ({"guesses": ["1234"] * 11}, "invalid-request"),
        ({"guesses": ["1239"]}, "invalid-code"),
    ],
)
def test_too_much_work_and_a_bad_guess_are_refused(site, body, code):
    assert Player(site).refusal("/analyze", rules=CLASSIC, **body) == (422, code)
