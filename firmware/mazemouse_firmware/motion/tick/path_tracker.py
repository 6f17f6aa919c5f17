"""Moves a reference point along the path, level with the robot, and sets its speed."""

from ...const import const
from ..units import (
    HALF_TURN,
    INDEX_BITS,
    INDEX_HALF,
    INDEX_MASK,
    QUARTER,
    SINE,
    TURN,
    to_speed,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..path.segment import Segment
    from .pose import Pose

_WRAP = TURN - 1
_CREEP = to_speed(25)  # the least speed, so that a stop is reached and not only approached

# Steer for a point on the path 45 mm and a tenth of a second ahead. That distance is
# (speed + 1850) / 41 mm, and an angle is 2608 times a length over a distance in mm.
_AIM_AHEAD = const(1850)
_AIM_SCALE = const(41 * 2608)


class Follower:
    """The path is followed by distance, not time, so a weak motor is late but not off course."""

    def __init__(self, segment: "Segment") -> None:
        self.segment = segment
        self.done = 0  # of the segment
        self.arrived = False
        self.x, self.y, self.heading = segment.x, segment.y, segment.heading
        self._cos = self._sin = 0
        self._braking = False
        # What the servo is to do in the coming tick.
        self.direction = segment.direction
        self.speed = self.bend = self.heading_error = 0

    def advance(self, pose: "Pose") -> None:
        segment, speed, direction = self.segment, self.speed, self.direction
        x, y, heading = self.x, self.y, self.heading  # more than three at once would allocate
        cos, sin = self._cos, self._sin
        dx, dy = pose.x - x >> 4, pose.y - y >> 4
        error = ((heading - pose.heading + HALF_TURN) & _WRAP) - HALF_TURN
        if direction > 0 and speed:
            error -= (dy * cos - dx * sin >> 10) * (_AIM_SCALE // (speed + _AIM_AHEAD))
        self.heading_error = error

        if self.arrived:
            if segment.next is None:
                return
            self.arrived = False
        done, length = self.done, segment.length
        speed = self._next_speed(segment, speed, length - done)
        stride = speed + direction * (dx * cos + dy * sin >> 12)  # closes a quarter of the gap
        done += stride
        while done >= length and (segment.exit_speed or speed <= _CREEP):
            if segment.next is None:
                self.arrived = True
                speed = 0
                break
            stride = done = done - length if segment.exit_speed else 0
            self.segment = segment = segment.next
            self.direction = direction = segment.direction
            x, y, heading = segment.x, segment.y, segment.heading
            length = segment.length
        self.done, self.speed = done, speed

        bend, ramp = segment.bend, segment.ramp
        if ramp:
            from_end = done - (stride >> 1)
            if 2 * from_end > length:
                from_end = length - from_end
            if from_end < ramp:
                bend = bend * SINE[from_end * QUARTER // ramp] >> 14 if from_end > 0 else 0
        turn = bend * stride >> 8
        index = (heading + (turn >> 1) + INDEX_HALF) >> INDEX_BITS & INDEX_MASK
        self._cos = cos = SINE[index + QUARTER]
        self._sin = sin = SINE[index]
        stride *= direction
        self.x, self.y = x + (stride * cos >> 14), y + (stride * sin >> 14)
        self.heading, self.bend = heading + turn, bend

    def _next_speed(self, segment: "Segment", speed: int, to_go: int) -> int:
        accel, exit_speed = segment.accel, segment.exit_speed
        if speed > exit_speed:
            room = 2 * to_go - speed
            needed = (speed * speed - exit_speed * exit_speed) // (room if room > 0 else 1)
            # Once braking, keep at it, rather than flick between braking and speeding up.
            self._braking = needed >= (accel >> 1 if self._braking else accel - (accel >> 4))
            if self._braking:
                hardest = accel + (accel >> 2)
                speed -= needed if needed < hardest else hardest
                return speed if speed > _CREEP else _CREEP
        spare = segment.top_speed - speed
        return speed + (accel if spare > accel else -accel if spare < -accel else spare)
