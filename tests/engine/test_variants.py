"""The engine keeps to each variant of the rules, and its shortcuts are checked by brute force."""

import itertools
import json
from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mastermind import PRESETS, Board, MastermindError, Rules, Tree, evaluate, score, solver
from mastermind.engine import position as positions
from mastermind.engine.codes import decode, openings
from mastermind.engine.guesses import guess_count
from mastermind.engine.kernels.space import CompiledSpace
from mastermind.engine.position import Position
from mastermind.engine.solvers import SOLVERS
from mastermind.game.draw import code_at
from mastermind.game.strategy_file import read_strategy
from mastermind.game.verifier import verify
from tests.engine.plain_search import legal_guesses, parts_of, possible_codes, truth
from tests.support import CLASSIC, board_of

SHAPES = [Rules(2, "01234"), Rules(3, "012"), Rules(3, "0123", repeats=False), Rules(1, "012")]
VARIANTS = [
    {"leading_zero": False},
    {"blanks": True},
    {"strict": True},
    {"leading_zero": False, "blanks": True},
    {"leading_zero": False, "strict": True},
]
SMALL = [replace(shape, **variant) for shape in SHAPES for variant in VARIANTS]
WIDER = [Rules(3, "01234"), Rules(4, "012345", repeats=False)]


@st.composite
def boards(draw, among=SMALL):
    rules = draw(st.sampled_from(among))
    board = Board(rules)
    secret = draw(st.sampled_from(possible_codes(board)))
    for _ in range(draw(st.integers(0, 2))):
        guess = draw(st.sampled_from(legal_guesses(rules, possible_codes(board))))
        board = board.add(guess, score(secret, guess))
    for peg in draw(st.sets(st.integers(0, rules.pegs - 1), max_size=1)):
        board = board.reveal(peg, secret[peg])
    turns = draw(st.sampled_from([None, None, 2, 3]))
    return replace(board, rules=replace(rules, attempts=turns and turns + len(board.turns)))


def test_the_counts_of_two_known_rows():
    nonzero = replace(PRESETS["numerical"], leading_zero=False)
    assert Position(Board(nonzero).add("1098", (1, 1))).count == 660
    assert Position(Board(replace(CLASSIC, blanks=True)).add("11__", (1, 0))).count == 250


@pytest.mark.parametrize("rules", SMALL, ids=repr)
def test_a_space_lists_the_codes_and_then_the_other_guesses(rules):
    codes, space = possible_codes(Board(rules)), Position(Board(rules)).space
    listed = [space.text(number) for number in range(guess_count(rules))]
    assert listed[: rules.size] == list(codes) == [code_at(rules, n) for n in range(rules.size)]
    assert sorted(listed) == sorted(legal_guesses(rules, codes))
    assert [space.number(guess) for guess in listed] == list(range(len(space.codes)))


@given(boards(), st.data())
def test_counts_and_parts_agree_with_brute_force(board, data):
    position, left = Position(board), possible_codes(board)
    guess = data.draw(st.sampled_from(legal_guesses(board.rules, left)))
    assert position.codes() == list(left)
    assert position.partition(guess) == Counter(score(code, guess) for code in left)


def relabellings(rules):
    """Yield every change of peg order and colour names that keeps the rules, as a function."""
    for order in itertools.permutations(range(rules.pegs)):
        for names in itertools.permutations(rules.alphabet):
            if rules.leading_zero or (order[0] == 0 and names[0] == "0"):
                table = str.maketrans(rules.alphabet, "".join(names))
                yield lambda code, o=order, t=table: "".join(code[at] for at in o).translate(t)


@pytest.mark.parametrize("rules", SMALL, ids=repr)
def test_the_openings_are_the_lowest_guess_of_each_kind(rules):
    changes = list(relabellings(rules))
    guesses = legal_guesses(rules, possible_codes(Board(rules)))
    lowest = {min(change(guess) for change in changes) for guess in guesses if guess.strip("_")}
    assert sorted(decode(rules, code) for code in openings(rules)) == sorted(lowest)


