"""The tick's fixed-point scales. It has no floats, and no integer may reach 2**30.

A length is in 1/1024 mm and an angle in 1/2**24 of a turn, anticlockwise from east.
A speed is a length a tick, and an acceleration a speed a tick.
"""

from array import array
from math import pi, sin

TICK_HZ = 250

MM = 1024
TURN = 1 << 24
HALF_TURN = TURN // 2
RADIAN = TURN / (2 * pi)

# SINE[index] is the sine and SINE[index + QUARTER] the cosine, both shifted up by 14 bits,
# where index = (angle + INDEX_HALF) >> INDEX_BITS & INDEX_MASK.
QUARTER = 512
INDEX_MASK = 4 * QUARTER - 1
INDEX_BITS = 13
INDEX_HALF = 1 << INDEX_BITS - 1
SINE = array("h", (round(16384 * sin(pi / 2 * index / QUARTER)) for index in range(5 * QUARTER)))


def to_length(length_mm: float) -> int:
    return round(length_mm * MM)


def to_speed(speed_mm_s: float) -> int:
    return round(speed_mm_s * MM / TICK_HZ)


def to_accel(accel_mm_s2: float) -> int:
    return max(round(accel_mm_s2 * MM / TICK_HZ**2), 1)


def to_angle(angle_rad: float) -> int:
    return round(angle_rad * RADIAN)


def wrapped(angle: int) -> int:
    """Within half a turn of zero."""
    return ((angle + HALF_TURN) & (TURN - 1)) - HALF_TURN
