"""A log, with what several of the checks want worked out once."""

import math
from collections.abc import Callable
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from mazemouse_firmware.states import FaultCode

from ...robot.link.records import Phase, Status
from ..log import Log
from ..table import Column, Table
from .finding import Finding
from .shades import Wall, is_there, sides_of_start, sides_passed
from .spin import SpinFit, fit_spin

WHEELS = ("left", "right")
_LEAD_UP_S = 2.0
_STRAIGHT_DEG_S = 20
_DRIVING = (Phase.EXPLORE, Phase.FAST, Phase.HOME)
_LONGEST_STEP_S = 0.1  # between rows that count as following one another


class Flight:
    def __init__(self, log: Log) -> None:
        self.log = log
        self.rows = log.rows
        fault = log.fault or {}
        self.code, self.sensor_at_fault = fault.get("code"), fault.get("sensor")
        self.cause = fault.get("cause")  # only to quote
        self.its_word = f"The robot found that {self.cause}."
        self.survived = log.outcome.get("survived", ())
        self.end_s = log.lasted_s
        self.has_crashed = log.summary["status"] == Status.CRASHED
        self.has_started = log.phase_at(self.end_s) != Phase.CALIBRATE
        # Only the trouble that lasted to the end counts, and not a loss that it got over.
        changes = [event for event in log.events if event.name in ("lost", "recovered")]
        stayed_lost = bool(changes) and changes[-1].name == "lost"
        self.trouble_s = changes[-1].t_s if stayed_lost else self.end_s
        self.first_lost_s = changes[0].t_s if changes else math.inf
        self.was_lost = stayed_lost or self.code == FaultCode.LOST
        self.was_searching = log.phase_at(self.trouble_s) == Phase.EXPLORE
        self.before = self.rows[self.rows.t_s <= self.trouble_s]
        self.lead_up = self.before[self.before.t_s > self.trouble_s - _LEAD_UP_S]

    def first_of(self, *checks: "Callable[[Flight], Finding | None]") -> Finding | None:
        return next(filter(None, (check(self) for check in checks)), None)

    def sensor_name(self, sensor: int) -> str:
        return self.log.mounts[sensor]["name"]

    def wheel_speeds(self, rows: Table) -> tuple[Column, Column]:
        """Left and right, in mm/s."""
        return self._wheels(rows.speed_mm_s, rows.wheel_turn_deg_s)

    def wheel_demands(self, rows: Table) -> tuple[Column, Column]:
        return self._wheels(rows.speed_demand_mm_s, rows.turn_demand_deg_s)

    def _wheels(self, speed_mm_s: Column, turn_deg_s: Column) -> tuple[Column, Column]:
        apart_mm_s = np.radians(turn_deg_s) * self.log.robot["wheels"]["track_mm"] / 2
        return speed_mm_s - apart_mm_s, speed_mm_s + apart_mm_s

    @cached_property
    def spin(self) -> Table:
        """The long, slow spin to the left with which it looks round the start cell."""
        rows = self.rows
        in_start = self.log.phases_at(rows.t_s) == Phase.CALIBRATE
        is_spinning = in_start & (rows.speed_demand_mm_s == 0) & (rows.turn_demand_deg_s > 0)
        longest = max(stretches(is_spinning), key=lambda it: it.stop - it.start, default=slice(0))
        return rows[longest]

    @cached_property
    def spin_fit(self) -> SpinFit | None:
        return fit_spin(self.spin, self.log)

    @cached_property
    def shifted_mm(self) -> float:
        """How far the walls corrected its place in the lead-up, along its way or across."""
        rows = self.lead_up
        return max(np.ptp(rows.corrected_ahead_mm), np.ptp(rows.corrected_left_mm)) if rows else 0

    @cached_property
    def walls(self) -> list[Wall]:
        return [side for side in self.sides_seen if is_there(side, self.log)]

    @cached_property
    def sides_seen(self) -> list[Wall]:
        """Those that light sensors saw while the robot was surely where it thought."""
        if not self.log.light:
            return []
        rows = self.before[np.isin(self.log.phases_at(self.before.t_s), _DRIVING)]
        is_straight = abs(rows.turn_demand_deg_s) < _STRAIGHT_DEG_S
        is_first_straight = np.cumsum(~is_straight) == 0
        is_sure = is_first_straight | (rows.t_s < min(self.first_lost_s, self.end_s) - _LEAD_UP_S)
        is_sure &= rows.t_s <= self.first_lost_s
        passed = sides_passed(rows[is_straight & is_sure], self.log)
        return sides_of_start(self.spin, self.log) + passed


def stretches(is_so: NDArray[np.bool_]) -> list[slice]:
    """Each unbroken run of rows of which something is true."""
    edges = np.flatnonzero(np.diff(is_so.astype(int), prepend=0, append=0)).tolist()
    return [slice(first, end) for first, end in zip(edges[::2], edges[1::2], strict=True)]


def seconds_of(rows: Table, is_so: NDArray[np.bool_]) -> float:
    """For how long something was true, counting only where the log is fine."""
    steps_s = np.diff(rows.t_s, prepend=rows.t_s[:1])
    return float(np.minimum(steps_s, _LONGEST_STEP_S)[is_so].sum())
