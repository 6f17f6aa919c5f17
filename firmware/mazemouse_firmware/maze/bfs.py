"""Breadth-first search, numbered as in the lecture."""

from array import array

from ..const import const
from .directions import TIE_ORDER, opposite

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Container, Iterable

    from .walls import Maze

# A cell's exits, as bits.
_NORTH = const(1)
_EAST = const(2)
_SOUTH = const(4)
_WEST = const(8)


class BreadthFirst:
    """Numbers the cells outwards from the sources, which are 1, until it takes up a target.

        search = BreadthFirst(maze, [maze.start], maze.goals)
        search.route()

    `numbers` holds 0 for a cell not reached, `order` is every cell that was ever queued,
    and `found` is the target or None. An optimistic search takes unknown walls to be open.
    """

    def __init__(
        self,
        maze: "Maze",
        sources: "Iterable[int]",
        targets: "Container[int]" = (),
        optimistic: bool = False,
    ) -> None:
        self._maze = maze
        self._optimistic = optimistic
        self.numbers = numbers = array("H", bytes(2 * maze.cell_count))
        self.order = order = list(sources)
        self.found: "int | None" = None
        for cell in order:
            numbers[cell] = 1

        # Most of a search's thinking is this loop, so it is written out: east, south, west, north.
        sides, width, enqueue = maze.sides, maze.width, order.append
        for cell in order:
            if cell in targets:
                self.found = cell
                return
            number = numbers[cell] + 1
            exits = ~sides[cell] if optimistic else sides[cell] >> 4
            if exits & _EAST and not numbers[cell + 1]:
                numbers[cell + 1] = number
                enqueue(cell + 1)
            if exits & _SOUTH and not numbers[cell - width]:
                numbers[cell - width] = number
                enqueue(cell - width)
            if exits & _WEST and not numbers[cell - 1]:
                numbers[cell - 1] = number
                enqueue(cell - 1)
            if exits & _NORTH and not numbers[cell + width]:
                numbers[cell + width] = number
                enqueue(cell + width)

    def ways_down(self, cell: int) -> "list[int]":
        """The ways out of a numbered cell that lead to a number one lower, in tie order."""
        maze, numbers = self._maze, self.numbers
        exits = ~maze.sides[cell] if self._optimistic else maze.sides[cell] >> 4
        lower, steps = numbers[cell] - 1, maze.steps
        return [
            way
            for way in TIE_ORDER
            if lower and exits >> way & 1 and numbers[cell + steps[way]] == lower
        ]

    def ways_from(self, cell: int) -> "list[int]":
        """The ways from a cell down to a source, which are none if it was not reached."""
        ways = []
        while self.numbers[cell] > 1:
            ways.append(self.ways_down(cell)[0])
            cell += self._maze.steps[ways[-1]]
        return ways

    def route(self) -> "list[int] | None":
        """The ways from a source to the target, found by walking back. None without a target."""
        if self.found is None:
            return None
        return [opposite(way) for way in reversed(self.ways_from(self.found))]
