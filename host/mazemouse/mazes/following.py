"""Walks a maze by a rule such as the right hand, and finds where given moves first leave it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from mazemouse_firmware.explorers.giving_up import WallFollowerLoop
from mazemouse_firmware.explorers.least_visited import LeastVisited
from mazemouse_firmware.explorers.named import EXPLORERS
from mazemouse_firmware.maze.bfs import BreadthFirst
from mazemouse_firmware.maze.directions import WAYS
from mazemouse_firmware.maze.walls import Maze

SHORTEST = "bfs"
FOLLOWERS = ("right-hand", "left-hand")
OTHER_TIES = "least-visited, with other ties"

# Given the cell and heading at each move, it returns every way that the rule allows, best known
# first. It returns none once the rule can tell that it will never arrive.
Allowed = Callable[[int, int], list[int]]


class Step(NamedTuple):
    """The robot after `moves_made` moves, and the ways that it may go on."""

    moves_made: int
    cell: int
    heading: int
    allowed: list[int]
    is_retracing: bool  # every allowed way has been taken from this cell before


def follow(rule: str, maze: Maze, choose: Callable[[int, list[int]], int | None]) -> Step:
    """Go where `choose(moves_made, allowed)` says, until the rule forbids that or has ended."""
    seen = maze if rule == SHORTEST else maze.blank()
    allowed_at = _allowed_by(rule, seen)
    cell, heading, moves_made = maze.start, maze.start_heading, 0
    taken: set[tuple[int, int]] = set()
    while True:
        if not seen.is_mapped(cell):
            for side in WAYS:
                seen.set_wall(cell, side, maze.wall(cell, side))
        is_over = cell in maze.goals or not any(maze.is_open(cell, way) for way in WAYS)
        allowed = [] if is_over else allowed_at(cell, heading)
        way = choose(moves_made, allowed) if allowed else None
        if way is None or way not in allowed:
            is_retracing = all((cell, way) in taken for way in allowed)
            return Step(moves_made, cell, heading, allowed, is_retracing)
        taken.add((cell, way))
        cell, heading, moves_made = maze.neighbour(cell, way), way, moves_made + 1


def parting(rule: str, maze: Maze, moves: Sequence[int]) -> Step:
    """As far as these moves and the rule go together."""
    return follow(rule, maze, lambda made, _: moves[made] if made < len(moves) else None)


def _allowed_by(rule: str, seen: Maze) -> Allowed:
    if rule in (SHORTEST, "flood"):
        return _any_way_downhill(seen, optimistic=rule == "flood")
    if rule == OTHER_TIES:
        return _any_least_visited(seen)
    explorer = EXPLORERS[rule](seen)

    def only_its_way(cell: int, heading: int) -> list[int]:
        try:
            return [explorer.choose(cell, heading)]
        except WallFollowerLoop:
            return []

    return only_its_way


def _any_way_downhill(seen: Maze, optimistic: bool) -> Allowed:
    flood: BreadthFirst | None = None

    def ways_down(cell: int, heading: int) -> list[int]:
        nonlocal flood
        # Walls found on the way down leave the numbers ahead true.
        if flood is None or not flood.ways_down(cell):
            flood = BreadthFirst(seen, seen.goals, (cell,), optimistic)
        return flood.ways_down(cell) if flood.numbers[cell] else []

    return ways_down


def _any_least_visited(seen: Maze) -> Allowed:
    explorer = LeastVisited(seen)

    def least_visited(cell: int, heading: int) -> list[int]:
        fewest = explorer.visits[seen.neighbour(cell, explorer.choose(cell, heading))]
        exits = [way for way in WAYS if seen.is_open(cell, way)]
        return [way for way in exits if explorer.visits[seen.neighbour(cell, way)] == fewest]

    return least_visited
