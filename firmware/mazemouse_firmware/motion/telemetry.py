"""The motion's state at one moment, as a row of 16-bit words. docs/flight-log.md gives their units.

The foreground reads it between ticks, so that recording costs the tick nothing.
"""

from ..const import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array

    from ..drivers import Hardware
    from .runner import MotionRunner

_WORD = const(0xFFFF)  # a negative number is stored as its two's complement
_CURVATURE_BITS = const(8)
_PLACE_BITS = const(8)  # dropped from a length or an angle
_RATE_BITS = const(4)  # dropped from a rate of turn, a duty, an error or a small length
_FIRST_SENSOR = const(17)


def row_width(hardware: "Hardware") -> int:
    """Words 0 to 2 are left for the recorder."""
    return _FIRST_SENSOR + 2 * len(hardware.sensors.readings)


def fill_row(row: "array[int]", runner: "MotionRunner") -> None:
    # In three parts, because a function with more locals would put its frame on the heap.
    _fill_pose(row, runner)
    _fill_wheels(row, runner)
    _fill_sensors(row, runner)


def _fill_pose(row: "array[int]", runner: "MotionRunner") -> None:
    pose = runner.control.pose
    row[3] = (pose.x >> _PLACE_BITS) & _WORD
    row[4] = (pose.y >> _PLACE_BITS) & _WORD
    row[5] = (pose.heading >> _PLACE_BITS) & _WORD
    row[6] = (runner.control.tracker.offset(pose) >> _RATE_BITS) & _WORD
    row[14] = (pose.corrected_ahead >> _PLACE_BITS) & _WORD
    row[15] = (pose.corrected_left >> _PLACE_BITS) & _WORD
    row[16] = (pose.distance_error >> _RATE_BITS) & _WORD


def _fill_wheels(row: "array[int]", runner: "MotionRunner") -> None:
    control = runner.control
    pose, tracker, wheels = control.pose, control.tracker, control.wheels
    row[7] = (tracker.speed * tracker.direction) & _WORD
    row[8] = pose.step & _WORD
    row[9] = ((tracker.speed * tracker.curvature) >> (_CURVATURE_BITS + _RATE_BITS)) & _WORD
    row[10] = (pose.turn >> _RATE_BITS) & _WORD
    row[11] = pose.spin_counts & _WORD
    row[12] = (wheels.left_duty >> _RATE_BITS) & _WORD
    row[13] = (wheels.right_duty >> _RATE_BITS) & _WORD


def _fill_sensors(row: "array[int]", runner: "MotionRunner") -> None:
    localiser, latest = runner.localiser, runner.hardware.sensors.readings
    for sensor in range(len(latest)):
        expected = localiser.expected[sensor] if localiser.maze else -1
        reading = latest[sensor] if expected < 0 else localiser.readings[sensor]
        row[_FIRST_SENSOR + 2 * sensor] = reading & _WORD if reading > 0 else 0
        row[_FIRST_SENSOR + 2 * sensor + 1] = expected & _WORD if expected < _WORD else _WORD - 1
