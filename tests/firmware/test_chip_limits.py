"""The firmware keeps within a Pico W, by the simulator's reckoning. docs/figures.md says why."""

import pytest

import mazemouse
from mazemouse.mazes import read_maze
from mazemouse.mazes.generate import contest_maze
from mazemouse.profiles import load_profile
from mazemouse.run.scenario import Scenario
from mazemouse.run.simulated import connect_virtual
from mazemouse_firmware.maze.geometry import Geometry
from mazemouse_sim.people.operator import Operator
from mazemouse_sim.robot import VirtualRobot
from support.linked import package_files
from support.poor_wheels import with_wheels
from support.runs import simulate

DULL_WALL = {"venue": {"dull_walls": [{"x": 0, "y": 2, "side": "W", "reflectance": 0.45}]}}


def on_a_pico_w(name):
    return load_profile(name) | {"board": "pico-w"}


def measure_every_tick(robot):
    robot.board.usage.ticks_per_sample = 1


def assert_within_limits(robot):
    usage = robot.board.usage
    assert robot.wall_hits == 0
    assert 4000 < usage.stack_worst_case_bytes <= 6800
    assert 1000 < usage.worst_tick_us < 2500
    assert 0 < usage.longest_link_gap_us <= 100_000
    assert 20_000 <= usage.least_free_heap_bytes < 110_000
    # Collections that come more often make turns late, and so slow the search.
    assert usage.collection_count < 3 * robot.time_s


@pytest.mark.parametrize(("name", "seed"), [("gemini", 1), ("gemini-sprint", 2)])
@pytest.mark.slow
def test_a_whole_contest_entry_with_a_host_that_pulls_the_map(name, seed):
    with VirtualRobot(contest_maze(16, 16, seed), on_a_pico_w(name), seed=seed) as robot:
        measure_every_tick(robot)
        client, operator = connect_virtual(robot, lambda: robot.open_port("uart")), Operator(robot)
        operator.gesture("tap right")
        while operator.watch(robot.time_s + 5) == "too late":
            assert robot.time_s < 600
            client.read_map()
        assert client.read_fault() is None
    assert [run.phase for run in robot.referee.runs if run.seconds] == ["explore"] + 4 * ["fast"]
    assert_within_limits(robot)


@pytest.mark.parametrize("name", ["gemini", "gemini-sprint"])
def test_a_run_that_a_host_drives_past_a_dull_wall(name):
    job, robot = simulate(
        read_maze("lecture"),
        on_a_pico_w(name),
        Scenario(algorithm="flood"),
        built_as={"bring_up": False, **DULL_WALL},
        prepare=measure_every_tick,
    )
    assert job.result["status"] == "ok"
    assert_within_limits(robot)


HOARDER = """
from mazemouse_firmware.explorers.flood import Flood

class Explorer(Flood):
    def __init__(self, maze):
        super().__init__(maze)
        self.held = bytearray(8192)
"""


@pytest.mark.slow
def test_an_explorer_may_hold_8_kb_in_one_piece(tmp_path):
    (tmp_path / "hoarder.py").write_text(HOARDER)
    (tmp_path / "robot.toml").write_text('base = "gemini-sprint"\nboard = "pico-w"\n')
    run = mazemouse.simulate(
        "practice", robot=tmp_path / "robot.toml", algorithm=tmp_path / "hoarder.py"
    )
    assert run.result["status"] == "ok"


@pytest.mark.parametrize("name", ["ukmarsbot", "pico-tof", "pico-sharp", "uq-mars"])
@pytest.mark.slow
def test_the_other_robots(name):
    options = Scenario(algorithm="flood", planner="time")
    job, robot = simulate(
        read_maze("lecture"), on_a_pico_w(name), options, prepare=measure_every_tick
    )
    assert job.result["status"] == "ok"
    assert_within_limits(robot)


@pytest.mark.parametrize(
    ("name", "cell_mm"),
    [
        ("pico-sonar", 250),
        ("xrp", 400),
        ("uq-mars-ir", 180),
        (with_wheels("discs", "pico-sonar"), 300),
        (with_wheels("no encoders", "pico-sonar"), 300),
    ],
)
@pytest.mark.slow
def test_a_robot_that_drives_carefully(name, cell_mm):
    maze = contest_maze(4, 4, 3)
    maze.geometry = Geometry(cell_mm, 12)
    options = Scenario(algorithm="flood", planner="time")
    job, robot = simulate(maze, on_a_pico_w(name), options, prepare=measure_every_tick)
    assert job.result["status"] == "ok"
    assert_within_limits(robot)


@pytest.mark.parametrize(
    "name", ["gemini-sprint", "pico-tof", "pico-sharp", "pico-sonar", with_wheels("no encoders")]
)
def test_the_linked_firmware_has_not_outgrown_its_share(name):
    """All of it is loaded into the heap at some time. These are the largest of each kind."""
    files = package_files(load_profile(name), precompiled=True, machine_code=True)
    assert 80_000 < sum(map(len, files.values())) <= 150_000
