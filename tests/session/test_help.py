"""Hints and assist: what they know, what they cost, and that they are kept."""

import pytest

from mastermind.game.daily import daily_code, today
from mastermind.game.draw import draw_code
from mastermind.session.read_state import action_named
from tests.players import other_than
from tests.support import CLASSIC, all_codes, guess, naive_score, secret_of, send


def hints(session, number=3):
    return [send(session, "hint")["hint"] for _ in range(number)]


def win(session):
    """The seed k1 gives a code that begins with 6."""
    return guess(session, draw_code(CLASSIC, "k1"))


def test_a_revealed_peg_is_known_to_hints_assist_and_the_review(player):
    session = player.start(seed="k1")
    assert hints(session)[2]["sentence"] == "Position 1 is 6."
    row = guess(session, "1122")["board"]["rows"][0]
    left = [
        code
        for code in all_codes(CLASSIC)
        if code[0] == "6" and naive_score(code, "1122") == (row["exact"], row["near"])
    ]
    _, advice, peg = hints(session)
    assert f"{len(left)} codes left" in advice["sentence"]
    assert ("It could be the code" in advice["sentence"]) == (advice["guess"] in left)
    assert len({code[peg["peg"]["position"]] for code in left}) > 1
    assert send(session, "assist")["assist"]["symbols"][0] == "6"
    win(session)
    assert send(session, "review")["review"]["turns"][0]["before"] == 216


def test_a_hint_that_says_nothing_is_free_and_unannounced(player):
    session = player.start(seed="k1")
    assert action_named(session.state(), "hint")["question"] is None
    hints(session, 1)
    assert "best score" in action_named(session.state(), "hint")["question"]
    assert (win(session)["board"]["hints"], player.stats()["best"]) == (0, 1)


def test_no_peg_is_charged_twice(player):
    session = player.start(seed="k1")
    shown = []
    for _ in range(5):
        shown.append(send(session, "hint", step=3)["hint"]["peg"]["position"])
        guess(session, "1111")
    assert (sorted(shown[:4]), session.state()["board"]["hints"]) == ([0, 1, 2, 3], 4)


def test_hints_are_kept(player):
    session = player.start(seed="k1")
    said = [send(session, "hint")["said"][0] for _ in range(3)]
    guess(session, "1122")
    assert [each["sentence"] for each in player.reopen(session).state()["board"]["told"]] == said


@pytest.mark.parametrize("mode", ["guesser", "daily"])
def test_assist_is_warned_of_recorded_and_marked(player, mode):
    session = player.start(mode, **({"seed": "k1"} if mode == "guesser" else {}))
    code = draw_code(CLASSIC, "k1") if mode == "guesser" else daily_code(CLASSIC, today())
    send(session, "assist")
    assert not session.state()["board"]["assisted"]  # with no row it had nothing to tell
    guess(session, "1111" if code != "1111" else "2222")
    assert "best score" in action_named(session.state(), "assist")["question"]
    send(session, "assist")
    version = session.state()["version"]
    send(session, "assist")
    reopened = player.reopen(session).state()
    assert (reopened["version"], action_named(reopened, "hint")["question"]) == (version, None)
    state = guess(session, code)
    assert "Won with assist, so it sets no best score." in state["ending"]
    assert ("with assist" in str(state["share"])) == (mode == "daily")
    assert (player.stats()["best"], player.stats()["hinted"]) == (None, 1)


def test_assist_after_the_end_costs_nothing(player):
    win(session := player.start(seed="k1"))
    send(session, "assist")
    assert player.stats()["best"] == 1


def test_a_win_with_assist_ranks_below_one_without(remote_player, site):
    ann = remote_player("ann").start("room", hints=True)
    bob = remote_player("bob").join(ann)
    secret = secret_of(site.database, ann.state()["id"])
    for session, misses in ((ann, 1), (bob, 2)):
        for _ in range(misses):
            guess(session, other_than(secret))
    send(ann, "assist")
    guess(ann, secret)
    state = guess(bob, secret)
    assert [(seat["name"], seat["status"]) for seat in state["seats"]] == [
        ("bob", "solved in 3 guesses"),
        ("ann", "solved in 2 guesses, assist"),
    ]
    assert state["headline"] == "You win, in 3 guesses"


def test_a_hint_that_repeats_an_earlier_one_is_free(player):
    session = player.start(seed="k1")
    for _ in range(3):
        guess(session, "1122")
        hints(session, 1)
    assert session.state()["board"]["hints"] == 1
