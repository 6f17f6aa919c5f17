"""Finds an explorer by the name that a host or the buttons give."""

from . import EXPLORERS
from .user import USER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ..maze.walls import Maze
    from . import Explorer


def explorer_named(name: str) -> "Callable[[Maze], Explorer]":
    if name == USER:
        from .user_wrapper import UserExplorer  # seldom wanted, so loaded late

        return UserExplorer
    if name not in EXPLORERS:
        raise ValueError(f"the robot does not know '{name}'")
    return EXPLORERS[name]
