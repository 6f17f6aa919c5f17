"""The robot measures its grip at the goal, and paces its fast run by it."""

import numpy as np
import pytest

import mazemouse
from mazemouse.mazes import read_maze
from mazemouse.profiles import load_profile
from mazemouse.run.scenario import Scenario
from mazemouse_firmware.maze.geometry import CLASSIC
from mazemouse_firmware.maze.routes import from_letters
from mazemouse_firmware.planning.blocking import run_to_end
from mazemouse_firmware.planning.limits import Limits
from mazemouse_firmware.planning.line.corridor import Corridor
from support.runs import simulate

# The two driven wheels carry four fifths of the weight.
MM_S2_PER_FRICTION = 0.8 * 9810
MAZE = """\
+---+---+---+
|         G |
+   +---+---+
|   |       |
+   +   +   +
| S |       |
+---+---+---+
"""


def run_on(tmp_path, profile, friction):
    (tmp_path / "maze.txt").write_text(MAZE)
    floor = {"bring_up": False, "venue": {"tyre_friction": friction, "step_mm": 0}}
    maze = read_maze(tmp_path / "maze.txt")
    job, robot = simulate(maze, profile, Scenario(algorithm="flood"), built_as=floor)
    assert (job.result["status"], robot.wall_hits) == ("ok", 0)
    return job.result["fast_run"]["seconds"], robot.memory.load("calibration")["form"]


@pytest.mark.parametrize("name", ["gemini", "gemini-sprint", "pico-tof"])
@pytest.mark.slow
def test_it_measures_the_floors_grip_and_races_by_it(tmp_path, name):
    times_s = []
    for friction in (0.5, 0.85):
        seconds, measured = run_on(tmp_path, load_profile(name), friction)
        assert 0.82 < measured["grip_mm_s2"] / (friction * MM_S2_PER_FRICTION) < 1.1
        times_s.append(seconds)
    if name == "gemini-sprint":  # the others are held back by their motors
        assert times_s[1] < 0.9 * times_s[0]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.slow
def test_the_motors_do_not_chatter_once_the_wheels_have_locked(tmp_path, seed):
    (tmp_path / "maze.txt").write_text(MAZE)
    trace = mazemouse.simulate(tmp_path / "maze.txt", algorithm="flood", seed=seed).trace
    is_hard = abs(trace["left_duty"]) > 0.7
    reverses = np.diff(np.sign(trace["left_duty"][is_hard])) != 0
    assert 1 <= sum(reverses & (np.diff(trace["t_s"][is_hard]) < 0.02)) <= 2  # the locking itself


@pytest.mark.slow
def test_a_robot_that_might_tip_over_does_not_lock_its_wheels(tmp_path):
    profile = load_profile("gemini") | {"control": {"most_accel_mm_s2": 3000}}
    assert "grip_mm_s2" not in run_on(tmp_path, profile, 0.75)[1]


@pytest.mark.parametrize("level", [1, 4, 5, 7])
@pytest.mark.parametrize("sliding_mm_s2", [2000, 5000, 20_000])
def test_no_level_passes_the_measured_grip_or_far_passes_the_profiles(level, sliding_mm_s2):
    profile = load_profile("gemini-sprint")
    limits = Limits(profile, level, {"grip_mm_s2": sliding_mm_s2})
    assert limits.grip_mm_s2 < min(sliding_mm_s2, 1.4 * profile["speeds"]["grip_mm_s2"])


def test_a_straight_gets_more_margin_and_so_does_the_turn_after_a_long_one():
    def shares(letters):
        route, corridor = from_letters(letters), Corridor(CLASSIC, 0, 0, 0)
        run_to_end(corridor.follow(route, 1, len(route), True))
        return [corridor.drift_share(section) for section in range(len(corridor.xs))]

    # Two sections for each straight cell, and three for the turn.
    assert shares("N" * 10 + "EEEE") == [1] * 16 + [0] * 2 + [1] * 9
    assert shares("NNEEEE") == pytest.approx([0] * 2 + [1 / 49] * 5 + [1] * 4)
    assert not any(shares("NENENE"))
