"""The two splits that a review draws."""

from mastermind.ui.comparison import comparison


def test_of_many_scores_those_with_the_largest_parts_are_compared():
    own = [{"exact": 0, "near": near, "count": near} for near in range(20)]
    better = [part | {"count": 30 if part["near"] == 2 else 1} for part in own]
    turn = {"verdict": "mistake", "before": 49, "guess": "a", "best": "b"}
    caption, sides, largest = comparison(turn | {"parts": own, "best_parts": better})
    assert (caption, largest) == ("Codes left after the 14 likeliest scores", 30)
    for _, parts in sides:
        assert [part["near"] for part in parts] == [2, *range(7, 20)]
