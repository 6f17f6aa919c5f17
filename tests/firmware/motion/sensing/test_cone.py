"""A ranger's cone, against geometry."""

from math import cos, radians
from types import SimpleNamespace

import pytest

from mazemouse.profiles import load_profile
from mazemouse_firmware.maze.directions import LEFT, NORTH
from mazemouse_firmware.maze.walls import OPEN, UNKNOWN, WALL, Maze
from mazemouse_firmware.motion.estimate.pose_filter import PoseFilter
from mazemouse_firmware.motion.estimate.sensor_model import (
    FAR_TOO_NEAR,
    FITS,
    NO_VERDICT,
    TOO_FAR,
    TOO_NEAR,
)
from mazemouse_firmware.motion.sensing.range.cone import Cone
from mazemouse_firmware.motion.tick.pose import Pose
from mazemouse_firmware.motion.tick.sampler import Snapshot
from mazemouse_firmware.motion.units import MM, TICK_US

NO_ECHO = 8190


def reading(range_mm, x_mm, y_mm, heading_deg, reach_mm=1000, sigma_mm=0):
    """From a ranger on the axle, aimed ahead, of a robot that believes itself to be there."""
    encoder = SimpleNamespace(moved=lambda: 0)
    hardware = SimpleNamespace(left_encoder=encoder, right_encoder=encoder, gyro=None)
    pose, snapshot = Pose(hardware, load_profile("pico-tof")), Snapshot([range_mm])
    pose.set(x_mm, y_mm, radians(heading_deg))
    snapshot.take(pose)
    pose_filter = PoseFilter(pose, snapshot)
    ranger = SimpleNamespace(cone_deg=10, nearest_mm=30, reach_mm=reach_mm, noise_mm=3)
    cone = Cone(0, SimpleNamespace(x_mm=0, y_mm=0, aim_deg=0), ranger, pose_filter)
    pose_filter.locate(sigma_mm, sigma_mm, 0)
    cone.note(SimpleNamespace(readings=[range_mm], age_us=TICK_US // 2, age_error_us=0), pose)
    cone.aim(pose)
    return cone, pose


@pytest.mark.parametrize(
    ("range_mm", "slant_deg", "verdict"),
    [
        (123, 0, WALL),
        (NO_ECHO, 0, OPEN),
        (40, 0, UNKNOWN),  # some other wall is in the way
        (NO_ECHO, 50, UNKNOWN),  # a wall there would be too faint
    ],
)
def test_a_side_at_120_mm_from_a_ranger_that_reaches_170(range_mm, slant_deg, verdict):
    x_mm, y_mm = 90 + 120 * cos(radians(90 - slant_deg)), 174 - 120 * cos(radians(slant_deg))
    cone, _ = reading(range_mm, x_mm, y_mm, 90 + slant_deg, reach_mm=170)
    assert cone.judge_side((0, 0), NORTH, margin=0) == verdict


def test_no_echo_is_no_opening_where_only_a_white_wall_is_in_reach():
    cone, _ = reading(NO_ECHO, 90, 54, 90, reach_mm=140)
    assert cone.judge_side((0, 0), NORTH, margin=0) == UNKNOWN


@pytest.mark.parametrize(
    ("side", "range_mm", "verdict"),
    [
        (WALL, 84, FITS), (WALL, 40, TOO_NEAR), (WALL, NO_ECHO, TOO_FAR),
        (UNKNOWN, 84, FITS), (UNKNOWN, 40, TOO_NEAR), (UNKNOWN, 264, NO_VERDICT),
        (OPEN, 84, TOO_NEAR), (OPEN, 264, FITS),
    ],
)  # fmt: skip
def test_a_range_is_judged_by_what_the_map_shows(side, range_mm, verdict):
    maze = Maze(1, 2)
    maze.set_wall(0, NORTH, side)
    assert reading(range_mm, 90, 90, 90)[0].observe(maze) == verdict


@pytest.mark.parametrize(
    ("range_mm", "verdict"),
    [(70, TOO_NEAR), (55, FAR_TOO_NEAR), (113, FAR_TOO_NEAR), (NO_ECHO, TOO_FAR)],
)
def test_a_side_wall_that_is_out_by_half_of_the_room_counts_double(range_mm, verdict):
    cone, _ = reading(range_mm, 90, 90, 90)
    cone.hand, cone._noise = LEFT, 0
    assert cone.observe(Maze(1, 1)) == verdict


def test_a_short_range_moves_an_unsure_pose_towards_the_wall():
    cone, pose = reading(50, 90, 114, 90, sigma_mm=30)
    assert cone.observe(Maze(1, 1)) == FITS
    cone.filter.correct()
    assert [part / MM for part in pose.correction] == pytest.approx([0, 10, 0], abs=0.3)


@pytest.mark.parametrize("slant_deg", [60, 75, 85, 88])
def test_a_pose_with_the_ranger_inside_a_wall_has_a_range_that_is_too_long(slant_deg):
    cone, _ = reading(50, 90, 178, 90 + slant_deg)
    cone.ray.meet(0, 0, NORTH)
    _, too_near_sigmas, _ = cone.misfits(50, Maze(2, 2))
    assert too_near_sigmas < 0
