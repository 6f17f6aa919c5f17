"""Searching, planning and racing in the memory that a robot reserves at boot."""

import json

import pytest

from mazemouse import simulate
from mazemouse.mazes.generate import contest_maze
from mazemouse.mazes.layout import natural_heading
from mazemouse.mazes.letters import to_letters
from mazemouse.profiles import load_profile
from mazemouse.run.job import Job
from mazemouse.run.scenario import Scenario
from mazemouse.run.simulated import connect_virtual
from mazemouse_firmware.app.documents import MoveLog
from mazemouse_firmware.app.records import json_parts
from mazemouse_firmware.maze import work_area
from mazemouse_firmware.maze.directions import EAST, NORTH
from mazemouse_firmware.maze.walls import OPEN, WALL, Maze
from mazemouse_firmware.maze.work_area import ReservedWorkArea, WorkArea
from mazemouse_firmware.planning.limits import Limits
from mazemouse_firmware.planning.plan import best_route, is_proven, timetable_for
from mazemouse_sim.robot import VirtualRobot
from support.mazes import scattered_maze, search

TIMETABLE = timetable_for(Limits(load_profile("gemini-sprint")))


@pytest.fixture
def reserved(monkeypatch):
    """From now on each new map has this work area, and no table can come from the heap."""
    work, blank = ReservedWorkArea(), Maze.blank

    def with_work_area(maze):
        learnt = blank(maze)
        learnt.work_area = work
        return learnt

    monkeypatch.setattr(Maze, "blank", with_work_area)
    monkeypatch.setattr(WorkArea, "table", lambda *_: pytest.fail("a table came from the heap"))
    return work


def serpentine(width, height):
    """One way through, by every cell."""
    maze = Maze(width, height, goals=[(height - 1) * width + (width - 1) * (height % 2)])
    for cell in range(maze.cell_count):
        x, y = maze.position(cell)
        maze.set_wall(cell, EAST, OPEN)
        maze.set_wall(cell, NORTH, OPEN if x == (width - 1) * (1 - y % 2) else WALL)
    maze.start_heading = natural_heading(maze)
    return maze


def test_tables_come_cleared_and_apart_and_are_given_back():
    work = ReservedWorkArea()
    free_words = work.free_words
    for _ in range(2):
        with work:
            tables = [work.table(length) for length in (1, 7, 100)]
            for table in tables:
                assert not any(table)
                for index in range(len(table)):
                    table[index] = 65_535
        assert work.free_words == free_words


@pytest.mark.parametrize("algorithm", ["flood", "least-visited", "right-hand"])
@pytest.mark.parametrize(("side", "simplified"), [(16, set()), (32, {"by-cells"})])
def test_a_whole_search_fits_and_says_if_it_went_by_cells(algorithm, side, simplified, request):
    maze = scattered_maze(3, side, 0.2)
    maze.start, maze.goals = 0, (maze.cell_count - 1,)
    timetable = None if simplified else TIMETABLE
    on_a_computer = search(maze, algorithm, timetable=timetable)
    assert on_a_computer.status == "ok"
    work = request.getfixturevalue("reserved")
    on_a_robot = search(maze, algorithm, timetable=TIMETABLE)
    assert on_a_robot.moves == on_a_computer.moves
    assert is_proven(on_a_robot.map, best_route(on_a_robot.map, TIMETABLE), timetable)
    assert work.simplified == simplified


def test_a_full_queue_is_thinned_and_only_then_does_the_plan_go_by_cells():
    maze = contest_maze(16, 16, 1)
    by_time, by_cells = best_route(maze, TIMETABLE), best_route(maze)
    outcomes = set()
    for length in range(1, 200, 3):
        maze.work_area = work = ReservedWorkArea()
        work.queue_length = length
        assert best_route(maze, TIMETABLE) == (by_cells if work.simplified else by_time)
        outcomes.add(bool(work.simplified))
    assert outcomes == {False, True}


def test_a_route_of_many_minutes_is_planned_by_time():
    slow = timetable_for(Limits(load_profile("gemini"), 1))
    route = best_route(serpentine(32, 32), slow)
    assert len(route) == 1023 and slow.route_ms(route) > 6 * work_area.MOST_IN_TABLE


def test_the_moves_of_a_long_search_are_saved_a_little_at_a_time():
    log, ways = MoveLog(), [number * number % 7 % 4 for number in range(20_001)]
    for way in ways:
        log.append(way)
    parts = list(json_parts(log.stored()))
    assert max(map(len, parts)) <= 128
    again = MoveLog(json.loads(b"".join(parts)))
    again.append(EAST)
    assert again.letters(0, 99_999) == to_letters([*ways, EAST])


def test_a_route_too_long_for_the_work_area_is_raced_in_legs_and_the_owner_is_told():
    maze, profile, warnings = serpentine(4, 4), load_profile("gemini-sprint"), []
    with VirtualRobot(maze, profile, "physics", 1) as robot:
        robot.wait(0.5)
        robot.app.mouse.maze.work_area.free_words = 6 * 16  # for legs of about six cells
        job = Job(connect_virtual(robot), maze.blank(), profile, Scenario(), warn=warnings.append)
        assert job.run()["status"] == "ok"
        assert robot.referee.fast_run.seconds == pytest.approx(
            job.result["fast_run"]["seconds"], rel=0.02
        )
        assert not robot.wall_hits
    assert ["in legs" in warning for warning in warnings] == [True]


@pytest.mark.parametrize("hoard", ["self.hoard", "HOARD"])
def test_an_explorer_that_takes_all_the_memory_is_told_so(hoard, tmp_path):
    path = tmp_path / "greedy.py"
    path.write_text(
        "HOARD = []\nclass Explorer:\n    def __init__(self, maze):\n        self.hoard = []\n"
        f"    def choose(self, cell, heading):\n        while 1: {hoard}.append(bytearray(500))\n"
    )
    result = simulate("lecture", algorithm=str(path)).result
    assert result["status"] == "user-code-error"
    assert "line 6: MemoryError" in result["message"] and "used up the memory" in result["message"]
