"""The lessons of a review say in words what a row's figures mean, and why a guess is better."""

from collections.abc import Iterator, Sequence

from mastermind.coach.assist import warning
from mastermind.coach.ratings import Part, Rated, describe_cost
from mastermind.engine.value import Value
from mastermind.game.board import Board
from mastermind.game.rules import BLANK
from mastermind.game.wording import listing, quoted


def lessons(board: Board, row: Rated, played: Value, best: Value) -> Iterator[str]:
    """Yield what there is to learn from the row that follows `board`, the main point first."""
    if row.before == 1:
        yield _certain(row, played, best)
    elif row.forfeited:
        yield _fewer_wins(row, played, best)
    elif row.cost:
        yield f"{_saving(row, played, best)} {_reason(board, row)}"
    if not board.fits(row.guess):
        yield _contradiction(board, row)
    if row.hinted:
        yield "A hint gave this guess, so it earns no credit."


def _played(row: Rated) -> str:
    return quoted(row.rules, row.guess)


def _better(row: Rated) -> str:
    return quoted(row.rules, row.best)


def _certain(row: Rated, played: Value, best: Value) -> str:
    if row.guess == row.best:
        return "It was the only code left."
    spent = "the last attempt" if played.lost > best.lost else "a guess"
    certain = f"The code was already certain: only {_better(row)} was left."
    return f"{certain} {_played(row)} wasted {spent}."


def _fewer_wins(row: Rated, played: Value, best: Value) -> str:
    about = "about " if row.estimate else ""
    wins, best_wins = row.before - played.lost, row.before - best.lost
    own = f"{about}{wins:,}" if wins else "none"
    other = f"{about if best.lost else 'all '}{best_wins:,}"
    return (
        f"{_played(row)} wins {own} of the {row.before:,} codes in the attempts left, "
        f"where {_better(row)} wins {other}."
    )


def _saving(row: Rated, played: Value, best: Value) -> str:
    saving = f"{_better(row)} saves {describe_cost(row.cost, row.estimate)} on average"
    if row.estimate:
        return f"{saving}."
    return (
        f"{saving}: {best.total:,} guesses in all for the {row.before:,} codes, "
        f"against {played.total:,}."
    )


def _reason(board: Board, row: Rated) -> str:
    """Say why `best` is better. Its split is given as the cause only if it is worse in no way."""
    own, other = _sizes(row.parts), _sizes(row.best_parts)
    quicker = "what it leaves is quicker to finish"
    if len(own) == 1:
        return f"Every code left gives {_played(row)} the same score, so it told nothing new."
    if len(other) < len(own):
        return f"It makes fewer parts ({len(other)} against {len(own)}), but {quicker}."
    if max(other) > max(own):
        return f"Its largest part is larger ({max(other):,} against {max(own):,}), but {quicker}."
    merits = []
    if len(other) > len(own):
        merits.append(f"splits the codes into more parts ({len(other)} against {len(own)})")
    if max(other) < max(own):
        merits.append(f"leaves fewer at worst ({max(other):,} against {max(own):,})")
    if board.fits(row.best) and not board.fits(row.guess):
        merits.append("could win at once")
    if merits:
        return f"It {listing(merits)}."
    return f"It makes as many parts, and the largest is as large, but {quicker}."


def _sizes(parts: Sequence[Part]) -> list[int]:
    return [part.count for part in parts if part.count]


def _contradiction(board: Board, row: Rated) -> str:
    """Name what rules a guess out, and say whether it was worth playing all the same."""
    if BLANK in row.guess:
        hopeless = f"{_played(row)} has a blank, so it could not win"
    else:
        rows = board.rows_against(row.guess)
        clue = f"row {rows[0]}" if rows else "a revealed peg"
        hopeless = f"{_played(row)} contradicts {clue}, so it could not win"
    if board.rules.strict:
        return f"{warning(board, row.guess)} The strict rule does not allow it."
    if not row.verdict.is_fault:
        return f"{hopeless}, but it was a good probe."
    has_a_choice = row.before > 1 and len(_sizes(row.parts)) > 1
    probe = " It was not a good probe either." if has_a_choice else ""
    return (warning(board, row.guess) or f"{hopeless}.") + probe
