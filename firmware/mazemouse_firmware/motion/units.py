"""The tick's fixed-point scales. It has no floats, and no integer may reach 2**30.

Qn means that a number is held times 2**n. A length is in Q10 mm, and an angle in Q24 turns,
anticlockwise from east. A speed is a length a tick, and an acceleration a speed a tick.
A curvature is an angle for each length, in Q8.
"""

from array import array
from math import pi, sin

from ..const import const, native

TICK_HZ = 250

MM = 1 << 10
TURN = 1 << 24
RADIAN = TURN / (2 * pi)

# MicroPython folds only private constants, so a module of the tick repeats those that it needs.
_SINE_BITS = const(14)
_TABLE_BITS = const(11)  # 2048 steps to a turn
_STEP_BITS = const(24 - _TABLE_BITS)
_HALF_TURN = const(1 << 23)
_ANGLE_MASK = const((1 << 24) - 1)

# A turn and a quarter of sines, in Q14, so that the cosines can share them.
QUARTER = 1 << (_TABLE_BITS - 2)
SINE = array(
    "h", (round((1 << _SINE_BITS) * sin(pi / 2 * step / QUARTER)) for step in range(5 * QUARTER))
)
COSINE = memoryview(SINE)[QUARTER:]


@native
def table_step(angle: int) -> int:
    """Where an angle is in SINE and COSINE."""
    return ((angle + (1 << (_STEP_BITS - 1))) & _ANGLE_MASK) >> _STEP_BITS


def wrapped(angle: int) -> int:
    """Within half a turn of zero."""
    return ((angle + _HALF_TURN) & _ANGLE_MASK) - _HALF_TURN


def to_length(length_mm: float) -> int:
    return round(length_mm * MM)


def to_speed(speed_mm_s: float) -> int:
    return round(speed_mm_s * MM / TICK_HZ)


def to_mm_s(speed: int) -> float:
    return speed * TICK_HZ / MM


def to_accel(accel_mm_s2: float) -> int:
    return max(round(accel_mm_s2 * MM / TICK_HZ**2), 1)


def to_angle(angle_rad: float) -> int:
    return round(angle_rad * RADIAN)


def to_curvature(radius_mm: float) -> int:
    return round(256 * RADIAN / (radius_mm * MM))
