import io
import re
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import mazemouse
from mazemouse.mazes import read_maze
from mazemouse.mazes.letters import to_letters
from support.command import mazemouse as run_command
from support.tools import ROOT

pytestmark = pytest.mark.slow

RECIPES = dict(re.findall(r"\| (.+) \| `(.+)` \|", (ROOT / "examples/README.md").read_text()))
# A pattern for each. The lecture gives the counts for its own maze.
EXPECTED = {
    "Try your own explorer": r"my_explorer.py: 28 moves in .* s, 20 to the goal",
    "Try your own planner": r"my_bfs.py: 68 moves, proven",
    "Rank explorers, with a CSV of every run": r"\n1 +flood +2/2 .*\n2 +\S+explorer.py +2/2",
    "Mark a planner": r"my_bfs.py +right +10/10",
    "Step through the lecture's right-hand rule": r"(?s)Move 1: south .*moves, 12 to the goal",
    "Step through least visited": r"(?s)Move 1: east .*moves, 22 to the goal",
    "Step through breadth-first search": r"(?s)Queue: \(1,4\) \(0,3\)\n.* SSEESSEE\n",
    "Test an explorer from pytest": r"= 2 passed in",
    "Replace the wheel controller": r"hits 0, wrong walls 0\nControl +fast run: tracking [0-3]",
    "Tune a PID in floats": r"(?s)hits 0, wrong walls 0\n.*Controller \d+ Hz outside the tick",
    "Simulate a ranger of your own": r"hits 0, wrong walls 0",
    "Test-drive a PID on one straight": r"(?s)returned at 3.*To +x (9[789]|10[012])\d mm",
    "Test-drive a wall follower": r"(?s)in cell 4 4\n.*Hit +nothing\nGoal +reached",
    "Test-drive tasks of `asyncio`": r"(?s) 1.0\d+  travelled=0 .*Done.* 0,3 0,2\nHit +nothing",
    "Test a MicroPython program from pytest": r"= 4 passed in",
    "Drive the bare physics": r"Stopped \d\d mm from the wall, with 0 wall hits",
}


@pytest.mark.parametrize("purpose", {**EXPECTED, **RECIPES})
def test_each_recipe_works_as_written(tmp_path, purpose):
    run_command("examples", tmp_path / "examples")
    words = RECIPES[purpose].split()
    command = [sys.executable, *(words[1:] if words[0] == "python" else ["-m", *words])]
    done = subprocess.run(command, cwd=tmp_path, input="", capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert re.search(EXPECTED[purpose], done.stdout)


def test_the_example_planner_gives_the_lectures_route_and_numbers():
    example = runpy.run_path(ROOT / "examples/my_bfs.py")
    walk_back, seen = example["walk_back"], {}
    example["plan"].__globals__["walk_back"] = lambda maze, numbers, cell: (
        seen.update(numbers) or walk_back(maze, numbers, cell)
    )
    assert to_letters(example["plan"](read_maze("lecture"))) == "SSEESSEE"
    assert list(seen.values()) == [1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7, 8, 8, 9, 9]


@pytest.mark.parametrize("name", ["least_visited", "right_hand", "shortest_path"])
def test_a_starter_runs_as_it_says_as_far_as_the_part_to_write(tmp_path, monkeypatch, name):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    starter = Path(shutil.copy(ROOT / f"examples/starters/{name}.py", tmp_path))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.stdin", io.StringIO())
    trying, marking = re.findall(r"it: +mazemouse (.*)", starter.read_text())
    for line in (trying, f"{marking} --jobs 1"):
        outcome = run_command(*line.split())
        assert outcome.status == 1 and "NotImplementedError: write" in outcome.out + outcome.err


def test_the_api_refuses_bad_arguments_and_has_no_trace_in_the_grid_world():
    for bad in ({"world": "moon"}, {"speed": 0}, {"spread": -1}, {"algorithm": "clever"}):
        with pytest.raises(mazemouse.BadInput):
            mazemouse.simulate("lecture", **bad)
    assert len(mazemouse.simulate("lecture", world="grid").trace["t_s"]) == 0
