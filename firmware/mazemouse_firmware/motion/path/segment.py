"""A piece of a path, in the tick's units."""

from math import radians

from ..units import TURN, to_accel, to_angle, to_length, to_speed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .knots import Knots

NEVER = 1 << 29


class Segment:
    """A straight, a smooth turn, a spin or a whole racing line, from a place and a heading."""

    def __init__(
        self,
        start: "tuple[float, float, float]",
        length_mm: float,
        top_mm_s: float,
        accel_mm_s2: float,
    ) -> None:
        x_mm, y_mm, heading_deg = start
        self.x, self.y = to_length(x_mm), to_length(y_mm)
        self.heading = to_angle(radians(heading_deg)) % TURN
        self.length = to_length(length_mm)  # for a spin, at the wheels
        self.top_speed = to_speed(top_mm_s)
        self.accel = to_accel(accel_mm_s2)
        self.direction = 1  # 0 on the spot, -1 backwards
        self.curvature = 0  # the greatest
        self.ramp = 0  # the length at each end over which the curvature changes
        self.knots: "Knots | None" = None  # of a racing line, which say how it bends and how fast
        self.look_at = NEVER  # how far along it to read the walls
        # The robot stops at the end unless the queue gives it more, and so a speed to leave at.
        self.exit_speed = 0
        self.next: "Segment | None" = None
