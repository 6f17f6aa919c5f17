"""Watches a simulated robot from outside. Unless one is attached, a run records nothing."""

from __future__ import annotations

from math import cos, sin
from typing import TYPE_CHECKING

from .timeline import Sample, Timeline

if TYPE_CHECKING:
    from mazemouse_sim.robot import VirtualRobot

PERIOD_S = 0.02
MAX_SAMPLES = 40_000  # about 1.3 MB of page


class Recorder:
    """simulate(maze, profile, prepare=recorder.attach). Only physics fills its timeline."""

    def __init__(self) -> None:
        self.robot: VirtualRobot | None = None
        self.timeline = Timeline()
        self._period_s = PERIOD_S  # outside the fast run, where it grows to keep the page small
        self._has_raced = False

    def attach(self, robot: VirtualRobot) -> None:
        self.robot = robot
        robot.watchers.append(self._watch)

    def _watch(self, robot: VirtualRobot) -> None:
        plant, samples = robot.plant, self.timeline.samples
        assert plant is not None
        phase = "home" if robot.phase == "explore" and self._has_raced else robot.phase
        self._has_raced |= phase == "fast"
        if samples and samples[-1].phase == phase:
            period_s = PERIOD_S if phase == "fast" else self._period_s
            if plant.time_s - samples[-1].time < period_s - 1e-6:
                return

        pose = (plant.x_mm, plant.y_mm, plant.heading_rad)
        reference = robot.drive.reference_pose() if phase in ("explore", "fast", "home") else None
        error = _offset_mm(plant.x_mm, plant.y_mm, reference) if reference else (None, None)
        samples.append(
            Sample(phase, plant.time_s, *pose, plant.speed_mm_s, tuple(plant.ranges_mm()), *error)
        )
        if robot.app:
            self.timeline.see_map(plant.time_s, robot.app.mouse.maze)
        if len(samples) > MAX_SAMPLES:
            self._thin()

    def _thin(self) -> None:
        samples = self.timeline.samples
        samples[:] = [
            sample
            for n, sample in enumerate(samples)
            if n % 2 == 0 or sample.phase == "fast" or sample.phase != samples[n - 1].phase
        ]
        self._period_s *= 2


def _offset_mm(x_mm: float, y_mm: float, origin: tuple[float, float, float]) -> tuple[float, float]:
    """How far a point is ahead of a pose, and to its left."""
    east_mm, north_mm, heading_rad = x_mm - origin[0], y_mm - origin[1], origin[2]
    c, s = cos(heading_rad), sin(heading_rad)
    return east_mm * c + north_mm * s, north_mm * c - east_mm * s
