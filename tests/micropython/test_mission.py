"""The unchanged firmware does the whole job in the physics world, under real MicroPythons."""

import pytest

from mazemouse.mazes import DEFAULT_MAZE, read_maze
from mazemouse.mazes.generate import contest_maze
from support.lockstep.robot import run_mission, unix_port, webassembly


def assert_clean(result, robot):
    assert (result["status"], result.get("fault")) == ("ok", None)
    assert result["route"]["proven"]
    assert robot.referee.fast_run.seconds < result["explore"]["seconds"]
    assert robot.wall_hits == 0
    assert robot.tick_count > 200 * result["explore"]["seconds"]


def test_a_contest_maze_fits_a_picos_heap(tmp_path):
    assert_clean(*run_mission(unix_port(), tmp_path, read_maze(DEFAULT_MAZE), "gemini-sprint"))


@pytest.mark.parametrize("profile", ["gemini", "gemini-sprint"])
def test_the_tick_allocates_nothing_with_31_bit_integers(tmp_path, profile):
    """The heap is locked in every tick, so an allocation would end the job as a crash."""
    assert_clean(*run_mission(webassembly(), tmp_path, contest_maze(8, 8, 1), profile))
