"""What `help` says at the prompt."""

from collections.abc import Mapping

from mastermind.game import wording
from mastermind.game.rules import PRESETS, Rules
from mastermind.game.scoring import score
from mastermind.game.views import Due
from mastermind.ui.terminal.scene import Note, Tone

POINTER = Note(
    "More: mastermind --preset classic; mastermind daily, maker, race, duel, solve", Tone.QUIET
)


def help_notes(rules: Rules, due: Due, commands: Mapping[str, str]) -> list[Note]:
    if due is Due.GRADE:
        task = "Score each guess against your code: exact, then near, such as 1,2."
    else:
        task = f"Break the code. Type a guess such as {rules.example}, or its colours by name."
    lines = [
        task,
        f"The board: {wording.describe_rules(rules)}.",
        "Exact (position): right, and in the right place.",
        "Near (exist): in the code, but elsewhere. Each peg of the code counts once.",
        f"For example, the code 1234 gives 1325 {wording.describe_score(score('1234', '1325'))}.",
        "",
        *(f"  {word:<8} {purpose}" for word, purpose in commands.items()),
        "",
    ]
    presets = Note(f"Presets: {', '.join(PRESETS)}.", Tone.QUIET)
    return [*map(Note, lines), presets, POINTER]
