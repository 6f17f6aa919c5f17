"""Made-up readings of a corridor's wall, from a robot that is wrong about how far it has come."""

from array import array
from math import radians
from random import Random
from types import SimpleNamespace

import pytest

from mazemouse_firmware.maze.directions import EAST
from mazemouse_firmware.motion.estimate.kalman import Kalman
from mazemouse_firmware.motion.sensing.intensity.joints import Joints
from mazemouse_firmware.motion.tick.pulse_sampler import ENTRIES, WORDS
from mazemouse_firmware.motion.units import FILTER_MM, SLOPE_ONE, to_angle, to_length

STRIDE_MM, READINGS, BRIGHT = 15, 5, 6000


def error_after(shades, error_mm, noise=100, seed=0, weave_deg=lambda mm: 0):
    """Of its place, once its beam has passed walls of those shades."""
    kalman, chance, log = Kalman(), Random(seed), array("i", [0] * ENTRIES * WORDS)
    kalman.restart(kalman.add_state(), 0, 25 * FILTER_MM)
    pose_filter = SimpleNamespace(
        kalman=kalman, depends_on_point=lambda *_: kalman.depends_on(0, SLOPE_ONE)
    )
    joints = Joints(pose_filter)
    beam = SimpleNamespace(hand=1, noise=noise, edge=SimpleNamespace(least_peak=BRIGHT // 7))
    for entry, true_mm in enumerate(range(STRIDE_MM // 2, 180 * len(shades), STRIDE_MM)):
        light = BRIGHT * shades[true_mm // 180] * 1.05 ** weave_deg(true_mm)
        total = round(sum(chance.gauss(light, noise) for _ in range(READINGS)))
        words = [to_length(true_mm), to_angle(radians(weave_deg(true_mm))), READINGS, total, 0]
        log[entry % ENTRIES * WORDS : (entry % ENTRIES + 1) * WORDS] = array("i", words)
        if entry % 4 == 3:
            beam.entry = entry + 1
            believed = (true_mm + error_mm) * FILTER_MM + kalman.values[0]
            joints.weigh(beam, log, max(entry - 3, 1), believed, EAST)
    return error_mm + kalman.values[0] / FILTER_MM


@pytest.mark.parametrize("error_mm", [-45, -30, 30, 45])
def test_one_wall_of_another_batch_shows_where_the_posts_are(error_mm):
    assert abs(error_after([1, 0.7], error_mm)) < 12


def test_faint_steps_add_up_over_some_cells():
    assert error_after([1, 0.95], 30, noise=150) == 30
    assert abs(error_after([1, 0.95] * 5, 30, noise=150)) < 10


@pytest.mark.parametrize("seed", range(5))
def test_noise_and_steering_along_even_walls_move_nothing(seed):
    def weave_deg(mm):
        return 2 * (mm % 180 > 90)

    assert error_after([1] * 8, 0, 300, seed, weave_deg) == 0
