"""A strategy file is loaded by playing it against every secret, so a loaded tree is whole."""

from pathlib import Path

from mastermind.engine.jobs import Job
from mastermind.engine.own_solvers import ask_for_tree
from mastermind.engine.plan import Plan
from mastermind.engine.position import Position
from mastermind.engine.space import Members
from mastermind.engine.tree import Tree
from mastermind.game.board import Board
from mastermind.game.rules import Rules
from mastermind.game.strategy_file import (
    LEFT_OUT,
    MAX_BYTES,
    BadStrategyFile,
    position_name,
    read_strategy,
)


def load_tree(path: Path, rules: Rules | None) -> Tree:
    with path.open("rb") as file:
        saved = read_strategy(file.read(MAX_BYTES + 1), str(path), rules)
    space = Position(saved.board).space

    def ask(board: Board, members: Members) -> int:
        node = saved.root
        for turn in board.turns[len(saved.board.turns) :]:
            node = node.get("next", {}).get(str(turn.score), {})
        if node and board.rules.strict and not board.fits(node["guess"]):
            place = position_name(board.turns)
            raise BadStrategyFile(f"{path} is for a strict board, but plays a probe {place}.")
        if node:
            return space.number(node["guess"])
        if saved.abridged and len(members) <= LEFT_OUT:
            return int(members[0])
        raise BadStrategyFile(f"{path} has no guess {position_name(board.turns)}.")

    with Job(1) as job:
        return ask_for_tree(space, Plan(saved.board), job, ask, asks_from=1)
