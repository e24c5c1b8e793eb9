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
