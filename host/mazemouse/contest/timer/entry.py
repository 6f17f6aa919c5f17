"""One robot's turn in the maze: its runs, and where it is now."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum

from ..scoring import Rules, Run

VOID = "void"


class Where(Enum):
    AT_START = "at the start"
    RUNNING = "running"
    RETURNING = "returning"


@dataclass
class ScoredRun:
    number: int  # from 1, void runs included
    run: Run
    score: float | None = None
    note: str = ""  # why it has no score

    @property
    def is_void(self) -> bool:
        return self.note == VOID


class Entry:
    """Follows a robot out and back, and calls `on_run(entry)` as each run ends.

    One beam cannot tell in from out, so crossings of the start gate alternate.
    """

    def __init__(
        self, number: int, name: str, rules: Rules, on_run: Callable[["Entry"], None]
    ) -> None:
        self.number = number
        self.name = name
        self.rules = rules
        self.runs: list[ScoredRun] = []
        self.where = Where.AT_START
        self.began_s: float | None = None  # when the maze clock started
        self._on_run = on_run
        self._under_way: Run | None = None
        self._home_since_s: float | None = None
        self._is_placed = False  # seen to be in the start cell, so that a lift would count
        self._touched = False

    @property
    def title(self) -> str:
        return self.name or f"Entry {self.number}"

    @property
    def runs_used(self) -> int:
        return sum(not scored.is_void for scored in self.runs)

    def best_score(self, up_to_run: int | None = None) -> float | None:
        runs = [scored for scored in self.runs if up_to_run is None or scored.number <= up_to_run]
        return min((scored.score for scored in runs if scored.score is not None), default=None)

    def maze_time_s(self, time_s: float) -> float:
        return 0.0 if self.began_s is None else time_s - self.began_s

    def run_time_s(self, time_s: float) -> float | None:
        """Of the run that is under way."""
        return self.maze_time_s(time_s) - self._under_way.started_s if self._under_way else None

    def is_spent(self, time_s: float) -> bool:
        """Whether the runs or the time have all been used."""
        out_of_time = self.maze_time_s(time_s) > self.rules.time_limit_s
        return out_of_time or self.runs_used >= self.rules.max_runs

    def start_crossed(self, time_s: float) -> None:
        if self.where is Where.AT_START:
            self.begin_run(time_s)
        else:
            self.came_home(time_s)

    def begin_run(self, time_s: float) -> None:
        if self.began_s is None:
            self.began_s = time_s
        # The gate sees only the time between coming in and going out: the most it can have rested.
        rested_s = None if self._home_since_s is None else time_s - self._home_since_s
        self._under_way = Run(self.maze_time_s(time_s), None, self._touched, rested_s)
        self.where, self._home_since_s, self._is_placed = Where.RUNNING, None, False

    def goal_crossed(self, time_s: float) -> None:
        if self._under_way:
            self.where = Where.RETURNING
            self._end_run(replace(self._under_way, seconds=self.run_time_s(time_s)))

    def came_home(self, time_s: float | None = None) -> None:
        """The robot is in the start cell, untouched, and has been since `time_s` if known."""
        self.abandon_run()
        self.where, self._home_since_s, self._is_placed = Where.AT_START, time_s, True

    def placed_by_hand(self, time_s: float) -> None:
        """The robot is in the start cell: to begin with, or else after being touched."""
        if self.began_s is None:
            self.began_s = time_s
        elif self._is_placed and self.rules.lifting_spends_run and not self.is_spent(time_s):
            self._end_run(Run(self.maze_time_s(time_s), None, self._touched, lifted=True))
        self.came_home()
        self._touched = bool(self.runs_used)

    def abandon_run(self) -> None:
        if self._under_way:
            self._end_run(self._under_way)

    def cancel_start(self) -> None:
        """The run under way never began: something else broke the start beam."""
        if self._under_way and not self.runs and self._under_way.started_s == 0:
            self.began_s = None
        self._under_way, self.where = None, Where.AT_START

    def void_or_restore(self, chosen: ScoredRun) -> None:
        """A void run is not one of the entry's runs, so later ones may come within the limit."""
        chosen.score, chosen.note = None, "" if chosen.is_void else VOID
        standing = [scored for scored in self.runs if not scored.is_void]
        for count, scored in enumerate(standing, start=1):
            if scored.number >= chosen.number:
                self._score(scored, count)

    def resume(self, time_s: float) -> None:
        """Go on from the last run. A maze clock that is not running restarts where that ended."""
        last = self.runs[-1].run
        if self.began_s is None:
            self.began_s = time_s - last.started_s - (last.seconds or 0)
            self._touched = last.touched_before
        self.where, self._home_since_s, self._is_placed = Where.AT_START, None, False

    def _end_run(self, run: Run) -> None:
        self._under_way = None
        self.runs.append(ScoredRun(self.runs[-1].number + 1 if self.runs else 1, run))
        self._score(self.runs[-1], self.runs_used)
        self._on_run(self)

    def _score(self, scored: ScoredRun, count: int) -> None:
        scored.score = self.rules.score(scored.run, count)
        scored.note = self.rules.objection(scored.run, count) or ""
