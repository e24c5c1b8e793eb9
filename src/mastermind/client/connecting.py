"""Reaches an evaluator for a local session. HTTPX is slow to import, so it loads only then."""

from mastermind.game.rules import Rules
from mastermind.game.setup import Remote
from mastermind.session.context import Evaluator


def connect_evaluator(rules: Rules, remote: Remote) -> Evaluator:
    from mastermind.client import evaluator

    return evaluator.Evaluator.connect(rules, remote)
