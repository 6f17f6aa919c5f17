"""The explorers, by the names that a host or the buttons give."""

from .flood import Flood
from .least_visited import LeastVisited
from .user import USER
from .wall_follower import LeftHand, RightHand

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ..maze.walls import Maze
    from . import Explorer


EXPLORERS: "dict[str, Callable[[Maze], Explorer]]" = {
    "least-visited": LeastVisited,
    "right-hand": RightHand,
    "left-hand": LeftHand,
    "flood": Flood,
}


def explorer_named(name: str) -> "Callable[[Maze], Explorer]":
    if name == USER:
        from .user_wrapper import UserExplorer  # seldom wanted, so loaded late

        return UserExplorer
    if name not in EXPLORERS:
        raise ValueError(f"the robot does not know '{name}'")
    return EXPLORERS[name]
