"""The command that computes whole strategies."""

import json
import sys
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from mastermind.cli.files import replacing
from mastermind.cli.options import Common, Json, Seed, solver_option, usage
from mastermind.engine.solvers import DEFAULT_SOLVER, STRATEGIES, find_strategy
from mastermind.game.notation import parse_code

if TYPE_CHECKING:
    from mastermind.engine.evaluation import Result

TAKE_MAX_DEPTH = " or ".join(name for name, each in STRATEGIES.items() if each.takes_max_depth)
MAX_THREADS = 256
INTERRUPTED = 130


def strategy(
    common: Common,
    name: Annotated[str, solver_option("Whose strategy", STRATEGIES)] = DEFAULT_SOLVER,
    threads: Annotated[
        int | None,
        typer.Option(min=1, max=MAX_THREADS, metavar="N", help="The default is all cores."),
    ] = None,
    output: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the decision tree as JSON.")
    ] = None,
    max_depth: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help=f"For {TAKE_MAX_DEPTH}: the most guesses in a game."),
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
    with usage():
        chosen = find_strategy(name, among=STRATEGIES)
    if max_depth and not chosen.takes_max_depth:
        raise typer.BadParameter(f"--max-depth goes with --solver {TAKE_MAX_DEPTH}.")
    if sample and not chosen.plays_games:
        raise typer.BadParameter(f"{name} searches the whole tree, so it takes no --sample.")
    if sample and output:
        raise typer.BadParameter("A sample has no tree to write to --output.")
    if seed is not None and not sample:
        raise typer.BadParameter("--seed goes with --sample.")
    with usage("--opening"):
        opening = None if opening is None else parse_code(rules, opening)
    if not sample:
        chosen.check_tree_size(rules)
        chosen.check_kernels()

    try:
        with replacing(output) if output else nullcontext() as file:
            from mastermind.engine.evaluation import evaluate_all, evaluate_sample
            from mastermind.engine.jobs import Job
            from mastermind.engine.threads import limit_threads
            from mastermind.ui.terminal.strategy import progress, show

            if sample:
                chosen.warm_up_moves(rules)
            else:
                chosen.warm_up_tree(rules)
            with progress(name, common.plain) as report, Job(limit_threads(threads), report) as job:
                if sample:
                    result = evaluate_sample(chosen, rules, job, sample, seed, opening)
                else:
                    result = evaluate_all(chosen, rules, job, max_depth, opening)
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
