"""Finds the pose at which a few views best fit the map, among those that a knock could leave."""

from math import cos, exp, radians, sin, sqrt

from ...tasks import pause
from ..units import MM, RADIAN
from .ray import BLURRED, MAPPED_WALL, NOTHING, OUTSIDE, UNMAPPED_SIDE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from ...maze.walls import Maze
    from ..tick.pose import Pose
    from ..tick.sampler import Snapshot
    from .sensor_model import Sensor, SensorModel

    # Each is from where the robot stopped, as it reckons: mm ahead, mm left and an angle.
    Offset = tuple[float, float, float]  # in radians
    Shift = Sequence[float]  # in degrees

_SLIDES_MM, _SLIDE_STEP_DEG = (16, 32), 45  # in any direction, as it may have turned since
_TURNS_DEG = (-10, 10, -20, 20)
_LEFTS_MM = (-16, 16, -32, 32)  # with a turn as well
_FINER_STEPS = ((8, 5, 3), (4, 2, 1.5))
_KNOCK_COST = 6  # the alarm may have been false
_DOUBLE_COST = 2  # more, for a slide and a turn at once
_KNOCK_SIGMAS = (18, 30, 20)
_DRIFT_SIGMAS = (12, 9, 4)  # beside the knock, since the pose has been corrected amiss
_LEAST_SIGMAS = (6, 5, 2.5)
_UNLIKELY_COST = 6  # more than the least

# A reading's cost is its squared error in sigmas, up to a limit.
_MOST_COST, _UNTOLD_COST = 6.0, 0.7
_MOST_MEAN_COST, _NO_FIT = 2.6, 1e3
_STEADINESS = 2  # a reading's whole sigma, over that of its change from view to view


class Relocaliser:
    """It keeps the shift of least cost among those that it tries."""

    def __init__(self, model: "SensorModel", maze: "Maze", stopped: "Pose") -> None:
        self._sensors, self._misfits, self._maze = model.sensors, model.misfits(), maze
        self._stopped = (stopped.x / MM, stopped.y / MM, stopped.heading / RADIAN)
        self._views: "list[tuple[Offset, list[int]]]" = []
        self._shift: "Shift" = (0, 0, 0)
        self._least_cost = _NO_FIT
        # Moments of the shifts that are tried, weighted by their likelihoods, for `sigmas`.
        self._weight, self._sums, self._squares = 1e-30, [0.0] * 3, [0.0] * 3

    def add_view(self, snapshot: "Snapshot") -> None:
        self._views.append((self._offset_of(snapshot), list(snapshot.readings)))

    async def fit(self, passed: "list[tuple[float, float]]") -> bool:
        """`passed` are points on its way here, in mm. False if no pose fits well enough."""
        likeliest = self._shift, 0.0
        for knock, cost in self._knocks(passed):
            cost += _squared(knock, _KNOCK_SIGMAS)
            weight = exp(-await self._try(knock, cost, _UNLIKELY_COST) / 2)
            self._weight += weight
            for at, part in enumerate(knock):
                self._sums[at] += weight * part
                self._squares[at] += weight * part * part
            if self._shift is knock:
                likeliest = knock, cost
        for steps in _FINER_STEPS:
            await self._descend(steps, *likeliest)
        return self._least_cost <= _MOST_MEAN_COST * len(self._views) * len(self._sensors)

    def corrected(self, pose: "Pose") -> "tuple[float, float, float]":
        """In mm and radians."""
        return self._pose_at(self._offset_of(pose), self._shift)

    def sigmas(self) -> "tuple[float, float, float]":
        """Of x and y, in mm, and of the heading, in radians. Other poses may fit nearly as well."""
        ahead, left, turn = [
            abs((square - 2 * best * total) / self._weight + best * best) + least * least
            for best, total, square, least in zip(
                self._shift, self._sums, self._squares, _LEAST_SIGMAS
            )
        ]
        east = cos(self._stopped[2]) ** 2
        x, y = ahead * east + left * (1 - east), left * east + ahead * (1 - east)
        return sqrt(x), sqrt(y), radians(sqrt(turn))

    def _knocks(self, passed: "list[tuple[float, float]]") -> "Iterator[tuple[Shift, float]]":
        """The shift that each would have left, and its cost."""
        yield (0, 0, 0), 0
        x_mm, y_mm, heading_rad = self._stopped
        for turn_deg in _TURNS_DEG:
            for pivot_x_mm, pivot_y_mm in [(x_mm, y_mm)] + passed:
                ahead_mm, left_mm = rotated(pivot_x_mm - x_mm, pivot_y_mm - y_mm, -heading_rad)
                swung = rotated(ahead_mm, left_mm, radians(turn_deg))
                yield (ahead_mm - swung[0], left_mm - swung[1], turn_deg), _KNOCK_COST
            for left_mm in _LEFTS_MM:
                yield (0, left_mm, turn_deg), _KNOCK_COST + _DOUBLE_COST
        for slide_mm in _SLIDES_MM:
            for way_deg in range(0, 360, _SLIDE_STEP_DEG):
                yield rotated(slide_mm, 0, radians(way_deg)) + (0,), _KNOCK_COST

    def _offset_of(self, pose: "Pose | Snapshot") -> "Offset":
        x_mm, y_mm, heading_rad = self._stopped
        ahead_mm, left_mm = rotated(pose.x / MM - x_mm, pose.y / MM - y_mm, -heading_rad)
        return ahead_mm, left_mm, pose.heading / RADIAN - heading_rad

    def _pose_at(self, offset: "Offset", shift: "Shift") -> "tuple[float, float, float]":
        x_mm, y_mm, heading_rad = self._stopped
        east_mm, north_mm = rotated(shift[0], shift[1], heading_rad)
        heading_rad += radians(shift[2])
        on_x_mm, on_y_mm = rotated(offset[0], offset[1], heading_rad)
        return x_mm + east_mm + on_x_mm, y_mm + north_mm + on_y_mm, heading_rad + offset[2]

    async def _try(self, shift: "Shift", cost: float, margin: float = 0) -> float:
        """Adds the views' cost, unless that comes to more than `margin` over the least."""
        poses = []
        for offset, _ in self._views:
            x_mm, y_mm, heading_rad = self._pose_at(offset, shift)
            poses.append((int(x_mm * MM), int(y_mm * MM), int(heading_rad * RADIAN)))
        for sensor in self._sensors:
            if cost >= self._least_cost + margin:
                return _NO_FIT
            await pause()
            cost += self._cost_of(sensor, poses)
        if cost < self._least_cost:
            self._shift, self._least_cost = shift, cost
        return cost

    async def _descend(self, steps: "Shift", knock: "Shift", knock_cost: float) -> None:
        """A step aside looks much like a turn, so the two are tried together as well."""
        for ahead, left, turn in ((0, 1, 0), (0, 0, 1), (0, 2, -1), (1, 0, 0)):
            for sign in (1, -1):
                step = (sign * ahead * steps[0], sign * left * steps[1], sign * turn * steps[2])
                before = None
                while self._shift is not before:
                    before = self._shift
                    shift = [at + by for at, by in zip(before, step)]
                    drift = [shift[at] - knock[at] for at in range(3)]
                    await self._try(shift, knock_cost + _squared(drift, _DRIFT_SIGMAS))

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


def rotated(x: float, y: float, angle_rad: float) -> "tuple[float, float]":
    return x * cos(angle_rad) - y * sin(angle_rad), x * sin(angle_rad) + y * cos(angle_rad)
