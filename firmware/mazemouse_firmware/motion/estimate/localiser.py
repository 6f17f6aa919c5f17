"""Corrects the pose by the wall sensors, and notices when they no longer fit the map."""

from array import array

from ...const import const, made_at_boot
from .sensor_model import FAR_TOO_NEAR, FITS, TOO_FAR, TOO_NEAR

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...maze.walls import Maze
    from .sensor_model import Sensor, SensorModel

SPACING_MM = 7  # between readings. Nearer ones would only repeat each other's errors
# The sensors' own states are two thirds of the filter's work, and have settled by then.
_LEARNING_MM = const(12_000)
_MISPLACED_POST_WEIGHT = const(4)


@made_at_boot
class Localiser:
    """`mismatch_count` rises with readings that do not fit the map, and falls with those that do.

    `readings` and `expected` are, for each sensor, the last that was compared with the map.
    """

    def __init__(self, model: "SensorModel") -> None:
        self.maze: "Maze | None" = None  # to steer by, or None to leave the pose alone
        self.mismatch_count = 0
        self.is_blocked = False  # whether the mismatch is of something in the way
        self.is_paused = False  # while the processor has more urgent work
        self.spacing_mm = SPACING_MM
        self.learnt_mm = 0  # how far it has steered by the walls since the start
        self.readings = array("i", [0] * len(model.mounts))
        self.expected = array("i", [-1] * len(model.mounts))
        self._model = model
        self._filter = model.filter
        self.disputes: "set[int]" = set()  # the sides that one sensor has disagreed with twice
        self._disputed = [-1] * len(model.mounts)
        self._next = 0  # the sensor with the first claim on the filter

    def follow(self, maze: "Maze") -> None:
        """Steer by this map from now on. Call at rest, once the filter is located."""
        self.maze, self.mismatch_count, self.is_blocked = maze, 0, False
        self._model.forget_readings()
        self._filter.has_predicted, self._filter.snapshot.is_wanted = False, True

    def update(self) -> None:
        """Use the tick's latest snapshot, if there is one. Call every few milliseconds."""
        pose_filter, snapshot = self._filter, self._filter.snapshot
        if snapshot.is_wanted or self.maze is None:
            return
        if pose_filter.has_predicted:  # last time, as the two halves are both slow
            self._observe(self.maze)
            pose_filter.correct()
            if self.learnt_mm > _LEARNING_MM:
                self._model.stop_learning()
        else:
            is_paused = self.is_paused and not self.mismatch_count
            moved_mm = 0 if is_paused else pose_filter.motion_since()
            if moved_mm >= self.spacing_mm:
                self.learnt_mm += moved_mm
                pose_filter.predict()
                return
        snapshot.is_wanted = True

    def _observe(self, maze: "Maze") -> None:
        """Any post that has gone by, or else one wall: the chip has no time for more."""
        sensors = self._model.sensors
        updates = self._filter.kalman.updates
        for sensor in sensors:
            if not sensor.watch_posts(maze):
                self._mismatch(_MISPLACED_POST_WEIGHT)
        if self._filter.kalman.updates != updates:
            return
        for turn in range(self._next, self._next + len(sensors)):
            sensor = sensors[turn % len(sensors)]
            if sensor.is_fresh():
                verdict = sensor.observe(maze)
                self._count(verdict, sensor)
                # Something ahead is looked at again at once.
                self._next = (turn + (verdict != TOO_NEAR or sensor.hand != 0)) % len(sensors)
                if verdict:
                    return

    def _count(self, verdict: int, sensor: "Sensor") -> None:
        self.readings[sensor.number], self.expected[sensor.number] = sensor.reading, sensor.expected
        if sensor.disputed >= 0:
            if sensor.disputed == self._disputed[sensor.number]:
                self.disputes.add(sensor.disputed)
            self._disputed[sensor.number], sensor.disputed = sensor.disputed, -1
        weights = self._model.mismatch_weights
        if verdict == FITS and self.mismatch_count:
            self.mismatch_count -= 1
            self.is_blocked = self.is_blocked and self.mismatch_count > 0
        elif verdict == FAR_TOO_NEAR:
            self.mismatch_count += 2 * weights[1]
        elif verdict == TOO_NEAR and not sensor.hand and (self.is_blocked or not sensor.expected):
            self.is_blocked = True
            self.mismatch_count += weights[0]
        elif verdict == TOO_NEAR:
            self._mismatch(weights[1])
        elif verdict == TOO_FAR:
            self._mismatch(weights[2])

    def _mismatch(self, weight: int) -> None:
        """It may have been knocked, and turned too unless a gyro would have felt that."""
        self.mismatch_count += weight
        mrad_per_mm = 2 if self._filter.pose.is_by_gyro else 10
        self._filter.inflate_covariance(weight, weight * mrad_per_mm)
