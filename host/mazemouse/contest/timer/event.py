"""A whole event: who is in the maze, who is next, and how everyone stands."""

from collections.abc import Callable, Sequence
from datetime import timedelta
from typing import NamedTuple

from ..scoring import Rules
from .entry import Entry, ScoredRun, Where
from .log import RunLog
from .names import name_key

# An entry whose last run is older than this was not cut short by a restart, but is over.
_RESTART_TAKES = timedelta(hours=1)


class Standing(NamedTuple):
    place: int | None  # None with no score
    title: str
    score: float | None


class Event:
    """Begins where `log` left off. `entrants` are the names in running order."""

    def __init__(
        self, rules: Rules, log: RunLog, say: Callable[[str], None], entrants: Sequence[str] = ()
    ) -> None:
        self.rules = rules
        self.say = say
        self._log = log
        self._entrants = entrants
        self._finished = log.entries(rules, self._record)
        self._last_number = log.last_entry_number
        first_name = self._next_in_list(self._finished)
        self.entry = Entry(self._last_number + 1, first_name, rules, self._record)

    @property
    def entries(self) -> list[Entry]:
        """Those that have made a run."""
        return [entry for entry in (*self._finished, self.entry) if entry.runs]

    @property
    def next_name(self) -> str:
        """Empty when the list has run out."""
        return self._next_in_list([*self._finished, self.entry])

    def open(self, time_s: float, name: str = "") -> None:
        """Call the first robot: the one named, or one whose turn a restart cut short."""
        self.entry.name = name or self.entry.name
        if self._finished:
            runs = sum(len(entry.runs) for entry in self._finished)
            self.say(f"Going on from the {runs} runs in the log. A new event needs another --log.")
            last = self._finished[-1]
            is_recent = self._log.ends_with(last, within=_RESTART_TAKES)
            is_same = bool(last.name) and name_key(name) in ("", name_key(last.name))
            if is_recent and is_same and last.runs_used < self.rules.max_runs:
                return self.go_back(time_s)
        self._call_robot()

    def next_entry(self, name: str = "") -> None:
        """With no name, the next in the list. An entry that made no run gives up its number."""
        name = name or self.next_name
        self.end_entry()
        if self.entry.runs:
            self._finished.append(self.entry)
            self._last_number = max(self._last_number, self.entry.number)
        self.entry = Entry(self._last_number + 1, name, self.rules, self._record)
        self._call_robot()

    def end_run(self, time_s: float, cause: str) -> None:
        """The robot is in the goal, unless it is too soon for that to be true."""
        seconds = self.entry.run_time_s(time_s)
        if seconds is not None and seconds < self.rules.shortest_run_s:
            self.say(f"{cause} after {seconds:.3f} s, under --shortest-run.")
        else:
            self.entry.goal_crossed(time_s)

    def end_entry(self) -> None:
        entry = self.entry
        entry.abandon_run()
        if entry.runs:
            best = entry.best_score()
            outcome = "no score" if best is None else f"best score {best:.3f}"
            self.say(f"Entry {entry.number} is over: {outcome}.")

    def go_back(self, time_s: float) -> None:
        """To the entry before, if this one has not begun."""
        if self.entry.runs or self.entry.where is Where.RUNNING or not self._finished:
            return self.say("Only an entry with no runs can give way to the one before.")
        self.entry = self._finished.pop()
        self.entry.resume(time_s)
        used = f"{self.entry.runs_used} of {self.rules.max_runs} runs"
        self.say(f"{self.entry.title} goes on, from the start cell, after {used}.")

    def rename(self, name: str) -> None:
        self.entry.name = name
        self._log.amend(self.entry)
        self.say(f"Entry {self.entry.number} is {name}.")

    def void(self, entry_number: int | None = None, run_number: int | None = None) -> None:
        """Void a run, or restore a void one. With no numbers, the latest, even if under way."""
        if run_number is None and self.entry.where is Where.RUNNING:
            self.entry.cancel_start()
            return self.say("That start is void. The robot is taken to be in the start cell.")
        entries = [entry for entry in self.entries if entry_number in (None, entry.number)]
        runs = [s for entry in entries[-1:] for s in entry.runs if run_number in (None, s.number)]
        if not runs:
            return self.say("There is no such run.")
        entry, scored = entries[-1], runs[-1]
        entry.void_or_restore(scored)
        self._log.amend(entry)
        self.say(f"{entry.title}, run {scored.number}: {_outcome(scored)}")
        if entry is self.entry and entry.where is Where.RETURNING:
            self.say("If the robot is in the start cell, press h.")

    def standings(self) -> list[Standing]:
        """Each robot's best entry, best first. Scores equal to the millisecond share a place."""
        scores: dict[str, list[float]] = {}
        spellings: dict[str, str] = {}
        for entry in self.entries:
            title = spellings.setdefault(name_key(entry.title), entry.title)
            best = entry.best_score()
            scores.setdefault(title, []).extend([] if best is None else [round(best, 3)])
        bests = sorted((min(own), title) for title, own in scores.items() if own)
        return [
            *(Standing(1 + sum(b < best for b, _ in bests), title, best) for best, title in bests),
            *(Standing(None, title, None) for title, own in scores.items() if not own),
        ]

    def _next_in_list(self, called: Sequence[Entry]) -> str:
        """The first after the latest one called who has had no turn; then any passed over."""
        order = list(map(name_key, self._entrants))
        names = [key for entry in called if (key := name_key(entry.name)) in order]
        after = order.index(names[-1]) + 1 if names else 0
        waiting = (*self._entrants[after:], *self._entrants[:after])
        return next((name for name in waiting if name_key(name) not in names), "")

    def _call_robot(self) -> None:
        entry = self.entry
        self.say(f"Ready for entry {entry.number}{f': {entry.name}' if entry.name else ''}.")

    def _record(self, entry: Entry) -> None:
        scored = entry.runs[-1]
        self.say(
            f"Run {scored.number} at maze time {scored.run.started_s:.3f} s: {_outcome(scored)}"
        )
        self._log.add_last_run(entry)


def _outcome(scored: ScoredRun) -> str:
    took = "" if scored.run.seconds is None else f"{scored.run.seconds:.3f} s, "
    return took + (scored.note if scored.score is None else f"score {scored.score:.3f}")
