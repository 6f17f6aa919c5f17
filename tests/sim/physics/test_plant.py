from math import atan2, degrees, pi, radians, remainder, tau
from random import Random

import pymunk
import pytest

from mazemouse import BadInput, Physics
from mazemouse.mazes import read_maze
from mazemouse.profiles import load_profile
from mazemouse_sim.physics import Plant
from mazemouse_sim.physics.drivetrain import Drivetrain


def test_encoders_count_the_distance_driven():
    physics = Physics("lecture", spread=0)
    before, after = physics.step(0, 0), physics.step(0.2, 0.2, seconds=2)
    driven_mm = before.y_mm - after.y_mm
    assert driven_mm == pytest.approx((0.2 * 8.2 - 0.3) * 105 * 1.95, rel=0.03)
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


def plant_in_the_corridor(**venue):
    """Southbound, with a seam at y = 540 and the end wall's face at y = 6."""
    plant = Plant(read_maze("lecture"), load_profile("gemini"), 0, 0, {"venue": venue})
    plant.place(90, 810, -pi / 2)
    return plant


@pytest.mark.parametrize("slip_deg_per_g", [0, 3, 7])
def test_in_a_steady_turn_the_tyres_slip_outwards_by_their_angle(slip_deg_per_g):
    plant = plant_in_the_corridor(slip_deg_per_g=slip_deg_per_g, step_mm=0)
    plant.place(-5000, -5000, 0)  # an open floor
    for _ in range(250):
        x_mm, y_mm, heading_rad = plant.x_mm, plant.y_mm, plant.heading_rad
        plant.step(0.004, 0.5, 0.9)
    course_rad = atan2(plant.y_mm - y_mm, plant.x_mm - x_mm)
    slip_deg = degrees(remainder((heading_rad + plant.heading_rad) / 2 - course_rad, tau))
    sideways_g = plant.speed_mm_s * plant.yaw_rad_s / 9810
    assert sideways_g > 0.2
    assert slip_deg == pytest.approx(slip_deg_per_g * sideways_g, abs=0.03)


@pytest.mark.parametrize(("start_mm", "duty", "lost"), [(810, 0.8, 0.12), (270, -0.8, 0)])
def test_a_step_of_a_millimetre_slows_the_robot_going_up_but_not_down(start_mm, duty, lost):
    plant = plant_in_the_corridor(seam_every_mm=540)
    plant.place(-450, start_mm, -pi / 2)  # beside the maze, where the southern board is high
    speeds = []
    while abs(plant.y_mm - start_mm) < 320:
        plant.step(0.002, duty, duty)
        if abs(plant.y_mm - 540) < 30:
            speeds.append(abs(plant.speed_mm_s))
    assert 1 - min(speeds) / speeds[0] == pytest.approx(lost, abs=0.03)


def test_a_knock_moves_it_and_the_gyro_but_not_the_encoders():
    plant, turned_deg = plant_in_the_corridor(), 0
    plant.knock(left_mm=30)
    for n in range(100):
        if n == 50:
            plant.knock(turn_deg=-20)
        turned_deg += plant.gyro_deg_s() * 0.004
        plant.step(0.004, 0, 0)
    assert (plant.x_mm, plant.y_mm, plant.heading_rad) == pytest.approx((120, 810, radians(-110)))
    assert turned_deg == pytest.approx(-20, abs=1.1)
    assert (plant.counts(0), plant.counts(1), plant.hits) == (0, 0, [])


def test_the_quick_step_of_the_drivetrain_agrees_with_the_full_one():
    build, chance = plant_in_the_corridor().build, Random(1)
    quick, full = Drivetrain(build), Drivetrain(build)
    full._roll = lambda *_: None
    speeds = {quick: (0, 0, 0), full: (0, 0, 0)}
    for n in range(1000):
        if n % 40 == 0:
            duties, slide_mm_s = (chance.uniform(-0.2, 0.6), chance.uniform(-0.2, 0.6)), n % 7
        for drivetrain, (ahead, _, yaw) in speeds.items():
            drivetrain.power(0.004, *duties)
            speeds[drivetrain] = drivetrain.push(0.004, ahead, slide_mm_s, yaw)
        assert speeds[quick] == pytest.approx(speeds[full], abs=0.5)


def test_the_clearance_is_nil_exactly_where_pymunk_finds_an_overlap():
    plant, chance, overlaps = plant_in_the_corridor(), Random(2), 0
    chassis = plant._chassis
    for _ in range(400):
        pose = chance.uniform(20, 880), chance.uniform(20, 880), chance.uniform(0, tau)
        chassis.collide(1e-6, (*pose, 0, 0, 0))
        space, shapes = chassis._space, chassis._body.shapes
        touching = any(
            found.shape.body.body_type == pymunk.Body.STATIC
            for shape in shapes
            for found in space.shape_query(shape)
        )
        overlaps += touching
        assert touching == (chassis.clearance_mm(*pose) <= 0)
    assert 100 < overlaps < 380
