"""The progress and the result of `mastermind strategy`."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from mastermind.engine.evaluation import Result
from mastermind.engine.plan import Plan
from mastermind.game import wording
from mastermind.game.strategy_file import position_name
from mastermind.ui.terminal.device import bar_block, output
from mastermind.ui.terminal.keyboard import is_terminal
from mastermind.ui.terminal.scene import Note, Tone
from mastermind.ui.terminal.stats import histogram


@contextmanager
def progress(label: str, plain: bool) -> Iterator[Callable[[float], None]]:
    """A bar on standard error, or with `plain` a line for each tenth. A log gets neither."""
    if not is_terminal(sys.stderr):
        yield lambda share: None
    elif plain:
        yield _tenths()
    else:
        from rich import progress as bars

        from mastermind.ui.terminal.drawn import new_console

        columns = (bars.BarColumn(), bars.TaskProgressColumn(), bars.TimeRemainingColumn(), "left")
        name = bars.TextColumn("{task.description}", markup=False)  # it may be a file's
        with bars.Progress(name, *columns, console=new_console(stderr=True), transient=True) as bar:
            task = bar.add_task(label, total=1)
            yield lambda share: bar.update(task, completed=share)


def _tenths() -> Callable[[float], None]:
    told = 0

    def report(share: float) -> None:
        nonlocal told
        if int(share * 10) > told:
            told = int(share * 10)
            print(f"{told * 10}% done", file=sys.stderr, flush=True)

    return report


def show(solver: str, plan: Plan, result: Result, plain: bool) -> None:
    rules, drawn = plan.rules, "" if result.tree else "drawn "
    lines = [
        f"Total: {wording.count(result.total, 'guess')} "
        f"for {wording.count(result.secrets, drawn + 'secret')}",
        f"Mean: {result.mean:.4f}",
        f"Worst: {result.worst}",
        f"Time: {result.seconds:.2f} s",
    ]
    if plan.board.turns:
        lines.insert(0, f"Counted {position_name(plan.board.turns, rules)}")
    if result.proved:
        lines.append(f"Proved: {_claim(plan)}.")
    if plan.width:
        lines.append(f"Not proved: the search had a width of {plan.width}.")
    if result.move_ms_p95 is not None:
        lines.append(f"95% of moves took at most {result.move_ms_p95:.0f} ms")
    if result.sampled:
        lines.append("Some moves were chosen from a sample: the board is too large to try all.")
    output(plain).say(
        Note(f"{solver} on {wording.board_name(rules)}: {wording.code_shape(rules)}", Tone.GOOD),
        *map(Note, [*lines, "", *histogram(result.lengths, bar_block(plain))]),
    )


def _claim(plan: Plan) -> str:
    """Say what the exact search has proved, with each condition that it kept to."""
    conditions = [
        f"opens with {plan.rules.spell(plan.opening)}" if plan.opening else "",
        "plays only possible codes" if plan.possible_only else "",
        f"takes at most {wording.count(plan.max_depth, 'guess')}" if plan.max_depth else "",
    ]
    which = f" that {wording.listing(filter(None, conditions))}" if any(conditions) else ""
    if plan.objective == "worst":
        return f"no strategy{which} has a lower worst case, or a lower total with this one"
    return f"no strategy{which} has a lower total"
