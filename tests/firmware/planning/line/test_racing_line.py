"""The racing line, against the simulator's outline of the robot and the equations of motion."""

from itertools import pairwise
from math import cos, dist, hypot, pi, remainder, sin, sqrt
from random import Random
from types import SimpleNamespace

import pytest

from mazemouse.profiles import load_profile
from mazemouse_firmware.maze.directions import EAST, NORTH, WAYS
from mazemouse_firmware.maze.geometry import Geometry
from mazemouse_firmware.maze.routes import from_letters
from mazemouse_firmware.maze.walls import OPEN, WALL, Maze
from mazemouse_firmware.planning.blocking import run_to_end
from mazemouse_firmware.planning.limits import Limits
from mazemouse_firmware.planning.line import racing_line
from mazemouse_firmware.planning.line.prediction import predicted_s
from mazemouse_firmware.planning.line.racing_line import RacingLine
from mazemouse_sim.physics import Plant

ROBOTS = ["gemini", "gemini-sprint", "ukmarsbot", "uq-mars"]


def winding_corridor(seed):
    """A maze with one way through, and that way."""
    random, maze = Random(seed), Maze(9, 9, start=40)
    for cell in range(maze.cell_count):
        maze.set_wall(cell, NORTH, WALL)
        maze.set_wall(cell, EAST, WALL)
    cells, route = [maze.start], []
    while len(route) < 30 and (
        ways := [
            way
            for way in WAYS
            if not maze.on_rim(cells[-1], way) and maze.neighbour(cells[-1], way) not in cells
        ]
    ):
        route.append(random.choice(ways))
        maze.set_wall(cells[-1], route[-1], OPEN)
        cells.append(maze.neighbour(cells[-1], route[-1]))
    return maze, route


def line_of(route, limits):
    """All its windows, joined."""
    line, whole = RacingLine(route, limits, 0), SimpleNamespace(lengths_mm=[0])
    while run_to_end(line.lay_window()):
        for name in ("xs_mm", "ys_mm", "headings_rad", "curvatures", "speeds_mm_s"):
            vars(whole).setdefault(name, [0])[-1:] = getattr(line, name)[: line.last + 1]
        whole.lengths_mm += line.lengths_mm[1 : line.last + 1]
    return whole


def poses_after(line, knot, count=8):
    """Drives from one knot to the next by the curvature alone."""
    x_mm, y_mm, heading_rad = line.xs_mm[knot], line.ys_mm[knot], line.headings_rad[knot]
    before, after = line.curvatures[knot : knot + 2]
    stride_mm = line.lengths_mm[knot + 1] / count
    for step in range(count):
        turn_rad = (before + (after - before) * (step + 0.5) / count) * stride_mm
        x_mm += stride_mm * cos(heading_rad + turn_rad / 2)
        y_mm += stride_mm * sin(heading_rad + turn_rad / 2)
        heading_rad += turn_rad
        yield x_mm, y_mm, heading_rad


def least_gap_mm(profile, limits, seed):
    """Between the body and the walls, along the line through a winding corridor."""
    maze, route = winding_corridor(seed)
    maze.geometry, middle_mm = limits.geometry, 4.5 * limits.geometry.cell_mm
    line, plant, gaps_mm = line_of(route, limits), Plant(maze, profile, 0, 0.0), []
    for knot in range(len(line.xs_mm) - 1):
        for x_mm, y_mm, plant.heading_rad in poses_after(line, knot):
            plant.x_mm, plant.y_mm = middle_mm + x_mm, middle_mm + y_mm
            gaps_mm.append(plant.clearance_mm())
    return min(gaps_mm)


@pytest.mark.parametrize("robot", ROBOTS)
@pytest.mark.parametrize("level", [1, 5])
def test_the_body_keeps_its_margin_and_uses_the_rest(robot, level):
    profile = load_profile(robot)
    limits = Limits(profile, level)
    for seed in range(6):
        assert least_gap_mm(profile, limits, seed) == pytest.approx(limits.margin_mm, abs=2.5), seed


@pytest.mark.parametrize("robot", ["gemini-sprint", "pico-tof"])
@pytest.mark.parametrize("size", [(160, 6), (200, 6), (200, 30), (250, 15), (300, 18), (500, 3)])
def test_in_other_cells_it_keeps_clear_and_still_cuts_corners(robot, size):
    profile = load_profile(robot)
    limits = Limits(profile, geometry=Geometry(*size))
    on_the_centre_line_mm = (size[0] - size[1] - 83) / 2
    for seed in (0, 2, 4):
        assert 11 < least_gap_mm(profile, limits, seed) < 0.6 * on_the_centre_line_mm, seed


