"""Times a route one cell at a time, to the same total as Pace.route_ms.

What a cell costs depends on what came before, which is summed up in a stage: the last whole
turn, the steps since, and how many cells of a turn that cannot be named until the next cell.
The rules are those of moves.py. Stages are numbered and timed when they are first met.
"""

from .turns import (
    DIAGONAL_MM,
    FINISH,
    IN_45,
    IN_135,
    LARGE_90,
    OUT_45,
    OUT_135,
    SMALL_90,
    START,
    U_180,
    V_90,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .pace import Pace
    from .turns import Turn

    Stage = tuple[Turn, int, int]

# What the robot does in a cell: go straight, or turn to the same hand as in the cell before,
# or to the other. After a straight, the last two mean the same.
AHEAD, SAME_HAND, OTHER_HAND = 0, 1, 2
FIRST_STAGE = 0

_RUN_OUT_STEPS = 8


class Stopwatch:
    """Reads the time that a route would take if it now ran straight on for some cells and ended.

    That makes the readings of routes that have come to one cell comparable, whatever their
    speeds and half-made turns.
    """

    def __init__(self, pace: "Pace") -> None:
        self._pace = pace
        self._numbers: "dict[Stage, int]" = {}
        self._stages: "list[Stage]" = []
        self._run_out_ms: "list[int]" = []
        # By stage number * 3 + move, what `advance` has returned, else None.
        self.advances: "list[int | None]" = []
        self._number((START, 0, 0))

    def advance(self, stage: int, move: int) -> int:
        before, steps, turning = self._stages[stage]
        if turning == 2 and move == SAME_HAND:
            r = -1
        else:
            ms, following = self._follow(before, steps, turning, move)
            number = self._number(following)
            r = (ms + self._run_out_ms[number] - self._run_out_ms[stage]) << 12 | number
        self.advances[3 * stage + move] = r
        return r

    def finish_ms(self, stage):
        return self._ending_ms(self._stages[stage], 0) - self._run_out_ms[stage]

    def _number(self, stage: "Stage") -> int:
        if stage not in self._numbers:
            self._numbers[stage] = len(self._stages)
            self._stages.append(stage)
            self._run_out_ms.append(self._ending_ms(stage, _RUN_OUT_STEPS))
            self.advances += [None] * 3
        return self._numbers[stage]

    def _ending_ms(self, stage: "Stage", more_steps: int) -> int:
        ms, (before, steps, _) = self._follow(*stage, AHEAD)
        return ms + self._pace.leg_ms(before, steps - 1 + more_steps, FINISH)

    def _follow(self, before: "Turn", steps: int, turning: int, move: int) -> "tuple[int, Stage]":
        leg_ms = self._pace.leg_ms
        if not turning:
            return 0, (before, steps + 1, 0) if move == AHEAD else (before, steps, 1)
        if before is SMALL_90 and not steps:
            turn = SMALL_90
        elif move == SAME_HAND:
            return 0, (before, steps, 2)
        elif move == AHEAD:
            turn = ((OUT_45, OUT_135) if before.ends_diagonal else (LARGE_90, U_180))[turning - 1]
        elif not self._pace.diagonals:
            ms = leg_ms(before, steps, SMALL_90) + (turning - 1) * leg_ms(SMALL_90, 0, SMALL_90)
            return ms, (SMALL_90, 0, 1)
        elif not before.ends_diagonal:
            turn = (IN_45, IN_135)[turning - 1]
        elif turning == 1:
            return 0, (before, steps + 1, 1)
        else:
            turn = V_90
        return leg_ms(before, steps, turn), (turn, 1, 0) if move == AHEAD else (turn, 0, 1)
