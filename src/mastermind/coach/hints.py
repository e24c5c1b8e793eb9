"""Hints in steps. The match decides which peg is revealed; nothing here sees the secret."""

from dataclasses import dataclass

from mastermind.coach.advice import Advice, advise
from mastermind.coach.deductions import Deduction, deduce
from mastermind.game.moves import Step
from mastermind.game.progress import Peg
from mastermind.game.views import View


@dataclass(frozen=True, slots=True)
class Told:
    """One step of a hint. The field that belongs to the step is set."""

    step: Step
    sentence: str
    deduction: Deduction | None = None
    advice: Advice | None = None
    peg: Peg | None = None


def tell(view: View, step: int) -> Told:
    """The content of a hint, given the view after its move was played."""
    if step == Step.DEDUCTION:
        deduction = deduce(view.board)
        return Told(Step.DEDUCTION, deduction.sentence, deduction=deduction)
    if step == Step.GUESS:
        advice = advise(view.board)
        return Told(Step.GUESS, advice.sentence, advice=advice)
    peg = view.revealed[-1]
    return Told(Step.PEG, f"Position {peg.position + 1} is {peg.symbol}.", peg=peg)
