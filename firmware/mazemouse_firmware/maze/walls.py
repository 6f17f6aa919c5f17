"""A maze's walls, each present, open or unknown, with its start and goal."""

from .directions import EAST, NORTH, SOUTH, STEP_X, STEP_Y, WEST, opposite
from .geometry import CLASSIC
from .work_area import WorkArea

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from .work_area import Table

UNKNOWN, OPEN, WALL = 0, 1, 2

# In a cell's byte, bit `way` says that there is a wall and bit `way + 4` that there is an
# opening. With neither, that side is unknown.
WALL_BIT = 0x01
OPEN_BIT = 0x10


class Maze:
    """A true maze or the robot's map of one. Only the outer wall is known at first.

        maze = Maze(5, 5)
        maze.set_wall(maze.cell(0, 0), EAST, WALL)

    A cell is the number y * width + x, with (0, 0) in the south-west. `rim_gaps` are the cells and
    ways where the outer wall is left out. Each still counts as a wall, so that no route leaves.
    """

    geometry = CLASSIC
    rim_gaps: "tuple[tuple[int, int], ...]" = ()

    def __init__(
        self, width: int, height: int, start: int = 0, goals: "Iterable[int] | None" = None
    ) -> None:
        self.width = width
        self.height = height
        self.cell_count = width * height
        self.start = start
        self.start_heading = NORTH
        self.goals = self.centre() if goals is None else tuple(goals)
        self.steps = (width, 1, -width, -1)  # from a cell to its neighbour, by way
        self.work_area = WorkArea()  # the robot gives its map the one that it has reserved
        self.sides = bytearray(self.cell_count)
        self.forget_walls()

    def forget_walls(self) -> None:
        """All but the outer wall."""
        self.sides[:] = bytes(self.cell_count)
        for x in range(self.width):
            self.sides[x] |= WALL_BIT << SOUTH
            self.sides[self.cell(x, self.height - 1)] |= WALL_BIT << NORTH
        for y in range(self.height):
            self.sides[self.cell(0, y)] |= WALL_BIT << WEST
            self.sides[self.cell(self.width - 1, y)] |= WALL_BIT << EAST

    def new_table(self) -> "Table":
        """A whole number for each cell, from 0 to 65,535. All begin at 0."""
        return self.work_area.table(self.cell_count)

    def cell(self, x: int, y: int) -> int:
        return y * self.width + x

    def position(self, cell: int) -> "tuple[int, int]":
        return cell % self.width, cell // self.width

    def contains(self, x: int, y: int) -> bool:
        return 0 <= x < self.width and 0 <= y < self.height

    def centre(self) -> "tuple[int, ...]":
        """The middle one, two or four cells."""
        columns = range((self.width - 1) // 2, self.width // 2 + 1)
        rows = range((self.height - 1) // 2, self.height // 2 + 1)
        return tuple([self.cell(x, y) for y in rows for x in columns])

    def neighbour(self, cell: int, way: int) -> int:
        """The next cell that way, which must not be through the outer wall."""
        return cell + self.steps[way]

    def on_rim(self, cell: int, way: int) -> bool:
        x, y = self.position(cell)
        return not self.contains(x + STEP_X[way], y + STEP_Y[way])

    def is_wall(self, cell: int, way: int) -> bool:
        return self.sides[cell] & (WALL_BIT << way) != 0

    def is_open(self, cell: int, way: int) -> bool:
        """Whether that side is known to be open."""
        return self.sides[cell] & (OPEN_BIT << way) != 0

    def is_mapped(self, cell: int) -> bool:
        """Whether all four sides are known."""
        sides = self.sides[cell]
        return (sides | sides >> 4) & 15 == 15

    def wall(self, cell: int, way: int) -> int:
        """WALL, OPEN or UNKNOWN."""
        bits = self.sides[cell] >> way
        return WALL if bits & WALL_BIT else OPEN if bits & OPEN_BIT else UNKNOWN

    def set_wall(self, cell: int, way: int, state: int) -> None:
        """Record a side for both of its cells. The outer wall never changes."""
        if self.on_rim(cell, way):
            return
        bit = (0, OPEN_BIT, WALL_BIT)[state]
        for owner, side in ((cell, way), (self.neighbour(cell, way), opposite(way))):
            self.sides[owner] = self.sides[owner] & ~((WALL_BIT | OPEN_BIT) << side) | bit << side

    def blank(self) -> "Maze":
        """What a robot is told beforehand: the size, the start and the goal."""
        maze = Maze(self.width, self.height, self.start, self.goals)
        maze.start_heading = self.start_heading
        maze.geometry, maze.rim_gaps = self.geometry, self.rim_gaps
        return maze

    def copy(self) -> "Maze":
        maze = self.blank()
        maze.sides[:] = self.sides
        return maze
