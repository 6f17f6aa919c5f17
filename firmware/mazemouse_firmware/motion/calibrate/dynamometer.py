"""Measures the motors and the track by spinning in the start cell, with the tick stopped."""

from math import pi

from ..tick.wheel_controller import YAW_SHARE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...profile import Profile
    from ...record_types import Adjustments
    from ..runner import MotionRunner

_FULL_DUTY = 65535
_FASTEST_MM_S = 900  # at the wheels. Any faster, and a spin skids outwards
_GENTLE_MM_S = 140
_STEPS = 6  # of duty: each is small enough for the tyres to grip
_SETTLE_TIME_CONSTANTS = 6
_STEADY_MS = 300
_TIMED_TURNS = 3
_MOST_IMBALANCE = 0.3
_MOST_CREEP_MM = 12
_STALLED_MOMENTS = 75


class Dynamometer:
    """Begin and end at rest in the middle of the cell, on the same heading."""

    def __init__(self, runner: "MotionRunner", profile: "Profile") -> None:
        self._runner = runner
        self._hardware = runner.hardware
        self._motors, wheels = profile["motors"], profile["wheels"]
        self._count_mm: float = pi * wheels["diameter_mm"] / wheels["counts_per_turn"]
        self._turn_mm: float = pi * wheels["track_mm"]
        self._full_mm_s: float = self._motors["speed_mm_s_per_v"] * self._motors["battery_v"]
        self._front = runner.layout.front
        self._duty = 0.0
        self._idle_moments = 0
        self._spun_mm = self._crept_mm = 0.0  # the wheels' travel: opposite ways, and alike

    async def measure(self) -> "Adjustments":
        """Adjustments to the profile. Speed is linear in duty, so full duty need not be reached."""
        self._hardware.left_encoder.moved()
        self._hardware.right_encoder.moved()
        full_mm_s, dead_duty, lag_s = await self._climb()
        self._duty = dead_duty + _GENTLE_MM_S / full_mm_s
        await self._spin_for(4 * lag_s)
        self._turn_mm = await self._time_turns()
        await self._finish_turn(_GENTLE_MM_S * lag_s)
        battery_v = self._motors["battery_v"]
        motors = {
            "speed_mm_s_per_v": round(full_mm_s / battery_v, 1),
            "dead_band_v": round(max(dead_duty, 0) * battery_v, 3),
            "time_constant_s": round(lag_s / YAW_SHARE, 4),
        }
        return {"motors": motors, "wheels": {"track_mm": round(self._turn_mm / pi, 2)}}

    async def _climb(self) -> "tuple[float, float, float]":
        """Step the duty up and down. Gives speed for each unit of duty, dead band and lag."""
        settle_s = _SETTLE_TIME_CONSTANTS * self._motors["time_constant_s"]
        duties, speeds, shortfall_mm = [], [], 0.0
        stride = min(_FASTEST_MM_S / self._full_mm_s, 0.95) / _STEPS
        for step in range(1, _STEPS + 1):
            self._duty = step * stride
            rising_mm, rising_s = await self._spin_for(settle_s)
            steady_mm, steady_s = await self._spin_for(_STEADY_MS / 1000)
            duties.append(self._duty)
            speeds.append(steady_mm / steady_s)
            # A motor that takes up a new speed falls behind by its time constant times the change.
            shortfall_mm += speeds[-1] * rising_s - rising_mm
        for step in range(_STEPS - 1, 0, -1):
            self._duty = step * stride
            await self._spin_for(settle_s / 3)

        slope, offset = _fit_line(duties, speeds)
        if not (self._full_mm_s / 3 < slope < self._full_mm_s * 3 and shortfall_mm > 0):
            raise self._runner.crash("the wheels do not turn as the profile says they should")
        return slope, -offset / slope, shortfall_mm / speeds[-1]

    async def _time_turns(self) -> float:
        """The wheels' travel in one turn, between sights of the same wall's end."""
        sensors, end_mm = self._hardware.sensors, self._spun_mm + self._turn_mm
        brightest = 0
        while self._spun_mm < end_mm:
            await self._spin()
            brightest = max(brightest, sensors.readings[self._front])
        edges_mm, was_bright = [], False
        end_mm += (_TIMED_TURNS + 1.5) * self._turn_mm
        while self._spun_mm < end_mm:
            await self._spin()
            if sensors.readings[self._front] > brightest / 2:
                was_bright = True
            elif was_bright and sensors.readings[self._front] < brightest / 6:
                was_bright = False
                edges_mm.append(self._spun_mm)

        turn_mm = self._turn_mm
        for turns in range(1, _TIMED_TURNS + 1):
            guesses_mm = [(edge_mm - edges_mm[0]) / turns for edge_mm in edges_mm[1:]]
            guesses_mm = [mm for mm in guesses_mm if abs(mm / turn_mm - 1) < 0.2 / turns]
            if not guesses_mm:
                raise self._runner.crash("the front sensor sees no wall and opening to turn by")
            turn_mm = guesses_mm[0]
        return turn_mm

    async def _finish_turn(self, coast_mm: float) -> None:
        end_mm = ((self._spun_mm + coast_mm) // self._turn_mm + 1) * self._turn_mm
        while self._spun_mm + coast_mm < end_mm:
            await self._spin()
        self._hardware.stop_motors()
        await self._hardware.clock.wait_ms(_STEADY_MS)

    async def _spin_for(self, duration_s: float) -> "tuple[float, float]":
        """Gives the distance and the time that it really was."""
        clock = self._hardware.clock
        began_ms, began_mm = clock.now_ms(), self._spun_mm
        while clock.since_ms(began_ms) < 1000 * duration_s:
            await self._spin()
        return self._spun_mm - began_mm, clock.since_ms(began_ms) / 1000

    async def _spin(self) -> None:
        """A moment of it. The weaker motor gets more of the duty, to keep to the spot."""
        hardware = self._hardware
        imbalance = max(min(self._crept_mm / _MOST_CREEP_MM, _MOST_IMBALANCE), -_MOST_IMBALANCE)
        hardware.left_motor.drive(-round(_FULL_DUTY * self._duty * (1 + imbalance)))
        hardware.right_motor.drive(round(_FULL_DUTY * self._duty * (1 - imbalance)))
        await self._hardware.clock.wait_ms(1)
        hardware.sensors.sample(1 << self._front)
        left, right = hardware.left_encoder.moved(), hardware.right_encoder.moved()
        self._spun_mm += (right - left) * self._count_mm / 2
        self._crept_mm += (right + left) * self._count_mm / 2
        self._idle_moments = 0 if right - left > 0 else self._idle_moments + 1
        if self._idle_moments > _STALLED_MOMENTS or abs(self._crept_mm) > _MOST_CREEP_MM:
            raise self._runner.crash("the wheels have stalled")


def _fit_line(xs: "list[float]", ys: "list[float]") -> "tuple[float, float]":
    """The slope and the offset, by least squares."""
    mean_x, mean_y = sum(xs) / len(xs), sum(ys) / len(ys)
    slope = sum([(x - mean_x) * y for x, y in zip(xs, ys)]) / sum([(x - mean_x) ** 2 for x in xs])
    return slope, mean_y - slope * mean_x
