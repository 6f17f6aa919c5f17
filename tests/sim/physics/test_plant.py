from math import pi

import pytest

from mazemouse import BadInput, Physics
from mazemouse.profiles import load_profile
from mazemouse_sim.physics.build import draw_build


def test_the_spread_fills_its_ranges_and_no_more():
    builds = [draw_build(load_profile("gemini"), seed, 1) for seed in range(400)]
    for values, low, high in (
        ([build.battery_v for build in builds], 7.4, 9.0),
        ([build.tyre_friction for build in builds], 0.6, 0.9),
        ([build.track_mm for build in builds], 75.24, 76.76),
        ([build.motors[1].speed_mm_s_per_v for build in builds], 96.6, 113.4),
        ([build.sensors[1].gain for build in builds], 0.7, 1.3),
        ([build.sensors[0].aim_deg for build in builds], 48, 52),
    ):
        assert low <= min(values) < low + 0.03 * (high - low)
        assert high >= max(values) > high - 0.03 * (high - low)


def test_encoders_count_the_distance_driven():
    physics = Physics("lecture", spread=0)
    before, after = physics.step(0, 0), physics.step(0.2, 0.2, seconds=2)
    driven_mm = before.y_mm - after.y_mm
    assert driven_mm == pytest.approx((0.2 * 8.2 - 0.2) * 105 * 1.95, rel=0.03)
    assert after.counts[0] == pytest.approx(driven_mm / (pi * 32.2) * 600, abs=3)
    assert before.ranges_mm[1] - after.ranges_mm[1] <= driven_mm + 1


def test_against_a_wall_the_wheels_spin_on_and_it_is_one_hit():
    physics = Physics("lecture", spread=0)
    before, after = physics.step(0.6, 0.6, seconds=3), physics.step(0.6, 0.6, seconds=1)
    assert after.wall_hits == 1
    assert after.y_mm == pytest.approx(6 + 62.2, abs=1)
    assert after.counts[0] - before.counts[0] > 1000


@pytest.mark.parametrize(("duty", "hits"), [(-0.12, 0), (-0.6, 1)])
def test_backing_onto_a_wall_is_a_hit_unless_gentle(duty, hits):
    physics = Physics("lecture", spread=0)
    physics.step(0.2, 0.2, seconds=0.4)
    assert physics.step(duty, duty, seconds=2).wall_hits == hits


@pytest.mark.parametrize("arguments", [(float("nan"), 0), (0, 0, -1)])
def test_a_senseless_step_is_refused(arguments):
    with pytest.raises(BadInput):
        Physics("lecture").step(*arguments)
