"""Mazes whose cells and walls are not a contest's."""

import json
import re
from pathlib import Path

import numpy as np
import pytest

import mazemouse as api
from mazemouse.flight.logbook import last_log_in
from mazemouse.flight.rows import believed
from mazemouse.mazes import read_maze
from mazemouse.profiles import load_profile
from mazemouse.robot.link.connection import Refused
from mazemouse.robot.link.virtual import connect_virtual
from mazemouse.run.scenario import Scenario
from mazemouse.run.simulated import run_job
from mazemouse.views.pictures.scene import Scene
from mazemouse.views.pictures.svg import to_svg
from mazemouse_firmware.maze.geometry import Geometry
from support.command import mazemouse
from support.plugged import plugged_in

HALF_SIZE = Path(__file__).parent.parent / "profiles" / "half-size.toml"
DIM_IN_DAYLIGHT = {"sensors": {"brightness": [0.5] * 3}, "venue": {"ambient_counts": 22_000}}
PORT = ("--port", "virtual")
GRID = ("lecture", "--world", "grid", "--json")


def sizes_in(result):
    return result["maze"].get("cell_mm"), result["maze"].get("wall_mm")


@pytest.mark.parametrize(
    ("robot", "cell", "wall"),
    [("pico-tof", 200, 6), ("pico-tof", 255, 15), ("pico-tof", 300, 18), (HALF_SIZE, 90, 6)],
)
@pytest.mark.slow
def test_the_robot_drives_races_and_logs_in_the_mazes_own_millimetres(robot, cell, wall):
    options = {"cell": cell, "wall": wall, "algorithm": "flood", "planner": "time", "spread": 0}
    job, virtual = run_job(Scenario.of(maze="lecture", robot=robot, **options))
    result, goal_mm = job.result, pytest.approx((4.5 * cell, 0.5 * cell), abs=6)
    assert (result["status"], virtual.wall_hits, result["sim"]["wrong_walls"]) == ("ok", 0, 0)
    assert result["fast_run"]["seconds"] == pytest.approx(
        result["route"]["predicted_seconds"], rel=0.03
    )
    assert (virtual.plant.x_mm, virtual.plant.y_mm) == goal_mm
    log = last_log_in(virtual.board.flash.files)
    assert (log.rows.x_mm[-1], log.rows.y_mm[-1]) == goal_mm
    assert (log.trail[-1][1:], log.map.geometry) == ((4, 0), Geometry(cell, wall))


@pytest.mark.parametrize(
    ("robot", "cell", "wall", "build"),
    [
        ("gemini", 300, 18, {"venue": {"lone_posts": False}}),
        ("ukmarsbot", 225, 9, {}),
        ("gemini-sprint", 300, 18, DIM_IN_DAYLIGHT),
    ],
)
@pytest.mark.slow
def test_light_sensors_steer_by_walls_that_are_farther_off(robot, cell, wall, build):
    options = {"cell": cell, "wall": wall, "built_as": {"bring_up": False, **build}}
    result = api.simulate("lecture", robot=robot, algorithm="flood", seed=3, **options).result
    assert (result["status"], result["route"]["moves"]) == ("ok", "SSEESSEE")
    assert (result["sim"]["wall_hits"], result["sim"]["wrong_walls"]) == (0, 0)


def test_the_bare_physics_has_its_walls_there():
    """The west wall is 140 mm from the middle of the start cell, and the sensor is 18."""
    senses = api.Physics("lecture", robot="pico-tof", cell=300.0, wall=20, spread=0).step(0, 0)
    assert (senses.x_mm, senses.y_mm) == pytest.approx((150, 1490 - 40), abs=2)
    assert senses.ranges_mm[2] == pytest.approx(122)


def test_one_process_plans_for_several_sizes():
    def seconds(*options):
        result = mazemouse("solve", "lecture", "--planner", "time", "--json", *options).json
        return result["route"]["predicted_seconds"]

    classic, large = seconds(), seconds("--cell", 360)
    assert 1.6 < large / classic < 2.1
    assert seconds() == classic


@pytest.mark.parametrize("command", ["run", "bench"])
def test_a_result_states_any_geometry_but_the_classic(command):
    assert sizes_in(mazemouse(command, *GRID, "--cell", 250).json) == (250, 12)
    assert sizes_in(mazemouse(command, *GRID, "--wall", "6mm").json) == (180, 6)
    for size in ("25cm", "304.8"):
        refused = mazemouse(command, *GRID, "--cell", size)
        assert refused.status == 2 and "not a whole number of millimetres" in refused.err
    assert sizes_in(mazemouse(command, *GRID).json) == (None, None)


