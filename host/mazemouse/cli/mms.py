"""`mazemouse mms`"""

import sys
from contextlib import suppress
from functools import partial
from typing import Annotated

from typer import Exit, Option

from mazemouse_firmware.explorers.named import EXPLORERS
from mazemouse_firmware.explorers.user import UserCodeError
from mazemouse_firmware.motion.drive import Crashed
from mazemouse_firmware.planning.blocking import run_to_end
from mazemouse_firmware.planning.limits import Limits
from mazemouse_firmware.planning.pace import DEFAULT_LEVEL
from mazemouse_firmware.planning.plan import best_route, timetable_for
from mazemouse_firmware.search.mapper import Mapper
from mazemouse_firmware.search.search import Search

from .. import options
from ..errors import naming_file
from ..mazes.layout import with_layout
from ..mms.drive import MmsDrive, Reset, blank_maze
from ..profiles import load_profile
from ..run.user_programs import HostedExplorer, check_choice

Robot = Annotated[
    str | None,
    Option(
        metavar="NAME|FILE", help="Whose moves to plan by. Default: a Gemini's, without diagonals."
    ),
]


def mms(
    algorithm: options.Algorithm = "least-visited",
    prove: options.Prove = True,
    planner: options.OnBoardPlanner = "bfs",
    robot: Robot = None,
    speed: options.Speed = DEFAULT_LEVEL,
    max_moves: options.MaxMoves = None,
    goal: options.Goal = None,
) -> None:
    """Be a mouse program for the mms simulator: search, go home, then a fast run.

    Give this command to mms as a mouse's Run Command.
    """
    check_choice("algorithm", algorithm, EXPLORERS)
    limits = Limits(load_profile(robot or "gemini"), speed)
    limits.diagonals &= robot is not None  # every version of mms knows whole cells
    maze = with_layout(blank_maze(), goal=goal)
    drive = MmsDrive(limits.diagonals)
    timetable = timetable_for(limits) if planner == "time" else None
    make_explorer = EXPLORERS.get(algorithm) or partial(HostedExplorer, algorithm)

    def play() -> str:
        """Returns the status. After a Reset it keeps its map, and any search that is over."""
        status = None
        while True:
            with suppress(Reset):
                sides = run_to_end(drive.place(maze))
                if status is None:
                    search = Search(Mapper(drive, maze), make_explorer, prove, timetable, max_moves)
                    status = run_to_end(search.run(sides))
                if status == "ok":
                    run_to_end(drive.run(best_route(maze, timetable) or [], level=0))
                return status

    try:
        status = play()
    except Crashed:
        status = "crashed"
    except UserCodeError as error:
        status = f"user-code-error: {naming_file(algorithm, str(error))}"
    print(status, file=sys.stderr)  # which is the log in mms
    if status != "ok":
        raise Exit(1)
