"""A worker's side of a run: it simulates a slice at a time, so that the page can start to play."""

import time
from collections.abc import Callable
from typing import NamedTuple

from greenlet import getcurrent, greenlet

from mazemouse_sim.robot import VirtualRobot

from ...mazes.letters import to_letters
from ...run.owner import Preparation
from ...run.progress import Progress
from ...run.results import JOB_PARTS, Explore, new_result
from ...run.scenario import Scenario
from ...run.simulated import run_job, verdict_on
from ...testdrive.driving import Drive
from ...testdrive.plan import Plan
from ...testdrive.results import result_of
from ..replay import Recorder, recording
from ..replay.of_drive import recording_of_drive

_SLICE_S = 0.5
_WORK_TO_RECORDING = 5  # a long run's recording is slow to make, so its slices grow


class Slice(NamedTuple):
    recording: dict[str, object]  # of all the run so far
    warnings: list[str]
    message: str = ""  # the result's
    is_last: bool = True


_under_way: greenlet | None = None


def first_slice(name: str, trial: Scenario) -> Slice:
    global _under_way
    hand_over = getcurrent().switch
    if isinstance(trial, Plan):
        _under_way = greenlet(lambda: _test_drive(trial, hand_over))
    else:
        _under_way = greenlet(lambda: _simulate(name, trial, hand_over))
    return next_slice()


def next_slice() -> Slice:
    assert _under_way is not None
    made: Slice = _under_way.switch()
    return made


class _Slicer:
    """Makes a slice and hands it over, whenever one is due."""

    def __init__(self, hand_over: Callable[[Slice], object]) -> None:
        self._hand_over = hand_over
        self._due_s = time.monotonic() + _SLICE_S

    def offer(self, make: Callable[[], Slice]) -> None:
        if (began_s := time.monotonic()) >= self._due_s:
            self._hand_over(make()._replace(is_last=False))
            now_s = time.monotonic()
            self._due_s = now_s + max(_SLICE_S, _WORK_TO_RECORDING * (now_s - began_s))


def _test_drive(plan: Plan, hand_over: Callable[[Slice], object]) -> Slice:
    warnings: list[str] = []
    drive, slicer = Drive(plan, warnings.append), _Slicer(hand_over)

    def so_far() -> Slice:
        result = result_of(drive)
        return Slice(recording_of_drive(drive, result), warnings, result.get("message", ""))

    for _ in drive.steps():
        slicer.offer(so_far)
    return so_far()


def _simulate(name: str, trial: Scenario, hand_over: Callable[[Slice], object]) -> Slice:
    recorder = Recorder()
    robots: list[VirtualRobot] = []
    warnings: list[str] = []
    slicer = _Slicer(hand_over)

    def prepare(robot: VirtualRobot) -> None:
        robots.append(robot)
        recorder.attach(robot)

    def watch(progress: Progress) -> None:
        if progress.moves and robots[0].app:
            slicer.offer(lambda: so_far(progress))

    def so_far(progress: Progress) -> Slice:
        app = robots[0].app
        assert app
        learnt, result = progress.map.blank(), new_result(progress.map, *JOB_PARTS)
        learnt.sides[:] = app.mouse.maze.sides  # the recorder follows this, and the host's lags
        moves = to_letters(progress.moves)
        result["explore"] = Explore(
            algorithm=trial.algorithm, moves=moves, moves_to_goal=None, seconds=None
        )
        result["sim"] = verdict_on(robots[0], learnt, trial.spread, Preparation())
        timeline = recorder.timeline(result, learnt, trial.profile)
        return Slice(recording(name, result, timeline, proves=trial.prove), warnings)

    job, _ = run_job(trial, prepare=prepare, watch=watch, warn=warnings.append)
    timeline = recorder.timeline(job.result, job.progress.map, trial.profile)
    return Slice(
        recording(name, job.result, timeline, proves=trial.prove),
        warnings,
        job.result.get("message", ""),
    )
