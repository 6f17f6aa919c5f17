"""`mazemouse bench`"""

import json
import sys
from collections import Counter
from collections.abc import Generator, Iterator
from contextlib import closing
from pathlib import Path
from typing import Annotated, TypeVar

import typer

from mazemouse_firmware.planning.pace import DEFAULT_LEVEL

from ..bench.ranking import figures_of, standings, to_csv
from ..bench.runs import (
    BenchResult,
    Trial,
    find_algorithms,
    find_mazes,
    in_parallel,
    run_trial,
    sample_of,
    seed_for,
)
from ..builds import load_build
from ..errors import BadInput, print_warning
from ..mms.bench import MmsBench, MmsResult
from ..mms.program import DEFAULT_TIMEOUT_S
from ..profiles import load_profile
from ..run.job import Options
from ..run.results import is_clean
from . import mms_bench, options
from .outputs import CSV, Output
from .tables import number, print_table

Row = TypeVar("Row", BenchResult, MmsResult)

Paths = Annotated[list[str], typer.Argument(metavar="PATH...", help="Maze files and folders.")]
Seeds = Annotated[
    int, typer.Option(metavar="N", min=1, max=10_000, help="Run each maze with N seeds.")
]
Sample = Annotated[
    int | None, typer.Option(metavar="N", min=1, help="Take N of the mazes, chosen by --seed.")
]
Jobs = Annotated[
    int | None, typer.Option(metavar="N", min=1, max=61, help="Workers. Default: one a core.")
]

Algorithms = Annotated[
    list[str] | None,
    typer.Option(
        "--algorithm",
        metavar="NAME",
        help="An explorer's name, a .py file or a folder of them. Repeat it to compare several. "
        "Default: least-visited.",
    ),
]
Csv = Annotated[
    Output | None,
    typer.Option(metavar="FILE", parser=CSV.output, help="Write a row for each run."),
]

_COLUMNS = {
    "seed": "Seed",
    "moves_to_goal": "To goal",
    "search_moves": "Moves",
    "search_seconds": "Search s",
    "route_moves": "Route",
    "fast_seconds": "Fast s",
    "wall_hits": "Hits",
    "wrong_walls": "Wrong",
}


def bench(
    paths: Paths,
    algorithms: Algorithms = None,
    prove: options.Prove = True,
    planner: options.Planner = "bfs",
    speed: options.Speed = DEFAULT_LEVEL,
    max_moves: options.MaxMoves = None,
    world: options.World = "physics",
    robot: options.Robot = "gemini",
    seed: options.Seed = 0,
    spread: options.Spread = 1.0,
    built_as: options.BuiltAs = None,
    faults: options.Faults = None,
    seeds: Seeds = 1,
    sample: Sample = None,
    size: options.Size = None,
    start: options.Start = None,
    goal: options.Goal = None,
    format: options.Format = None,
    jobs: Jobs = None,
    csv: Csv = None,
    mms: mms_bench.Command = None,
    mms_timeout: mms_bench.Timeout = DEFAULT_TIMEOUT_S,
    as_json: options.Json = False,
) -> None:
    """Do 'run' over maze files and folders, on all cores.

    Each run has its own seed, which 'mazemouse run --seed' repeats exactly.
    """
    names = find_algorithms(algorithms or ["least-visited"])
    entrants = [Options(name, prove, planner, speed, max_moves) for name in names]
    profile = load_profile(robot)
    build = load_build(built_as, profile, faults or ())
    files = find_mazes(paths)
    if sample is not None:
        files = sample_of(files, sample, seed)
    if mms is not None:
        if start or goal:
            raise BadInput("In mms the start and goal are fixed. Leave --start and --goal out.")
        return _bench_mms(MmsBench(mms, mms_timeout, max_moves, format), files, jobs, csv, as_json)
    shared = (world, spread, size, start, goal, format, build)
    trials = [
        Trial(file, seed_for(file, seed, repeat), profile, entrant, *shared)
        for file in files
        for repeat in range(seeds)
        for entrant in entrants
    ]

    results = collect(in_parallel(run_trial, trials, jobs), len(trials), as_json)
    if csv:
        csv.write(to_csv([figures_of(result) for result in results]))
    if not as_json:
        _print_runs(results, len(entrants) > 1)
        print(_totals(results))
        if len(entrants) > 1:
            _print_standings(results)
    _exit_by_statuses(results)


def _bench_mms(
    program: MmsBench, files: list[str], jobs: int | None, csv: Output | None, as_json: bool
) -> None:
    results = collect(program.results(files, jobs), len(files), as_json)
    if csv:
        columns = ("file", "status", "mms_score", "message")
        csv.write(to_csv([{name: r.get(name) for name in columns} for r in results]))
    if not as_json:
        print_table(mms_bench.table(results))
        print(mms_bench.totals(results))
    _exit_by_statuses(results)


def _exit_by_statuses(results: list[Row]) -> None:
    if all(result["status"] == "bad-input" for result in results):
        raise BadInput("None of the mazes could be run.")
    if any(result["status"] != "ok" for result in results):
        raise typer.Exit(1)


def collect(coming: Generator[Row, None, None], total: int, as_json: bool) -> list[Row]:
    """Show progress while results come in, and with `as_json` print each at once."""
    results = []
    with closing(coming):
        for result in _with_progress(coming, total):
            results.append(result)
            if result["status"] == "bad-input":
                _warn_about(result["file"], str(result["message"]))
            for warning in result.get("warnings", ()):
                _warn_about(result["file"], warning)
            if as_json:
                print(json.dumps(result), flush=True)
    return results


def _with_progress(coming: Iterator[Row], total: int) -> Iterator[Row]:
    if not sys.stderr.isatty():
        yield from coming
        return

    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    console = Console(stderr=True, soft_wrap=True)
    on_screen = sys.stdout.isatty()
    with Progress(*columns, console=console, transient=True, redirect_stdout=on_screen) as progress:
        yield from progress.track(coming, total, description="Running")


def _warn_about(file: str, message: str) -> None:
    print_warning(message if file in message else f"{file}: {message}")


def _print_runs(results: list[BenchResult], comparing: bool) -> None:
    rows = [("Maze", "Algorithm", "Status", *_COLUMNS.values())]
    for row in map(figures_of, results):
        names = (Path(row["file"]).name, row["algorithm"], row["status"])
        rows.append((*names, *(number(row[name]) for name in _COLUMNS)))
    print_table([row if comparing else row[:1] + row[2:] for row in rows], 2 + comparing)
    errors = [result["message"] for result in results if result["status"] == "user-code-error"]
    for message in dict.fromkeys(errors):
        print_warning(message)


def _print_standings(results: list[BenchResult]) -> None:
    rows = [("Rank", "Algorithm", "Solved", "Mean to goal", "Mean moves", "Clean")]
    for rank, row in enumerate(standings(results), start=1):
        means = (number(row.mean_to_goal), number(row.mean_moves))
        rows.append((str(rank), row.algorithm, f"{row.solved}/{row.runs}", *means, str(row.clean)))
    print()
    print_table(rows)


def _totals(results: list[BenchResult]) -> str:
    clean = sum(map(is_clean, results))
    statuses = Counter(result["status"] for result in results).most_common()
    return (
        f"\nClean runs: {clean} of {len(results)} ({clean / len(results):.1%}). "
        + ", ".join(f"{count} {status}" for status, count in statuses)
        + "."
    )
