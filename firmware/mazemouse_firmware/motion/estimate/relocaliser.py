"""Finds the pose at which a few views best fit the map, by trying those near the believed one."""

from math import cos, radians, sin

from ...tasks import pause
from ..units import MM, RADIAN
from .ray import BLURRED, MAPPED_WALL, NOTHING, OUTSIDE, UNMAPPED_SIDE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ...maze.walls import Maze
    from ..tick.pose import Pose
    from ..tick.sampler import Snapshot
    from .sensor_model import Sensor, SensorModel

    # Each is from where the robot stopped, as it reckons: mm ahead, mm left and an angle.
    Offset = tuple[float, float, float]  # in radians
    Shift = Sequence[float]  # in degrees

_AHEADS_MM = (0, -24, 24)
_LEFTS_MM = (0, -11, 11, -22, 22, -33, 33, -44, 44)
_TURNS_DEG = (0, -7, 7, -14, 14, -21, 21)
_FINER_STEPS = ((8, 4, 3), (4, 2, 1.5))
_SHIFT_SIGMAS = (11, 22, 13)
_UNKNOCKED_SIGMAS, _KNOCK_COST = (7, 6, 2), 7  # the alarm may have been false

# A reading's cost is its squared error in sigmas, up to a limit.
_MOST_COST, _UNTOLD_COST = 6.0, 0.7
_MOST_MEAN_COST = 2.6
_STEADINESS = 2  # a reading's whole sigma, over that of its change from view to view


class Relocaliser:
    """It keeps the shift of least cost among those that it tries."""

    def __init__(self, model: "SensorModel", maze: "Maze", stopped: "Pose") -> None:
        self._sensors, self._misfits, self._maze = model.sensors, model.misfits(), maze
        self._stopped = (stopped.x / MM, stopped.y / MM, stopped.heading / RADIAN)
        self._views: "list[tuple[Offset, list[int]]]" = []
        self._shift: "Shift" = (0, 0, 0)
        self._least_cost = 1e9

    def add_view(self, snapshot: "Snapshot") -> None:
        self._views.append((self._offset_of(snapshot), list(snapshot.readings)))

    async def fit(self) -> bool:
        """False if no pose fits well enough."""
        for ahead_mm in _AHEADS_MM:
            for left_mm in _LEFTS_MM:
                for turn_deg in _TURNS_DEG:
                    await self._try((ahead_mm, left_mm, turn_deg))
        for steps in _FINER_STEPS:
            await self._descend(steps)
        return self._least_cost <= _MOST_MEAN_COST * len(self._views) * len(self._sensors)

    def corrected(self, pose: "Pose") -> "tuple[float, float, float]":
        """In mm and radians."""
        return self._pose_at(self._offset_of(pose), self._shift)

    def _offset_of(self, pose: "Pose | Snapshot") -> "Offset":
        x_mm, y_mm, heading_rad = self._stopped
        ahead_mm, left_mm = _rotated(pose.x / MM - x_mm, pose.y / MM - y_mm, -heading_rad)
        return ahead_mm, left_mm, pose.heading / RADIAN - heading_rad

    def _pose_at(self, offset: "Offset", shift: "Shift") -> "tuple[float, float, float]":
        x_mm, y_mm, heading_rad = self._stopped
        east_mm, north_mm = _rotated(shift[0], shift[1], heading_rad)
        heading_rad += radians(shift[2])
        on_x_mm, on_y_mm = _rotated(offset[0], offset[1], heading_rad)
        return x_mm + east_mm + on_x_mm, y_mm + north_mm + on_y_mm, heading_rad + offset[2]

    async def _try(self, shift: "Shift") -> bool:
        cost = min(_squared(shift, _UNKNOCKED_SIGMAS), _KNOCK_COST + _squared(shift, _SHIFT_SIGMAS))
        poses = []
        for offset, _ in self._views:
            x_mm, y_mm, heading_rad = self._pose_at(offset, shift)
            poses.append((int(x_mm * MM), int(y_mm * MM), int(heading_rad * RADIAN)))
        for sensor in self._sensors:
            if cost >= self._least_cost:
                return False
            await pause()
            cost += self._cost_of(sensor, poses)
        if cost >= self._least_cost:
            return False
        self._shift, self._least_cost = shift, cost
        return True

    async def _descend(self, steps: "Shift") -> None:
        """A step aside looks much like a turn, so the two are tried together as well."""
        for ahead, left, turn in ((0, 1, 0), (0, 0, 1), (0, 2, -1), (1, 0, 0)):
            for sign in (1, -1):
                step = (sign * ahead * steps[0], sign * left * steps[1], sign * turn * steps[2])
                while await self._try([at + by for at, by in zip(self._shift, step)]):
                    pass

    def _cost_of(self, sensor: "Sensor", poses: "list[tuple[int, int, int]]") -> float:
        """Most of a wall's error is the same in every view, so the changes tell the most."""
        cost = 0.0
        walls: "dict[tuple[int, int, float], list[float]]" = {}  # by cell, way and slack
        for pose, (_, readings) in zip(poses, self._views):
            sensor.start_from(*pose)
            found, reading = sensor.ray.follow(self._maze, sensor.reach), readings[sensor.number]
            maze = None if found in (NOTHING, OUTSIDE) else self._maze
            as_open, as_wall, slack = self._misfits(sensor, reading, maze)
            as_open = max(as_open, 0)
            is_like_wall = found == UNMAPPED_SIDE and abs(as_wall) < as_open + 1 + slack
            if found == MAPPED_WALL or is_like_wall:
                walls.setdefault((sensor.ray.cell, sensor.ray.way, slack), []).append(as_wall)
            elif found == BLURRED:  # it may read anything up to a wall's reading
                cost += min(_UNTOLD_COST + max(as_wall - slack, 0) ** 2 / 4, _MOST_COST)
            else:
                as_open += found == UNMAPPED_SIDE
                cost += _MOST_COST if found == OUTSIDE else min(as_open**2, _MOST_COST)
        for (_, _, slack), errors in walls.items():
            mean = sum(errors) / len(errors)
            shared = max(abs(mean) - slack, 0) ** 2 / 2
            for error in errors:
                cost += min(shared + (_STEADINESS * (error - mean)) ** 2, _MOST_COST)
        return cost


def _squared(shift: "Shift", sigmas: "Shift") -> float:
    return sum([(part / sigma) ** 2 for part, sigma in zip(shift, sigmas)])


def _rotated(x: float, y: float, angle_rad: float) -> "tuple[float, float]":
    return x * cos(angle_rad) - y * sin(angle_rad), x * sin(angle_rad) + y * cos(angle_rad)
