"""Boards with revealed pegs, and a brute force for them that does not use `Board.fits`."""

from hypothesis import strategies as st

from mastermind import Board, score
from tests.support import all_codes, codes, naive_score, small_rules


def played(rules, secret, *moves):
    """Play each guess, and reveal the peg at each position."""
    board = Board(rules)
    for move in moves:
        if isinstance(move, int):
            board = board.reveal(move, secret[move])
        else:
            board = board.add(move, score(secret, move))
    return board


@st.composite
def revealing_boards(draw, rows=3, size=625):
    """A board with true scores, and one or two pegs revealed at any time."""
    rules = draw(small_rules().filter(lambda rules: 1 < rules.size <= size))
    moves = draw(st.lists(codes(rules), max_size=rows))
    moves += draw(st.lists(st.integers(0, rules.pegs - 1), min_size=1, max_size=2))
    return played(rules, draw(codes(rules)), *draw(st.permutations(moves)))


def agrees(board, code):
    return all(code[peg.position] == peg.symbol for peg in board.revealed) and all(
        naive_score(code, guess) == given for guess, given in board.turns
    )


def left_on(board):
    return [code for code in all_codes(board.rules) if agrees(board, code)]
