"""Our parsers, on mutations of good input. Each gives a valid result or one of our refusals.

These runs are seeded and short. With FUZZ_SECONDS set, each goes on for that long on new seeds.
"""

import io
import json
import os
import random
import time
from collections import Counter
from pathlib import Path

import pytest

from mastermind import PRESETS, MastermindError, Turn
from mastermind.client.evaluator import read_feedback
from mastermind.client.http import json_or_none
from mastermind.client.seats import read_link
from mastermind.game.notation import parse_code, parse_row, parse_score
from mastermind.game.notation.entries import read_entry
from mastermind.game.rules import choose_rules
from mastermind.game.scoring import Score, check_score
from mastermind.game.symbols import split_names
from mastermind.game.wording import describe_score
from mastermind.session import export, importing
from mastermind.session.pasted_rows import pasted_rows
from mastermind.ui.slack import text

RULES = PRESETS["classic"]
TRANSCRIPTS = [
    (RULES, "Game of 2024-01-02\nGuess: 1122 - Reply: 1 Bull, 1 Cow.\n2. [1, 3, 4, 4] -> 2B"),
    (RULES, 'near;exact;guess\n"1";"1";"1.122E+03"\n;;\n| 🔴🟢🔵🟡 | ⚫⚪ |'),
    (
        choose_rules(symbols=["pink", "light blue", "红"], marks=["+", "-"], blanks=True),
        "Guess,+,-\npink _ 红红,1,0\nlight blue pink pink 红 +--",
    ),
]
EXPORT = json.loads((Path(__file__).parent / "release/1.0/export.json").read_text("utf-8"))
PIECES = [
    *"0123456789abh ,;-=#<>|@&`*_'\"\\/:.[]{}%\0\n\r\t\x1b\xa0\u200b\ufeff\ud800³٣１İß●",
    *("9" * 5000, "red", "exact", "&lt;", "<@U1>", "<#C1|", "rounds", "null", "1e999", "xn--"),
    *("->", "guess", "\u200d", "\ufe0f", "\u0301", "🏽", "🔴", "+", "?"),
]
VALUES = [
    None,
    True,
    -1,
    0,
    1,
    2,
    10**30,
    1.5,
    "",
    "\0",
    "\ud800",
    "1234",
    "join",
    "daily",
    [],
    {},
    [[]],
    [0, 4],
]
VALUES += [
    "0001-01-01",
    "9999-12-31T23:59:59-23:59",
    "0001-01-01T00:00:00+23:59",
    ["\ud800", 10**30, "\0"],
]


def mutated_text(chance, original):
    for _ in range(chance.randint(0, 4)):
        start = chance.randint(0, len(original))
        piece = chance.choice(
            [chance.choice(PIECES), "", original[chance.randint(0, start) : start]]
        )
        original = original[:start] + piece + original[start + chance.randint(0, 2) :]
    return original


def mutated_json(chance, value):
    if not (value and isinstance(value, dict | list)) or chance.random() < 0.05:
        return (
            mutated_text(chance, value)
            if isinstance(value, str) and chance.random() < 0.5
            else chance.choice(VALUES)
        )
    value = value.copy()
    key = chance.choice(list(value) if isinstance(value, dict) else range(len(value)))
    if chance.random() < 0.1:
        del value[key]
    else:
        value[key] = mutated_json(chance, value[key])
    return value


def codes(chance, history):
    given = chance.choice(["1234", "1, 2, 3, 4", "red green yellow blue", "'1-2-3-4'"])
    code = parse_code(RULES, mutated_text(chance, given))
    assert len(code) == 4
    assert set(code) <= set("123456")


def marks(chance, history):
    given = mutated_text(
        chance,
        chance.choice(["1,2", "1 exact 2 near", "1b2w", "1A2B", "bww", "position:1 exist:2"]),
    )
    found = (
        parse_score(RULES, given)
        if chance.random() < 0.5
        else parse_row(RULES, f"1122 {given}").score
    )
    assert 0 <= min(found) <= sum(found) <= 4