@settings(max_examples=60)
@given(boards(SMALL + [replace(shape, **each) for shape in WIDER for each in VARIANTS]))
def test_symmetry_keeps_a_guess_for_every_way_to_split_the_codes(board):
    position, space = Position(board), CompiledSpace(board.rules)
    left = possible_codes(board)
    kept = set(map(space.text, space.distinct(position.members, position.played, board.revealed)))

    def splits(guesses):
        return {frozenset(Counter(score(c, guess) for c in left).items()) for guess in guesses}

    legal = legal_guesses(board.rules, left)
    assert splits(kept.intersection(legal)) == splits(legal)


@pytest.mark.parametrize("kernels", [False, True])
@settings(max_examples=120)
@given(board=boards(), data=st.data())
def test_values_are_those_of_a_plain_search(kernels, board, data):
    legal = legal_guesses(board.rules, possible_codes(board))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(positions, "NUMPY_UP_TO", 0 if kernels else 10_000)
        position = Position(board)
        values = [*position.best_values(3), position.value(data.draw(st.sampled_from(legal)))]
    assert values[0].rank == truth(board)
    for value in values:
        assert value.guess in legal
        assert (value.rank, value.proved) == (truth(board, value.guess), True)


@pytest.mark.parametrize("kernels", [False, True])
@given(board=boards())
def test_knuth_plays_the_legal_guess_with_the_smallest_worst_case(kernels, board):
    left = possible_codes(board)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(positions, "NUMPY_UP_TO", 0 if kernels else 10_000)
        guess = solver("knuth")(replace(board, rules=replace(board.rules, attempts=50 + kernels)))
    worst = {each: max(map(len, parts_of(left, each))) for each in legal_guesses(board.rules, left)}
    assert worst[guess] == min(worst.values())


@pytest.mark.parametrize("rules", SMALL, ids=repr)
def test_the_optimal_tree_has_the_plain_total_and_survives_its_file(rules, tmp_path):
    tree = evaluate("optimal", rules)
    assert (0, tree.total) == truth(Board(rules))
    tree.save(path := tmp_path / "tree.json")
    verdict = verify(read_strategy(path.read_bytes(), "tree", None))
    assert (verdict.total, verdict.missed, verdict.secrets) == (tree.total, 0, rules.size)
    assert (Tree.load(path).total, Tree.load(path).board.rules) == (tree.total, rules)


def test_a_strict_board_has_the_totals_of_possible_codes_only():
    strict = replace(CLASSIC, strict=True)
    assert evaluate("optimal", strict).total == 5660
    assert evaluate("parts", strict).total == evaluate("parts", CLASSIC, possible_only=True).total


def test_a_probe_is_refused_in_a_strict_strategy(tmp_path):
    strict = Rules(2, "1234", strict=True)
    with pytest.raises(MastermindError, match="cannot be the code, and the board is strict"):
        evaluate(lambda board: "11", strict)
    root = json.loads("".join(evaluate("knuth", Rules(2, "12345")).json()))
    root["rules"]["strict"] = True
    (path := tmp_path / "tree.json").write_text(json.dumps(root))
    assert verify(read_strategy(path.read_bytes(), "tree", None)).missed
    with pytest.raises(MastermindError, match="plays a probe"):
        Tree.load(path)


@pytest.mark.parametrize("variant", VARIANTS, ids=repr)
@pytest.mark.parametrize("preset", ["numerical", "hard", "impossible"])
def test_solvers_and_values_keep_to_the_rules_on_large_boards(preset, variant):
    rules = replace(PRESETS[preset], **variant)
    secret = code_at(rules, rules.size // 3)
    board = board_of(rules, secret)
    for name in itertools.islice(itertools.cycle(SOLVERS), 30):
        guess = rules.check(solver(name)(board))
        assert board.fits(guess) or not rules.strict
        if guess == secret:
            break
        board = board.add(guess, score(secret, guess))
    assert guess == secret
    for value in Position(board.upto(2)).best_values(2):
        assert board.upto(2).fits(rules.check(value.guess)) or not rules.strict
