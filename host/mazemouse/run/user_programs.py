"""A user's own explorer or planner, in a .py file."""

from __future__ import annotations

import builtins
import sys
import traceback
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from types import ModuleType
from typing import Any

from mazemouse_firmware.app.documents import checked_route
from mazemouse_firmware.explorers.user import UserCodeError, explorer_in
from mazemouse_firmware.maze.directions import WAYS, to_letters
from mazemouse_firmware.maze.walls import Maze
from mazemouse_sim.guard import EndlessLoop, Guard

from ..errors import BadInput
from ..files import userfiles

_MODULE = "mazemouse_user_program"


def check_choice(what: str, choice: str, built_in: Collection[str]) -> None:
    """A choice is a built-in name or the path of a Python file."""
    if choice in built_in:
        return
    if not choice.lower().endswith(".py"):
        raise BadInput(
            f"There is no {what} '{choice}'. Choose from {', '.join(built_in)}, or give a .py file."
        )
    if not Path(choice).is_file():
        raise BadInput(f"There is no file {choice}. Check the path.")


def read_source(path: str | Path) -> bytes:
    return userfiles.decode(userfiles.read_bytes(path)).encode()


def naming_file(path: str, cause: str) -> str:
    return f"{path}{', ' if cause.startswith('line ') else ': '}{cause}"


def plan_with(path: str, maze: Maze) -> list[int] | None:
    """The route that the file's plan(maze) returns, if it is legal. Raises UserCodeError."""
    guard = Guard()
    with _explained(path):
        plan = getattr(_load(path, guard), "plan", None)
        if not callable(plan):
            raise UserCodeError("it has no function plan(maze)")
        route = plan(maze.copy())
        if route is None:
            return None
        if isinstance(route, list | tuple) and all(way in WAYS for way in route):
            route = to_letters(map(int, route))
        elif isinstance(route, list | tuple) and all(isinstance(way, str) for way in route):
            route = "".join(route)
        if not isinstance(route, str):
            raise UserCodeError("plan() must return a list of ways, a string like 'NNE', or None")
        try:
            return checked_route(maze, route)
        except ValueError as error:
            raise UserCodeError(f"its route is not legal: {error}") from None


def explorer_from(path: str) -> Callable[[Maze], Any]:
    """For a search that runs on the host. Its explorers raise UserCodeError."""

    class Guarded:
        def __init__(self, maze: Maze) -> None:
            self._guard, self._maze, self._their_map = Guard(), maze, maze.copy()
            with _explained(path):
                self._theirs = explorer_in(_load(path, self._guard))(self._their_map)

        def choose(self, cell: int, heading: int) -> Any:
            self._guard.restart()
            self._their_map.sides[:] = self._maze.sides
            with _explained(path):
                return self._theirs.choose(cell, heading)

    return Guarded


def _load(path: str, guard: Guard) -> ModuleType:
    module = sys.modules[_MODULE] = ModuleType(_MODULE)  # dataclasses look for it there
    vars(module).update(__file__=path, __builtins__={**vars(builtins), **guard.names})
    exec(guard.compile(read_source(path), path), vars(module))
    return module


@contextmanager
def _explained(path: str) -> Iterator[None]:
    try:
        with redirect_stdout(sys.stderr):
            yield
    except UserCodeError as error:
        raise UserCodeError(naming_file(path, str(error))) from None
    except (Exception, SystemExit, EndlessLoop) as error:
        lines = [f.lineno for f in traceback.extract_tb(error.__traceback__) if f.filename == path]
        reason = str(error)
        if isinstance(error, SyntaxError) and error.filename == path:
            lines, reason = [error.lineno], error.msg
        where = f"line {lines[-1]}: " if lines else ""
        raise UserCodeError(naming_file(path, f"{where}{type(error).__name__}: {reason}")) from None
