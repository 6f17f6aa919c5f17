"""`mazemouse maze show`, `check`, `convert` and `generate`"""

import json
import sys
from pathlib import Path
from typing import Annotated, Literal

from typer import Exit, Option

from mazemouse_firmware.maze.bfs import BreadthFirst
from mazemouse_firmware.maze.geometry import CLASSIC
from mazemouse_firmware.maze.walls import Maze

from .. import options
from ..errors import BadInput, print_warning
from ..files import atomic
from ..mazes import read_maze, rules
from ..mazes.generate import GENERATORS
from ..mazes.geometry import describe_geometry
from ..mazes.layout import parse_size
from ..mazes.letters import to_letters
from ..mazes.writing import encode_maze, format_for
from ..robot.link.records import Status
from ..run.results import new_result
from ..views.pictures import terminal
from ..views.pictures.scene import Scene, search_numbers
from ..views.pictures.svg import to_svg
from .kinds import PICTURE
from .outputs import Output, file_argument, file_option, is_same_file
from .tables import print_table

Target = Annotated[
    Output | None, file_argument(None, "[OUTPUT]", "The file to write. Default: print it.")
]
To = Annotated[
    Literal["drawing", "num", "binary"] | None,
    Option("--to", help="Default: num for .num, binary for .maz and .bin, or else a drawing."),
]


def show(
    maze_file: options.MazeFile,
    route: Annotated[bool, Option("--route", help="Draw the shortest route.")] = False,
    numbers: Annotated[bool, Option("--numbers", help="Write in the search's numbers.")] = False,
    svg: Annotated[Output | None, file_option(PICTURE, "Draw to an SVG file.")] = None,
    start: options.Start = None,
    goal: options.Goal = None,
    format: options.Format = None,
) -> None:
    """Draw a maze or a saved map."""
    maze = read_maze(maze_file, format, start=start, goal=goal)
    search = BreadthFirst(maze, [maze.start], set(maze.goals))
    ways = search.route() if route else bytearray()
    scene = Scene(maze, ways or [], numbers=search_numbers(search) if numbers else {})
    if svg:
        svg.write(to_svg(scene, title=Path(maze_file).name))
    else:
        terminal.show(scene)
    if ways is None:
        print("No route leads from the start to the goal.")
        raise Exit(1)
    if route:
        print(f"Shortest route, {len(ways)} moves: {to_letters(ways)}")


def check(
    maze_file: options.MazeFile,
    start: options.Start = None,
    goal: options.Goal = None,
    format: options.Format = None,
    as_json: options.Json = False,
) -> None:
    """Say which contest rules a maze breaks, and whether a wall follower can solve it.

    The exit status is 1 if it breaks any.
    """
    maze = read_maze(maze_file, format, start=start, goal=goal)
    report, result = rules.inspect(maze), new_result(maze)
    if "no-route" in report["broken_rules"]:
        result["status"] = Status.NO_ROUTE
    if as_json:
        print(json.dumps({**result, **report}))
    else:
        _print_report(maze, report)
    if report["broken_rules"]:
        raise Exit(1)


def _print_report(maze: Maze, report: rules.Report) -> None:
    def moves(count: int | None, otherwise: str) -> str:
        return otherwise if count is None else f"{count} moves to the goal"

    suits: dict[str | None, str] = {
        "classic": "as in a classic contest",
        "half-size": "which suits a half-size contest; a classic maze is 16x16",
    }
    size = suits.get(report["class"], "too large")
    if maze.geometry != CLASSIC:
        size = f"in {describe_geometry(maze.geometry)}"
    broken = report["broken_rules"].values()
    rows = [
        ("Size", f"{maze.width}x{maze.height}, {size}"),
        ("Shortest route", moves(report["shortest_moves"], "none")),
        *(
            (f"{name.capitalize()} wall follower", moves(count, "cannot solve it"))
            for name, count in report["follower_moves"].items()
        ),
        ("Contest rules", f"{len(broken) or 'none'} broken"),
    ]
    print_table(rows, headed=False)
    for fault in broken:
        print(f"  {fault}")


def convert(
    maze_file: options.MazeFile,
    target: Target = None,
    to: To = None,
    start: options.Start = None,
    goal: options.Goal = None,
    format: options.Format = None,
) -> None:
    """Write a maze as a wall drawing, in mms's num format, or as binary."""
    maze = read_maze(maze_file, format, start=start, goal=goal)
    if target and not target.force and is_same_file(maze_file, target.path):
        data = encode_maze(maze, to or format_for(target.path), _refuse_loss)
        atomic.write_bytes(target.path, data)
    else:
        _write(maze, target, to)


def _refuse_loss(loss: str) -> None:
    raise BadInput(f"{loss} Name another file, or give --force to rewrite this one.")


def generate(
    target: Target = None,
    kind: Annotated[
        Literal["contest", "follower", "puzzle"],
        Option(
            "--kind",
            help="Legal, with loops and diagonals; one that a wall follower solves; or such a one "
            "with an entrance and an exit.",
        ),
    ] = "contest",
    size: options.Size = "16x16",
    seed: Annotated[int, Option("--seed", metavar="N", help="Chooses the maze.")] = 0,
    to: To = None,
) -> None:
    """Make a maze. The same seed gives the same maze."""
    _write(GENERATORS[kind](*parse_size(size or ""), seed), target, to)


def _write(maze: Maze, target: Output | None, format: str | None) -> None:
    if target:
        target.write_new(encode_maze(maze, format or format_for(target.path), print_warning))
    elif format == "binary" and sys.stdout.isatty():
        raise BadInput("A binary maze cannot be shown in a terminal. Name a file to write.")
    else:
        sys.stdout.buffer.write(encode_maze(maze, format or "drawing", print_warning))
