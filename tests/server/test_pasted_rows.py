"""`POST /rows`, and boards in a link's query, on a server and on the page with none."""

import json
from urllib.parse import parse_qs

import pytest

from mastermind.standalone import routes
from mastermind.standalone.store import BrowserStore
from tests.players import CLASSIC, Player


def alone(path, **body):
    sent = json.dumps(body).encode() if body else None
    answer = json.loads(routes.handle(BrowserStore(), path, sent, "[]"))
    return answer.get("refusal") or json.loads(answer["text"])


def test_a_transcript_is_read_alike_with_and_without_a_server(site):
    body = {"rules": CLASSIC, "text": "1122 1 1\r\n\r\n1344=0,1\r\n"}
    rows = [{"guess": "1122", "exact": 1, "near": 1}, {"guess": "1344", "exact": 0, "near": 1}]
    served = Player(site).post("/rows", **body)
    assert served == alone("/rows", **body) == {"rows": rows, "skipped": [], "readings": []}


@pytest.mark.parametrize(
    "names",
    [
        "symbols=pink&symbols=red&symbols=blue&marks=Fermi&marks=Pico",
        "symbols=pink,red,blue&marks=Fermi,Pico",
    ],
)
def test_a_query_holds_names_and_variants(site, names):
    query = f"{names}&blanks=true&strict=false&leading_zero=true"
    served = Player(site).get("/rules", **parse_qs(query))
    assert served == alone(f"/rules?{query}")
    assert (served["symbols"], served["marks"]) == (["pink", "red", "blue"], ["Fermi", "Pico"])
    assert served["blanks"]


def test_a_title_is_reported_and_a_lone_b_has_two_readings(site):
    body = {"rules": CLASSIC, "text": "My game\n1234 2B"}
    served = Player(site).post("/rows", **body)
    assert served == alone("/rows", **body)
    assert (served["rows"], served["skipped"]) == ([], ["My game"])
    assert [reading["rows"] for reading in served["readings"]] == [
        [{"guess": "1234", "exact": 2, "near": 0}],
        [{"guess": "1234", "exact": 0, "near": 2}],
    ]


def test_a_refusal_names_the_line(site):
    body = {"rules": CLASSIC, "text": "My game\n1122 1 1\n112 1 0"}
    assert Player(site).refusal("/rows", **body) == (422, "invalid-code")
    assert alone("/rows", **body)["detail"].startswith("Row 2, on line 3: The code 112 has 3 pegs")


def test_a_server_answers_typed_boards_in_the_players_names(site):
    ann, rules = Player(site), {"pegs": 2, "symbols": ["pink", "light blue"]}
    rows = ann.post("/rows", rules=rules, text="Pink pink 0")["rows"]
    assert rows == [{"guess": "pink pink", "exact": 0, "near": 0}]
    code = "light blue light blue"
    assert ann.post("/solve", rules=rules, rows=rows)["guess"] == code
    assert ann.post("/analyze", rules=rules, rows=rows)["best"] == code
