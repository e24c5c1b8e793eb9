"""The two splits that a review draws side by side, for the terminal and the window."""

from typing import NamedTuple

from mastermind.coach.ratings import Verdict
from mastermind.game.rules import Rules
from mastermind.session.api_types import Part, Rated

SCORES_SHOWN = 14  # all that four pegs have


class Comparison(NamedTuple):
    """Holds the `sides`, each a title and its parts. A part of `largest` codes fills a bar."""

    caption: str
    sides: list[tuple[str, list[Part]]]
    largest: int


def comparison(turn: Rated, rules: Rules | None = None) -> Comparison | None:
    """Compare a faulty guess with the better one, on the scores with the largest parts."""
    if not Verdict(turn["verdict"]).is_fault or turn["before"] == 1:
        return None
    own, better = turn["parts"], turn["best_parts"]
    sizes = [max(a["count"], b["count"]) for a, b in zip(own, better, strict=True)]
    shown = sorted(sorted(range(len(sizes)), key=lambda at: -sizes[at])[:SCORES_SHOWN])
    scores = "each score" if len(shown) == len(sizes) else f"the {len(shown)} likeliest scores"
    spell = rules.spell if rules else str
    sides = [
        (f"Played {spell(turn['guess'])}", [own[at] for at in shown]),
        (f"Better {spell(turn['best'])}", [better[at] for at in shown]),
    ]
    return Comparison(f"Codes left after {scores}", sides, max(sizes))
