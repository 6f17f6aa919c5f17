"""The pose filter, against what geometry says of a robot whose errors are known."""

from math import hypot, radians
from types import SimpleNamespace

import pytest

from mazemouse.profiles import load_profile
from mazemouse_firmware.motion.calibrate.calibration import restart_wheels
from mazemouse_firmware.motion.estimate.pose_filter import HEADING, PoseFilter, X, Y
from mazemouse_firmware.motion.tick.pose import ERROR_ONE, Pose
from mazemouse_firmware.motion.units import FILTER_MM, MM, to_length

ROAMING_MM = 900


class Rolling:
    """A Gemini's dead reckoning, heading east from the origin."""

    def __init__(self, wheels_are_known, sigma_mm, sigma_deg):
        encoder = SimpleNamespace(moved=lambda: 0)
        hardware = SimpleNamespace(left_encoder=encoder, right_encoder=encoder, gyro=None)
        self.pose = Pose(hardware, load_profile("gemini"))
        self.snapshot = SimpleNamespace(
            x=0, y=0, heading=0, travelled=0, ticks=0, step=to_length(1)
        )
        self.filter = PoseFilter(self.pose, self.snapshot)
        restart_wheels(self.filter, wheels_are_known, 0.003)
        self.filter.locate(sigma_mm, sigma_mm, radians(sigma_deg))

    def roll(self, length_mm):
        for _ in range(length_mm // 10):
            self.snapshot.x += to_length(10)
            self.snapshot.travelled += to_length(10)
            self.filter.predict()
            self.filter.correct()

    def measure(self, state, innovation_mm, sigma_mm):
        kalman = self.filter.kalman
        self.filter.predict()
        kalman.depends_on(state, 64)
        kalman.update(
            round(FILTER_MM * innovation_mm), kalman.innovation_sigma(round(FILTER_MM * sigma_mm))
        )
        self.filter.correct()

    def sigma_mm(self, state):
        return self.filter.kalman.sigma(state) / FILTER_MM


def test_an_unsure_heading_and_wheel_size_spread_the_place_in_proportion_to_the_distance():
    robot = Rolling(False, 1, 2)
    robot.roll(ROAMING_MM)
    # The wheels may be 2.1% out in size, and may differ by 0.6% on a track of 76 mm.
    veer_mm = 0.006 / 76 * ROAMING_MM**2 / 2
    assert robot.sigma_mm(X) == pytest.approx(0.021 * ROAMING_MM, rel=0.05)
    assert robot.sigma_mm(Y) == pytest.approx(hypot(radians(2) * ROAMING_MM, veer_mm), rel=0.05)


def test_a_measurement_as_good_as_the_belief_moves_the_pose_half_way():
    robot = Rolling(True, 3, 1)
    robot.measure(Y, 4, 3)
    assert [part / MM for part in robot.pose.correction] == pytest.approx([0, 2, 0], abs=0.05)
    assert robot.sigma_mm(Y) == pytest.approx(3 / 2**0.5, rel=0.02)


def test_a_post_that_comes_early_shows_that_the_wheels_are_larger():
    robot = Rolling(False, 0.5, 0.1)
    robot.roll(ROAMING_MM)
    robot.measure(X, 0.02 * ROAMING_MM, 1)
    assert robot.pose.distance_error / ERROR_ONE == pytest.approx(0.02, abs=0.001)


def test_a_drift_to_the_left_turns_the_heading_to_the_left():
    robot = Rolling(True, 0.1, 2)
    robot.roll(200)
    robot.measure(Y, 200 * radians(1), 0.2)
    assert 360 * robot.pose.correction[HEADING] / (1 << 24) == pytest.approx(1, abs=0.1)
