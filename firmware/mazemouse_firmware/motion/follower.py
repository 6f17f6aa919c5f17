"""Moves a reference point along the path, level with the robot, and sets its speed."""

from ..const import const
from .units import (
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
    from .pose import Pose
    from .segment import Segment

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
        self.speed = self.bend = self.turn = self.heading_error = 0

    def advance(self, pose: "Pose") -> None:
        segment, speed = self.segment, self.speed
        dx, dy = pose.x - self.x >> 4, pose.y - self.y >> 4
        error = ((self.heading - pose.heading + HALF_TURN) & (TURN - 1)) - HALF_TURN
        if segment.direction > 0 and speed:
            aside = dy * self._cos - dx * self._sin >> 10
            error -= aside * (_AIM_SCALE // (speed + _AIM_AHEAD))
        self.heading_error = error

        if self.arrived and segment.next is None:
            return
        self.arrived = False
        speed = self._next_speed(segment, speed)
        # Close a quarter of the gap to the robot each tick.
        step = speed + segment.direction * (dx * self._cos + dy * self._sin >> 12)
        stride = step  # the part of the step that lies in the segment where it ends
        done = self.done + step
        while done >= segment.length and (segment.exit_speed or speed <= _CREEP):
            if segment.next is None:
                self.arrived = True
                step = speed = 0
                break
            stride = done = done - segment.length if segment.exit_speed else 0
            self.segment = segment = segment.next
            self.x, self.y, self.heading = segment.x, segment.y, segment.heading
            self.direction = segment.direction
        self.done, self.speed = done, speed

        bend = segment.bend
        if segment.ramp:
            from_end = done - (stride >> 1)
            if 2 * from_end > segment.length:
                from_end = segment.length - from_end
            if from_end < segment.ramp:
                bend = bend * SINE[from_end * QUARTER // segment.ramp] >> 14 if from_end > 0 else 0
        self.bend = bend
        self.turn = bend * step >> 8

        turn = bend * stride >> 8
        index = (self.heading + (turn >> 1) + INDEX_HALF) >> INDEX_BITS & INDEX_MASK
        self._cos, self._sin = SINE[index + QUARTER], SINE[index]
        stride *= segment.direction
        self.x += stride * self._cos >> 14
        self.y += stride * self._sin >> 14
        self.heading += turn

    def _next_speed(self, segment: "Segment", speed: int) -> int:
        accel, exit_speed = segment.accel, segment.exit_speed
        if speed > exit_speed:
            room = 2 * (segment.length - self.done) - speed
            needed = (speed * speed - exit_speed * exit_speed) // (room if room > 0 else 1)
            # Once braking, keep at it, rather than flick between braking and speeding up.
            self._braking = needed >= (accel >> 1 if self._braking else accel - (accel >> 4))
            if self._braking:
                hardest = accel + (accel >> 2)
                speed -= needed if needed < hardest else hardest
                return speed if speed > _CREEP else _CREEP
        spare = segment.top_speed - speed
        return speed + (accel if spare > accel else -accel if spare < -accel else spare)
