"""A beam's integers against the same geometry and formula in floating point."""

from math import cos, exp, log, pi, radians, remainder, sin
from random import Random
from types import SimpleNamespace

import numpy as np
import pytest

from mazemouse_firmware.maze.directions import EAST, NORTH, WAYS, WEST
from mazemouse_firmware.maze.walls import OPEN, UNKNOWN, WALL, Maze
from mazemouse_firmware.motion.estimate.kalman import Kalman
from mazemouse_firmware.motion.estimate.sensor_model import (
    FAR_TOO_NEAR,
    FITS,
    NO_VERDICT,
    TOO_FAR,
    TOO_NEAR,
)
from mazemouse_firmware.motion.sensing.intensity.beam import Beam
from mazemouse_firmware.motion.sensing.intensity.response import FALLOFF_ONE, LOG_ONE, Response
from mazemouse_firmware.motion.sensing.intensity.shades import Shades, wall_number
from mazemouse_firmware.motion.units import to_angle, to_length

FALLOFFS, SHEEN, NOMINAL = [1.0, 1.5, 1.9, 2.2], 0.3, 9000
SIDE, FRONT = (54, 15, 50), (49, 0, 0)
ONE_CELL = Maze(1, 1)


def make_beam(mount, sigma_mm=0.0, sigma_rad=0.0, shades=(0,) * 40):
    """One that has already seen walls of these shades."""
    kalman, snapshot = Kalman(), SimpleNamespace(travelled=0, turned=0)
    for sigma in (256 * sigma_mm, 256 * sigma_mm, 65536 * sigma_rad):
        kalman.restart(kalman.add_state(), 0, round(sigma))
    pose_filter = SimpleNamespace(
        kalman=kalman, snapshot=snapshot, predict=lambda: None, inflate_covariance=lambda *_: None
    )
    model = SimpleNamespace(filter=pose_filter, drivers=None, shades=Shades(kalman))
    model.control = SimpleNamespace(tracker=SimpleNamespace(direction=1))
    model.response, model.mounts = Response(kalman), [SimpleNamespace(x_mm=mount[0], y_mm=mount[1])]
    for shade in shades:
        model.shades.count(round(LOG_ONE * shade))
    model.shades.brightest = 0
    beam, response = Beam(0, None, model), model.response
    first = response.falloffs_state
    kalman.values[first : first + 4] = [round(FALLOFF_ONE * falloff) for falloff in FALLOFFS]
    kalman.values[response.sheen_state] = round(LOG_ONE * SHEEN)
    kalman.values[response.power_state] = FALLOFF_ONE
    kalman.values[beam.nominal_state] = round(LOG_ONE * log(NOMINAL))
    beam.set_aim(mount[2], 0)
    return beam, kalman


def compare(beam, pose, reading, maze=ONE_CELL):
    beam.start_from(to_length(pose[0]), to_length(pose[1]), to_angle(pose[2]))
    beam.reading = round(reading)
    return beam.compare(0, maze)


def twin_reading(mount, pose):
    """In a closed cell."""
    x, y, heading = pose
    x += mount[0] * cos(heading) - mount[1] * sin(heading)
    y += mount[0] * sin(heading) + mount[1] * cos(heading)
    aim = heading + radians(mount[2])
    distance, incidence = min(
        ((84 - (x - 90) * cos(n) - (y - 90) * sin(n)) / cos(aim - n), remainder(aim - n, 2 * pi))
        for n in np.arange(4) * pi / 2
        if cos(aim - n) > 0
    )
    knots = np.log([1, 85 / 2**0.5, 85, 85 * 2**0.5, 1000])
    losses = np.cumsum([0, *(np.diff(knots) * FALLOFFS)])
    loss = np.interp(log(max(distance, 1)), knots, losses - losses[2])
    return NOMINAL * cos(incidence) * exp(SHEEN * max(1 - abs(sin(incidence)) / 0.361, 0) - loss)


def poses(count):
    random = Random(1)
    return [
        (random.uniform(50, 130), random.uniform(50, 130), random.uniform(0, 2 * pi))
        for _ in range(count)
    ]


