"""The route of least time: an A* search whose every step is a straight and the turn after it.

A node is the robot about to enter a cell, just after a turn. Its number holds the cell, the way
in, and what comes next: straight on, or along a diagonal by turning right or left.
"""

from array import array
from heapq import heappop, heappush

from ..const import const
from ..maze.bfs import BreadthFirst
from ..maze.directions import WAYS
from ..tasks import pause
from .queue import spare_queues
from .timetable import DIAGONAL, FIRST, LAST, ONLY, ORDINARY
from .turns import IN_45, IN_135, LARGE_90, OUT_45, OUT_135, U_180, V_90

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ..maze.walls import Maze
    from .timetable import Timetable

# What a cell does to the way, clockwise: a right turn is one quarter, and a left turn three.
_AHEAD = const(0)
_ONE_QUARTER = const(1)
_THREE_QUARTERS = const(3)

# How a node was reached: the steps of the straight, then these.
_STEPS_SHIFT = const(3)
_WAS_DIAGONAL = const(4)
_TWO_CELLS = const(2)
_WAS_LEFT = const(1)

_IS_GOAL = const(16)  # beside a cell's four exit bits
_FIRST_MS = const(1)  # the time given to the nodes beside the start, since 0 is taken
_KINDS = const(16)  # of node in a cell
_BENDS_PER_SLICE = const(20)


