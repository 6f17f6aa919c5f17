"""The spread, and builds that fix a part of it."""

import itertools
from dataclasses import replace
from math import pi

import pytest

from mazemouse.mazes import read_maze
from mazemouse.profiles import load_profile
from mazemouse_sim.physics.build import draw_build
from mazemouse_sim.physics.curves import reading_at
from mazemouse_sim.physics.venue import Venue

GEMINI = load_profile("gemini")


def ratio(build, distance_mm):
    curve = build.sensors[1].curve
    return reading_at(curve, distance_mm) / reading_at(curve, 83)


def count_scale(build):
    left, right = build.motors
    return (left.count_mm + right.count_mm) / 2 / (pi * 32.2 / 600)


@pytest.fixture(scope="module")
def builds():
    return [draw_build(GEMINI, seed, 1) for seed in range(300)]


@pytest.mark.parametrize(
    ("quantity", "low", "nominal", "high"),
    [
        (lambda build: build.battery_v, 7.4, 8.2, 9.0),
        (lambda build: build.tyre_friction, 0.6, 0.75, 0.9),
        (lambda build: build.slip_deg_per_g, 0, 3, 7),
        (lambda build: build.track_mm, 75, 76, 81),
        (count_scale, 0.97, 1, 1.03),
        (lambda build: build.motors[0].count_mm / build.motors[1].count_mm, 0.99, 1, 1.01),
        (lambda build: build.motors[1].speed_mm_s_per_v, 96.6, 105, 113.4),
        (lambda build: build.motors[1].dead_band_v, 0.1, 0.3, 0.6),
        (lambda build: build.sensors[0].aim_deg, 46, 50, 54),
        (lambda build: build.sensors[0].beam_deg, 4, 4, 8),
        (lambda build: max(build.sensors[1].curve, key=lambda point: point[1])[0], 15, 15, 35),
    ],
)
def test_the_spread_fills_its_ranges_and_no_more(builds, quantity, low, nominal, high):
    values, margin = [quantity(build) for build in builds], 0.03 * (high - low)
    assert low <= min(values) < low + margin
    assert high >= max(values) > high - margin
    assert quantity(draw_build(GEMINI, 1, 0)) == pytest.approx(nominal)


@pytest.mark.parametrize(
    ("quantity", "low", "high"),
    [
        (lambda build: ratio(build, 35), 2.2, 4.3),
        (lambda build: ratio(build, 105), 0.54, 0.74),
        (lambda build: ratio(build, 160), 0.21, 0.39),
    ],
)
def test_each_sensor_departs_a_little_from_the_range_that_they_share(builds, quantity, low, high):
    values = [quantity(build) for build in builds]
    assert (min(values), max(values)) == pytest.approx((low, high), rel=0.07)


def test_the_sensors_share_a_brightness_and_each_has_its_own_too(builds):
    gains = [build.sensors[1].gain for build in builds]
    assert 0.4 * 0.7 <= min(gains) < 0.4 < 2 < max(gains) <= 2 * 1.3
    ratios = [build.sensors[0].gain / build.sensors[2].gain for build in builds]
    assert 1.5 < max(ratios) <= 1.3 / 0.7


def test_even_the_wildest_curve_has_one_peak():
    for seed in range(50):
        counts = [reading for _, reading in draw_build(GEMINI, seed, 3).sensors[0].curve]
        beyond = counts[counts.index(max(counts)) :]
        assert all(far < 1.02 * near for near, far in itertools.pairwise(beyond))


def test_a_key_that_is_given_is_exact_and_shifts_nothing_else():
    drawn = draw_build(GEMINI, 5, 1)
    given = {
        "wheels": {"track_mm": 70},
        "motors": {"dead_band_v": 0.9, "battery_v": 5},
        "sensors": {"brightness": [1, 2, 3], "curve": [[10, 900], [90, 100]]},
        "venue": {"tyre_friction": 0.3},
    }
    assert draw_build(GEMINI, 5, 1, given) == replace(
        drawn,
        track_mm=70,
        battery_v=5,
        tyre_friction=0.3,
        motors=tuple(replace(motor, dead_band_v=0.9) for motor in drawn.motors),
        sensors=tuple(
            replace(sensor, gain=gain, curve=((10, 900), (90, 100)))
            for sensor, gain in zip(drawn.sensors, (0.58, 2, 0.58 * 3), strict=True)
        ),
    )


def test_a_dull_wall_changes_that_wall_alone():
    dull = {"gloss": 1, "dull_walls": [{"x": 0, "y": 0, "side": "W", "reflectance": 0.2}]}
    plain, given = (Venue(read_maze("lecture"), 5, 1, keys).boxes for keys in ({}, dull))
    assert given == {**plain, (0, 1): plain[0, 1]._replace(reflectance=0.2)}
