"""Finding its feet in the start cell: square up to the wall, then turn once and look round."""

from array import array
from math import pi, radians

from ...maze.geometry import WALL_FACE_MM
from ..units import RADIAN, TURN, to_angle, wrapped
from .calibration import begin_fit, fitted_calibration, nominal_calibration, walls_around
from .fit import AHEAD_MM, HEADING_RAD, LEFT_MM, TURN_SCALE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...profile import Profile
    from ...record_types import Calibration
    from ..path.builder import PathBuilder
    from ..runner import MotionRunner
    from .fit import CalibrationFit

_PRESS_MM_S = 75
_PRESS_MM = 8  # of the wheels: enough to close the gap and pull the tail flat
_PRESS_MS = 350
_SETTLE_MS = 120
_GYRO_SAMPLES = 96
_GENTLE = (200, 1500)  # mm/s and mm/s/s, at which the tyres do not skid
_MOST_MISFIT = 0.15
_SENSOR_NAMES = ("left", "front", "right")


class StartSequence:
    """After `carry_out`, the robot is at rest in the middle of the cell and steers by the map."""

    def __init__(
        self, runner: "MotionRunner", profile: "Profile", calibration: "Calibration | None"
    ) -> None:
        self.calibration = calibration or nominal_calibration(profile)
        self.calibrated = False
        self.walls = [False] * 4  # anticlockwise from ahead
        self._runner = runner
        self._profile = profile
        self._overturn_rad = 0.0

    async def carry_out(self, centre: "PathBuilder", calibrate: bool) -> None:
        runner = self._runner
        await self.go_to_middle(centre)
        samples = await self._look_round(centre)

        front_mm = WALL_FACE_MM - self._profile["sensors"]["front_x_mm"]
        self.walls = walls_around(
            samples, runner.localiser.beams[runner.layout.front].reading_at(front_mm)
        )
        self.calibrated = calibrate and any(self.walls)
        fit = begin_fit(self._profile, self.walls, self.calibration, self.calibrated)
        await fit.fit(samples)
        self._check(fit)
        if self.calibrated:
            self.calibration = fitted_calibration(fit, self.calibration)
            self._apply_calibration()
        self._adopt_pose(fit, centre)

    async def go_to_middle(self, centre: "PathBuilder") -> None:
        runner, pose = self._runner, self._runner.control.pose
        self._apply_calibration()
        pose.set(centre.x_mm, centre.y_mm, radians(centre.heading_deg))
        if self._profile["gyro"]["fitted"] and not runner.hardware.gyro:
            raise runner.crash("the gyro does not answer")
        await self._square_up()
        await self._zero_gyro()
        backed_mm = WALL_FACE_MM - self._profile["body"]["tail_mm"]
        centre.move(-backed_mm)
        pose.set(centre.x_mm, centre.y_mm, radians(centre.heading_deg))
        runner.start(centre.straight(backed_mm, *_GENTLE))
        await runner.wait_for_rest()

    def _apply_calibration(self) -> None:
        control, calibration = self._runner.control, self.calibration
        control.pose.scale_turns(calibration["turn_scale"])
        for sensor, beam in enumerate(self._runner.localiser.beams):
            beam.calibrate(calibration["gains"][sensor], radians(calibration["aims_deg"][sensor]))

    async def _square_up(self) -> None:
        """Back onto the wall with no steering, so that the wall sets the heading."""
        runner, hardware = self._runner, self._runner.hardware
        motors, wheels = self._profile["motors"], self._profile["wheels"]
        volts = _PRESS_MM_S / motors["speed_mm_s_per_v"] + motors["dead_band_v"]
        counts = 2 * _PRESS_MM * wheels["counts_per_turn"] / (pi * wheels["diameter_mm"])
        encoders = (hardware.left_encoder, hardware.right_encoder)
        for encoder in encoders:
            encoder.moved()
        for motor in (hardware.left_motor, hardware.right_motor):
            motor.drive(-round(65535 * volts / motors["battery_v"]))
        began_ms = hardware.clock.now_ms()
        while counts > 0 and hardware.clock.since_ms(began_ms) < _PRESS_MS:
            await runner.hardware.clock.wait_ms(1)
            counts -= sum([abs(encoder.moved()) for encoder in encoders])
        hardware.stop_motors()
        await runner.hardware.clock.wait_ms(_SETTLE_MS)

    async def _zero_gyro(self) -> None:
        pose = self._runner.control.pose
        if pose.gyro:
            total = 0
            for _ in range(_GYRO_SAMPLES):
                total += pose.gyro.rate()
                await self._runner.hardware.clock.wait_ms(1)
            pose.set_gyro_bias(total / _GYRO_SAMPLES)

    async def _look_round(self, builder: "PathBuilder") -> "array[float]":
        """Turn once. Gives the samples that a CalibrationFit takes."""
        runner, pose = self._runner, self._runner.control.pose
        snapshot = runner.control.snapshot
        began = to_angle(radians(builder.heading_deg))
        runner.queue([builder.spin(360, self._profile["wheels"]["track_mm"], *_GENTLE)])

        samples = array("f")
        snapshot.sensor, snapshot.is_wanted = runner.layout.front, True
        while not runner.control.is_resting():
            await runner.hardware.clock.wait_ms(1)
            if not snapshot.is_wanted:
                turned_rad = (snapshot.heading - began) % TURN / RADIAN
                if len(samples) >= 40 or turned_rad < pi:  # else it began a hair clockwise
                    samples.extend(array("f", [turned_rad] + list(snapshot.readings)))
                snapshot.is_wanted = True
        self._overturn_rad = wrapped(pose.heading - began) / RADIAN
        return samples

    def _check(self, fit: "CalibrationFit") -> None:
        if not any(self.walls):
            return
        for name, used in zip(_SENSOR_NAMES, fit.used):
            if not used:
                raise self._runner.crash(f"the {name} sensor cannot read the start cell's walls")
        if fit.misfit > _MOST_MISFIT:
            raise self._runner.crash("the readings do not fit a start cell")

    def _adopt_pose(self, fit: "CalibrationFit", centre: "PathBuilder") -> None:
        control, values = self._runner.control, fit.values
        centre.move(values[AHEAD_MM])
        centre.move(values[LEFT_MM], 90)
        turned_rad = (2 * pi + self._overturn_rad) * values[TURN_SCALE]
        heading_rad = radians(centre.heading_deg) + values[HEADING_RAD] + turned_rad
        control.pose.set(centre.x_mm, centre.y_mm, heading_rad)
        sigmas = (1.5, radians(0.5)) if self.walls[2] else (4, radians(1.2))
        self._runner.localiser.start(self._runner.maze, *sigmas)
