"""What one light sensor should read according to the map, and what a difference means."""

from math import degrees, radians

from ...const import const
from ...maze.directions import STEP_X, STEP_Y
from ..units import COSINE, RADIAN, SINE, table_step, to_angle, wrapped
from .kalman import SLOPE_ONE
from .pose_filter import FILTER_RADIAN, HEADING, X, Y, to_tick_angle
from .ray import BLURRED, MAPPED_WALL, NOTHING, OUTSIDE, RAY_MM, RAY_ONE, Ray
from .response import FALLOFF_ONE, LOG_ONE, from_log, to_log

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...drivers.rangers.mount import Mount
    from ...maze.walls import Maze
    from ..tick.snapshot import SensorSnapshot
    from .pose_filter import PoseFilter
    from .response import Response

# What `compare` makes of a reading.
NO_VERDICT, FITS, TOO_BRIGHT, TOO_DARK = range(4)

NEAREST = 42 * RAY_MM  # any nearer, and the reading may fold back
FARTHEST = 180 * RAY_MM

_OBSTACLE_MM = const(115)  # where the map shows nothing, a wall as near as this is a surprise
_BLURRED_SHARE = const(750)  # of the distance, in Q10: the nearest that a post may be
_SINE_BITS = const(14)
# These bring each derivative to the filter's Q6, from the units of its terms.
_NEARING_SHIFT, _AIM_SHIFT, _LEVER_SHIFT = 4, 8, 12

# Sigmas, and other parts of a reading.
_SHADE = round(0.055 * LOG_ONE)  # of one wall against another
_SHADE_DRIFT = round(0.008 * LOG_ONE)  # from one reading to the next, as the model is not exact
_MISFIT = round(0.02 * LOG_ONE)
_SHEEN_MISFIT = round(0.10 * LOG_ONE)  # more, where the sheen is fading
_ALWAYS_BELIEVED = round(0.33 * LOG_ONE)
_LEAST_SIGNAL = const(2)  # times the noise
_SURELY_OPEN = const(3)  # times less than a wall would read
_NEW_VIEW = const(160)  # a change in the sine of the incidence, 9 degrees, in Q10


