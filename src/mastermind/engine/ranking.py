"""This module picks the guesses that an analysis lists as a position's best."""

from bisect import insort
from contextlib import suppress

import numpy as np

from mastermind.engine import numpy_scorer
from mastermind.engine.budget import OverBudget
from mastermind.engine.codes import Codes, Ints, decode, in_order, openings
from mastermind.engine.costs import NO_LIMIT, least_cost, least_costs
from mastermind.engine.metrics import Metric, estimate_metric
from mastermind.engine.position import Position
from mastermind.engine.proving import Prover
from mastermind.engine.strategies import QUICK_PAIRS

SAMPLED = 5000  # codes
WORK = 10_000_000  # in a `Prover`'s steps, for all the guesses that are tried
STEPS_PER_GUESS = 3000  # for splitting the codes
STEPS_PER_CODE = 80  # for looking the parts up in a table


def leading_guesses(position: Position, top: int) -> list[str]:
    """Return up to `top` guesses, beginning with the best. No two are plainly alike.

    Where the best is proved, a search ranks the others, until it has tried all or spent its budget.
    Otherwise they are those whose part sizes promise the most.
    """
    best, rules = position.value().guess, position.rules
    if position.board.is_blank:
        others = _by_promise(position, openings(rules))[:top]
        others = [each for each in others if position.partition(each) != position.partition(best)]
    elif not position.is_listed or position.pairs > QUICK_PAIRS:
        others = _by_promise(position, _sample(position, min(top, SAMPLED)))
    else:
        others = _listed(position, best, top, search=position.value().proved)
    return list(dict.fromkeys([best, *others]))[:top]


def _sample(position: Position, size: int) -> Codes:
    left = position.remaining
    codes = left.codes() if left.count <= size else left.sample(size, np.random.PCG64(0))
    return in_order(position.rules, codes)


def _by_promise(position: Position, guesses: Codes) -> list[str]:
    """Sort guesses by what their parts promise, on a sample of the codes if they are many."""
    rules, codes = position.rules, _sample(position, SAMPLED)
    costs = numpy_scorer.costs(rules, guesses, codes, estimate_metric(rules.pegs, len(codes)))
    return [decode(rules, guess) for guess in guesses[costs.argsort(kind="stable")]]


def _listed(position: Position, best: str, top: int, search: bool) -> list[str]:
    """Guesses are alike if their part sizes give one estimate, and they have the same cost."""
    space = position.space
    estimates = space.costs(position.members, estimate_metric(space.rules.pegs, position.count))
    allowed = space.allowed(position.members)
    kinds = allowed[np.unique(estimates[allowed], return_index=True)[1]].tolist()
    found = [space.number(best)]
    if search:
        found = _search(position, estimates, [*found, *kinds], top) or found
    seen = {estimates[guess] for guess in found}
    found += [guess for guess in kinds if estimates[guess] not in seen]
    return [space.text(guess) for guess in found[:top]]


def _search(position: Position, estimates: Ints, first: list[int], top: int) -> list[int]:
    """Try the `first` guesses and then all others, and keep the `top` that cost least."""
    space, members, turns = position.space, position.members, position.turns_left - 1
    floors = space.costs(members, Metric(least_costs(space.rules.pegs, turns, len(members)), 0))
    prover, leaders = Prover(position, WORK), list[tuple[int, int, int]]()
    allowed = space.allowed(members)
    order = dict.fromkeys([*first, *allowed[estimates[allowed].argsort(kind="stable")].tolist()])
    with suppress(OverBudget):
        for guess, floor in zip(order, floors[list(order)].tolist(), strict=True):
            limit = leaders[-1][0] if len(leaders) == top else NO_LIMIT
            if len(members) + floor < limit:
                cost, estimate = _cost(position, prover, guess, limit), int(estimates[guess])
                if cost < limit and all(each[:2] != (cost, estimate) for each in leaders):
                    insort(leaders, (cost, estimate, guess), key=lambda each: each[0])
                    del leaders[top:]
    return [guess for _, _, guess in leaders]


def _cost(position: Position, prover: Prover, guess: int, limit: int) -> int:
    """Return the cost of a guess if that is below `limit`, or else a bound of at least it."""
    prover.budget.spend(STEPS_PER_GUESS + STEPS_PER_CODE * position.count)
    played, turns = [*position.played, guess], position.turns_left - 1
    parts = sorted(position.space.split(guess, position.members).values(), key=len)
    floors = [least_cost(position.rules.pegs, turns, len(part)) for part in parts]
    cost = position.count + sum(floors)
    for part, floor in zip(parts, floors, strict=True):
        if cost < limit:
            cost += prover.solve(part, played, turns, limit - cost + floor).cost - floor
    return cost
