"""The sensors, against the formula in docs/simulator.md and a dense fan of pymunk's rays."""

from math import cos, exp, log, pi, radians, sin, tau
from random import Random

import numpy as np
import pymunk
import pytest

from mazemouse import Physics
from mazemouse.mazes import read_maze
from mazemouse.profiles import load_profile
from mazemouse_sim.physics import Plant
from mazemouse_sim.physics.curves import reading_at
from support.mazes import scattered_maze
from support.rig import make_board, make_hardware

ANYTHING = pymunk.ShapeFilter()


def solid(plant):
    space, reflectances = pymunk.Space(), {}
    for box in plant.venue.boxes.values():
        shape = pymunk.Poly.create_box_bb(space.static_body, pymunk.BB(*box[:4]))
        reflectances[shape] = box.reflectance
        space.add(shape)
    return space, reflectances


def poses_clear_of_the_walls(plant, count):
    chance = Random(0)
    while count:
        square_rad = chance.randrange(4) * pi / 2 + chance.gauss(0, 0.05)
        heading_rad = chance.choice((square_rad, chance.uniform(0, tau)))
        pose = chance.uniform(0, 900), chance.uniform(0, 900), heading_rad
        if plant._chassis.clearance_mm(*pose) > 0:
            count -= 1
            yield pose


def cast(space, x, y, angle):
    return space.segment_query_first(
        (x, y), (x + 720 * cos(angle), y + 720 * sin(angle)), 0, ANYTHING
    )


@pytest.fixture(params=["lecture", "absent posts"])
def maze(request):
    return read_maze("lecture") if request.param == "lecture" else scattered_maze(1, 5, 0.15)


def test_ranges_are_those_that_pymunk_finds(maze):
    plant = Plant(maze, load_profile("gemini"), 1, 1, {"venue": {"lone_posts": False}})
    space, _ = solid(plant)
    for pose in poses_clear_of_the_walls(plant, 500):
        for sensor, build in zip(plant.sensors, plant.build.sensors, strict=True):
            hit = cast(space, *sensor.origin(*pose), pose[2] + radians(build.aim_deg))
            # A wall across the beam may stand 1 mm proud of its post, and casts no shadow on it.
            assert sensor.range_mm(*pose) == pytest.approx(720 * hit.alpha if hit else 720, abs=1.5)


@pytest.mark.parametrize("beam_deg", [4, 10])
def test_a_reading_is_that_of_a_dense_fan_of_rays(maze, beam_deg):
    venue = {"gloss": 0.4, "incidence_power": 0.7, "lone_posts": False}
    built_as = {"sensors": {"beam_deg": beam_deg}, "venue": venue}
    plant = Plant(maze, load_profile("gemini"), beam_deg, 1, built_as)
    space, reflectances = solid(plant)
    offsets_deg = np.linspace(-3 * beam_deg, 3 * beam_deg, 401)
    shares = 0.5 ** ((offsets_deg / beam_deg) ** 2)
    errors = []
    for pose in poses_clear_of_the_walls(plant, 40):
        for sensor, build in zip(plant.sensors, plant.build.sensors, strict=True):
            expected = 0
            for offset_deg, share in zip(offsets_deg, shares / shares.sum(), strict=True):
                angle = pose[2] + radians(build.aim_deg + offset_deg)
                if hit := cast(space, *sensor.origin(*pose), angle):
                    facing = min(abs(hit.normal.dot((cos(angle), sin(angle)))), 1)
                    glint = 0.4 * exp(-((np.degrees(np.arccos(facing)) / 10) ** 2))
                    matt = build.gain * reading_at(build.curve, 720 * hit.alpha)
                    expected += share * reflectances[hit.shape] * matt * (facing**0.7 + glint)
            errors.append(abs(sensor.reflection(*pose) - expected) / (expected + 500))
    assert np.mean(errors) < 0.01
    assert max(errors) < 0.05


def front_reading(distance_mm, sensors=None, **venue):
    built_as = {"sensors": {"beam_deg": 0.1, **(sensors or {})}, "venue": {"gloss": 0, **venue}}
    plant = Plant(read_maze("lecture"), load_profile("gemini"), 0, 0, built_as)
    plant.place(90, 6 + 49.3 + distance_mm, -pi / 2)
    return plant.adc(1, 1, 0) - plant.adc(1, 0, 0)


@pytest.mark.parametrize(
    ("distance_mm", "counts"), [(35, 32_320), (83, 10_100), (105, 6060), (160, 2525)]
)
def test_the_nominal_curve(distance_mm, counts):
    assert front_reading(distance_mm) == pytest.approx(counts, abs=20)


@pytest.mark.parametrize(("distance_mm", "counts"), [(20, 32_000), (75, 8000), (200, 1000)])
def test_a_given_curve_is_linear_in_its_logarithm_and_goes_on_past_its_ends(distance_mm, counts):
    curve = [[35, 16_000 * 2**0.5], [50, 16_000], [100, 4000], [150, 2000]]
    assert front_reading(distance_mm, {"curve": curve}) == pytest.approx(counts, abs=20)


def test_gloss_and_a_dull_wall_scale_the_reading():
    assert front_reading(83, gloss=0.4) == pytest.approx(1.4 * 10_100, abs=20)
    dull = [{"x": 0, "y": 0, "side": "S", "reflectance": 0.3}]
    assert front_reading(83, dull_walls=dull) == pytest.approx(0.3 * 10_100, abs=20)


def test_the_detector_saturates_softly_and_ambient_light_uses_up_its_range():
    def reading(brightness, ambient):
        return front_reading(83, {"brightness": [brightness] * 3}, ambient_counts=ambient)

    assert reading(4.4, 0) == pytest.approx(44_440, abs=30)
    assert 50_000 < reading(6, 0) < 60_000 < reading(8, 0) < 65_535
    assert reading(4.4, 20_000) < 41_000


def test_a_shorter_pulse_reads_less(tmp_path):
    def left_reading(settle_us):
        profile = load_profile("gemini")
        profile["sensors"]["settle_us"] = settle_us
        board = make_board()
        sensors = make_hardware(board, profile).sensors
        with board.clock.unmetered():  # or the firmware's own work would lengthen the pulse
            sensors.sample()
        return sensors.readings[0]

    assert 0.4 < left_reading(1) / left_reading(200) < 0.8  # the read itself takes time
    (tmp_path / "quick.toml").write_text('base = "gemini"\n[sensors]\nsettle_us = 10')
    quick, usual = (
        Physics("lecture", robot=robot, spread=0) for robot in (tmp_path / "quick.toml", "gemini")
    )
    share = quick.step(0, 0).readings[0] / usual.step(0, 0).readings[0]
    assert -10 / log(1 - share) == pytest.approx(15, rel=0.03)
