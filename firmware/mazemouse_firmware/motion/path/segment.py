"""The pieces of a path, in the tick's units, and a pen that draws them end to end."""

from math import cos, radians, sin

from ..units import MM, RADIAN, TURN, to_accel, to_angle, to_length, to_speed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...planning.turns import Turn

NEVER = 1 << 29


class Segment:
    """A straight, a smooth turn or a spin, beginning where the pen is."""

    def __init__(self, pen: "Pen", length_mm: float, top_mm_s: float, accel_mm_s2: float) -> None:
        self.x, self.y = to_length(pen.x_mm), to_length(pen.y_mm)
        self.heading = to_angle(radians(pen.heading_deg)) % TURN
        self.length = to_length(length_mm)  # for a spin, at the wheels
        self.top_speed = to_speed(top_mm_s)
        self.accel = to_accel(accel_mm_s2)
        self.direction = 1  # 0 on the spot, -1 backwards
        self.bend = 0  # the greatest curvature: angle for each length, 8 bits up
        self.ramp = 0
        self.look_at = NEVER  # how far along it to note the walls
        # The robot stops at the end unless the Path gives it more, and so a speed to leave at.
        self.exit_speed = 0
        self.next: "Segment | None" = None


class Pen:
    """Each method returns a segment and moves on to its end. Angles are anticlockwise."""

    def __init__(self, x_mm: float, y_mm: float, heading_deg: int) -> None:
        self.x_mm, self.y_mm, self.heading_deg = x_mm, y_mm, heading_deg

    def move(self, length_mm: float, aside_deg: float = 0) -> None:
        angle_rad = radians(self.heading_deg + aside_deg)
        self.x_mm += length_mm * cos(angle_rad)
        self.y_mm += length_mm * sin(angle_rad)

    def straight(self, length_mm: float, top_mm_s: float, accel_mm_s2: float) -> Segment:
        """Backwards if the length is negative."""
        segment = Segment(self, abs(length_mm), top_mm_s, accel_mm_s2)
        segment.direction = -1 if length_mm < 0 else 1
        self.move(length_mm)
        return segment

    def turn(self, turn: "Turn", hand: int, top_mm_s: float, accel_mm_s2: float) -> Segment:
        segment = Segment(self, turn.length_mm, top_mm_s, accel_mm_s2)
        segment.bend = hand * _bend(turn.radius_mm)
        segment.ramp = to_length(turn.ramp_mm)
        self.move(turn.chord_mm, hand * turn.degrees / 2)
        self.heading_deg = (self.heading_deg + hand * turn.degrees) % 360
        return segment

    def spin(self, degrees: int, track_mm: float, top_mm_s: float, accel_mm_s2: float) -> Segment:
        segment = Segment(self, radians(abs(degrees)) * track_mm / 2, top_mm_s, accel_mm_s2)
        segment.direction = 0
        segment.bend = _bend(track_mm / 2 if degrees > 0 else -track_mm / 2)
        self.heading_deg = (self.heading_deg + degrees) % 360
        return segment


def _bend(radius_mm: float) -> int:
    return round(256 * RADIAN / (radius_mm * MM))
