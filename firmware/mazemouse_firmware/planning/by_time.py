"""The route of least time: an A* search whose every step is a straight and the turn after it.

A node is the robot about to enter a cell, just after a turn. Its number holds the cell, the way
in, and what comes next: straight on, or along a diagonal by turning right or left.
"""

from array import array
from heapq import heappop, heappush

from ..const import const
from ..maze.bfs import BreadthFirst
from ..maze.directions import WAYS
from .timetable import DIAGONAL, FIRST, LAST, ONLY, ORDINARY
from .turns import IN_45, IN_135, LARGE_90, OUT_45, OUT_135, U_180, V_90

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from ..maze.walls import Maze
    from .timetable import Timetable

# A hand is also the quarter turns that it adds to a way.
_AHEAD = const(0)
_RIGHT = const(1)
_LEFT = const(3)

# How a node was reached: the steps of the straight, then these.
_STEPS_SHIFT = const(3)
_WAS_DIAGONAL = const(4)
_TWO_CELLS = const(2)
_WAS_LEFT = const(1)

_IS_GOAL = const(16)  # beside a cell's four exit bits
_FIRST_MS = const(1)  # the time given to the nodes beside the start, since 0 is taken
_BENDS_PER_SLICE = const(64)


class FastestRoute:
    """FastestRoute(maze, timetable).find(serve)

    An optimistic search takes unknown walls to be open. A hasty one expects the cells ahead to
    take an average time, not the least: it does a tenth of the work, and may miss the very best.
    """

    def __init__(
        self, maze: "Maze", timetable: "Timetable", optimistic: bool = False, hasty: bool = False
    ) -> None:
        self._maze = maze
        self._exits = bytearray([~sides & 15 if optimistic else sides >> 4 for sides in maze.sides])
        for goal in maze.goals:
            self._exits[goal] |= _IS_GOAL
        flood = BreadthFirst(maze, maze.goals, (), optimistic)
        self._to_goal = flood.numbers
        shortest = flood.ways_from(maze.start)
        shortest_ms = timetable.route_ms(shortest) + timetable.untimed_ms + _FIRST_MS
        # No node is worth keeping that cannot beat the route of fewest cells.
        self._shortest_ms = shortest_ms
        self._most_ms = 2 * shortest_ms if hasty else shortest_ms  # with the estimate

        # Tables by a node's low four bits, then by its cell: many and narrow, to fit a Pico.
        longest = max(maze.width, maze.height)
        self._best_ms = _tables(maze.cell_count, shortest_ms)  # 0 until the node is reached
        self._reached_by = _tables(maze.cell_count, (2 * longest << _STEPS_SHIFT) - 1)
        self._node_count = 16 * maze.cell_count
        self._queue: "list[int]" = []
        self._bend_count = 0
        self._last_leg = (0, 0)  # of the best whole route so far: its node, and its steps

        self._straights_ms = [timetable.straights_ms(kind, longest) for kind in range(DIAGONAL)]
        self._diagonal_ms = timetable.straights_ms(DIAGONAL, 2 * longest)
        ms = timetable.turn_ms
        # For a turn of one cell, then of two: its time if it ends straight, and if diagonal.
        self._from_straight_ms = ((ms[LARGE_90], ms[IN_45]), (ms[U_180], ms[IN_135]))
        self._from_diagonal_ms = ((ms[OUT_45], 0), (ms[OUT_135], ms[V_90]))
        ordinary_ms, last_ms = self._straights_ms[ORDINARY], self._straights_ms[LAST]
        self._step_ms = min(_least_step(ordinary_ms[1:]), _least_step(last_ms))
        self._diagonal_step_ms = _least_step(self._diagonal_ms)
        self._cell_ms = shortest_ms // (len(shortest) + 1) if hasty else self._least_cell_ms()

    def find(self, serve: "Callable[[], None]") -> "list[int] | None":
        """Calls `serve` after each slice of the work."""
        maze, queue = self._maze, self._queue
        if self._to_goal[maze.start] <= 1:
            return [] if self._to_goal[maze.start] else None
        for way in WAYS:
            if self._exits[maze.start] >> way & 1:
                self._reach(maze.neighbour(maze.start, way), way, _AHEAD, _FIRST_MS, 0)
        while queue:
            hope_ms, node = divmod(heappop(queue), self._node_count)
            if hope_ms > self._most_ms:
                break
            cell, way, hand = node >> 4, node >> 2 & 3, node & 3
            so_far_ms = self._best_ms[node & 15][cell]
            if hope_ms > so_far_ms + (self._to_goal[cell] - 1) * self._cell_ms:
                continue  # it has been reached sooner since
            if hand == _AHEAD:
                self._go_straight(cell, way, so_far_ms)
            else:
                self._go_diagonally(cell, way, hand, so_far_ms)
            while self._bend_count >= _BENDS_PER_SLICE:
                self._bend_count -= _BENDS_PER_SLICE
                serve()
        return self._walk_back(*self._last_leg)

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
                for hand in (_RIGHT, _LEFT):
                    if exits[cell] >> (way + hand & 3) & 1:
                        how = steps << _STEPS_SHIFT
                        self._bend(cell, way, hand, so_far_ms + times_ms[steps], how)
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

    def _go_diagonally(self, cell: int, way: int, hand: int, so_far_ms: int) -> None:
        exits, strides, best_ms = self._exits, self._maze.steps, self._best_ms
        steps = 0
        while exits[cell] < _IS_GOAL and exits[cell] >> (way + hand & 3) & 1:
            rival_ms = best_ms[way << 2 | hand][cell]
            if steps and 0 < rival_ms <= so_far_ms + steps * self._diagonal_step_ms:
                return
            how = steps << _STEPS_SHIFT | _WAS_DIAGONAL
            self._bend(cell, way, hand, so_far_ms + self._diagonal_ms[steps], how)
            way = way + hand & 3
            cell += strides[way]
            hand ^= 2
            steps += 1

    def _bend(self, cell: int, way: int, hand: int, so_far_ms: int, how: int) -> None:
        """Try each turn to this hand that begins in this cell."""
        self._bend_count += 1
        exits, strides = self._exits, self._maze.steps
        turns_ms = self._from_diagonal_ms if how & _WAS_DIAGONAL else self._from_straight_ms
        how |= _WAS_LEFT * (hand == _LEFT)
        for to_straight_ms, to_diagonal_ms in turns_ms:
            way = way + hand & 3
            if exits[cell] & _IS_GOAL or not exits[cell] >> way & 1:
                return
            cell += strides[way]
            if exits[cell] & (_IS_GOAL | 1 << way):
                self._reach(cell, way, _AHEAD, so_far_ms + to_straight_ms, how)
            if to_diagonal_ms and exits[cell] >> (way - hand & 3) & 1:
                self._reach(cell, way, hand ^ 2, so_far_ms + to_diagonal_ms, how)
            how |= _TWO_CELLS

    def _reach(self, cell: int, way: int, hand: int, time_ms: int, how: int) -> None:
        kind = way << 2 | hand
        if not 0 < self._best_ms[kind][cell] <= time_ms:
            hope_ms = time_ms + (self._to_goal[cell] - 1) * self._cell_ms
            if hope_ms <= self._most_ms and time_ms <= self._shortest_ms:
                self._best_ms[kind][cell], self._reached_by[kind][cell] = time_ms, how
                heappush(self._queue, hope_ms * self._node_count + (cell << 4 | kind))

    def _walk_back(self, node: int, last_steps: int) -> "list[int]":
        cell, way, hand = node >> 4, node >> 2 & 3, _AHEAD
        route = [way] * last_steps
        while self._best_ms[way << 2 | hand][cell] != _FIRST_MS:
            how = self._reached_by[way << 2 | hand][cell]
            hand = _LEFT if how & _WAS_LEFT else _RIGHT
            turning_cells = 2 if how & _TWO_CELLS else 1
            for index in range(turning_cells + (how >> _STEPS_SHIFT)):
                if index >= turning_cells:
                    hand = hand ^ 2 if how & _WAS_DIAGONAL else _AHEAD
                route.append(way)
                cell -= self._maze.steps[way]
                way = way - hand & 3
            hand = hand if how & _WAS_DIAGONAL else _AHEAD
        route.append(way)
        route.reverse()
        return route


def _tables(length: int, most: int) -> "list[array[int]]":
    code, size = ("B", 1) if most < 1 << 8 else ("H", 2) if most < 1 << 16 else ("i", 4)
    return [array(code, bytes(0 if kind & 3 == 2 else size * length)) for kind in range(16)]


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
