"""Finding its feet in the start cell: square up to the wall, then turn once and look round."""

from array import array
from math import pi, radians

from ...planning.turns import WALL_FACE_MM
from ..tick.snapshot import FRONT
from ..units import RADIAN, TURN, to_angle, wrapped
from .calibration import begin_survey, fitted_calibration, nominal_calibration, walls_around
from .fit import AHEAD_MM, HEADING_RAD, LEFT_MM, TURN_SCALE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..path.segment import Pen
    from ..runner import Pilot
    from .fit import Survey

_PRESS_MM_S = 75
_PRESS_MM = 8  # of the wheels: enough to close the gap and pull the tail flat
_PRESS_MS = 350
_SETTLE_MS = 120
_GYRO_SAMPLES = 96
_GENTLE = (200, 1500)  # mm/s and mm/s/s, at which the tyres do not skid
_MOST_MISFIT = 0.15
_SENSOR_NAMES = ("left", "front", "right")


class Placing:
    """After `carry_out`, the robot is at rest in the middle of the cell and steers by the map."""

    def __init__(
        self, pilot: "Pilot", profile: "dict[str, Any]", calibration: "dict[str, Any] | None"
    ) -> None:
        self.calibration = calibration or nominal_calibration(profile)
        self.calibrated = False
        self.walls = [False] * 4  # anticlockwise from ahead
        self._pilot = pilot
        self._profile = profile
        self._overturn_rad = 0.0

    def carry_out(self, centre: "Pen", calibrate: bool) -> None:
        pilot = self._pilot
        self.go_to_middle(centre)
        samples = self._look_round(centre)

        front_mm = WALL_FACE_MM - self._profile["sensors"]["front_x_mm"]
        self.walls = walls_around(samples, pilot.locator.beams[FRONT].reading_at(front_mm))
        self.calibrated = calibrate and any(self.walls)
        survey = begin_survey(self._profile, self.walls, self.calibration, self.calibrated)
        survey.fit(samples, pilot.attend)
        self._check(survey)
        if self.calibrated:
            self.calibration = fitted_calibration(survey, self.calibration)
            self._apply_calibration()
        self._adopt_pose(survey, centre)

    def go_to_middle(self, centre: "Pen") -> None:
        pilot, pose = self._pilot, self._pilot.control.pose
        self._apply_calibration()
        pose.set(centre.x_mm, centre.y_mm, radians(centre.heading_deg))
        if self._profile["gyro"]["fitted"] and not pilot.hardware.gyro:
            raise pilot.crash("the gyro does not answer")
        self._square_up()
        self._zero_gyro()
        backed_mm = WALL_FACE_MM - self._profile["body"]["tail_mm"]
        centre.move(-backed_mm)
        pose.set(centre.x_mm, centre.y_mm, radians(centre.heading_deg))
        pilot.start(centre.straight(backed_mm, *_GENTLE))
        pilot.wait_for_rest()

    def _apply_calibration(self) -> None:
        control, calibration = self._pilot.control, self.calibration
        control.pose.scale_turns(calibration["turn_scale"])
        for sensor, beam in enumerate(self._pilot.locator.beams):
            beam.calibrate(calibration["gains"][sensor], radians(calibration["aims_deg"][sensor]))

    def _square_up(self) -> None:
        """Back onto the wall with no steering, so that the wall sets the heading."""
        pilot, hardware = self._pilot, self._pilot.hardware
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
            pilot.wait_ms(1)
            counts -= sum([abs(encoder.moved()) for encoder in encoders])
        hardware.stop_motors()
        pilot.wait_ms(_SETTLE_MS)

    def _zero_gyro(self) -> None:
        pose = self._pilot.control.pose
        if pose.gyro:
            total = 0
            for _ in range(_GYRO_SAMPLES):
                total += pose.gyro.rate()
                self._pilot.wait_ms(1)
            pose.gyro_bias = round(8 * total / _GYRO_SAMPLES)

    def _look_round(self, pen: "Pen") -> "array[float]":
        """Turn once. Gives the samples that a Survey takes."""
        pilot, pose = self._pilot, self._pilot.control.pose
        glimpse = pilot.control.glimpse
        began = to_angle(radians(pen.heading_deg))
        pilot.queue([pen.spin(360, self._profile["wheels"]["track_mm"], *_GENTLE)])

        samples = array("f")
        glimpse.sensor, glimpse.fresh = FRONT, False
        while not pilot.control.is_resting():
            pilot.wait_ms(1)
            if glimpse.fresh:
                turned_rad = (glimpse.heading - began) % TURN / RADIAN
                if len(samples) >= 40 or turned_rad < pi:  # else it began a hair clockwise
                    samples.extend(
                        array("f", (turned_rad, glimpse.left, glimpse.front, glimpse.right))
                    )
                glimpse.fresh = False
        self._overturn_rad = wrapped(pose.heading - began) / RADIAN
        return samples

    def _check(self, survey: "Survey") -> None:
        if not any(self.walls):
            return
        for name, used in zip(_SENSOR_NAMES, survey.used):
            if not used:
                raise self._pilot.crash(f"the {name} sensor cannot read the start cell's walls")
        if survey.misfit > _MOST_MISFIT:
            raise self._pilot.crash("the readings do not fit a start cell")

    def _adopt_pose(self, survey: "Survey", centre: "Pen") -> None:
        control, values = self._pilot.control, survey.values
        centre.move(values[AHEAD_MM])
        centre.move(values[LEFT_MM], 90)
        turned_rad = (2 * pi + self._overturn_rad) * values[TURN_SCALE]
        heading_rad = radians(centre.heading_deg) + values[HEADING_RAD] + turned_rad
        control.pose.set(centre.x_mm, centre.y_mm, heading_rad)
        sigmas = (1.5, radians(0.5)) if self.walls[2] else (4, radians(1.2))
        self._pilot.locator.start(self._pilot.maze, *sigmas)