class FastestRoute:
    """route = await FastestRoute(maze, timetable).find()

    An optimistic search takes unknown walls to be open. A weighted one expects the cells ahead to
    take an average time, not the least: it does a tenth of the work, and may miss the very best.
    """

    def __init__(
        self, maze: "Maze", timetable: "Timetable", optimistic: bool = False, weighted: bool = False
    ) -> None:
        self._maze = maze
        self._timetable = timetable
        self._optimistic = optimistic
        self._weighted = weighted
        self._longest = max(maze.width, maze.height)
        self._node_count = _KINDS * maze.cell_count
        self._bend_count = 0
        self._last_leg = (0, 0)  # of the best whole route so far: its node, and its steps

    async def find(self) -> "list[int] | None":
        """The ways from the start to a goal, or None if there is no route."""
        maze = self._maze
        await self._timetable.prepare(self._longest)
        flood = BreadthFirst(maze, maze.goals, (), self._optimistic)
        self._to_goal = flood.numbers
        if self._to_goal[maze.start] <= 1:
            return [] if self._to_goal[maze.start] else None
        await pause()
        shortest = flood.ways_from(maze.start)
        flood.order.clear()  # the tables need its room
        await pause()
        self._read_timetable(shortest)
        await pause()
        self._make_tables()
        await pause()
        self._queue = spare_queues.pop() if spare_queues else []
        try:
            del self._queue[:]
            await self._search()
            return self._walk_back(*self._last_leg)
        finally:
            spare_queues.append(self._queue)
            # MicroPython may hold on to a finished coroutine for a while, and so to these.
            self._best_ms.clear()
            self._came_from.clear()

    def _read_timetable(self, shortest: "list[int]") -> None:
        timetable, longest = self._timetable, self._longest
        # No node is worth keeping that cannot beat the route of fewest cells.
        self._shortest_ms = timetable.route_ms(shortest) + timetable.untimed_ms + _FIRST_MS
        self._most_ms = self._shortest_ms * (2 if self._weighted else 1)  # with the estimate

        self._straights_ms = [timetable.straights_ms(kind, longest) for kind in range(DIAGONAL)]
        self._diagonal_ms = timetable.straights_ms(DIAGONAL, 2 * longest)
        ms = timetable.turn_ms
        # For a turn of one cell, then of two: its time if it ends straight, and if diagonal.
        self._from_straight_ms = ((ms[LARGE_90], ms[IN_45]), (ms[U_180], ms[IN_135]))
        self._from_diagonal_ms = ((ms[OUT_45], 0), (ms[OUT_135], ms[V_90]))
        ordinary_ms, last_ms = self._straights_ms[ORDINARY], self._straights_ms[LAST]
        self._step_ms = min(_least_step(ordinary_ms[1:]), _least_step(last_ms))
        self._diagonal_step_ms = _least_step(self._diagonal_ms)
        average_ms = self._shortest_ms // (len(shortest) + 1)
        self._cell_ms = average_ms if self._weighted else self._least_cell_ms()

    def _make_tables(self) -> None:
        maze, optimistic = self._maze, self._optimistic
        self._exits = bytearray([~sides & 15 if optimistic else sides >> 4 for sides in maze.sides])
        for goal in maze.goals:
            self._exits[goal] |= _IS_GOAL
        # By a node's low four bits, then by its cell: many and narrow, to fit a Pico.
        self._best_ms = _tables(maze.cell_count, self._shortest_ms)  # 0 until it is reached
        self._came_from = _tables(maze.cell_count, (2 * self._longest << _STEPS_SHIFT) - 1)

    async def _search(self) -> None:
        maze, queue = self._maze, self._queue
        for way in WAYS:
            if self._exits[maze.start] >> way & 1:
                self._reach(maze.neighbour(maze.start, way), way, _AHEAD, _FIRST_MS, 0)
        while queue:
            entry = heappop(queue)
            estimate_ms, node = entry // self._node_count, entry % self._node_count
            if estimate_ms > self._most_ms:
                return
            cell, way, turn = node >> 4, node >> 2 & 3, node & 3
            so_far_ms = self._best_ms[node & 15][cell]
            if estimate_ms > so_far_ms + (self._to_goal[cell] - 1) * self._cell_ms:
                continue  # it has been reached sooner since
            if turn == _AHEAD:
                self._go_straight(cell, way, so_far_ms)
            else:
                self._go_diagonally(cell, way, turn, so_far_ms)
            if self._bend_count >= _BENDS_PER_SLICE:
                self._bend_count = 0
                await pause()

    def _least_cell_ms(self) -> int:
        """No move covers a cell in less, so an estimate of the time to go is never too high."""
        ordinary_ms, first_ms, last_ms, only_ms = self._straights_ms
        return min(
            _least_per_cell(ordinary_ms, 1, self._from_straight_ms),
            _least_per_cell(first_ms, 0, self._from_straight_ms),
            _least_per_cell(self._diagonal_ms, 0, self._from_diagonal_ms),
            min([min(ms) // n for n, ms in enumerate(zip(last_ms, only_ms)) if n]),
        )

    def _go_straight(self, cell: int, way: int, so_far_ms: int) -> None:
        node, is_first = cell << 4 | way << 2, so_far_ms == _FIRST_MS
        exits, stride, best_ms = self._exits, self._maze.steps[way], self._best_ms[way << 2]
        times_ms = self._straights_ms[FIRST if is_first else ORDINARY]
        steps = 0
        while not exits[cell] & _IS_GOAL:
            if steps or is_first:
                for turn in (_ONE_QUARTER, _THREE_QUARTERS):
                    if exits[cell] >> (way + turn & 3) & 1:
                        came_from = steps << _STEPS_SHIFT
                        self._bend(cell, way, turn, so_far_ms + times_ms[steps], came_from)
            # A route that joins this straight here, early enough, stays ahead all along it.
            rival_ms = best_ms[cell]
            is_beaten = steps and not is_first and 0 < rival_ms <= so_far_ms + steps * self._step_ms
            if is_beaten or not exits[cell] >> way & 1:
                return
            cell += stride
            steps += 1
        so_far_ms += self._straights_ms[ONLY if is_first else LAST][steps]
        if so_far_ms <= self._most_ms:
            self._most_ms, self._last_leg = so_far_ms, (node, steps)

    def _go_diagonally(self, cell: int, way: int, turn: int, so_far_ms: int) -> None:
        exits, strides, best_ms = self._exits, self._maze.steps, self._best_ms
        steps = 0
        while exits[cell] < _IS_GOAL and exits[cell] >> (way + turn & 3) & 1:
            rival_ms = best_ms[way << 2 | turn][cell]
            if steps and 0 < rival_ms <= so_far_ms + steps * self._diagonal_step_ms:
                return
            came_from = steps << _STEPS_SHIFT | _WAS_DIAGONAL
            self._bend(cell, way, turn, so_far_ms + self._diagonal_ms[steps], came_from)
            way = way + turn & 3
            cell += strides[way]
            turn ^= 2
            steps += 1

    def _bend(self, cell: int, way: int, turn: int, so_far_ms: int, came_from: int) -> None:
        """Try each smooth turn to this side that begins in this cell."""
        self._bend_count += 1
        exits, strides = self._exits, self._maze.steps
        turns_ms = self._from_diagonal_ms if came_from & _WAS_DIAGONAL else self._from_straight_ms
        came_from |= _WAS_LEFT * (turn == _THREE_QUARTERS)
        for to_straight_ms, to_diagonal_ms in turns_ms:
            way = way + turn & 3
            if exits[cell] & _IS_GOAL or not exits[cell] >> way & 1:
                return
            cell += strides[way]
            if exits[cell] & (_IS_GOAL | 1 << way):
                self._reach(cell, way, _AHEAD, so_far_ms + to_straight_ms, came_from)
            if to_diagonal_ms and exits[cell] >> (way - turn & 3) & 1:
                self._reach(cell, way, turn ^ 2, so_far_ms + to_diagonal_ms, came_from)
            came_from |= _TWO_CELLS

    def _reach(self, cell: int, way: int, turn: int, time_ms: int, came_from: int) -> None:
        kind = way << 2 | turn
        if not 0 < self._best_ms[kind][cell] <= time_ms:
            estimate_ms = time_ms + (self._to_goal[cell] - 1) * self._cell_ms
            if estimate_ms <= self._most_ms and time_ms <= self._shortest_ms:
                self._best_ms[kind][cell], self._came_from[kind][cell] = time_ms, came_from
                heappush(self._queue, estimate_ms * self._node_count + (cell << 4 | kind))

    def _walk_back(self, node: int, last_steps: int) -> "list[int]":
        cell, way, turn = node >> 4, node >> 2 & 3, _AHEAD
        route = [way] * last_steps
        while self._best_ms[way << 2 | turn][cell] != _FIRST_MS:
            came_from = self._came_from[way << 2 | turn][cell]
            turn = _THREE_QUARTERS if came_from & _WAS_LEFT else _ONE_QUARTER
            turning_cells = 2 if came_from & _TWO_CELLS else 1
            for index in range(turning_cells + (came_from >> _STEPS_SHIFT)):
                if index >= turning_cells:
                    turn = turn ^ 2 if came_from & _WAS_DIAGONAL else _AHEAD
                route.append(way)
                cell -= self._maze.steps[way]
                way = way - turn & 3
            turn = turn if came_from & _WAS_DIAGONAL else _AHEAD
        route.append(way)
        route.reverse()
        return route


def _tables(length: int, most: int) -> "list[array[int]]":
    code, size = ("B", 1) if most < 1 << 8 else ("H", 2) if most < 1 << 16 else ("i", 4)
    return [array(code, bytes(0 if kind & 3 == 2 else size * length)) for kind in range(_KINDS)]


def _least_step(times_ms: "list[int]") -> int:
    """The least that one more step ever adds."""
    return min([times_ms[n] - times_ms[n - 1] for n in range(1, len(times_ms))] or [0])


def _least_per_cell(times_ms: "list[int]", fewest: int, turns_ms: "Sequence[Sequence[int]]") -> int:
    """Of any straight of at least `fewest` steps together with a turn."""
    one_ms, two_ms = [min([ms for ms in pair if ms]) for pair in turns_ms]
    return min(
        [
            min((times_ms[n] + one_ms) // (n + 1), (times_ms[n] + two_ms) // (n + 2))
            for n in range(fewest, len(times_ms))
        ]
    )
