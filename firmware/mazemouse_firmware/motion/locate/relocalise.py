"""Finds a robot that has been knocked off its line: it backs up, and tries poses on the map."""

from math import cos, degrees, radians, sin

from ...tasks import pause, until
from ..path.builder import PathBuilder
from ..units import MM, RADIAN
from .beam import FARTHEST
from .ray import BLURRED, MAPPED_WALL, NOTHING, UNMAPPED_SIDE
from .response import LOG_ONE, to_log

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...maze.walls import Maze
    from ..runner import MotionRunner
    from .beam import Beam
    from .localiser import Localiser

    # From where the robot stopped, as it reckons: mm ahead, mm left, radians. Then the readings.
    View = tuple[float, float, float, list[int]]
    Shift = tuple[float, float, float]  # of that place: mm ahead, mm left, degrees anticlockwise

_BACK_MM = 55  # there is no room to spin, but the way that it came is clear
_BACKING = (120, 1500)
_VIEWS = 6
_AHEADS_MM = (0, -15, 15, -30, 30)
_LEFTS_MM = (0, -14, 14, -28, 28, -42, 42)
_TURNS_DEG = (0, -10, 10, -20, 20)
_FINER_STEPS = ((10, 6, 4), (5, 3, 2), (3, 1.5, 1))
_SHIFT_SIGMAS = (16, 22, 13)

# A reading's cost is its squared error in sigmas, up to a limit.
_READING_SIGMA = 0.14 * LOG_ONE
_MOST_COST, _UNTOLD_COST = 6.0, 1.3
_FAINT_MM = 150  # what a beam that meets nothing reads less than
_MOST_MEAN_COST = 2.2


async def relocalise(runner: "MotionRunner", localiser: "Localiser") -> bool:
    """Call at rest. Sets the pose and leaves the tick stopped, or is False if no pose fits."""
    pose, maze = runner.control.pose, runner.maze
    runner.halt()
    stopped = (pose.x / MM, pose.y / MM, pose.heading / RADIAN)
    views = await _back_up(runner, stopped)
    runner.halt()

    fit = _Fit(localiser.beams, maze, stopped, views)
    for ahead_mm in _AHEADS_MM:
        for left_mm in _LEFTS_MM:
            for turn_deg in _TURNS_DEG:
                await fit.try_shift((ahead_mm, left_mm, turn_deg))
    for steps in _FINER_STEPS:
        await fit.descend(steps)
    if fit.cost > _MOST_MEAN_COST * len(views) * len(localiser.beams):
        return False
    pose.set(*fit.pose_at(_view(stopped, pose.x, pose.y, pose.heading, []), fit.shift))
    localiser.filter.locate(6, 6, radians(3))
    return True


async def _back_up(runner: "MotionRunner", stopped: "tuple[float, float, float]") -> "list[View]":
    control, snapshot = runner.control, runner.control.snapshot
    builder = PathBuilder(stopped[0], stopped[1], degrees(stopped[2]))
    runner.start(builder.straight(-_BACK_MM, *_BACKING))
    views = []
    for left_to_take in range(_VIEWS, 0, -1):
        await runner.wait_until_within(_BACK_MM * (left_to_take - 0.7) / (_VIEWS - 0.5))
        snapshot.sensor, snapshot.is_wanted = runner.layout.front, True
        await until(lambda: not snapshot.is_wanted or control.is_resting())
        readings = list(snapshot.readings)
        views.append(_view(stopped, snapshot.x, snapshot.y, snapshot.heading, readings))
    await runner.wait_for_rest()
    return views


def _view(
    stopped: "tuple[float, float, float]", x: int, y: int, heading: int, readings: "list[int]"
) -> "View":
    east_mm, north_mm = x / MM - stopped[0], y / MM - stopped[1]
    ahead_mm, left_mm = _rotated(east_mm, north_mm, -stopped[2])
    return ahead_mm, left_mm, heading / RADIAN - stopped[2], readings


def _rotated(x: float, y: float, angle_rad: float) -> "tuple[float, float]":
    return x * cos(angle_rad) - y * sin(angle_rad), x * sin(angle_rad) + y * cos(angle_rad)


class _Fit:
    """Keeps the `shift` of least `cost` among those that it is given to try."""

    def __init__(
        self,
        beams: "list[Beam]",
        maze: "Maze",
        stopped: "tuple[float, float, float]",
        views: "list[View]",
    ) -> None:
        self.shift: "Shift" = (0, 0, 0)
        self.cost = 1e9
        self._beams, self._maze, self._stopped, self._views = beams, maze, stopped, views
        self._log_faint = [to_log(beam.reading_at(_FAINT_MM) + beam.noise) for beam in beams]

    def pose_at(self, view: "View", shift: "Shift") -> "tuple[float, float, float]":
        x_mm, y_mm, heading_rad = self._stopped
        east_mm, north_mm = _rotated(shift[0], shift[1], heading_rad)
        heading_rad += radians(shift[2])
        on_x_mm, on_y_mm = _rotated(view[0], view[1], heading_rad)
        return x_mm + east_mm + on_x_mm, y_mm + north_mm + on_y_mm, heading_rad + view[2]

    async def try_shift(self, shift: "Shift") -> bool:
        cost = sum([(part / sigma) ** 2 for part, sigma in zip(shift, _SHIFT_SIGMAS)])
        for view in self._views:
            await pause()
            x_mm, y_mm, heading_rad = self.pose_at(view, shift)
            for beam, log_faint in zip(self._beams, self._log_faint):
                beam.start_from(int(x_mm * MM), int(y_mm * MM), int(heading_rad * RADIAN))
                cost += self._cost(beam, view[3][beam.sensor], log_faint)
            if cost >= self.cost:
                return False
        self.shift, self.cost = shift, cost
        return True

    async def descend(self, steps: "Shift") -> None:
        """A step aside looks much like a turn, so the two are tried together as well."""
        for ahead, left, turn in ((0, 1, 0), (0, 0, 1), (0, 2, -1), (1, 0, 0)):
            for sign in (1, -1):
                is_better = True
                while is_better:
                    at = self.shift
                    is_better = await self.try_shift(
                        (
                            at[0] + sign * ahead * steps[0],
                            at[1] + sign * left * steps[1],
                            at[2] + sign * turn * steps[2],
                        )
                    )

    def _cost(self, beam: "Beam", reading: int, log_faint: int) -> float:
        found, log_reading = beam.ray.follow(self._maze, FARTHEST), to_log(reading)
        as_open = max(log_reading - log_faint, 0)
        if found == NOTHING:
            error = as_open
        elif found in (MAPPED_WALL, UNMAPPED_SIDE, BLURRED):
            error = log_reading - beam.log_reading()
            if found == BLURRED:  # it may read anything up to a wall's reading
                return min(_UNTOLD_COST + (max(error, 0) / _READING_SIGMA) ** 2 / 4, _MOST_COST)
            if found == UNMAPPED_SIDE and abs(error) > as_open + _READING_SIGMA:
                error = as_open + round(_READING_SIGMA)
        else:
            return _MOST_COST
        return min((error / _READING_SIGMA) ** 2, _MOST_COST)
