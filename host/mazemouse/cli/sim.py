"""`mazemouse sim`"""

import signal
import sys
from contextlib import suppress
from typing import Annotated, Literal

from typer import Option

from mazemouse_sim.robot import VirtualRobot
from mazemouse_sim.serve import open_outlet, serve

from ..errors import print_warning
from ..layout import built_for, with_layout
from ..mazes import DEFAULT_MAZE, read_maze
from ..profiles import load_profile
from . import options

Rate = Annotated[
    float | None,
    Option(
        metavar="X",
        min=0.01,
        callback=options.finite,
        help="While the robot moves, run X times as fast as life. Default: flat out.",
    ),
]
Link = Annotated[
    Literal["uart", "usb"], Option(help="The robot's port. On USB, byte 3 reaches the REPL.")
]
Socket = Annotated[bool, Option("--socket", help="Use a loopback socket even where ptys exist.")]


def sim(
    maze_file: options.OptionalMazeFile = None,
    world: options.World = "physics",
    robot: options.Robot = "gemini",
    seed: options.Seed = 0,
    spread: options.Spread = 1.0,
    size: options.Size = None,
    start: options.Start = None,
    goal: options.Goal = None,
    format: options.Format = None,
    rate: Rate = None,
    link: Link = "uart",
    baud: options.Baud = None,
    socket: Socket = False,
) -> None:
    """Put a virtual robot on a serial port, and print the port's name.

    It serves one client after another until Ctrl-C.
    """
    profile = load_profile(robot)
    profile["link"]["baud"] = baud or profile["link"]["baud"]
    maze = read_maze(DEFAULT_MAZE if maze_file is None else maze_file, format)
    warnings: list[str] = []  # held back, so that the port's name comes first on any screen
    maze = built_for(world, with_layout(maze, size, start, goal), warnings.append)

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with (
        suppress(KeyboardInterrupt),  # which is how it is meant to end
        VirtualRobot(maze, profile, world, seed, spread, attended=True) as virtual,
    ):
        outlet = open_outlet(socket)
        print(outlet.name, flush=True)
        for warning in warnings:
            print_warning(warning)
        print(f"In another terminal: mazemouse run --port {outlet.name}", file=sys.stderr)
        serve(virtual, outlet, link, rate)
