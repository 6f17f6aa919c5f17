"""The simulated motors and front sensor against what UKMARS measured."""

from math import e, pi

import pytest

from mazemouse.mazes import read_maze
from mazemouse.profiles import load_profile
from mazemouse_sim.physics import Plant
from mazemouse_sim.physics.build import draw_build
from mazemouse_sim.physics.drivetrain import Drivetrain

STEP_S = 0.001
# github.com/ukmars/motorlab, September 2022: a UKMARSBOT with 20:1 motors.
STEADY_MM_S = {1: 211, 2: 481, 3: 777, 4: 1032, 5: 1308, 6: 1556}
DEAD_BAND_V = 0.2  # of those motors


def step_response(robot, volts):
    """The speed each millisecond, on a stiff supply and an endless floor."""
    profile = load_profile(robot)
    build = draw_build(profile, 0, 0, {"motors": {"battery_ohm": 0, "dead_band_v": DEAD_BAND_V}})
    drivetrain, speeds = Drivetrain(build), [0.0]
    for _ in range(1500):
        drivetrain.power(STEP_S, volts / build.battery_v, volts / build.battery_v)
        speeds.append(drivetrain.push(STEP_S, speeds[-1], 0, 0)[0])
    return speeds


def time_constant_s(speeds):
    return STEP_S * next(n for n, speed in enumerate(speeds) if speed > speeds[-1] * (1 - 1 / e))


@pytest.mark.parametrize("volts", STEADY_MM_S)
def test_steady_speed(volts):
    assert step_response("gemini-sprint", volts)[-1] == pytest.approx(STEADY_MM_S[volts], rel=0.05)


@pytest.mark.parametrize(("robot", "expected_s"), [("gemini-sprint", 0.105), ("gemini", 0.05)])
def test_time_constant(robot, expected_s):
    assert time_constant_s(step_response(robot, 2)) == pytest.approx(expected_s, rel=0.15)


def test_the_tyres_limit_acceleration_at_full_duty():
    speeds = step_response("gemini", 8.2)
    assert (speeds[60] - speeds[20]) / 0.04 == pytest.approx(0.75 * 0.8 * 9810, rel=0.02)


def test_the_sensors_read_what_one_gemini_read():
    plant = Plant(read_maze("lecture"), load_profile("gemini"), 0, 0, {"venue": {"gloss": 0}})

    def reading(sensor, to_wall_mm):
        plant.place(90, 6 + to_wall_mm, -pi / 2)  # facing the end of the western corridor
        return plant.adc(sensor, True, 0) - plant.adc(sensor, False, 0)

    assert reading(1, 132) == pytest.approx(10_140, rel=0.1)
    assert reading(1, 84) / reading(1, 132) == pytest.approx(3.05, rel=0.1)
    assert reading(0, 380) == pytest.approx(3950, rel=0.1)
    assert reading(1, 52) < reading(1, 64)  # folded back
