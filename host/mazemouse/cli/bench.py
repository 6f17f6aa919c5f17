"""`mazemouse bench`"""

from collections import Counter
from pathlib import Path
from typing import Annotated, Literal

import typer

from mazemouse_firmware.planning.pace import DEFAULT_LEVEL

from ..bench.choosing import find_algorithms, find_mazes, sample_of, seed_for
from ..bench.ranking import Figures, count_clean, figures_of, is_too_long, standings, to_csv
from ..bench.runs import BenchResult, Trial, run_trials
from ..builds import load_build
from ..errors import BadInput, print_warning
from ..mms.bench import MmsBench
from ..mms.program import DEFAULT_TIMEOUT_S
from ..profiles import load_profile
from ..run.job import Options
from . import marking, mms_bench, options
from .collecting import collecting
from .outputs import CSV, Output
from .tables import number, print_table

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
    typer.Option(metavar="FILE", parser=CSV.output, help="Write a row for each run, or hand-in."),
]
Planner = Annotated[
    str,
    typer.Option(
        metavar="NAME",
        help="bfs (fewest cells), time (fastest for this robot), your own .py file, or a folder "
        "of them to mark.",
    ),
]
World = Annotated[
    Literal["physics", "grid"] | None,
    typer.Option(
        help="Motors, tyres and light; or perfect moves that take no time. "
        "Default: physics, or grid for marking."
    ),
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
    planner: Planner = "bfs",
    against: marking.Against = None,
    speed: options.Speed = DEFAULT_LEVEL,
    max_moves: options.MaxMoves = None,
    world: World = None,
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
    rule, planners = marking.rule_and_planners(against, algorithms and names, planner)
    entrants = [
        Options(name, prove, planner, speed, max_moves) for name in names for planner in planners
    ]
    profile = load_profile(robot)
    build = load_build(built_as, profile, faults or ())
    files = find_mazes(paths)
    if sample is not None:
        files = sample_of(files, sample, seed)
    if mms is not None:
        if start or goal:
            raise BadInput("In mms the start and goal are fixed. Leave --start and --goal out.")
        if rule:
            raise BadInput("An mms program is scored, not marked. Leave --mms or --against out.")
        program = MmsBench(mms, mms_timeout, max_moves, format)
        return mms_bench.score(program, files, jobs, csv, as_json)
    world = world or ("grid" if rule else "physics")
    shared = (world, spread, size, start, goal, format, build)
    trials = [
        Trial(file, seed_for(file, seed, repeat), profile, entrant, *shared)
        for file in files
        for repeat in range(seeds)
        for entrant in entrants
    ]
    if rule:
        by_hand_in = [trials[first :: len(entrants)] for first in range(len(entrants))]
        return marking.mark(by_hand_in, rule, jobs, csv, as_json)

    with collecting(run_trials(trials, jobs), len(trials), as_json) as results:
        if csv and results:
            csv.write(to_csv(Figures._fields, map(figures_of, results)))
        if results and not as_json:
            _print_runs(results, len(entrants) > 1)
            print(_totals(results))
            if len(entrants) > 1:
                _print_standings(results)
    if any(result["status"] != "ok" for result in results):
        raise typer.Exit(1)


def _print_runs(results: list[BenchResult], comparing: bool) -> None:
    rows = [("Maze", "Algorithm", "Status", *_COLUMNS.values())]
    for row in map(figures_of, results):
        cells = {name: number(getattr(row, name)) for name in _COLUMNS}
        if row.shortest_moves not in (None, row.route_moves):
            cells["route_moves"] += f" (shortest {row.shortest_moves})"
        rows.append((Path(row.file).name, row.algorithm, row.status, *cells.values()))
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
    clean, too_long = count_clean(results), sum(map(is_too_long, results))
    statuses = Counter(result["status"] for result in results).most_common()
    return (
        f"\nClean runs: {clean} of {len(results)} ({clean / len(results):.1%}). "
        + ", ".join(f"{count} {status}" for status, count in statuses)
        + (f". Routes that are not the shortest: {too_long}." if too_long else ".")
    )