def test_a_maze_supplies_what_the_options_leave_out():
    maze = read_maze("lecture")
    maze.geometry = Geometry(250, 15)
    assert sizes_in(api.simulate(maze, world="grid").result) == (250, 15)
    assert sizes_in(api.simulate(maze, world="grid", wall=18).result) == (250, 18)


@pytest.mark.parametrize("command", ["run", "bench demo", "contest", "sim", "robot setup"])
@pytest.mark.parametrize(
    ("option", "limits"),
    [
        ("--cell 89", "90 to 500"),
        ("--cell 501", "90 to 500"),
        ("--wall 0", "3 to 30"),
        ("--wall 31", "3 to 30"),
    ],
)
def test_a_size_out_of_range_is_refused(command, option, limits):
    outcome = mazemouse(*command.split(), *option.split())
    assert (outcome.status, outcome.out) == (2, "")
    assert limits in " ".join(outcome.err.split())


@pytest.mark.parametrize("cell", [18, 250.5, "250", True, float("nan")])
def test_the_api_takes_whole_millimetres_in_range(cell):
    with pytest.raises(api.BadInput, match="cell"):
        api.simulate("lecture", world="grid", cell=cell)


def test_the_robot_itself_refuses_a_size_out_of_range():
    with plugged_in(world="grid") as robot:
        client = connect_virtual(robot)
        with pytest.raises(Refused, match="90 to 500"):
            client.store("settings", client.read("settings") | {"cell_mm": 600})


def test_setup_restarts_the_robot_only_for_another_geometry():
    with plugged_in(world="grid") as robot:

        def restarts(*options):
            before = connect_virtual(robot).connection.boot
            assert mazemouse("robot", "setup", *options, *PORT).status == 0
            return connect_virtual(robot).connection.boot != before

        assert restarts("--cell", 250, "--wall", 15)
        assert not restarts("--cell", 250)
        assert not restarts("--size", "6x6")
        assert sizes_in(mazemouse("robot", "setup", "--json", *PORT).json) == (250, 15)
        assert restarts("--cell", 180, "--wall", 12)


@pytest.mark.slow
def test_a_robot_that_has_been_set_up_drives_by_it_and_run_leaves_it_so():
    with plugged_in("pico-tof", geometry=Geometry(250, 15)) as robot:
        del robot.board.flash.files["settings.dat"]
        assert mazemouse("robot", "setup", "--cell", 250, "--wall", 15, *PORT).status == 0
        result = mazemouse("run", "lecture", "--algorithm", "flood", "--json", *PORT).json
        assert (result["status"], sizes_in(result), robot.wall_hits) == ("ok", (250, 15), 0)


def test_a_map_or_route_of_another_geometry_is_not_raced(tmp_path):
    route = tmp_path / "route.json"
    with plugged_in(world="grid") as robot:
        route.write_text(json.dumps(mazemouse("run", "--json", *PORT).json))
        assert "no longer count" in " ".join(
            mazemouse("robot", "setup", "--cell", 250, *PORT).err.split()
        )
        with pytest.raises(Refused):
            connect_virtual(robot).perform("go 4 stay")
        assert mazemouse("robot", "setup", "--cell", 180, *PORT).status == 0
        assert mazemouse("robot", "push", route, *PORT).status == 0

        assert sizes_in(mazemouse("run", "--wall", 6, "--json", *PORT).json) == (180, 6)
        assert "for another maze" in mazemouse("robot", "push", route, *PORT).err


def test_a_logs_places_reach_across_the_largest_maze():
    words, wheels = np.zeros((1, 23), np.uint16), load_profile("gemini")["wheels"]
    words[0, 3:5] = 4 * 15_750, 2**16 - 4 * 100
    rows = believed(words, wheels, 32 * 500)
    assert (rows.x_mm[0], rows.y_mm[0]) == (15_750, -100)


def test_pictures_are_in_the_mazes_own_millimetres(tmp_path):
    maze = read_maze("lecture")
    maze.geometry = Geometry(270, 27)
    svg = to_svg(Scene(maze), "plywood")
    assert 'viewBox="0 0 1470 1470"' in svg  # five cells, and a margin of 60
    assert re.search(r'class="walls"[^>]* stroke-width="30"[^>]*h270', svg)

    page = tmp_path / "run.html"
    mazemouse("run", *GRID, "--cell", 270, "--wall", 27, "--report", page)
    assert '"cell_mm":270,"wall_mm":27' in page.read_text("utf-8")