@pytest.mark.parametrize("mount", [SIDE, FRONT])
def test_it_expects_what_its_twin_does(mount):
    compared = 0
    for pose in poses(300):
        beam, _ = make_beam(mount)
        reading = twin_reading(mount, pose)
        if compare(beam, pose, reading) == FITS:
            assert exp(beam.log_reading() / LOG_ONE) == pytest.approx(reading, rel=0.02)
            compared += 1
    assert compared > 30


def test_it_corrects_the_pose_as_a_filter_with_numerical_slopes_would():
    sigmas, compared = np.array([2, 2, 0.02]), 0
    for pose in poses(400):
        beam, kalman = make_beam(SIDE, 2, 0.02)
        reading = 1.1 * twin_reading(SIDE, pose)
        for way in WAYS:
            beam.shades.remember(wall_number(ONE_CELL, 0, way), 0)
        if compare(beam, pose, reading) != FITS or abs(beam.ray.sin_incidence) < 400:
            continue
        slopes = np.array(
            [log(twin_reading(SIDE, pose + step) * 1.1 / reading) for step in np.diag(sigmas / 100)]
        ) / (sigmas / 100)
        spread = sigmas**2 * slopes
        wanted = spread * log(1.1) / (spread @ slopes + 0.065**2 + 0.03**2)
        made = np.array(kalman.values[:3]) / [256, 256, 65536]
        assert made / sigmas == pytest.approx(wanted / sigmas, abs=0.12)
        assert kalman.values[3] / LOG_ONE > 0.01  # the wall takes a share, as paler
        compared += 1
    assert compared > 15


@pytest.mark.parametrize(
    ("side", "share", "verdict"),
    [
        (WALL, 1.0, FITS), (WALL, 0.55, FITS), (WALL, 0.2, TOO_FAR), (WALL, 3.0, FAR_TOO_NEAR),
        (UNKNOWN, 1.0, FITS), (UNKNOWN, 0.2, NO_VERDICT), (UNKNOWN, 3.0, FAR_TOO_NEAR),
        (OPEN, 0.2, NO_VERDICT), (OPEN, 1.2, TOO_NEAR),
    ],
)  # fmt: skip
def test_a_reading_is_judged_by_what_the_map_shows(side, share, verdict):
    maze = Maze(3, 3)
    for way in WAYS:
        maze.set_wall(maze.cell(1, 1), way, OPEN)
    maze.set_wall(maze.cell(1, 1), WEST, side)
    maze.set_wall(maze.cell(0, 1), NORTH, OPEN)
    maze.set_wall(maze.cell(0, 2), EAST, OPEN)
    wall_reading = twin_reading(SIDE, (90, 40, pi / 2))
    assert compare(make_beam(SIDE)[0], (270, 130, pi / 2), share * wall_reading, maze) == verdict


def test_a_clipped_reading_teaches_nothing():
    beam, kalman = make_beam(FRONT, 2)
    beam.dark, pose = 50_000, (90, 50, pi / 2)
    assert compare(beam, pose, 0.8 * twin_reading(FRONT, pose)) == NO_VERDICT
    assert kalman.values[:3] == [0, 0, 0]


def test_a_wall_of_a_known_dull_batch_moves_the_pose_far_less_than_its_reading_suggests():
    pose, share = (90, 10, pi / 2), 0.6
    beam, kalman = make_beam(SIDE, 3, shades=[0, log(share)] * 20)
    assert compare(beam, pose, share * twin_reading(SIDE, pose)) == FITS
    assert abs(kalman.values[0]) / 256 < 1  # as a distance, it would be 20 mm
    shade = beam.shades.recall(wall_number(ONE_CELL, 0, WEST))
    assert exp(shade / LOG_ONE) == pytest.approx(share, abs=0.04)


def test_a_wall_has_one_number_from_both_sides_and_shares_it_with_no_other():
    maze, numbers = Maze(2, 32), {}
    for cell in range(maze.cell_count):
        x, y = maze.position(cell)
        for way, (east, north) in zip(WAYS, ((0, 1), (1, 0), (0, -1), (-1, 0)), strict=True):
            numbers.setdefault(wall_number(maze, cell, way), set()).add(
                (2 * x + east, 2 * y + north)
            )
    assert len(numbers) == 2 * 33 + 3 * 32
    assert all(len(places) == 1 for places in numbers.values())
