"""`mazemouse contest`"""

import json
from pathlib import Path

import typer

from mazemouse_firmware.explorers import EXPLORERS

from ..builds import load_build
from ..contest.rehearsal import ContestResult, ScoredRun, play_contest
from ..contest.scoring import RULES
from ..mazes import DEFAULT_MAZE, read_maze
from ..mazes.layout import with_layout
from ..profiles import load_profile
from ..robot.link.records import Status
from ..run.results import summary
from ..run.user_programs import check_choice
from ..views.replay import Recorder, write_report
from . import options
from .tables import number, print_table


def contest(
    maze_file: options.OptionalMazeFile = None,
    rules: options.Rules = "ukmars",
    time_limit: options.TimeLimit = None,
    max_runs: options.MaxRuns = None,
    algorithm: options.Algorithm = "flood",
    planner: options.OnBoardPlanner = "time",
    robot: options.Robot = "gemini",
    controller: options.Controller = None,
    seed: options.Seed = 0,
    spread: options.Spread = 1.0,
    built_as: options.BuiltAs = None,
    faults: options.Faults = None,
    size: options.Size = None,
    start: options.Start = None,
    goal: options.Goal = None,
    format: options.Format = None,
    trace: options.Trace = None,
    report: options.Report = None,
    as_json: options.Json = False,
) -> None:
    """Play a contest entry in the physics world: buttons only, no host.

    A robot that crashes is picked up, put back in the start cell and told to carry on.
    """
    check_choice("algorithm", algorithm, EXPLORERS)
    profile = load_profile(robot, controller)
    build = load_build(built_as, profile, faults or ())
    maze = read_maze(DEFAULT_MAZE if maze_file is None else maze_file, format)
    maze = with_layout(maze, size, start, goal)
    limits = RULES[rules].limited_to(time_limit, max_runs)
    recorder = Recorder()
    result, virtual, learnt = play_contest(
        maze,
        profile,
        limits,
        algorithm,
        planner or "time",
        seed,
        spread,
        built_as=build,
        trace=bool(trace),
        prepare=recorder.attach if report else lambda robot: None,
    )
    if trace and virtual.trace is not None:
        trace.write(virtual.trace.to_csv())
    if report:
        with report.writing() as path:
            title = Path(maze_file or DEFAULT_MAZE).name
            write_report(path, title, result, recorder.timeline(result, learnt, profile))
    if as_json:
        print(json.dumps(result))
    else:
        _print_scoreboard(result)
    if result["status"] != Status.OK:
        raise typer.Exit(1)


def _print_scoreboard(result: ContestResult) -> None:
    print_table([("Run", "Kind", "Left at s", "Time s", "Score", ""), *map(_row, result["runs"])])
    print(f"\n{'Score':<10} {number(result['score'])} under {result['rules'].upper()} rules")
    print(f"{'Maze time':<10} {result['maze_seconds']:.1f} s; picked up {result['touches']} times")
    print(summary(result))


def _row(run: ScoredRun) -> tuple[str, ...]:
    times = map(number, (run["started_seconds"], run["seconds"], run["score"]))
    return str(run["number"]), run["kind"], *times, run["objection"] or ""
