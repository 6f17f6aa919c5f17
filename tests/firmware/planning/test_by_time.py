"""The time planner against trying every route."""

from contextlib import nullcontext
from types import SimpleNamespace

import pytest

from mazemouse.mazes.letters import to_letters
from mazemouse.profiles import load_profile
from mazemouse.run.routes import plan
from mazemouse_firmware.app.contest.route_choice import choose_route
from mazemouse_firmware.app.mouse import Mouse
from mazemouse_firmware.maze.directions import WAYS
from mazemouse_firmware.maze.routes import checked_route
from mazemouse_firmware.maze.walls import Maze
from mazemouse_firmware.planning import racing_route
from mazemouse_firmware.planning.blocking import run_to_end
from mazemouse_firmware.planning.limits import Limits
from mazemouse_firmware.planning.line.prediction import predicted_s
from mazemouse_firmware.planning.pace import LEVELS
from mazemouse_firmware.planning.plan import best_route, timetable_for
from support.mazes import scattered_maze


def every_route(maze, cells, route):
    if cells[-1] in maze.goals:
        yield route
        return
    for way in WAYS:
        if maze.is_open(cells[-1], way) and maze.neighbour(cells[-1], way) not in cells:
            yield from every_route(maze, [*cells, maze.neighbour(cells[-1], way)], [*route, way])


@pytest.mark.parametrize("robot", ["gemini", "gemini-sprint"])
@pytest.mark.parametrize(("side", "wall_share"), [(4, 0.0), (5, 0.15), (7, 0.33), (9, 0.48)])
@pytest.mark.slow
def test_no_route_is_faster(robot, side, wall_share):
    for seed in range(60):
        maze = scattered_maze(seed, side, wall_share)
        timetable = timetable_for(Limits(load_profile(robot), LEVELS[seed % 5]))
        times_ms = [timetable.route_ms(route) for route in every_route(maze, [maze.start], [])]
        route = best_route(maze, timetable)
        if times_ms:
            assert checked_route(maze, to_letters(route)) == route
            assert timetable.route_ms(route) == min(times_ms), seed
        else:
            assert route is None


def test_only_a_robot_with_diagonals_crosses_open_ground_by_a_staircase():
    maze = Maze(9, 9, goals=[80])
    profile, routes = load_profile("gemini"), {}
    for diagonals in (False, True):
        profile["speeds"]["diagonals"] = diagonals
        routes[diagonals] = to_letters(
            best_route(maze, timetable_for(Limits(profile)), optimistic=True)
        )
    assert routes[False] in ("N" * 8 + "E" * 8, "E" * 8 + "N" * 8)
    assert "NENENENENE" in routes[True]


@pytest.mark.parametrize("robot", ["gemini", "gemini-sprint"])
def test_by_time_is_never_slower_than_bfs_on_the_host_or_the_robot(robot):
    profile, overruled = load_profile(robot), 0
    for seed in range(40):
        maze, limits = scattered_maze(seed, 8, 0.25), Limits(profile, LEVELS[seed % 5])
        if not best_route(maze):
            continue
        route = plan(maze, "time", profile, LEVELS[seed % 5])
        bfs_s = run_to_end(predicted_s(best_route(maze), limits))
        assert route["predicted_seconds"] <= round(bfs_s, 3), seed
        overruled += route["moves"] != to_letters(best_route(maze, timetable_for(limits)))
        mouse = Mouse.__new__(Mouse)  # with only what planning needs
        mouse.chart, mouse.drive = SimpleNamespace(maze=maze), SimpleNamespace(calibration=None)
        mouse.is_careful = False
        mouse.profile, mouse.hardware = profile, SimpleNamespace(overlay=nullcontext)
        record = {"level": LEVELS[seed % 5], "top_level": LEVELS[seed % 5]}
        entry = SimpleNamespace(mouse=mouse, record=record, rules={"planner": "time"})
        assert to_letters(run_to_end(choose_route(entry))[0]) == route["moves"]
    assert overruled


@pytest.mark.parametrize("robot", ["gemini", "gemini-sprint", "pico-tof"])
def test_routes_too_long_for_the_robot_to_compare_are_never_slower_either(robot, monkeypatch):
    monkeypatch.setattr(racing_route, "_MOST_CELLS_LAID", 0)
    limits, outcomes = Limits(load_profile(robot)), set()
    timetable = timetable_for(limits)
    for seed in range(60):
        maze = scattered_maze(seed, 10, 0.2)
        planned, shortest = best_route(maze, timetable), best_route(maze)
        if planned != shortest:
            route = run_to_end(racing_route.quicker_route(maze, planned, limits, timetable))
            route_s, bfs_s = (run_to_end(predicted_s(it, limits)) for it in (route, shortest))
            assert route_s <= bfs_s, seed
            outcomes.add(route == planned)
    assert outcomes == {True, False}


def test_unknown_walls_are_not_driven_through():
    assert best_route(Maze(4, 4), timetable_for(Limits(load_profile("gemini")))) is None
