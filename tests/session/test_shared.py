"""Sessions in a game with other people, which always runs on a server."""

import json
import queue
from contextlib import closing

import pytest

from mastermind.client.api import Api
from mastermind.client.errors import Malformed
from mastermind.client.session import RemoteSession
from mastermind.game.errors import GameFull, HintsOff, IllegalMove, InvalidRules
from mastermind.session.api_types import Opening
from mastermind.session.errors import Forbidden, NotOver
from tests.support import CLASSIC, actions, eventually, guess, secret_of, send


def test_a_room_from_the_invitation_to_the_rematch(remote_player, site, history):
    ann = remote_player("ann").start("room", people=3, lockstep=True)
    assert (actions(ann), ann.state()["waiting"]) == (
        ["start", "leave"],
        "Waiting for players: 1 of 3.",
    )
    heard = queue.SimpleQueue()
    ann.watch(lambda: heard.put(ann.state()))
    bob = remote_player("bob").join(ann, history.import_games)
    assert actions(bob) == ["remove", "leave"]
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


def test_a_leave_that_arrives_after_the_start_resigns_nothing(remote_player):
    ann = remote_player("ann").start("room")
    assert "leave" in actions(ann)
    remote_player("bob").join(ann)
    with pytest.raises(IllegalMove, match="still in it"):
        send(ann, "leave")
    assert guess(ann, "1122")["board"]["outcome"] in (None, "won")


def test_a_challenges_maker_sees_the_code_and_can_withdraw_the_link(remote_player):
    ann, bob = remote_player("ann"), remote_player("bob")
    challenge = ann.start("challenge", secret="1234")
    invitation = {"invite": challenge.state()["room"]["invite"]}
    assert (challenge.state()["codemaker"]["code"], actions(challenge)) == ("1234", ["withdraw"])
    send(challenge, "withdraw")
    room = challenge.state()["room"]
    assert (room["link"], room["out"]) == (None, "You have withdrawn this challenge.")
    with pytest.raises(GameFull, match="withdrawn"):
        RemoteSession.join(bob.api, invitation)
    friend = bob.join(taken := ann.start("challenge", secret="1234"))
    assert "1234" not in json.dumps([friend.state()["codemaker"], friend.state()["board"]])
    with pytest.raises(Forbidden):
        send(friend, "withdraw")
    with pytest.raises(IllegalMove):
        send(taken, "withdraw")


def test_a_closed_rooms_link_says_why(remote_player):
    def reason(session):
        invitation = {"invite": session.state()["room"]["invite"]}
        return remote_player("eve").api.post(Opening, "/invitations", invitation)["closed"]

    ann = remote_player("ann").start("room")
    assert reason(ann) is None
    send(ann, "start")
    assert reason(ann) == "This game has started."
    send(ann, "resign")
    assert reason(ann) == "This game is over."
    assert reason(remote_player("ann").start("room", people=1)) == "This game is full."


def test_a_removed_player_is_told_and_the_rematch_does_not_wait_for_them(start_server):
    with closing(Api(start_server("--patience", 0).ready().url)) as api:
        ann, bob = (api.holding(api.register(name)) for name in ("ann", "bob"))
        host = RemoteSession.start(ann, "room", CLASSIC, {})
        number = RemoteSession.join(bob, {"invite": host.state()["room"]["invite"]}).state()["id"]
        send(host, "remove", seat=1)
        assert "You were removed" in RemoteSession.open(bob, number).state()["waiting"]
        send(host, "resign")
        removed = RemoteSession.open(bob, number)
        assert removed.state()["headline"] == "You were removed"
        with pytest.raises(IllegalMove):
            send(removed, "next")
        send(host, "next")
        assert host.state()["started"]
