import json
from collections import Counter, defaultdict
from functools import cache

import pytest
from hypothesis import given, settings

from mastermind import PRESETS, Board, Rules, score
from mastermind.engine.evaluation import evaluate_all
from mastermind.engine.jobs import Job
from mastermind.engine.kernels.memo import Memo
from mastermind.engine.optimal import NoStrategy
from mastermind.engine.position import Position
from mastermind.engine.solvers import STRATEGIES
from mastermind.engine.strategies import Choice, Strategy, TooLarge
from tests.support import all_codes, follow, small_rules

pytestmark = pytest.mark.xdist_group("kernels")

CLASSIC = PRESETS["classic"]


def whole(name, rules, threads=2, **options):
    with Job(threads) as job:
        return evaluate_all(STRATEGIES[name], rules, job, **options)


def written(result):
    return json.loads("".join(result.tree.json()))


@pytest.mark.parametrize(
    ("name", "classic", "numerical", "large"),
    [
        ("consistent", (7471, 9), (28024, 9), (250116, 13)),
        ("knuth", (5801, 5), (27139, 7), (183966, 7)),
        ("parts", (5668, 6), (26751, 8), (181834, 8)),
        ("expected", (5696, 6), (26551, 7), (180287, 7)),
        ("entropy", (5722, 6), (26424, 8), (179863, 8)),
    ],
)
def test_totals(name, classic, numerical, large):
    results = [whole(name, PRESETS[preset]) for preset in ("classic", "numerical", "super")]
    assert [(result.total, result.worst) for result in results] == [classic, numerical, large]


def test_the_published_knuth_total_on_super_has_a_preset_opening():
    assert whole("knuth", PRESETS["super"], opening="11223").total == 183775


@pytest.mark.parametrize(
    ("rules", "depth", "total"),
    [
        (Rules(3, "123456"), None, 854),
        (Rules(4, "12345"), None, 2463),
        (CLASSIC, None, 5625),
        (CLASSIC, 5, 5626),
        (Rules(4, "1234567"), None, 11228),
    ],
)
def test_optimal_totals_replay(rules, depth, total):
    result = whole("optimal", rules, max_depth=depth)
    tree = written(result)
    assert Counter(follow(tree, secret) for secret in all_codes(rules)) == result.lengths
    assert result.total == total
    assert result.worst <= (depth or 6)


@settings(max_examples=25)
@given(small_rules().filter(lambda rules: rules.size <= 30))
def test_optimal_agrees_with_a_search_that_prunes_nothing(rules):
    every = all_codes(rules)

    @cache
    def splits(left):
        found = []
        for guess in every:
            parts = defaultdict(tuple)
            for code in left:
                if code != guess:
                    parts[score(code, guess)] += (code,)
            found.append(parts.values())
        return found

    @cache
    def lowest(left, turns):
        if turns == 0:
            return float("inf")
        return len(left) + min(sum(lowest(p, turns - 1) for p in parts) for parts in splits(left))

    for depth in range(1, 6):
        if lowest(tuple(every), depth) == float("inf"):
            with pytest.raises(NoStrategy):
                whole("optimal", rules, max_depth=depth)
        else:
            assert whole("optimal", rules, max_depth=depth).total == lowest(tuple(every), depth)


def test_a_full_memo_changes_nothing(monkeypatch):
    roomy, new = written(whole("optimal", Rules(4, "12345"))), Memo.new
    monkeypatch.setattr(Memo, "new", lambda bits, spare: new(4, spare))
    assert written(whole("optimal", Rules(4, "12345"))) == roomy


@pytest.mark.parametrize(("name", "rules"), [("entropy", PRESETS["super"]), ("optimal", CLASSIC)])
def test_the_tree_does_not_depend_on_the_threads(name, rules):
    assert written(whole(name, rules, threads=1)) == written(whole(name, rules, threads=5))


def test_optimal_chooses_for_one_position_as_its_tree_does():
    rules, optimal = Rules(3, "12345"), STRATEGIES["optimal"]
    root = written(whole("optimal", rules))
    for mark, node in root["next"].items():
        board = Board(rules).add(root["guess"], tuple(map(int, mark.split(","))))
        assert optimal.choose(Position(board)) == Choice(node["guess"])
    with pytest.raises(TooLarge):
        optimal.choose(Position(Board(PRESETS["impossible"])))


def test_a_strategy_that_only_chooses_gets_a_whole_tree():
    class Lowest(Strategy):
        def choose(self, position):
            return Choice(position.lowest())

    with Job(2) as job:
        result = evaluate_all(Lowest("lowest"), CLASSIC, job, opening="1122")
    assert written(result) == written(whole("consistent", CLASSIC, opening="1122"))
