"""What the robot believes and does at one moment, for the flight log and the simulator's replay.

The foreground reads it between ticks, so that recording costs the tick nothing.
"""

from ..const import const, made_at_boot
from .units import CURVATURE_BITS, MM, TURN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array

    from .runner import MotionRunner

_WORD = const(0xFFFF)  # a negative number is stored as its two's complement
_PLACE_BITS = const(8)  # dropped from a length or an angle
_RATE_BITS = const(4)  # dropped from a rate of turn, a duty, an error or a small length
_FIRST_SENSOR = const(17)
ROW_MM = MM >> _PLACE_BITS


def row_width(sensor_count: int) -> int:
    """In words of 16 bits, whose units docs/flight-log.md gives. The first 3 are the recorder's."""
    return _FIRST_SENSOR + 2 * sensor_count


@made_at_boot
class Telemetry:
    """It is stale unless `control.is_running`."""

    def __init__(self, runner: "MotionRunner") -> None:
        self.control = runner.control
        self.sensor_report = runner.model.report
        self._runner = runner

    def is_still(self) -> bool:
        return self.control.is_resting() or not self.control.is_running

    def is_lost(self, was_lost: bool) -> bool:
        """From when it brakes until it steers by the map again."""
        return self._runner.is_lost or (was_lost and not self._runner.localiser.maze)

    def add_spin(self, totals: "list[float]") -> None:
        """Samples the first whole spin, in turns and in the wheels' counts. It is slow, so the
        wheels and a gyro should agree on it.
        """
        if totals[0] < 1 and not self.control.tracker.direction:
            totals[0] += self.control.pose.turn / TURN
            totals[1] += self.control.pose.spin_counts

    def fill_row(self, row: "array[int]") -> None:
        # In three parts, because a function with more locals would put its frame on the heap.
        self._fill_pose(row)
        self._fill_wheels(row)
        self._fill_sensors(row)

    def _fill_pose(self, row: "array[int]") -> None:
        pose = self.control.pose
        row[3] = (pose.x >> _PLACE_BITS) & _WORD
        row[4] = (pose.y >> _PLACE_BITS) & _WORD
        row[5] = (pose.heading >> _PLACE_BITS) & _WORD
        row[6] = (self.control.tracker.offset(pose) >> _RATE_BITS) & _WORD
        row[14] = (pose.corrected_ahead >> _PLACE_BITS) & _WORD
        row[15] = (pose.corrected_left >> _PLACE_BITS) & _WORD
        row[16] = (pose.distance_error >> _RATE_BITS) & _WORD

    def _fill_wheels(self, row: "array[int]") -> None:
        control = self.control
        pose, tracker, wheels = control.pose, control.tracker, control.wheels
        row[7] = (tracker.speed * tracker.direction) & _WORD
        row[8] = pose.step & _WORD
        row[9] = ((tracker.speed * tracker.curvature) >> (CURVATURE_BITS + _RATE_BITS)) & _WORD
        row[10] = (pose.turn >> _RATE_BITS) & _WORD
        row[11] = pose.spin_counts & _WORD
        row[12] = (wheels.left_duty >> _RATE_BITS) & _WORD
        row[13] = (wheels.right_duty >> _RATE_BITS) & _WORD

    def _fill_sensors(self, row: "array[int]") -> None:
        localiser, latest = self._runner.localiser, self._runner.hardware.sensors.readings
        for sensor in range(len(latest)):
            expected = localiser.expected[sensor] if localiser.maze else -1
            reading = latest[sensor] if expected < 0 else localiser.readings[sensor]
            row[_FIRST_SENSOR + 2 * sensor] = reading & _WORD if reading > 0 else 0
            row[_FIRST_SENSOR + 2 * sensor + 1] = min(expected, _WORD - 1) & _WORD
