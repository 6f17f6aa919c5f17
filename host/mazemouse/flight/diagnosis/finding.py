"""What a diagnosis says."""

from enum import StrEnum
from typing import NamedTuple, TypedDict

CHECK = "Run 'mazemouse robot check', which finds the wire, and mends what it can."


class Cause(StrEnum):
    FULL_DUTY = "full-duty"
    SKID = "skid"
    DISTANCE_SCALE = "distance-scale"
    BENT_SENSOR = "bent-sensor"
    BLIND_SENSOR = "blind-sensor"
    CLIPPED_SENSOR = "clipped-sensor"
    WRONG_MAZE = "wrong-maze"
    FAILED_SENSOR = "failed-sensor"
    BRIGHT_LIGHT = "bright-light"
    DULL_WALLS = "dull-walls"
    NO_WALL = "no-wall"
    GYRO = "gyro"
    I2C_BUS = "i2c-bus"
    BROWN_OUT = "brown-out"
    BLOCKED_WHEEL = "blocked-wheel"
    WIRING = "wiring"
    OUT_OF_MEMORY = "out-of-memory"
    FIRMWARE_ERROR = "firmware-error"
    UNKNOWN = "unknown"


class Finding(NamedTuple):
    cause: Cause
    finding: str
    evidence: list[str]
    advice: str
    t_s: float | None = None  # when it first showed, if not only at the end
    chart: str | None = None  # the replay's plot that shows it best


class Diagnosis(TypedDict):
    cause: Cause
    finding: str
    evidence: list[str]
    advice: str
    job: int
    t_s: float | None  # from the beginning of that job, if it left a log
    chart: str | None
