"""Sessions in a game with other people, which always runs on a server."""

import json
import queue

import pytest

from mastermind.client.errors import Malformed
from mastermind.client.session import RemoteSession
from mastermind.game.errors import HintsOff, InvalidRules
from mastermind.session.errors import NotOver
from tests.support import actions, eventually, guess, secret_of, send


def test_a_room_from_the_invitation_to_the_rematch(remote_player, site, history):
    ann = remote_player("ann").start("room", people=3, lockstep=True)
    assert (actions(ann), ann.state()["waiting"]) == (
        ["start", "resign"],
        "Waiting for players: 1 of 3.",
    )
    heard = queue.SimpleQueue()
    ann.watch(lambda: heard.put(ann.state()))
    bob = remote_player("bob").join(ann, history.import_games)
    assert actions(bob) == ["remove", "resign"]
    send(ann, "start")
    secret = secret_of(site.database, ann.state()["id"])
    assert guess(bob, secret)["waiting"] == "You broke the code! Waiting for ann."
    eventually(lambda: ann.state()["seats"][0]["outcome"] == "won")
    assert heard.get(timeout=30)["id"] == ann.state()["id"]
    assert [seat["rows"] for seat in ann.state()["seats"]] == [None, []]
    assert actions(ann) == ["guess", "resign"]
    for action in ("hint", "assist"):
        with pytest.raises(HintsOff):
            send(ann, action)
    send(ann, "resign")
    assert send(bob, "review", seat=1)["review"]["turns"][0]["guess"] == secret
    assert history.latest(over=True).match.secret == secret
    send(bob, "next")
    eventually(lambda: ann.state()["waiting"] == "A rematch is open.")
    send(ann, "next")
    assert ann.state()["id"] == bob.state()["id"]
    send(bob, "resign")
    eventually(lambda: any(seat["outcome"] for seat in ann.state()["seats"]))
    ann.close()


def test_assist_in_a_room_reads_your_own_rows_alone(remote_player):
    ann = remote_player("ann").start("room", hints=True, rounds=3)
    bob = remote_player("bob").join(ann)
    guess(bob, "1122")
    assert len(send(bob, "assist")["assist"]["left"]) == 1
    assert send(ann, "assist")["assist"]["left"] == []
    assert ann.state()["board"]["attempts_left"] == 3
    with pytest.raises(NotOver):
        send(ann, "assist", seat=1)


def test_a_challenge_is_watched_by_its_setter_and_answered_with_another(remote_player):
    ann = remote_player("ann").start("challenge", secret="1234")
    bob = remote_player("bob").join(ann)
    assert guess(bob, "1122")["title"] == "ann's challenge"
    guess(bob, "1234")
    send(ann, "summary")
    assert (ann.state()["role"], len(ann.state()["board"]["rows"])) == ("spectator", 2)
    send(bob, "next", options={"secret": "6543"})
    assert (bob.state()["title"], bob.state()["codemaker"]["name"]) == ("Your challenge", "bob")


@pytest.mark.parametrize("field", ["secret", "pending", "guess"])
def test_a_server_cannot_send_other_text_in_the_place_of_a_code(remote_player, field):
    player = remote_player()
    state = json.loads(json.dumps(guess(player.start("duel", secret="1234"), "1122")))
    holder = {"secret": state, "pending": state["board"], "guess": state["board"]["rows"][0]}[field]
    holder[field] = "\x1b[2J"
    with pytest.raises(Malformed):
        RemoteSession(player.api, state)


@pytest.mark.parametrize(
    ("options", "reason"), [({"seats": 0}, "from 1 to 50"), ({"hints": 1}, "true or false")]
)
def test_a_bad_option_of_a_room_is_refused_with_its_cause(remote_player, options, reason):
    with pytest.raises(InvalidRules, match=reason):
        remote_player().start("room", **options)
