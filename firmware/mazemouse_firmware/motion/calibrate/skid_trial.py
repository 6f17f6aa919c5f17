"""Measures the tyres' grip: the robot runs at a wall, stops its wheels short, and slides on.

A body that slides from a speed v to rest in a length s has a grip of v**2 / (2 s). The encoders
miss most of that slide, so the front sensor measures it, against two readings taken before.
"""

from math import sqrt

from ...maze.directions import STEP_X, STEP_Y, opposite
from ..units import CELL_MM, MM, WALL_FACE_MM

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...profile import Profile
    from ...record_types import MeasuredLimits
    from ..navigator import Navigator
    from ..path.segment import Segment
    from ..runner import MotionRunner

_MOST_MM_S, _LEAST_MM_S = 560, 400  # from any slower, the slide is too short to measure
_MOTOR_SHARE = 0.85  # of full speed, which takes long to reach
_LOCKING_MM_S2 = 14_000  # of the wheels, which no tyre can follow
# Of the grip that the search has been using. On a floor with less, it would not have got here.
_GENTLE_SHARE = 0.6
_RUN_UP_MM, _LONGEST_SLIDE_MM = 80, 64
_STEP_BACK_MM = 20  # after the slide, so that the gearbox's slack is as it was before
# From the nose to the wall: after the longest slide, and for the first two readings.
_LEAST_GAP_MM, _NEAR_GAP_MM, _FAR_GAP_MM = 6, 38, 70
_ROOM_MM = 4 * _LEAST_GAP_MM + _LONGEST_SLIDE_MM + _RUN_UP_MM  # in two cells, besides the body
_LIGHT_MS, _RANGING_MS = 60, 300  # for a reading
_LEAST_CHANGE = 0.12  # from the near reading to the far, or there is no wall
_MOST_SIGMA_MM = 2.5  # of a reading
_USUAL_SLIP_MM = 20
_SKID_SIGMA_MM, _SKID_SIGMA_MRAD = 3, 12


async def measure_grip(
    runner: "MotionRunner", navigator: "Navigator", profile: "Profile", measured: "MeasuredLimits"
) -> None:
    """Adds it to what is `measured`, from rest in the middle of a cell, and queues the way back.

    A robot that is too slow, has no room or has too noisy a sensor measures nothing. Nor does one
    that might tip over, or that a user's own controller drives.
    """
    maze, cell, pace = runner.maze, navigator.cell, navigator.pace
    gentle_mm_s2, control = _GENTLE_SHARE * pace.grip_mm_s2, profile.get("control", {})
    top_mm_s = min(_MOST_MM_S, pace.wheel_mm_s, _MOTOR_SHARE * runner.full_speed_mm_s())
    mm_s = min(top_mm_s, sqrt(2 * gentle_mm_s2 * _LONGEST_SLIDE_MM))
    ways = [
        way
        for way in [(navigator.heading + quarters) % 4 for quarters in (0, 1, 3, 2)]
        if maze.is_wall(cell, way) and maze.is_open(cell, opposite(way))
        if (cell, way) not in maze.rim_gaps
    ]
    body = profile["body"]
    if not ways or body["nose_mm"] + body["tail_mm"] + _ROOM_MM > CELL_MM + 2 * WALL_FACE_MM:
        return
    if mm_s < _LEAST_MM_S or "most_accel_mm_s2" in control or "controller" in control:
        return
    navigator.face(ways[0])
    await navigator.stop()
    if runner.is_lost:
        return
    runner.allow_stops(False)
    runner.localiser.maze = None
    middle_gap_mm = WALL_FACE_MM - body["nose_mm"]
    trial = _Trial(runner, navigator, middle_gap_mm, mm_s, gentle_mm_s2)
    slide_mm = await trial.slide_mm()
    if slide_mm:
        measured["grip_mm_s2"] = round(mm_s**2 / (2 * slide_mm))
    trial.drive_to(middle_gap_mm)
    runner.localiser.follow(maze)


