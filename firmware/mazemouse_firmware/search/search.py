"""A whole search: to the goal, round whatever could still improve the route, and home."""

from .. import hooks
from ..explorers.flood import Flood
from ..explorers.giving_up import IllegalMove, NoRoute, WallFollowerLoop
from ..maze.bfs import BreadthFirst
from ..maze.directions import LETTERS, WAYS, opposite
from ..motion.drive import Crashed
from ..states import FaultCode, Status
from ..tasks import from_the_top, pause
from .proving import Prover

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Awaitable, Callable

    from ..explorers import Explorer
    from ..maze.walls import Maze
    from ..maze.work_area import Table
    from ..motion.drive import CellWalls
    from ..planning.timetable import Timetable
    from .mapper import Mapper

MAX_MOVES_PER_CELL = 50

_UNREAD = "the only way on is by a side that it cannot read"
_ONE_OPENING = (1, 2, 4, 8)
_LEAD, _ENTERED = 1, 2  # a lead is a cell that has been seen through an opening, and not entered


class _OutOfMoves(Exception):
    pass


class Search:
    """Fills in the mapper's maze, which may be blank or hold what an earlier search has seen.

        status = await Search(Mapper(drive, maze), LeastVisited).run(await drive.place(maze))

    The route proved is that of fewest cells or, given a `timetable`, of least time. Proving ends
    early once `should_hurry()` is true. It and its mapper take their tables from the maze's work
    area, so make them in a block of that.

    In a contest, to leave the start cell again is to begin another run. So given `on_start`, it
    keeps out of a start cell that is a dead end, and in any other it stops and awaits that.
    """

    def __init__(
        self,
        mapper: "Mapper",
        make_explorer: "Callable[[Maze], Explorer]",
        prove: bool = True,
        timetable: "Timetable | None" = None,
        max_moves: "int | None" = None,
        on_goal: "Callable[[], Awaitable[None]]" = pause,
        should_hurry: "Callable[[], bool]" = lambda: False,
        on_start: "Callable[[], Awaitable[None]] | None" = None,
        parks: bool = True,
    ) -> None:
        self.move_count = 0
        self.moves_to_goal: "int | None" = None
        self.mapper = mapper
        self._drive, self._maze = drive, maze = mapper.drive, mapper.maze
        self._make_explorer = make_explorer
        self._prove = prove
        self._timetable = timetable
        self._max_moves = MAX_MOVES_PER_CELL * maze.cell_count if max_moves is None else max_moves
        self._on_goal = on_goal
        self._should_hurry = should_hurry
        self._on_start = on_start
        self._end = drive.park if parks else drive.stop
        self._needs_telling = False  # whether the explorer would go on for ever with no route
        self._reached: "Table | list[int]" = []  # by cell, on the way to the goal
        self._lead_count = 0

    async def run(self, first_walls: "CellWalls") -> str:
        """Returns a Status: OK, back at the start, or else why it gave up, at rest there.

        Crashed and an explorer's own errors pass through.
        """
        try:
            await self.mapper.take_in(first_walls)
            with self._maze.work_area:
                await self._reach_goal()
            await self._on_goal()
            corrections = -1
            while corrections != self.mapper.corrections:  # one on the way home undoes the proof
                if self._prove:
                    await self._prove_route()
                corrections = self.mapper.corrections
                await self._travel([self._maze.start])
            await self._drive.check_sensors()
            await self._end()
            return Status.OK
        except (NoRoute, WallFollowerLoop, _OutOfMoves) as ending:
            await self._drive.stop()
            if isinstance(ending, _OutOfMoves):
                return Status.TIMEOUT
            return Status.NO_ROUTE if isinstance(ending, NoRoute) else Status.WALL_FOLLOWER_LOOP
        except Crashed as crash:
            self.mapper.forget_latest(crash.cell)
            raise
        finally:
            self.mapper.withdraw_guesses()

    async def _reach_goal(self) -> None:
        self._reached, explorer = self._maze.new_table(), self._make_explorer(self._maze)
        self._needs_telling = not getattr(explorer, "gives_up_by_itself", False)
        self._note_leads()
        while self.mapper.cell not in self._maze.goals:
            try:
                if self._is_walled_in() or (self._needs_telling and not self._lead_count):
                    raise NoRoute
                if not await self._move(self._keep_out(explorer, self._decide(explorer))):
                    explorer = self._make_explorer(self._maze)  # as it believes that it has gone
            except NoRoute:
                if self._drive.infallible or not await self._find_false_wall():
                    raise

    async def _prove_route(self) -> None:
        prover = Prover(self._maze, self._timetable)
        while not self._should_hurry():
            corrections = self.mapper.corrections
            hooks.installed.before_decision()
            way = await prover.choose(self.mapper.cell, self.mapper.heading)
            if way is None:
                return
            await self._move(way)
            if self.mapper.corrections != corrections:
                prover = Prover(self._maze, self._timetable)

    async def _travel(self, targets: "list[int]") -> None:
        with self._maze.work_area:
            guide = Flood(self._maze, targets)
            while self.mapper.cell not in targets:
                await self._move(self._decide(guide))

    def _decide(self, explorer: "Explorer") -> int:
        hooks.installed.before_decision()
        return explorer.choose(self.mapper.cell, self.mapper.heading)

    def _keep_out(self, explorer: "Explorer", way: int) -> int:
        """Let the explorer believe that it has been into the start cell and come out again."""
        maze, cell = self._maze, self.mapper.cell
        if self._on_start and maze.sides[maze.start] >> 4 in _ONE_OPENING:
            for _ in range(MAX_MOVES_PER_CELL):
                if way not in WAYS or not maze.is_open(cell, way):
                    break
                if maze.neighbour(cell, way) != maze.start:
                    break
                explorer.choose(maze.start, way)
                way = explorer.choose(cell, opposite(way))
        return way

    async def _move(self, way: int) -> bool:
        maze, cell = self._maze, self.mapper.cell
        if not isinstance(way, int) or way not in WAYS:
            raise IllegalMove(f"choose() returned {repr(way)[:40]}, not NORTH, EAST, SOUTH or WEST")
        if not maze.is_open(cell, way):
            x, y = maze.position(cell)
            raise IllegalMove(f"the move {LETTERS[way]} from ({x},{y}) goes into a wall")
        if self.move_count >= self._max_moves:
            raise _OutOfMoves
        if self._on_start and cell == maze.start and self.move_count:
            await self._drive.stop()
            await self._on_start()
        has_moved = await from_the_top(self.mapper.go(way))
        self.move_count += has_moved
        self._note_leads()
        return has_moved

    def _note_leads(self) -> None:
        maze, cell = self._maze, self.mapper.cell
        if self.moves_to_goal is not None:
            return
        if cell in maze.goals:
            self.moves_to_goal = self.move_count
        elif self._needs_telling and self._reached[cell] != _ENTERED:
            self._lead_count -= self._reached[cell] == _LEAD
            self._reached[cell] = _ENTERED
            self._add_leads(cell)

    def _add_leads(self, cell: int) -> None:
        for way in WAYS:
            if self._maze.is_open(cell, way) and not self._reached[self._maze.neighbour(cell, way)]:
                self._reached[self._maze.neighbour(cell, way)] = _LEAD
                self._lead_count += 1

    def _is_walled_in(self) -> bool:
        return not self._maze.sides[self.mapper.cell] >> 4

    async def _find_false_wall(self) -> bool:
        """Examine the walls that shut the robot in, nearest first, until one is not there."""
        while True:
            with self._maze.work_area:
                cell, suspects = await self._nearest_suspects()
            if not suspects:
                if self.mapper.guesses:
                    raise Crashed(FaultCode.UNREAD_WALL, _UNREAD, self.mapper.guesses[-1][0])
                return False
            await self._travel([cell])
            await self.mapper.examine(suspects)
            if any([self._maze.is_open(cell, way) for way in suspects]):
                self._add_leads(cell)
                return True

    async def _nearest_suspects(self) -> "tuple[int, list[int]]":
        """A cell, and those of its walls that shut the robot in and have not been examined."""
        maze, mapper = self._maze, self.mapper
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
