"""Write the books that `best` plays from.

Usage: python scripts/make_books.py [PRESET ...]
"""

import gzip
import json
import sys
from typing import Any

from mastermind.engine.books import BOOKS, book_path
from mastermind.engine.jobs import Job
from mastermind.engine.kernels.space import CompiledSpace
from mastermind.engine.optimal import Optimizer
from mastermind.engine.threads import thread_count
from mastermind.game.rules import PRESETS
from mastermind.ui.terminal.strategy import progress

WIDTHS = {"classic": 0, "numerical": 0, "super": 16, "easy": 40}  # 0 is the exact search
OPENINGS = {"super": "11223", "easy": "0123"}  # the best at a width of 3


def prune(node: dict[str, Any]) -> int:
    """Drop the subtrees of one or two nodes, and return how many nodes there were."""
    sizes = {key: prune(child) for key, child in node.get("next", {}).items()}
    kept = {key: child for key, child in node.pop("next", {}).items() if sizes[key] > 2}
    if kept:
        node["next"] = kept
    return 1 + sum(sizes.values())


def make(preset: str) -> None:
    space = CompiledSpace(PRESETS[preset])
    with progress(preset, plain=False) as report, Job(thread_count(), report) as job:
        first = space.number(OPENINGS[preset]) if preset in OPENINGS else None
        tree = Optimizer(space, job, width=WIDTHS[preset]).tree(first)
    root = json.loads("".join(tree.json()))
    prune(root)
    text = json.dumps(root, separators=(",", ":"))
    book_path(preset).write_bytes(gzip.compress(text.encode(), mtime=0))
    print(f"{preset}: {sum(guesses * games for guesses, games in tree.lengths.items())} guesses")


if __name__ == "__main__":
    for name in sys.argv[1:] or BOOKS:
        make(name)