class _Trial:
    """Back and forth before one wall. A gap is from the nose to that wall."""

    def __init__(
        self,
        runner: "MotionRunner",
        navigator: "Navigator",
        gap_mm: float,
        mm_s: float,
        mm_s2: float,
    ) -> None:
        self._runner, self._builder = runner, navigator.builder()
        self._east, self._north = STEP_X[navigator.heading], STEP_Y[navigator.heading]
        self._path_gap_mm = gap_mm  # where the builder is
        self._mm_s, self._mm_s2 = mm_s, mm_s2

    async def slide_mm(self) -> "float | None":
        """It errs on the long side, by one sigma."""
        near_gap_mm, near, near_sigma = await self._read_at(_NEAR_GAP_MM)
        far_gap_mm, far, far_sigma = await self._read_at(_FAR_GAP_MM)
        if far - near < _LEAST_CHANGE * far:
            return None
        mm_per_unit = (far_gap_mm - near_gap_mm) / (far - near)
        sigma_mm = mm_per_unit * (near_sigma + far_sigma)
        if sigma_mm > _MOST_SIGMA_MM:  # and it would not know where the slide had left it
            return None

        locking_gap_mm = _LEAST_GAP_MM + _LONGEST_SLIDE_MM
        self.drive_to(locking_gap_mm + _RUN_UP_MM)
        self.drive_to(locking_gap_mm)
        stop = self.drive_to(locking_gap_mm - self._mm_s**2 / (2 * _LOCKING_MM_S2), _LOCKING_MM_S2)
        stop.length = 0  # or the motors would chatter, from making up the last millimetre so hard
        await self._runner.wait_for_rest()
        rolled_mm = locking_gap_mm - self._gap_mm()

        gap_mm, found, _ = await self._read_at(self._path_gap_mm + _STEP_BACK_MM)
        slipped_mm = gap_mm - near_gap_mm - mm_per_unit * (found - near)
        is_sound = -_SKID_SIGMA_MM < slipped_mm < _LONGEST_SLIDE_MM  # or the sensor has just failed
        self._move_pose(slipped_mm if is_sound else _USUAL_SLIP_MM)
        return rolled_mm + slipped_mm + sigma_mm if is_sound else None

    def drive_to(self, gap_mm: float, mm_s2: float = 0) -> "Segment":
        length_mm, self._path_gap_mm = self._path_gap_mm - gap_mm, gap_mm
        segment = self._builder.straight(length_mm, self._mm_s, mm_s2 or self._mm_s2)
        self._runner.queue([segment])
        return segment

    def _gap_mm(self) -> float:
        """By the encoders."""
        pose, builder = self._runner.control.pose, self._builder
        ahead_mm = self._east * (pose.x / MM - builder.x_mm)
        return self._path_gap_mm - ahead_mm - self._north * (pose.y / MM - builder.y_mm)

    async def _read_at(self, gap_mm: float) -> "tuple[float, float, float]":
        """The gap at which it stopped, a figure that grows in step with that, and its sigma."""
        model, hardware = self._runner.model, self._runner.hardware
        self.drive_to(gap_mm)
        await self._runner.wait_for_rest()
        wait_ms = _RANGING_MS if model.measures_range else _LIGHT_MS
        began_ms, count, total, squares, last = hardware.clock.now_ms(), 0, 0, 0.0, None
        while hardware.clock.since_ms(began_ms) < wait_ms:
            await hardware.clock.wait_ms(2)
            for _ in range(4):
                hardware.sensors.sample(1 << model.front)
                reading = hardware.sensors.readings[model.front]
                if reading != last:  # a ranger repeats itself until it has another
                    count, total, last = count + 1, total + reading, reading
                    squares += float(reading) ** 2
        mean = max(total / count, 1)
        sigma = sqrt(max(squares / count - mean**2, 0) / count)
        if model.measures_range:
            return self._gap_mm(), mean, sigma
        # Light falls off as the square of the range.
        return self._gap_mm(), mean**-0.5, sigma / 2 * mean**-1.5

    def _move_pose(self, slipped_mm: float) -> None:
        """And the path with it, by what the encoders have missed."""
        pose = self._runner.control.pose
        pose.x += round(MM * self._east * slipped_mm)
        pose.y += round(MM * self._north * slipped_mm)
        self._builder.move(slipped_mm)
        self._path_gap_mm -= slipped_mm
        self._runner.model.filter.inflate_covariance(_SKID_SIGMA_MM, _SKID_SIGMA_MRAD)
