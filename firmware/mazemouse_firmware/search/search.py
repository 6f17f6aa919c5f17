"""A whole search: to the goal, round whatever could still improve the route, and home."""

from ..explorers.flood import Flood
from ..explorers.giving_up import NoRoute, WallFollowerLoop
from ..maze.bfs import BreadthFirst
from ..maze.directions import LETTERS, WAYS
from ..motion.drive import Crashed
from .mapper import Surveyor
from .proving import Prover

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from ..explorers import Explorer
    from ..maze.walls import Maze
    from ..motion.drive import Drive, Sighting
    from ..planning.timetable import Timetable

MAX_MOVES_PER_CELL = 50


class IllegalMove(Exception):
    """An explorer chose a wall, or something that is not a way. The robot has not moved."""


class _OutOfMoves(Exception):
    pass


class Search:
    """Fills in `maze`, which may be blank or hold what an earlier search has seen.

        status = Search(drive, maze, LeastVisited).run(drive.place(maze))

    The route proved is that of fewest cells or, given a `timetable`, of least time. Proving ends
    early once `should_hurry()` is true. `on_move` and `on_walls` are the Surveyor's.
    """

    def __init__(
        self,
        drive: "Drive",
        maze: "Maze",
        make_explorer: "Callable[[Maze], Explorer]",
        prove: bool = True,
        timetable: "Timetable | None" = None,
        max_moves: "int | None" = None,
        on_move: "Callable[[int, int], None]" = lambda way, cell: None,
        on_walls: "Callable[[int], None]" = lambda cell: None,
        on_goal: "Callable[[], None]" = lambda: None,
        should_hurry: "Callable[[], bool]" = lambda: False,
    ) -> None:
        self.move_count = 0
        self.moves_to_goal: "int | None" = None
        self.robot = Surveyor(drive, maze, on_move, on_walls)
        self._drive = drive
        self._maze = maze
        self._make_explorer = make_explorer
        self._prove = prove
        self._timetable = timetable
        self._max_moves = MAX_MOVES_PER_CELL * maze.cell_count if max_moves is None else max_moves
        self._on_goal = on_goal
        self._should_hurry = should_hurry
        self._needs_telling = False  # whether the explorer would go on for ever with no route
        self._entered = bytearray(maze.cell_count)
        self._leads: "list[int]" = []  # cells seen through an opening and perhaps not entered

    def run(self, first_sighting: "Sighting") -> str:
        """Returns "ok", parked at the start, or else at rest where it gave up: "no-route",
        "wall-follower-loop" or "timeout". Crashed and an explorer's own errors pass through.
        """
        try:
            self.robot.take_in(first_sighting)
            self._reach_goal()
            self._on_goal()
            if self._prove:
                self._prove_route()
            self._go_home()
            return "ok"
        except NoRoute:
            return self._give_up("no-route")
        except WallFollowerLoop:
            return self._give_up("wall-follower-loop")
        except _OutOfMoves:
            return self._give_up("timeout")
        except Crashed as crash:
            self.robot.forget_doubtful(crash.cell)
            raise
        finally:
            self.robot.withdraw_guesses()

    def decide(self, guide: "Any") -> "Any":
        """One decision by an explorer or the prover."""
        return guide.choose(self.robot.cell, self.robot.heading)

    def _reach_goal(self) -> None:
        explorer = self._make_explorer(self._maze)
        self._needs_telling = not getattr(explorer, "gives_up_by_itself", False)
        self._note_leads()
        while self.robot.cell not in self._maze.goals:
            try:
                if self._is_walled_in() or (self._needs_telling and self._has_been_everywhere()):
                    raise NoRoute
                self._move(self.decide(explorer))
            except NoRoute:
                if self._drive.infallible or not self._find_false_wall():
                    raise

    def _prove_route(self) -> None:
        prover = Prover(self._maze, self._timetable, self._drive.attend)
        while not self._should_hurry():
            corrections = self.robot.corrections
            way = self.decide(prover)
            if way is None:
                return
            self._move(way)
            if self.robot.corrections != corrections:
                prover = Prover(self._maze, self._timetable, self._drive.attend)

    def _go_home(self) -> None:
        self._travel([self._maze.start])
        self._drive.park()

    def _give_up(self, status: str) -> str:
        self._drive.stop()
        return status

    def _travel(self, targets: "list[int]") -> None:
        guide = Flood(self._maze, targets)
        while self.robot.cell not in targets:
            self._move(self.decide(guide))

    def _move(self, way: int) -> None:
        maze, cell = self._maze, self.robot.cell
        if not isinstance(way, int) or way not in WAYS:
            raise IllegalMove(f"choose() returned {repr(way)[:40]}, not NORTH, EAST, SOUTH or WEST")
        if not maze.is_open(cell, way):
            x, y = maze.position(cell)
            raise IllegalMove(f"the move {LETTERS[way]} from ({x},{y}) goes into a wall")
        if self.move_count >= self._max_moves:
            raise _OutOfMoves
        self.robot.go(way)
        self.move_count += 1
        self._note_leads()

    def _note_leads(self) -> None:
        maze, cell = self._maze, self.robot.cell
        if self.moves_to_goal is not None:
            return
        if cell in maze.goals:
            self.moves_to_goal = self.move_count
        elif self._needs_telling and not self._entered[cell]:
            self._entered[cell] = True
            self._leads += [maze.neighbour(cell, way) for way in WAYS if maze.is_open(cell, way)]

    def _is_walled_in(self) -> bool:
        return not self._maze.sides[self.robot.cell] >> 4

    def _has_been_everywhere(self) -> bool:
        while self._leads and self._entered[self._leads[-1]]:
            self._leads.pop()
        return not self._leads

    def _find_false_wall(self) -> bool:
        """Examine the walls that shut the robot in, nearest first, until one is not there."""
        maze, robot = self._maze, self.robot
        while True:
            inside = BreadthFirst(maze, [robot.cell])
            for cell in inside.order:
                suspects = [
                    way
                    for way in WAYS
                    if not maze.on_rim(cell, way)
                    and not inside.numbers[maze.neighbour(cell, way)]
                    and not robot.was_examined(cell, way)
                ]
                if suspects:
                    break
            else:
                return False
            self._travel([cell])
            robot.examine(suspects)
            openings = [maze.neighbour(cell, way) for way in suspects if maze.is_open(cell, way)]
            if openings:
                self._leads += openings
                return True
