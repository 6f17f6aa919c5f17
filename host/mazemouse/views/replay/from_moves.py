"""A timeline from the moves alone: for the grid world, or a run whose logs did not come."""

from itertools import accumulate

import numpy as np

from mazemouse_firmware.maze.routes import from_letters
from mazemouse_firmware.maze.walls import Maze

from ...flight.log import Robot
from ...flight.table import Table
from ...profiles import Profile
from ...run.results import Result
from .timeline import MapHistory, Timeline, heading_deg_of


def timeline_of_moves(result: Result, learnt: Maze, robot: Profile | Robot | None) -> Timeline:
    search = from_letters(result["explore"]["moves"]) if result["explore"] else []
    history = MapHistory()
    history.reveal(learnt, enumerate(_cells(learnt, search)), len(search))
    legs = [_walk(learnt, "explore", search, 0)]
    # The host is not told how far a fast run got before it failed.
    if result["route"] and result["fast_run"] and result["fast_run"]["reached_goal"]:
        legs.append(_walk(learnt, "fast", from_letters(result["route"]["moves"]), len(search)))
    return Timeline(robot, learnt, Table.joined(legs), history)


def _cells(maze: Maze, moves: list[int]) -> list[int]:
    return list(accumulate(moves, maze.neighbour, initial=maze.start))


def _walk(maze: Maze, phase: str, moves: list[int], began: int) -> Table:
    """A row for the start and one for each move."""
    positions = np.array([maze.position(cell) for cell in _cells(maze, moves)])
    x_mm, y_mm = (positions.T + 0.5) * maze.geometry.cell_mm
    return Table(
        {
            "t_s": began + np.arange(len(x_mm)),
            "phase": [phase] * len(x_mm),
            "x_mm": x_mm,
            "y_mm": y_mm,
            "heading_deg": [heading_deg_of(way) for way in [maze.start_heading, *moves]],
        }
    )
