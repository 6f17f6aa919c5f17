"""A user's own planner: a function plan(maze) in a .py file, run where it can be stopped."""

import sys
from collections import deque
from collections.abc import Iterator
from contextlib import chdir, closing, contextmanager
from importlib import invalidate_caches
from inspect import signature
from pathlib import Path

from mazemouse_firmware.explorers.user import UserCodeError
from mazemouse_firmware.maze.directions import WAYS
from mazemouse_firmware.maze.routes import checked_route
from mazemouse_firmware.maze.walls import Maze
from mazemouse_sim.guard import Guard, lent

from ..errors import BadInput, naming_file
from ..files.userfiles import read_text
from ..mazes.letters import to_letters
from . import worker
from .user_programs import calling, explanation, run_as_module


def plan_with(path: str, maze: Maze | None) -> bytearray | None:
    """The route that the file's plan(maze) returns, if it is legal. Raises UserCodeError.

    With no maze, the file is only loaded.
    """
    if not (worker.is_inside or path in lent):  # live objects cannot go to another process
        with closing(worker.Worker()) as own_worker:
            try:
                return own_worker.call(plan_with, path, maze)
            except worker.Died as death:
                raise UserCodeError(naming_file(path, str(death), death.line_in(path))) from None
    source = read_text(path)
    try:
        with calling(Guard()), _beside(Path(path)):
            letters = _letters_of(_plan(source, path, maze and maze.copy()))
    except UserCodeError as error:
        raise UserCodeError(naming_file(path, str(error))) from None
    except BaseException as error:
        if isinstance(error, KeyboardInterrupt) and not worker.is_inside:  # which is sent none
            raise
        raise UserCodeError(naming_file(path, explanation(error, path))) from None
    try:
        return None if letters is None or maze is None else checked_route(maze, letters)
    except ValueError as error:
        raise UserCodeError(naming_file(path, f"its route is not legal: {error}")) from None


def check_planner(path: str) -> None:
    """Load the file, so that no search is driven for one that cannot plan. Raises BadInput."""
    try:
        plan_with(path, None)
    except UserCodeError as mistake:
        raise BadInput(str(mistake)) from None


def _plan(source: str, path: str, maze: Maze | None) -> object:
    if path in lent:
        guard = Guard()
        module = run_as_module(guard.compile(source, path), guard.names)
    else:
        module = run_as_module(compile(source, path, "exec", dont_inherit=True), {})
    plan = vars(module).get("plan")
    if not callable(plan):
        raise UserCodeError("it has no function plan(maze)")
    try:
        signature(plan).bind(maze)
    except TypeError:
        raise UserCodeError("its plan() must take one argument, the maze") from None
    return maze and plan(maze)


def _letters_of(route: object) -> str | None:
    if route is None or isinstance(route, str):
        return route
    if isinstance(route, deque | Iterator):  # as a walk back is often reversed
        route = list(route)
    if isinstance(route, list | tuple) and all(way in WAYS for way in route):
        return to_letters(map(int, route))
    if isinstance(route, list | tuple) and all(isinstance(way, str) for way in route):
        return "".join(route)
    raise UserCodeError("plan() must return a list of ways, a string like 'NNE', or None")


@contextmanager
def _beside(path: Path) -> Iterator[None]:
    """Let it import the files in its folder, afresh for each maze.

    The folder comes last, so that a classmate's queue.py does not stand in for Python's.
    """
    folder = path.absolute().parent
    search_path, modules = sys.path.copy(), set(sys.modules)
    sys.path.append(str(folder))
    sys.dont_write_bytecode, wrote_bytecode = True, sys.dont_write_bytecode
    invalidate_caches()
    try:
        with chdir("."):
            yield
    finally:
        sys.path[:], sys.dont_write_bytecode = search_path, wrote_bytecode
        for name in set(sys.modules) - modules:
            top = name.partition(".")[0]
            if (folder / f"{top}.py").is_file() and top not in sys.stdlib_module_names:
                del sys.modules[name]
