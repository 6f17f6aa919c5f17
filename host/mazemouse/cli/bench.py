"""`mazemouse bench`"""

import json
import sys
from collections import Counter
from collections.abc import Generator, Iterator
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from mazemouse_firmware.planning.pace import DEFAULT_LEVEL

from ..bench import Trial, find_mazes, in_parallel, run_trial, sample_of, seed_for
from ..errors import BadInput, print_warning
from ..job import Options
from ..mms.bench import MmsBench
from ..mms.program import DEFAULT_TIMEOUT_S
from ..profiles import load_profile
from ..results import Result, is_clean
from . import mms_bench, options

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

_HEADINGS = (
    "Maze",
    "Status",
    "Seed",
    "To goal",
    "Moves",
    "Search s",
    "Route",
    "Fast s",
    "Hits",
    "Wrong",
)


def bench(
    paths: Paths,
    algorithm: options.Algorithm = "least-visited",
    prove: options.Prove = True,
    planner: options.Planner = "bfs",
    speed: options.Speed = DEFAULT_LEVEL,
    max_moves: options.MaxMoves = None,
    world: options.World = "physics",
    robot: options.Robot = "gemini",
    seed: options.Seed = 0,
    spread: options.Spread = 1.0,
    seeds: Seeds = 1,
    sample: Sample = None,
    size: options.Size = None,
    start: options.Start = None,
    goal: options.Goal = None,
    format: options.Format = None,
    jobs: Jobs = None,
    mms: mms_bench.Command = None,
    mms_timeout: mms_bench.Timeout = DEFAULT_TIMEOUT_S,
    as_json: options.Json = False,
) -> None:
    """Do 'run' over maze files and folders, on all cores.

    Each run has its own seed, which 'mazemouse run --seed' repeats exactly.
    """
    job_options = Options(algorithm, prove, planner, speed, max_moves)
    profile = load_profile(robot)
    files = find_mazes(paths)
    if sample is not None:
        files = sample_of(files, sample, seed)
    if mms is not None:
        if start or goal:
            raise BadInput("In mms the start and goal are fixed. Leave --start and --goal out.")
        return _bench_mms(MmsBench(mms, mms_timeout, max_moves, format), files, jobs, as_json)
    shared = (profile, job_options, world, spread, size, start, goal, format)
    trials = [
        Trial(file, seed_for(file, seed, repeat), *shared)
        for file in files
        for repeat in range(seeds)
    ]

    results = collect(in_parallel(run_trial, trials, jobs), len(trials), as_json)
    if not as_json:
        print_table([_HEADINGS, *map(_row, results)])
        print(_totals(results))
    _exit_by_statuses(results)


def _bench_mms(program: MmsBench, files: list[str], jobs: int | None, as_json: bool) -> None:
    with mms_bench.interrupted_by_termination():
        results = collect(program.results(files, jobs), len(files), as_json)
    if not as_json:
        print_table(mms_bench.table(results))
        print(mms_bench.totals(results))
    _exit_by_statuses(results)


def _exit_by_statuses(results: list[Result]) -> None:
    if all(result["status"] == "bad-input" for result in results):
        raise BadInput("None of the mazes could be run.")
    if any(result["status"] != "ok" for result in results):
        raise typer.Exit(1)


def collect(coming: Generator[Result, None, None], total: int, as_json: bool) -> list[Result]:
    """Show progress while results come in, and with `as_json` print each at once."""
    results = []
    with closing(coming):
        for result in _with_progress(coming, total):
            results.append(result)
            if result["status"] == "bad-input":
                _warn_about(result["file"], result["message"])
            for warning in result.get("warnings", ()):
                _warn_about(result["file"], warning)
            if as_json:
                print(json.dumps(result), flush=True)
    return results


def print_table(rows: list[tuple[str, ...]], text_columns: int = 2) -> None:
    """Plain text, so that no width of terminal cuts a seed short. Numbers go to the right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = (
            cell.ljust(widths[column]) if column < text_columns else cell.rjust(widths[column])
            for column, cell in enumerate(row)
        )
        print("  ".join(cells).rstrip())


def _with_progress(coming: Iterator[Result], total: int) -> Iterator[Result]:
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


def _row(result: Result) -> tuple[str, ...]:
    explore, route, fast_run, verdict = (
        result[part] or {} for part in ("explore", "route", "fast_run", "sim")
    )
    values = (
        verdict.get("seed"),
        explore.get("moves_to_goal"),
        len(explore["moves"]) if explore else None,
        explore.get("seconds"),
        len(route["moves"]) if route else None,
        fast_run.get("seconds"),
        verdict.get("wall_hits"),
        verdict.get("wrong_walls"),
    )
    return (Path(result["file"]).name, result["status"], *map(_number, values))


def _number(value: float | None) -> str:
    if value is None:
        return "-"
    return f"{value:.2f}" if isinstance(value, float) else str(value)


def _totals(results: list[Result]) -> str:
    clean = sum(map(is_clean, results))
    statuses = Counter(result["status"] for result in results).most_common()
    return (
        f"\nClean runs: {clean} of {len(results)} ({clean / len(results):.1%}). "
        + ", ".join(f"{count} {status}" for status, count in statuses)
        + "."
    )
