"""Writes the robot's map to a file, but never a scrap of a map over a fuller one."""

from pathlib import Path

from mazemouse_firmware.maze.walls import Maze

from ..errors import BadInput, print_warning
from ..files import atomic
from ..mazes import read_maze, to_drawing
from ..robot.link.records import Fault, Status
from ..run.job import Job
from ..run.results import describe_fault
from .outputs import MAZE, Output


def map_text(maze: Maze, fault: Fault | None) -> str:
    """A drawing, the one format that keeps unknown walls, with any fault as a note below."""
    note = f"\nLast fault: {' '.join(describe_fault(fault).split())}\n" if fault else ""
    return to_drawing(maze) + note


def keep_map(job: Job, output: Output | None, interrupted: bool = False) -> None:
    """`--save-map`. If the link was lost, the map is saved even without it."""
    learnt, status = job.progress.map, job.result["status"]
    has_moved = bool(job.progress.moves)
    is_scrap = interrupted or status == Status.LINK_LOST or (status != Status.OK and not has_moved)
    text = map_text(learnt, job.result.get("fault"))
    if output is not None and not (is_scrap and _holds_more(output.path, learnt)):
        output.write(text)
        return
    if output is not None:
        print_warning(f"{output} holds more than this run learnt, so it is left alone.")
    if has_moved and (output is not None or status == Status.LINK_LOST):
        spare = atomic.unused_name(output.path if output else Path("link-lost-map.txt"))
        print_warning(f"Saving the map so far to {spare}. 'mazemouse robot pull' gets all of it.")
        Output(spare, MAZE).write(text)


def _holds_more(path: Path, learnt: Maze) -> bool:
    if not path.is_file():
        return False
    try:
        held = read_maze(path, warn=lambda warning: None)
    except BadInput:
        return learnt.sides == learnt.blank().sides and path.stat().st_size > 0
    return _mapped_cells(held) > _mapped_cells(learnt)


def _mapped_cells(maze: Maze) -> int:
    return sum(map(maze.is_mapped, range(maze.cell_count)))
