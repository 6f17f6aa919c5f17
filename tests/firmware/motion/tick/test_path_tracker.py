"""The integer tracker against geometry and the equations of motion."""

from itertools import pairwise
from math import atan2, cos, hypot, pi, sin, sqrt
from types import SimpleNamespace

import pytest

from mazemouse.profiles import load_profile
from mazemouse_firmware.maze.geometry import Geometry
from mazemouse_firmware.maze.routes import from_letters
from mazemouse_firmware.maze.work_area import WorkArea
from mazemouse_firmware.motion.path.builder import PathBuilder
from mazemouse_firmware.motion.path.knots import Knots
from mazemouse_firmware.motion.path_queue import PathQueue
from mazemouse_firmware.motion.tick.path_tracker import PathTracker
from mazemouse_firmware.motion.units import MM, RADIAN, to_length, to_mm_s
from mazemouse_firmware.planning.blocking import run_to_end
from mazemouse_firmware.planning.limits import Limits
from mazemouse_firmware.planning.line.prediction import seconds_along
from mazemouse_firmware.planning.line.racing_line import RacingLine
from mazemouse_firmware.planning.racing_turns import LARGE_90, U_180, V_90
from mazemouse_firmware.planning.turns import SEARCH_90


def follow(first, *rest):
    """A robot that is always just where it should be. Yields the tracker after each tick."""
    tracker = PathTracker(first)
    PathQueue(tracker).extend(list(rest))
    while not tracker.arrived:
        tracker.advance(SimpleNamespace(x=tracker.x, y=tracker.y, heading=tracker.heading, lag=0))
        yield tracker


def points_of(turn, hand, count=4000):
    x_mm = y_mm = heading_rad = 0
    stride_mm = (180 * turn.length_cells) / count
    for n in range(count):
        from_end_mm = min(n + 0.5, count - n - 0.5) * stride_mm
        curvature = (
            hand
            * sin(pi / 2 * min(from_end_mm / (180 * turn.ramp_cells), 1))
            / (180 * turn.radius_cells)
        )
        heading_rad += curvature * stride_mm
        x_mm, y_mm = x_mm + stride_mm * cos(heading_rad), y_mm + stride_mm * sin(heading_rad)
        yield x_mm, y_mm, heading_rad


@pytest.mark.parametrize("turn", [SEARCH_90, LARGE_90, U_180, V_90], ids=repr)
@pytest.mark.parametrize("hand", [1, -1])
def test_the_reference_keeps_to_a_turn(turn, hand):
    points = list(points_of(turn, hand))
    for tracker in follow(PathBuilder(0, 0, 0).turn(turn, hand, 700, 4000)):
        along = min(tracker.done / MM / (180 * turn.length_cells), 1)
        x_mm, y_mm, heading_rad = points[round(along * (len(points) - 1))]
        assert hypot(tracker.x / MM - x_mm, tracker.y / MM - y_mm) < 0.6
        assert tracker.heading / RADIAN == pytest.approx(heading_rad, abs=0.008)


def test_its_speed_is_the_most_that_can_be_reached_and_stopped_from():
    builder = PathBuilder(0, 0, 90)
    for tracker in follow(builder.straight(300, 900, 3000), builder.straight(400, 900, 3000)):
        done_mm = tracker.y / MM
        if 20 < done_mm < 680:
            most_mm_s = min(900, sqrt(6000 * done_mm), sqrt(6000 * (700 - done_mm)))
            assert to_mm_s(tracker.speed) == pytest.approx(most_mm_s, rel=0.05)
    assert (tracker.y / MM, tracker.speed) == (pytest.approx(700, abs=0.3), 0)


@pytest.mark.parametrize("left_mm", [-6, 4])
def test_off_the_path_it_steers_for_a_point_ahead_on_it(left_mm):
    ticks = follow(PathBuilder(0, 0, 0).straight(900, 500, 3000))
    tracker = next(tracker for tracker in ticks if tracker.x > to_length(300))
    tracker.advance(SimpleNamespace(x=tracker.x, y=to_length(left_mm), heading=0, lag=0))
    assert tracker.heading_error / RADIAN == pytest.approx(atan2(-left_mm, 45 + 50), rel=0.05)


@pytest.mark.parametrize("laps", [1, 7])  # seven take three windows
def test_it_follows_a_racing_line_without_a_jump_and_in_its_time(laps):
    route, limits = from_letters("NNNENESSEEEEN" * laps), Limits(load_profile("gemini-sprint"))
    segment = PathBuilder(90, 90, 90).straight(0, 2000, 4400)
    segment.knots = Knots(WorkArea(), 32 * laps + 3)
    run_to_end(segment.knots.lay(RacingLine(route, limits, 0), 90, 90))
    segment.length = segment.knots.length
    seconds = run_to_end(seconds_along(RacingLine(route, limits, 0), 0, 0))
    poses = [(each.x / MM, each.y / MM, each.speed / MM) for each in follow(segment)]
    for (x0, y0, _), (x1, y1, stride_mm) in pairwise(poses):
        assert hypot(x1 - x0, y1 - y0) == pytest.approx(stride_mm, abs=0.4)
    assert poses[-1] == pytest.approx((90 + laps * 6 * 180, 90 + laps * 3 * 180, 0), abs=1)
    assert len(poses) / 250 == pytest.approx(seconds, rel=0.015)


def test_knots_reach_the_far_corner_of_the_largest_maze():
    route = from_letters("N" * 31 + "E" * 31)
    limits = Limits(load_profile("gemini-sprint"), geometry=Geometry(500, 12))
    segment = PathBuilder(250, 250, 90).straight(0, 2000, 4400)
    segment.knots = Knots(WorkArea(), 128)
    run_to_end(segment.knots.lay(RacingLine(route, limits, 0), 250, 250))
    segment.length = segment.knots.length
    *_, tracker = follow(segment)
    assert (tracker.x / MM, tracker.y / MM) == pytest.approx((15_750, 15_750), abs=2)


def test_it_points_into_a_turn_by_the_tyres_slip():
    ticks = follow(PathBuilder(0, 0, 0).turn(U_180, 1, 600, 9000))
    tracker = next(tracker for tracker in ticks if tracker.done > to_length(140))
    # The course lags the heading by three ticks, or 12 ms.
    tracker.advance(SimpleNamespace(x=tracker.x, y=tracker.y, heading=tracker.heading, lag=3 * 256))
    assert tracker.heading_error / RADIAN == pytest.approx(
        0.012 * 600 / (180 * U_180.radius_cells), rel=0.02
    )
