"""The robot's half of `mazemouse robot move`: one move with no wall sensor, finely recorded."""

from ..motion.units import HALF_CELL_MM
from ..planning.pace import Pace
from ..planning.racing_turns import IN_45, IN_135, U_180
from ..planning.turns import SMALL_90
from .words import count_in, one_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..motion.path.builder import PathBuilder
    from ..motion.path.segment import Segment
    from .flight.recorder import FlightRecorder
    from .mouse import Mouse

LIMITS = {"straight": 3000, "spin": 1080, "turn": 180}  # in mm or degrees, either way
TURNS = {turn.degrees: turn for turn in (IN_45, SMALL_90, IN_135, U_180)}

_PERIOD_MS = 7


class TrialMove:
    """Made from the command's words, or raises ValueError. To the left and ahead are positive."""

    def __init__(self, mouse: "Mouse", kind: str, amount: str, speed_level: int) -> None:
        self._kind = one_of(LIMITS, kind)
        self._amount = -count_in(amount[1:]) if amount[:1] == "-" else count_in(amount)
        size = abs(self._amount)
        if not 0 < size <= LIMITS[kind] or (kind == "turn" and size not in TURNS):
            raise ValueError(f"it has no {kind} of {amount}")
        self._pace = Pace(mouse.profile, speed_level)
        self._mouse = mouse
        self._track_mm = mouse.profile["wheels"]["track_mm"]
        if not mouse.drive.telemetry:
            raise ValueError("the grid world has no motors")

    async def make(self, recorder: "FlightRecorder") -> None:
        mouse = self._mouse
        mouse.forget_position()
        await mouse.drive.make_move(mouse.maze, lambda middle: self._begin(middle, recorder))
        mouse.forget_position()

    def _begin(self, builder: "PathBuilder", recorder: "FlightRecorder") -> "list[Segment]":
        recorder.begin(_PERIOD_MS)
        pace, amount = self._pace, self._amount
        top_mm_s, accel_mm_s2 = pace.top_mm_s, pace.straight_mm_s2
        if self._kind == "straight":
            return [builder.straight(amount, top_mm_s, accel_mm_s2)]
        if self._kind == "spin":
            return [builder.spin(amount, self._track_mm, top_mm_s, accel_mm_s2)]
        turn, hand = TURNS[abs(amount)], 1 if amount > 0 else -1
        return [
            builder.straight(HALF_CELL_MM, top_mm_s, accel_mm_s2),
            builder.turn(turn, hand, pace.turn_mm_s(turn), pace.turning_mm_s2),
            builder.straight(HALF_CELL_MM, top_mm_s, accel_mm_s2),
        ]
