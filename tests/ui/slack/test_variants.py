"""The variants that a chat message can ask for."""

from tests.players import other_than


def test_a_strict_room_refuses_a_guess_that_cannot_be_the_code(ask, secret):
    assert "each guess must fit the rows" in ask("UANN", "create classic strict with <@UBOB>")
    miss = other_than(secret())
    ask("UANN", f"guess #1 {miss}")
    assert ask("UANN", f"guess #1 {miss}").startswith("bad guess: This game is strict")
    assert "(total guess: 2)" in ask("UANN", f"guess #1 {secret()}")


def test_a_solo_game_takes_no_leading_zero(ask):
    assert "guess #1 1234" in ask("UANN", "play numerical, no leading zero")
    assert "must not start with 0" in ask("UANN", "guess #1 0123")
