"""One robot's time in the maze, as told by the gates and the button."""

from collections.abc import Callable
from dataclasses import replace
from enum import Enum

from ..scoring import Rules, Run

# Gates that break closer together than this have lost their light: no robot is so fast.
SHORTEST_RUN_S = 0.03


class Where(Enum):
    AT_START = "at the start"
    RUNNING = "running"
    RETURNING = "returning"


class Entry:
    """Follows a robot out and back, and calls `on_run(entry)` as each run ends.

    One beam cannot tell in from out, so crossings of the start gate alternate.
    """

    def __init__(self, number: int, rules: Rules, on_run: Callable[["Entry"], None]) -> None:
        self.number = number
        self.rules = rules
        self.runs: list[Run] = []
        self.where = Where.AT_START
        self.began_s: float | None = None  # when the maze clock started
        self._on_run = on_run
        self._under_way: Run | None = None
        self._home_since_s: float | None = None
        self._touched = False

    @property
    def best_score(self) -> float | None:
        return self.rules.best_score(self.runs)

    def maze_time_s(self, time_s: float) -> float:
        return 0.0 if self.began_s is None else time_s - self.began_s

    def is_spent(self, time_s: float) -> bool:
        """Whether the runs or the time have all been used."""
        out_of_time = self.maze_time_s(time_s) > self.rules.time_limit_s
        return out_of_time or len(self.runs) >= self.rules.max_runs

    def start_crossed(self, time_s: float) -> None:
        if self.where is Where.AT_START:
            self._begin_run(time_s)
        else:
            self.abandon_run()
            self.where, self._home_since_s = Where.AT_START, time_s

    def goal_crossed(self, time_s: float) -> None:
        if run := self._under_way:
            seconds = self.maze_time_s(time_s) - run.started_s
            if seconds >= SHORTEST_RUN_S:
                self.where = Where.RETURNING
                self._end_run(replace(run, seconds=seconds))

    def placed_by_hand(self, time_s: float) -> None:
        """The robot is in the start cell: to begin with, or else after being touched."""
        if self.began_s is None:
            self.began_s = time_s
            return
        self.abandon_run()
        self._touched = bool(self.runs)
        self.where, self._home_since_s = Where.AT_START, None

    def abandon_run(self) -> None:
        if self._under_way:
            self._end_run(self._under_way)

    def _begin_run(self, time_s: float) -> None:
        if self.began_s is None:
            self.began_s = time_s
        # The gate sees only the time between coming in and going out: the most it can have rested.
        rested_s = None if self._home_since_s is None else time_s - self._home_since_s
        self._under_way = Run(self.maze_time_s(time_s), None, self._touched, rested_s)
        self.where = Where.RUNNING

    def _end_run(self, run: Run) -> None:
        self._under_way = None
        self.runs.append(run)
        self._on_run(self)
