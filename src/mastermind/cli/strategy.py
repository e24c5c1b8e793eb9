"""The command that computes whole strategies."""

import json
import sys
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from mastermind.cli.files import replacing
from mastermind.cli.options import Common, Json, Seed, solver_option, usage
from mastermind.engine.limits import check_size
from mastermind.engine.solvers import DEFAULT_SOLVER, SOLVERS
from mastermind.game.notation import parse_code

if TYPE_CHECKING:
    from mastermind.engine.strategy import Result

NAMES = (*SOLVERS, "optimal")
MAX_THREADS = 256
INTERRUPTED = 130


def strategy(
    common: Common,
    name: Annotated[str, solver_option("Whose strategy", NAMES)] = DEFAULT_SOLVER,
    threads: Annotated[
        int | None,
        typer.Option(min=1, max=MAX_THREADS, metavar="N", help="The default is all cores."),
    ] = None,
    output: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the decision tree as JSON.")
    ] = None,
    max_depth: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help="For optimal: the most guesses in a game."),
    ] = None,
    opening: Annotated[
        str | None, typer.Option(metavar="CODE", help="Fix the first guess.")
    ] = None,
    sample: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Play N drawn secrets instead.")
    ] = None,
    seed: Seed = None,
    as_json: Json = False,
) -> None:
    """Compute a solver's whole decision tree and its totals."""
    rules, name = common.rules, name.strip().lower()
    mistakes = {
        f"There is no solver {name[:40]!r}. Choose from {', '.join(NAMES)}.": name not in NAMES,
        "--max-depth goes with --solver optimal.": max_depth and name != "optimal",
        "optimal searches the whole tree, so it takes no --sample.": sample and name == "optimal",
        "A sample has no tree to write to --output.": sample and output,
        "--seed goes with --sample.": seed is not None and not sample,
    }
    for mistake, made in mistakes.items():
        if made:
            raise typer.BadParameter(mistake)
    with usage("--opening"):
        opening = None if opening is None else parse_code(rules, opening)
    if not sample:
        check_size(name, rules)

    try:
        with replacing(output) if output else nullcontext() as file:
            from mastermind.engine import strategy as engine
            from mastermind.engine.jobs import Job
            from mastermind.engine.threads import limit_threads
            from mastermind.ui.terminal.strategy import progress, show

            engine.warm_up(name, rules, sample=bool(sample))
            with progress(name, common.plain) as report, Job(limit_threads(threads), report) as job:
                if sample:
                    result = engine.sample(name, rules, job, sample, seed, opening)
                else:
                    result = engine.whole(name, rules, job, max_depth, opening)
            if file and result.tree:
                file.writelines(result.tree.json())
                file.write("\n")
    except KeyboardInterrupt:
        print("Stopped. Nothing was written.", file=sys.stderr)
        raise typer.Exit(INTERRUPTED) from None
    if as_json:
        print(json.dumps(_as_json(result)))
    else:
        show(name, rules, result, common.plain)


def _as_json(result: "Result") -> dict[str, object]:
    fields = ("secrets", "total", "worst", "mean", "seconds", "sampled", "lengths", "move_ms_p95")
    return {field: value for field in fields if (value := getattr(result, field)) is not None}
