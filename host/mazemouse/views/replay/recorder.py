"""Watches a simulated robot from outside. Unless one is attached, a run records nothing."""

from dataclasses import replace
from typing import Any

import numpy as np

from mazemouse_firmware.app.documents import MoveLog
from mazemouse_firmware.maze.routes import from_letters
from mazemouse_firmware.maze.walls import Maze
from mazemouse_sim.robot import VirtualRobot
from mazemouse_sim.trace import Trace, true_motion

from ...flight.log import Mount, Robot
from ...flight.runs import table_of_trace
from ...flight.table import Table
from ...profiles import Profile
from ...run.results import Result
from .from_moves import timeline_of_moves
from .legs import Leg, Search, find_legs
from .timeline import MapHistory, Timeline

PERIOD_S = 0.02
MAX_SAMPLES = 16_000  # under 2 MB of page


class Recorder:
    """run_job(scenario, prepare=recorder.attach), and then recorder.timeline(...)"""

    def __init__(self) -> None:
        self._robot: VirtualRobot | None = None
        self._trace = Trace()
        self._due_s = 0.0
        self._history = MapHistory()
        self._job_starts: dict[int, float] = {}
        self._searches: dict[MoveLog, float] = {}  # each with when it began

    def attach(self, robot: VirtualRobot) -> None:
        self._robot = robot
        robot.watchers.append(self._watch)

    def timeline(self, result: Result, learnt: Maze, profile: Profile | Robot) -> Timeline:
        robot = self._robot
        assert robot is not None
        if robot.plant is None:
            return replace(timeline_of_moves(result, learnt, profile), truth=robot.maze)
        table = table_of_trace(self._trace, profile["wheels"])
        searches = [Search(began_s, _ways_in(moves)) for moves, began_s in self._searches.items()]
        legs = find_legs(table, learnt, searches)
        self._history.see(table.t_s[-1], learnt)
        return Timeline(
            profile,
            learnt,
            _thinned(table, legs),
            self._history,
            truth=robot.maze,
            **as_built(robot),
            job_starts=self._job_starts,
            legs=legs,
        )

    def _watch(self, robot: VirtualRobot) -> None:
        plant, app = robot.plant, robot.app
        phase = "home" if robot.hooks.phase == "home" else robot.phase  # a trace calls it a search
        if plant is None or (plant.time_s < self._due_s and phase == self._trace.phases[-1]):
            return
        self._due_s = plant.time_s + PERIOD_S - 1e-6
        truth = true_motion(plant, app if phase in ("explore", "fast", "home") else None)
        self._trace.add(plant, phase, truth, None if phase == "idle" else app)
        if app:
            self._history.see(plant.time_s, app.mouse.maze)
            self._job_starts[app.journal.job["number"]] = app.jobs.recorder.began_ms / 1000
            if phase == "explore":
                self._searches.setdefault(app.journal.moves, plant.time_s)


def _ways_in(moves: MoveLog) -> list[int]:
    """By the host's copy of the code, since the robot's would spend its time and its heap."""
    ours = MoveLog()
    vars(ours).update(vars(moves))
    return from_letters(ours.letters(0, ours.count))


def as_built(robot: VirtualRobot) -> dict[str, Any]:
    """The fields of a Timeline that only the physics knows."""
    plant, mounts = robot.plant, robot.board.profile["sensors"]["mounts"]
    assert plant
    return {
        "sensors": [
            Mount(name=told["name"], x_mm=it.x_mm, y_mm=it.y_mm, aim_deg=it.aim_deg)
            for told, it in zip(mounts, plant.build.sensors, strict=True)
        ],
        "absent_posts": [(i // 2, j // 2) for i, j in plant.venue.absent_posts],
        "hits": plant.hits,
    }


def _thinned(table: Table, legs: list[Leg]) -> Table:
    """Every row of a fast run stays, as do the first of each phase, the very last, and moves."""
    stays = (table.phase == "fast") | (table.phase != np.roll(table.phase, 1))
    stays[-1] = True
    moves = np.searchsorted(table.t_s, [time_s for leg in legs for time_s in leg.times_s])
    stays[moves[:: 2 * len(moves) // MAX_SAMPLES + 1]] = True
    room = max(MAX_SAMPLES - stays.sum(), MAX_SAMPLES // 10)
    others = np.flatnonzero(~stays)
    stays[others[:: len(others) // room + 1]] = True
    return table[stays]
