"""The timer against the simulator's referee, with a robot's body breaking the beams."""

import csv
import math
from itertools import pairwise

import pytest

from mazemouse.flight.runs import published_trace
from mazemouse.mazes import read_maze
from mazemouse.profiles import load_profile
from mazemouse.run.scenario import Scenario
from support.runs import simulate
from support.timer_bench import GOAL, START, run_timer

# The start is left southwards at y = 720, and the goal entered eastwards at x = 720.
# This gives the axis that each beam lies across, where, and the cell's span along the beam.
BEAMS = {START: (1, 720, (0, 180)), GOAL: (0, 720, (0, 180))}
# Like the lecture's, but with one exit from the start cell, as in a contest.
MAZE = "S####\n.####\n.....\n.#.##\n.#..G\n"


def is_cut(beam, axle, heading_deg, body):
    axis, line_mm, (from_mm, to_mm) = beam
    heading_rad = math.radians(heading_deg)
    ahead = (math.cos(heading_rad), math.sin(heading_rad))[axis]
    aside = (-math.sin(heading_rad), math.cos(heading_rad))[axis]
    nose, tail, chamfer = body["nose_mm"], body["tail_mm"], body["chamfer_mm"]
    side = body["width_mm"] / 2
    outline = [(nose, side - chamfer), (nose - chamfer, side), (-tail, side)]
    reach = [axle[axis] + x * ahead + sign * y * aside for x, y in outline for sign in (1, -1)]
    return from_mm < axle[1 - axis] < to_mm and min(reach) < line_mm < max(reach)


def test_a_search_and_a_fast_run_are_timed_to_within_10_ms(tmp_path, monkeypatch):
    (tmp_path / "maze.txt").write_text(MAZE)
    profile = load_profile("gemini")
    maze = read_maze(str(tmp_path / "maze.txt"))
    job, robot = simulate(maze, profile, Scenario(algorithm="right-hand", prove=False), trace=True)
    assert job.result["status"] == "ok"

    edges, trace = [], published_trace(robot.trace)
    rows = list(zip(trace.t_s, trace.x_mm, trace.y_mm, trace.heading_deg, strict=True))
    for pin, beam in BEAMS.items():
        states = [(t_s, is_cut(beam, (x, y), deg, profile["body"])) for t_s, x, y, deg in rows]
        edges += [(0, pin, False)]
        edges += [(time_s, pin, cut) for (_, was), (time_s, cut) in pairwise(states) if cut != was]
    run_timer(monkeypatch, edges, "--log", str(tmp_path / "times.csv"))

    with (tmp_path / "times.csv").open(newline="") as file:
        search, fast = csv.DictReader(file)
    true_search, true_fast = (run for run in robot.referee.runs if run.seconds)
    assert float(search["run_seconds"]) == pytest.approx(true_search.seconds, abs=0.01)
    assert float(fast["run_seconds"]) == pytest.approx(true_fast.seconds, abs=0.01)
    between_s = true_fast.left_s - true_search.left_s
    assert float(fast["maze_seconds"]) == pytest.approx(between_s, abs=0.01)
