import pytest
from hypothesis import given
from hypothesis import strategies as st

from mastermind import PRESETS, MastermindError, Rules, Score, score
from mastermind.game.errors import InvalidScore
from mastermind.game.scoring import check_score
from tests.support import all_codes, codes, naive_score, small_rules


@pytest.mark.parametrize(
    ("secret", "guess", "expected"),
    [
        ("1234", "1122", (1, 1)),
        ("1234", "1111", (1, 0)),
        ("24534835", "23344444", (2, 3)),
        ("24534835", "24533455", (5, 2)),
        ("24534835", "24533546", (4, 3)),
        ("0123", "0132", (2, 2)),
    ],
)
def test_duplicates_and_leading_zeros(secret, guess, expected):
    assert score(secret, guess) == expected


@pytest.mark.no_cover
def test_every_classic_pair_agrees_with_a_naive_scorer():
    classic = all_codes(PRESETS["classic"])
    assert len(classic) == 1296
    assert all(score(a, b) == naive_score(a, b) for a in classic for b in classic)


@pytest.mark.parametrize("rules", PRESETS.values(), ids=PRESETS)
@given(data=st.data())
def test_every_preset_agrees_with_a_naive_scorer(rules, data):
    secret, guess = data.draw(codes(rules)), data.draw(codes(rules))
    assert score(secret, guess) == naive_score(secret, guess) == score(guess, secret)
    assert (score(secret, guess).exact == rules.pegs) == (secret == guess)


def test_codes_of_different_lengths_are_refused():
    with pytest.raises(MastermindError, match="4 pegs but the guess has 3"):
        score("1234", "123")


@pytest.mark.parametrize(
    ("rules", "mark", "reason"),
    [
        (PRESETS["classic"], (3, 1), "no other place to go"),
        (PRESETS["classic"], (3, 2), "adds up to 5"),
        (PRESETS["classic"], (-1, 0), "negative"),
        (Rules(4, "12345", repeats=False), (1, 1), "share at least 3"),
    ],
)
def test_an_impossible_mark_is_refused_with_the_reason(rules, mark, reason):
    with pytest.raises(InvalidScore, match=reason):
        check_score(rules, Score(*mark))


@given(rules=small_rules(), data=st.data())
def test_no_real_score_is_refused(rules, data):
    guess = data.draw(codes(rules))
    for real in {score(secret, guess) for secret in all_codes(rules)}:
        assert check_score(rules, real) == real