def transcripts(chance, history):
    rules, given = chance.choice(TRANSCRIPTS)
    found = pasted_rows(rules, mutated_text(chance, given))
    for row in found["rows"] + [row for each in found["readings"] for row in each["rows"]]:
        assert rules.check(row["guess"])
        assert check_score(rules, Score(row["exact"], row["near"]))


def entries(chance, history):
    rules, given = chance.choice(TRANSCRIPTS)
    guess, written = read_entry(rules, mutated_text(chance, given.splitlines()[-1]))
    assert rules.check(guess) if guess else written


def own_names(chance, history):
    """Whatever names are taken, a row that is written in them reads back."""
    symbols = chance.choice(["pink,light blue,grün", "R,G,B", "👍,👍🏽,🇩🇪", "0,1,2", "7,10,x"])
    marks = chance.choice(["Fermi,Pico,Bagels", "+,-", "X,O,."])
    rules = choose_rules(
        symbols=split_names(mutated_text(chance, symbols)),
        marks=split_names(mutated_text(chance, marks) if chance.random() < 0.5 else marks),
    )
    turn = Turn("".join(chance.choices(rules.alphabet, k=4)), Score(*chance.choices(range(3), k=2)))
    row = f"{rules.spell(turn.guess)} = {describe_score(turn.score, rules)}"
    try:
        assert parse_row(rules, row) == turn
    except MastermindError as error:
        raise AssertionError(f"{rules}: {row}: {error}") from error


def chat_messages(chance, history):
    given = chance.choice(
        [
            "<@UBOT>: guess <#C1|29> `abcdefgh`",
            "create classic 12 rounds with <@U1|ann>",
            "a hint for #29?",
        ]
    )
    request = text.read(mutated_text(chance, given), "UBOT")
    assert request.number is None or 0 <= request.number < 2**31
    assert all(user.isalnum() for user in request.mentions)
    assert not set("<>") & set(text.escape(" ".join(request.words)))
    assert text.room_options(request.words)["rules"]["preset"] in PRESETS


def evaluator_replies(chance, history):
    given = mutated_text(
        chance, chance.choice(['{"value": "1,2"}', '{"value": "877"}', '{"value": ""}'])
    )
    answer = json_or_none(given.encode(errors="surrogatepass"))
    assert check_score(
        RULES, read_feedback(RULES, answer.get("value") if isinstance(answer, dict) else answer)
    )


def links(chance, history):
    url, invitation = read_link(mutated_text(chance, "<http://example.org:8080/#/join/abc_1>"))
    assert url.startswith(("http://", "https://"))
    assert len(invitation) == 1


def imports(chance, history):
    """What is accepted can be stored, and is accepted again when it is exported."""
    game = chance.choice(EXPORT["games"])
    game = game if game["mode"] == "daily" else {**game, "uid": f"{chance.getrandbits(64):x}"}
    document = json.dumps({**EXPORT, "games": [mutated_json(chance, game)]})
    data = (mutated_text(chance, document) if chance.random() < 0.2 else document).encode(
        errors="surrogatepass"
    )
    found = importing.read(data, 1)
    try:
        history.import_games(data)
        export.write(again := io.StringIO(), [history.find(1, game.uid) for game in found], 1)
        assert len(importing.read(again.getvalue().encode(), 1)) == len(found)
    except MastermindError as error:
        raise AssertionError(document) from error


@pytest.mark.parametrize(
    "parser",
    [
        codes,
        marks,
        transcripts,
        entries,
        own_names,
        chat_messages,
        evaluator_replies,
        links,
        imports,
    ],
)
def test_a_parser_accepts_or_refuses_and_never_breaks(parser, history):
    seconds = float(os.environ.get("FUZZ_SECONDS", 0))
    seed, deadline, results = (
        time.time_ns() if seconds else 0,
        time.monotonic() + seconds,
        Counter(),
    )
    while results.total() < 1500 or time.monotonic() < deadline:
        seed += 1
        try:
            parser(random.Random(seed), history)
            results["accepted"] += 1
        except MastermindError:
            results["refused"] += 1
        except Exception as error:
            raise AssertionError(f"seed {seed}") from error
    assert len(results) == 2, results
