"""How `run`, `solve` and `robot pull` give a map and a result to the user."""

from __future__ import annotations

import json
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

import typer

from mazemouse_firmware.maze.routes import from_letters
from mazemouse_firmware.maze.walls import Maze

from ..robot.link.records import Phase, Status
from ..run.results import Result, summary
from ..terminal import harmless_streams
from ..views.pictures.scene import Scene
from ..views.pictures.terminal import picture, show

if TYPE_CHECKING:
    from ..run.progress import Progress

_FRAME_S = 0.08
_DOING: dict[str, str] = {
    Phase.CALIBRATE: "Calibrating",
    Phase.EXPLORE: "Exploring",
    Phase.FAST: "Fast run",
    Phase.HOME: "Going home",
}


@contextmanager
def live_map(wanted: bool) -> Iterator[Callable[[Progress], None]]:
    """Gives a watcher that draws the map as it fills in, where there is a terminal to draw on."""
    if not wanted or not sys.stdout.isatty():
        yield lambda progress: None
        return

    from rich.live import Live

    next_frame_s, phase = 0.0, ""

    def watch(progress: Progress) -> None:
        nonlocal next_frame_s, phase
        began_s = time.monotonic()
        if began_s < next_frame_s and progress.phase == phase:
            return
        phase = progress.phase
        robot = None if progress.route else (progress.cell, progress.heading)
        text = picture(Scene(progress.map, progress.route, robot), live.console)
        text.append(f"\n{_DOING.get(phase, 'At rest')}; {len(progress.moves)} moves searched")
        live.update(text, refresh=True)
        # Drawing a large map must not slow a simulation down by much.
        next_frame_s = began_s + max(_FRAME_S, 5 * (time.monotonic() - began_s))

    live = Live(auto_refresh=False, transient=True, redirect_stderr=sys.stderr.isatty())
    with live, harmless_streams():
        yield watch


def show_map(maze: Maze, letters: str = "") -> None:
    show(Scene(maze, from_letters(letters)))


def teach(maze: Maze, moves: Sequence[int] | None, as_json: bool, algorithm: str = "") -> None:
    """`--step`, which keeps to standard error where standard output is for JSON."""
    from rich.console import Console

    from ..views.teaching import present_lesson

    present_lesson(maze, moves, Console(stderr=as_json), algorithm)


def finish(result: Result, maze: Maze, as_json: bool) -> None:
    """Print the result, and end with the exit status that goes with it."""
    if as_json:
        print(json.dumps(result))
    else:
        show_map(maze, result["route"]["moves"] if result["route"] else "")
        print(summary(result))
    if result["status"] != Status.OK:
        raise typer.Exit(1)