@pytest.mark.parametrize("seed", range(10))
def test_it_is_unbroken_from_the_middle_of_one_cell_to_that_of_another(seed):
    maze, route = winding_corridor(seed)
    line = line_of(route, Limits(load_profile("gemini-sprint")))
    for knot in range(1, len(line.xs_mm)):
        *_, (x_mm, y_mm, heading_rad) = poses_after(line, knot - 1)
        assert dist((x_mm, y_mm), (line.xs_mm[knot], line.ys_mm[knot])) < 0.5
        assert heading_rad == pytest.approx(line.headings_rad[knot], abs=1e-4)
    x, y = maze.position(maze.start + sum(maze.steps[way] for way in route))
    assert dist((line.xs_mm[-1], line.ys_mm[-1]), (180 * (x - 4), 180 * (y - 4))) < 0.01
    for end in (0, -1):
        askew_rad = remainder(line.headings_rad[end] - (1 - route[end]) * pi / 2, 2 * pi)
        assert (askew_rad, line.speeds_mm_s[end]) == (pytest.approx(0, abs=1e-4), 0)


@pytest.mark.parametrize("robot", ["gemini", "gemini-sprint"])
def test_it_asks_all_that_a_tyre_or_a_motor_has_and_no_more(robot):
    profile = load_profile(robot)
    time_constant_s = profile["motors"]["time_constant_s"]
    full_speeds = {"gemini": [700, 780], "gemini-sprint": [1900, 1700]}[robot]
    limits, loads = Limits(profile, measured={"full_speeds_mm_s": full_speeds}), []
    for seed in range(6):
        line = line_of(winding_corridor(seed)[1], limits)
        stretches = zip(pairwise(line.speeds_mm_s), pairwise(line.curvatures), strict=True)
        for ((v0, v1), (k0, k1)), length_mm in zip(stretches, line.lengths_mm[1:], strict=True):
            speed, curvature, accel = (v0 + v1) / 2, (k0 + k1) / 2, (v1**2 - v0**2) / 2 / length_mm
            yawing = curvature * accel + speed**2 * (k1 - k0) / length_mm
            shares = []
            for side, full_mm_s in zip((-1, 1), full_speeds, strict=True):
                along = accel + side * yawing * 170_000 / 150 / 38  # inertia, mass, half track
                wheel = speed + side * 38 * speed * curvature
                wheel += time_constant_s * (accel + side * 38 * yawing)
                shares += [hypot(along, speed**2 * curvature) / 4000, wheel / full_mm_s]
            loads.append(max(shares))
    assert max(loads) < 1.1
    assert sum(loads) / len(loads) > 0.88


@pytest.mark.parametrize(("robot", "speed_level"), [("gemini", 1), ("gemini-sprint", 7)])
def test_windows_make_no_difference_to_a_long_line(robot, speed_level, monkeypatch):
    random, route, limits = Random(1), [NORTH], Limits(load_profile(robot), speed_level)
    while len(route) < 300:
        route += [(route[-1] + random.choice((1, 3))) & 3] * random.choice((1, 1, 1, 2, 3, 12))
    windowed = line_of(route, limits)
    monkeypatch.setattr(racing_line, "_WINDOW_CELLS", len(route))
    whole = line_of(route, limits)
    for name, most in (("xs_mm", 5), ("ys_mm", 5), ("curvatures", 4e-4), ("speeds_mm_s", 30)):
        assert getattr(windowed, name) == pytest.approx(getattr(whole, name), abs=most)


def test_a_straight_takes_the_time_of_the_textbook():
    limits = Limits(load_profile("gemini-sprint"), 2)
    top_mm_s, accel = 1650 * 0.7, 4000 * 0.6 * 0.9
    rest_to_rest_s = (12 * 180 + 44.2) / top_mm_s + top_mm_s / accel
    untimed_s = sqrt(2 * 72 / accel) + sqrt(2 * 152.2 / accel)
    seconds = run_to_end(predicted_s([NORTH] * 12, limits))
    assert seconds == pytest.approx(rest_to_rest_s - untimed_s, rel=0.005)


@pytest.mark.parametrize(
    ("tyres_mm", "diagonals", "least_deg", "most_deg"),
    [(83, True, 0, 4), (100, True, 8, 22), (83, False, 20, 45)],
)
def test_a_staircase_is_as_straight_as_the_robot_may_take_it(
    tyres_mm, diagonals, least_deg, most_deg
):
    profile = load_profile({"body": {"across_tyres_mm": tyres_mm}})
    profile["speeds"]["diagonals"] = diagonals
    line = line_of(from_letters("NE" * 8), Limits(profile, 5))
    weave_deg = max(abs(heading * 180 / pi - 45) for heading in line.headings_rad[15:-15])
    assert least_deg <= weave_deg <= most_deg


def test_a_controller_of_the_users_is_left_some_motor_to_steer_with():
    profile, measured = load_profile("gemini"), {"full_speeds_mm_s": [800, 800]}
    own = profile | {"control": {"controller": "mine.py"}}
    assert Limits(own, measured=measured).left_mm_s == 800 < Limits(profile, 4, measured).left_mm_s


def test_a_robot_that_is_less_sure_of_its_place_keeps_further_off():
    profile = load_profile("gemini")
    sure, unsure = [Limits(profile, measured={"place_sigma_mm": sigma}) for sigma in (2, 6)]
    assert unsure.margin_mm == sure.margin_mm + 6.5
