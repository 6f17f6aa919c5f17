"""Keeps up with what a real robot holds and does, whoever set it going. It only ever reads."""

import math
from base64 import b64decode
from typing import NamedTuple

import numpy as np

from mazemouse_firmware.app.documents import settings_of
from mazemouse_firmware.maze.walls import Maze
from mazemouse_firmware.record_types import MeasuredLimits

from ...flight.rows import believed
from ...mazes.letters import to_letters
from ...profiles import Profile
from ...robot.link.client import Client
from ...robot.link.connection import Refused
from ...robot.link.records import Heartbeat, JobRecord, Phase, Settings
from ...run.job import Job
from ...run.progress import Progress
from ...run.results import Result
from ...run.rim import RimOpening
from ...run.scenario import Scenario
from .robot_track import Row, Track

_MOVING_BEAT_S, _RESTING_BEAT_S = 0.1, 0.25


class Stock(NamedTuple):
    """What the robot held when it was last at rest."""

    settings: Maze
    map: Maze  # with any gaps that it found in the rim
    rim_openings: list[RimOpening]
    route: str | None
    speed: int
    limits: MeasuredLimits | None
    outcome: JobRecord | None  # of its last job
    result: Result
    warnings: list[str]


class Sight(NamedTuple):
    """All that the picture needs, at one moment."""

    profile: Profile
    map: Maze
    moves: str  # of the search
    track: Track
    search: int  # the number of the job that the track began with
    row: Row | None  # the latest
    search_s: float | None


class Follower:
    """The link's thread calls `beat`. Others may read the public attributes at any time."""

    def __init__(self, scenario: Scenario) -> None:
        self.status: Heartbeat | None = None
        self.stock: Stock | None = None
        self.sight: Sight | None = None
        self.is_settled = False  # whether the robot is at rest, and `stock` is up to date
        self.readings: list[int] = []
        self.battery_v: float | None = None  # as last read, at rest
        self.has_restarted = False  # since its last job began
        self.has_old_firmware = False
        self._scenario = scenario
        self._boot = self._row = self._phase = ""
        self._profile: Profile | None = None
        self._settings: Settings | None = None
        self._progress: Progress | None = None  # of the job that is under way
        self._track: Track | None = None
        self._rate, self._clocks_s = 1.0, (0.0, math.inf)
        self._search_s: float | None = None
        self._first_job = self._job = -1  # of the track

    def beat(self, client: Client) -> float:
        """Gives the seconds until the next."""
        status = client.status()
        if client.connection.boot != self._boot:
            self.has_restarted, self.has_old_firmware = bool(self._boot), False
            self._boot, self._profile, self._progress = client.connection.boot, None, None
            self.is_settled = False
        if status.phase != Phase.IDLE:
            self.is_settled, self.status = False, status
            self._follow(client, status)
            return _MOVING_BEAT_S / self._rate
        if not self.is_settled or status.job != self._job:
            self.is_settled, self.status = False, status
            self._take_stock(client, status)
        self._read_sensors(client)
        volts = self._ask(client, "battery")
        self.battery_v = None if volts in ("", "-") else float(volts)
        self.is_settled = True
        return _RESTING_BEAT_S

    def _follow(self, client: Client, status: Heartbeat) -> None:
        progress, is_new_job = self._progress, status.job != self._job
        # A job from the buttons may search more than once, and blanks its map late.
        is_new_search = status.phase == Phase.EXPLORE != self._phase
        if progress is None or is_new_job or is_new_search:
            task = client.read("job").get("task")
            self._profile = self._profile or client.read_profile()
            settings = client.read_settings()
            progress = Progress(client, settings, lambda progress: None)
            progress.join()
            self._begin_job(status.job, task, settings, progress.map)
            self._progress = progress
        self._phase = status.phase
        progress.catch_up(status)
        if (row := self._read_row(client)) and self._track:
            self._track.add(status.job, status.phase, row, progress)
            self._note_rate(client.connection.clock(), row["t_s"])
            self.readings = [int(it) for name, it in row.items() if name.endswith("_reading")]
        else:
            self._read_sensors(client)
        self._publish(progress)

    def _note_rate(self, now_s: float, robot_s: float) -> None:
        """A virtual robot may run many times as fast as life, and must be asked as often."""
        (before_s, robot_before_s), self._clocks_s = self._clocks_s, (now_s, robot_s)
        if robot_s > robot_before_s and now_s > before_s:
            self._rate = max(1, (robot_s - robot_before_s) / (now_s - before_s))

    def _begin_job(self, number: int, task: str | None, settings: Maze, maze: Maze) -> None:
        """A fast run adds to the track of the search before it."""
        before, self._settings = self._settings, settings_of(settings)
        if before != self._settings or (number != self._job and task != "go"):
            self._track, self._first_job, self._search_s = Track(maze), number, None
        self.has_restarted &= number == self._job
        self._job = number

    def _read_row(self, client: Client) -> Row | None:
        """None unless it is new, for it stands still with the robot. The grid world's is zeros."""
        assert self._profile
        before, self._row = self._row, self._ask(client, "row")
        words = np.frombuffer(b64decode(self._row), "<u2")
        if before in ("", self._row) or not words.any():
            return None
        table = believed(words.reshape(1, -1), self._profile["wheels"])
        return {name: float(column[0]) for name, column in table.columns.items()}

    def _take_stock(self, client: Client, status: Heartbeat) -> None:
        outcome = client.read_outcome() if status.job else None
        task = outcome.get("task") if outcome else None
        if self._profile is None or task in ("calibrate", "check"):
            self._profile = client.read_profile()
        warnings: list[str] = []
        client.tell_of_damage(warnings.append)
        settings = client.read_settings()
        job = Job(client, settings, None, self._scenario, warn=warnings.append)
        job.take_stock(outcome)
        maze = job.progress.map
        last_row = self._read_row(client)
        self.stock = Stock(
            settings,
            maze,
            job.rim_openings,
            client.read("route"),
            client.read_speed(),
            job.read_limits(),
            outcome,
            job.result,
            warnings,
        )
        self._begin_job(status.job, task, settings, maze)
        assert self._track
        self._track.come_to_rest(status.job, last_row, job.progress)
        if outcome and task == "explore":
            self._search_s = outcome.get("seconds")
        self._progress = None
        self._publish(job.progress)

    def _publish(self, progress: Progress) -> None:
        track, before = self._track, self.sight
        assert self._profile and track
        track.see(progress.map)
        moves = to_letters(progress.moves)
        if before and before.track is track:
            moves = moves or before.moves  # a fast run has none of its own
        maze = progress.map.copy()
        self.sight = Sight(
            self._profile, maze, moves, track, self._first_job, track.latest, self._search_s
        )

    def _read_sensors(self, client: Client) -> None:
        try:
            self.readings = client.read_sensors()
        except Refused:  # a sensor that has failed is no lost link
            self.readings = []

    def _ask(self, client: Client, command: str) -> str:
        """Empty if a button has just begun a job, or the robot does not know the command."""
        try:
            return client.ask(command)
        except Refused as refusal:
            self.has_old_firmware |= refusal.code == "unknown"
            return ""