class Beam:
    """Its `level`, its aim and the shade of the wall before it are states of a Kalman filter.

    `noise` is the sigma of a reading with no light, and `ceiling` the most that can be trusted.
    `expected` is what the last reading should have been: 0 for no wall, and -1 for no verdict.
    """

    def __init__(self, sensor: int, mount: "Mount", response: "Response") -> None:
        self.sensor = sensor
        self.ray = Ray(mount)
        self.noise = self.ceiling = self.expected = 0
        self._response = response
        self._side = self._sin_incidence = 0  # of the wall whose shade is held

    def join_shade(self, pose_filter: "PoseFilter") -> None:
        self._filter, self._kalman = pose_filter, pose_filter.kalman
        self._shade = self._kalman.add_state(0, _SHADE)

    def join(self, level: float, aim_deg: float, level_doubt: float, aim_doubt_deg: float) -> None:
        """`level` is the reading of a matt wall, square on, at the reference distance."""
        kalman = self._kalman
        self._level = kalman.add_state(to_log(round(level)), round(LOG_ONE * level_doubt))
        self.aim_state = kalman.add_state(
            round(FILTER_RADIAN * radians(aim_deg)), round(FILTER_RADIAN * radians(aim_doubt_deg))
        )
        self.ray.aim = to_angle(radians(aim_deg))

    def level(self) -> int:
        return from_log(self._kalman.values[self._level])

    def aim_deg(self) -> float:
        return degrees(self.ray.aim / RADIAN)

    def reading_at(self, distance_mm: float) -> int:
        """Square on."""
        return from_log(self._log_reading(round(RAY_MM * distance_mm), RAY_ONE, 0))

    def log_reading(self) -> int:
        """Of the wall that the ray has met, were it of the usual shade."""
        ray = self.ray
        return self._log_reading(max(ray.distance, NEAREST), ray.cos_incidence, ray.sin_incidence)

    def start_from(self, x: int, y: int, heading: int) -> None:
        self.ray.aim = to_tick_angle(self._kalman.values[self.aim_state])
        self.ray.start_from(x, y, heading)

    def start_behind(self, snapshot: "SensorSnapshot", back: int, heading: int) -> None:
        """From where the robot was, `back` before the snapshot, when it had that heading."""
        midway = table_step(heading + wrapped(snapshot.heading - heading) // 2)
        x = snapshot.x - ((back * COSINE[midway]) >> _SINE_BITS)
        self.start_from(x, snapshot.y - ((back * SINE[midway]) >> _SINE_BITS), heading)

    def compare(self, reading: int, maze: "Maze") -> int:
        """Follow the ray through the map, and teach the filter if the reading FITS a wall."""
        ray = self.ray
        found = ray.follow(maze, FARTHEST)
        self.expected = 0 if found == NOTHING else -1
        if found == NOTHING:
            return self._against(reading, _OBSTACLE_MM)
        if found == OUTSIDE:
            return TOO_BRIGHT
        if ray.distance < NEAREST:
            return NO_VERDICT
        if found == BLURRED:
            nearest_mm = ray.distance * _BLURRED_SHARE // (RAY_MM * RAY_ONE)
            return self._against(reading, min(nearest_mm, _OBSTACLE_MM))

        self._note_wall()
        log_expected = self.log_reading() + self._kalman.values[self._shade]
        expected = from_log(log_expected)
        if found == MAPPED_WALL:
            self.expected = expected
        elif expected > _SURELY_OPEN * reading:
            return NO_VERDICT
        if expected < _LEAST_SIGNAL * self.noise or min(reading, expected) > self.ceiling:
            return NO_VERDICT
        return self._learn(to_log(reading) - log_expected, expected, found == MAPPED_WALL)

    def _against(self, reading: int, nearest_mm: int) -> int:
        """Where all that the map shows is that nothing is nearer than this."""
        return TOO_BRIGHT if reading - 3 * self.noise > self.reading_at(nearest_mm) else NO_VERDICT

    def _log_reading(self, distance: int, cos_incidence: int, sin_incidence: int) -> int:
        loss = self._response.loss(distance, cos_incidence, sin_incidence)
        return self._kalman.values[self._level] - loss

    def _note_wall(self) -> None:
        """Another wall has a shade of its own. So, in effect, has this one from a new angle."""
        ray = self.ray
        side = 4 * ray.cell + ray.way
        if side != self._side or abs(ray.sin_incidence - self._sin_incidence) > _NEW_VIEW:
            self._side, self._sin_incidence = side, ray.sin_incidence
            self._kalman.restart(self._shade, 0, _SHADE)
        else:
            self._kalman.widen(self._shade, _SHADE_DRIFT * _SHADE_DRIFT)

    def _learn(self, innovation: int, expected: int, is_mapped: bool) -> int:
        self._filter.predict()
        self._note_slopes()
        share = self._response.sheen_share
        misfit = _MISFIT + _SHEEN_MISFIT * min(share, RAY_ONE - share) // RAY_ONE
        sigma = self._kalman.weigh(misfit + LOG_ONE * self.noise // expected)
        if innovation > max(_ALWAYS_BELIEVED, 3 * sigma):
            return TOO_BRIGHT
        if -innovation > max(_ALWAYS_BELIEVED, (3 if is_mapped else 2) * sigma):
            return TOO_DARK if is_mapped else NO_VERDICT
        self.expected = expected
        self._kalman.update(innovation, sigma)
        return FITS

    def _note_slopes(self) -> None:
        """The derivatives of the response, where distance = gap / cos(incidence)."""
        kalman, ray, falloff = self._kalman, self.ray, self._response.falloff
        to_x, to_y = STEP_X[ray.way], STEP_Y[ray.way]
        by_nearing = (falloff << _NEARING_SHIFT) // ray.gap  # falloff / gap
        by_aim = (-(falloff + FALLOFF_ONE) * ray.sin_incidence // ray.cos_incidence) >> _AIM_SHIFT
        by_lever = (by_nearing * (ray.lever_x * to_y - ray.lever_y * to_x)) >> _LEVER_SHIFT
        kalman.depends_on(X, by_nearing * to_x)
        kalman.depends_on(Y, by_nearing * to_y)
        kalman.depends_on(HEADING, by_aim + by_lever)
        kalman.depends_on(self.aim_state, by_aim)
        kalman.depends_on(self._level, SLOPE_ONE)
        kalman.depends_on(self._shade, SLOPE_ONE)
        self._response.note_slopes()
