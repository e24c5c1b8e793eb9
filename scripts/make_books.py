"""Write the books that `best` plays from.

Usage: python scripts/make_books.py [PRESET ...]
"""

import gzip
import json
import sys
from typing import Any

from mastermind.engine.books import BOOKS, book_path
from mastermind.engine.jobs import Job
from mastermind.engine.optimal import optimal_tree
from mastermind.engine.plan import Plan
from mastermind.engine.threads import thread_count
from mastermind.game.board import Board
from mastermind.game.rules import PRESETS
from mastermind.game.strategy_file import LEFT_OUT
from mastermind.ui.terminal.strategy import progress

WIDTHS = {"super": 16, "easy": 40}  # the others get the exact search
OPENINGS = {"super": "11223", "easy": "0123"}  # the best at a width of 3


def prune(node: dict[str, Any]) -> int:
    """Drop the subtrees of one or two nodes, and return how many nodes there were."""
    sizes = {key: prune(child) for key, child in node.get("next", {}).items()}
    kept = {key: child for key, child in node.pop("next", {}).items() if sizes[key] > LEFT_OUT}
    if kept:
        node["next"] = kept
    return 1 + sum(sizes.values())


def make(preset: str) -> None:
    plan = Plan(Board(PRESETS[preset]), OPENINGS.get(preset), width=WIDTHS.get(preset))
    with progress(preset, plain=False) as report, Job(thread_count(), report) as job:
        tree = optimal_tree(plan, job)
    root = json.loads("".join(tree.json()))
    prune(root)
    text = json.dumps({"abridged": True, **root}, separators=(",", ":"))
    book_path(preset).write_bytes(gzip.compress(text.encode(), mtime=0))
    print(f"{preset}: {tree.total} guesses")


if __name__ == "__main__":
    for name in sys.argv[1:] or BOOKS:
        make(name)
