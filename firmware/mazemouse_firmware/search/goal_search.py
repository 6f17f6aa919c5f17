"""The first part of a search: an explorer's way to the goal, or the proof that there is none."""

from .. import hooks
from ..explorers.giving_up import NoRoute
from ..explorers.user import UserCodeError
from ..maze.bfs import BreadthFirst
from ..maze.directions import LETTERS, WAYS, opposite
from ..motion.drive import Crashed
from ..states import FaultCode
from ..tasks import pause

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Awaitable, Callable

    from ..explorers import Explorer
    from ..maze.walls import Maze
    from .mapper import Mapper

_UNREAD = "the only way on is by a side that it cannot read"
_MISFIT = "it is shut in, by a map that does not fit the maze's outer wall"
_MOST_PRETENCES = 50
_ONE_OPENING = (1, 2, 4, 8)
_LEAD, _ENTERED = 1, 2  # a lead is a cell that has been seen through an opening, and not entered


class GoalSearch:
    """Before it gives up, it looks again, square on, at each wall that shuts the robot in."""

    def __init__(
        self,
        mapper: "Mapper",
        move: "Callable[[int], Awaitable[bool]]",
        travel: "Callable[[list[int]], Awaitable[None]]",
        keeps_out_of_start: bool,
    ) -> None:
        self._mapper, self._maze = mapper, mapper.maze
        self._move, self._travel = move, travel
        self._keeps_out_of_start = keeps_out_of_start
        self._needs_telling = False  # whether the explorer would go on for ever with no route
        self._reached = self._maze.new_table()
        self._lead_count = 0

    async def run(self, make_explorer: "Callable[[Maze], Explorer]") -> None:
        """Raises NoRoute."""
        explorer = make_explorer(self._maze)
        self._needs_telling = not getattr(explorer, "gives_up_by_itself", False)
        while self._mapper.cell not in self._maze.goals:
            self._note_leads()
            try:
                if self._is_walled_in() or (self._needs_telling and not self._lead_count):
                    raise NoRoute
                if not await self._move(self._checked(self._choose(explorer))):
                    del explorer  # as it believes that it has gone. The next needs its room
                    explorer = make_explorer(self._maze)
            except NoRoute:
                if self._mapper.drive.infallible or not await self._find_false_wall():
                    raise

    def _checked(self, way: int) -> int:
        maze, cell = self._maze, self._mapper.cell
        if not isinstance(way, int) or way not in WAYS:
            raise UserCodeError(
                f"choose() returned {repr(way)[:40]}, not NORTH, EAST, SOUTH or WEST"
            )
        if not maze.is_open(cell, way):
            x, y = maze.position(cell)
            raise UserCodeError(f"the move {LETTERS[way]} from ({x},{y}) goes into a wall")
        return way

    def _choose(self, explorer: "Explorer") -> int:
        """It may let the explorer believe that it has been into the start cell and out again."""
        maze, cell = self._maze, self._mapper.cell
        hooks.installed.before_decision()
        way = explorer.choose(cell, self._mapper.heading)
        if self._keeps_out_of_start and maze.sides[maze.start] >> 4 in _ONE_OPENING:
            for _ in range(_MOST_PRETENCES):
                if way not in WAYS or not maze.is_open(cell, way):
                    break
                if maze.neighbour(cell, way) != maze.start:
                    break
                explorer.choose(maze.start, way)
                way = explorer.choose(cell, opposite(way))
        return way

    def _note_leads(self) -> None:
        cell = self._mapper.cell
        if self._needs_telling and self._reached[cell] != _ENTERED:
            self._lead_count -= self._reached[cell] == _LEAD
            self._reached[cell] = _ENTERED
            self._add_leads(cell)

    def _add_leads(self, cell: int) -> None:
        for way in WAYS:
            if self._maze.is_open(cell, way) and not self._reached[self._maze.neighbour(cell, way)]:
                self._reached[self._maze.neighbour(cell, way)] = _LEAD
                self._lead_count += 1

    def _is_walled_in(self) -> bool:
        return not self._maze.sides[self._mapper.cell] >> 4

    async def _find_false_wall(self) -> bool:
        """Examine the walls that shut the robot in, nearest first, until one is not there."""
        while True:
            with self._maze.work_area:
                cell, suspects = await self._nearest_suspects()
            if not suspects:
                if self._mapper.guesses:
                    raise Crashed(FaultCode.UNREAD_WALL, _UNREAD, self._mapper.guesses[-1][0])
                entrance = [self._maze.start, opposite(self._maze.start_heading)]
                if self._mapper.rim_openings not in ([], [entrance]):  # so the map proves nothing
                    raise Crashed(FaultCode.LOST, _MISFIT, self._mapper.cell)
                return False
            await self._travel([cell])
            await self._mapper.examine(suspects)
            if any([self._maze.is_open(cell, way) for way in suspects]):
                self._add_leads(cell)
                return True

    async def _nearest_suspects(self) -> "tuple[int, list[int]]":
        """A cell, and those of its walls that shut the robot in and have not been examined."""
        maze, mapper = self._maze, self._mapper
        inside = BreadthFirst(maze, [mapper.cell])
        for cell in inside.order:
            await pause()
            suspects = [
                way
                for way in WAYS
                if not maze.on_rim(cell, way)
                and not inside.numbers[maze.neighbour(cell, way)]
                and not mapper.was_examined(cell, way)
            ]
            if suspects:
                break
        return cell, suspects
