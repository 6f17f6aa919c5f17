"""A contest entry: search, go home, rest, then run faster each time while the rules allow."""

from ...explorers.user import explorer_named
from ...planning.pace import LEVELS, Pace
from ...planning.plan import best_route
from ...planning.timetable import Timetable
from ..documents import DEFAULT_RULES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..mission import Mission

_FIRST_LEVEL = 2  # with four fast runs, the last is at the limit
_REST_MS = 2200  # UKMARS ask for two seconds
_PLACING_S = 8  # from the button to leaving the start cell
_POWER_CUT_S = 30  # a guess at the time that passed unseen
_MOST_CELLS_BY_TIME = 320  # planning by time takes 100 bytes a cell


class Entry:
    """Its record is saved before each run, so that `resume` works after a crash or a power cut."""

    def __init__(self, mission: "Mission") -> None:
        self._mission = mission
        self._clock = mission.hardware.clock
        self._record: "dict[str, Any]" = {}
        self._began_ms = self._earlier_s = 0
        self._needed_s = 0.0

    def begin(self, explorer: str) -> None:
        """In a new maze: forget the map and any route, and calibrate again."""
        self._mission.start_afresh(self._mission.maze)
        self._open(_new_record(explorer), 0)
        self._carry_on(calibrate=True)

    def resume(self) -> None:
        """On the stored map. An entry that has ended begins again, with all its runs."""
        stored = self._mission.memory.load("entry")
        if stored is None or stored["ended"]:
            self._open(_new_record(stored["explorer"] if stored else "flood"), 0)
            self._record["searched"] = bool(stored and stored["searched"])
        elif stored != self._record:
            self._open(stored, stored["seconds"] + _POWER_CUT_S)
        self._carry_on(calibrate=False)

    def timetable(self) -> "Timetable | None":
        """By which to plan and prove, or None to go by cells."""
        mission = self._mission
        if self._rule("planner") == "time" and mission.maze.cell_count <= _MOST_CELLS_BY_TIME:
            return Timetable(Pace(mission.profile))
        return None

    def _open(self, record: "dict[str, Any]", earlier_s: int) -> None:
        self._record = record
        self._began_ms, self._earlier_s = self._clock.now_ms(), earlier_s

    def _carry_on(self, calibrate: bool) -> None:
        mission, record = self._mission, self._record
        self._limit_s = self._rule("time_limit_s")
        self._max_runs = self._rule("max_runs")
        timetable = self.timetable()
        route = best_route(mission.maze, timetable, mission.serve)
        is_last_chance = record["runs"] + 1 >= self._max_runs
        if route is None or not (record["searched"] or is_last_chance):
            if not self._search(timetable, calibrate):
                return
            route = best_route(mission.maze, timetable, mission.serve)
        while route and self._has_a_run_left(route):
            self._race(route)
        record["ended"] = True
        self._save()

    def _search(self, timetable: "Timetable | None", calibrate: bool) -> bool:
        mission, record = self._mission, self._record
        record["runs"] += 1
        self._save()
        mission.explore(
            explorer_named(record["explorer"]),
            calibrate,
            timetable=timetable,
            on_goal=self._keep_first_route,
            should_hurry=lambda: self._left_s() < self._needed_s,
        )
        record["searched"] = mission.job["status"] == "ok"
        mission.save_map()
        return bool(record["searched"])

    def _keep_first_route(self) -> None:
        mission = self._mission
        mission.drive.stop()
        mission.save_map()
        self._save()
        # To get home from wherever the proving has led, and for two fast runs, there and back.
        trip_s = self._route_s(best_route(mission.maze) or [], _FIRST_LEVEL)
        self._needed_s = 5 * trip_s + 2 * _PLACING_S

    def _has_a_run_left(self, route: "list[int]") -> bool:
        needed_s = _REST_MS / 1000 + self._route_s(route, self._record["level"])
        return self._record["runs"] < self._max_runs and needed_s < self._left_s()

    def _race(self, route: "list[int]") -> None:
        mission, record = self._mission, self._record
        level = record["level"]
        record["runs"] += 1
        self._save()
        mission.enter("rest")
        mission.rest(_REST_MS)
        try:
            mission.race(route, level)
        except Exception:
            record["level"] = record["top_level"] = max(level - 1, LEVELS[0])
            mission.drive.halt()  # before a flash write holds up the tick
            self._save()
            raise
        record["level"] = min(level + 1, record["top_level"])
        self._save()
        mission.go_home()

    def _route_s(self, route: "list[int]", level: int) -> float:
        return Timetable(Pace(self._mission.profile, level)).route_ms(route) / 1000

    def _seconds(self) -> int:
        return self._earlier_s + self._clock.since_ms(self._began_ms) // 1000

    def _left_s(self) -> int:
        return int(self._limit_s) - self._seconds()

    def _rule(self, name: str) -> "Any":
        return (self._mission.memory.load("rules") or DEFAULT_RULES)[name]

    def _save(self) -> None:
        self._record["seconds"] = self._seconds()
        self._mission.memory.save("entry", self._record)


def _new_record(explorer: str) -> "dict[str, Any]":
    return {
        "explorer": explorer,
        "searched": False,
        "ended": False,
        "runs": 0,
        "seconds": 0,
        "level": _FIRST_LEVEL,
        "top_level": LEVELS[-1],
    }
