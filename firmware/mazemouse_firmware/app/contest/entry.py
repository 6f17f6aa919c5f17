"""A contest entry: search, go home, rest, then run faster each time while the rules allow."""

from ...explorers.user import explorer_named
from ...planning.pace import LEVELS, Pace
from ...planning.plan import plan_route
from ...planning.timetable import Timetable
from ...states import Phase, Status
from ..documents import DEFAULT_RULES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...drivers.board.clock import Clock
    from ...record_types import EntryRecord, Rules
    from ..journal import Journal
    from ..mouse import Mouse
    from ..records import Records

_FIRST_LEVEL = 2  # with four fast runs, the last is at the limit
_REST_MS = 2200  # UKMARS ask for two seconds
_PLACING_S = 8  # from the button to leaving the start cell
_POWER_CUT_S = 30  # a guess at the time that passed unseen
_MOST_CELLS_BY_TIME = 320  # planning by time takes 100 bytes a cell


class Entry:
    """Its record is saved before each run, so that `resume` works after a crash or a power cut."""

    def __init__(
        self, clock: "Clock", records: "Records", journal: "Journal", mouse: "Mouse"
    ) -> None:
        self._clock = clock
        self._records = records
        self._journal = journal
        self._mouse = mouse
        self._record = _new_record("flood")
        self._began_ms = self._earlier_s = 0
        self._needed_s = 0.0
        self._rules = DEFAULT_RULES

    async def begin(self, explorer: str) -> None:
        """In a new maze: forget the map and any route, and calibrate again."""
        self._mouse.start_afresh(self._mouse.maze)
        self._open(_new_record(explorer), 0)
        await self._carry_on(calibrate=True)

    async def resume(self) -> None:
        """On the stored map. An entry that has ended begins again, with all its runs."""
        stored = self._records.load("entry")
        if stored is None or stored["ended"]:
            self._open(_new_record(stored["explorer"] if stored else "flood"), 0)
            self._record["searched"] = bool(stored and stored["searched"])
        elif stored != self._record:
            self._open(stored, stored["seconds"] + _POWER_CUT_S)
        await self._carry_on(calibrate=False)

    def timetable(self) -> "Timetable | None":
        """By which to plan and prove, or None to go by cells."""
        mouse = self._mouse
        if (
            self._stored_rules()["planner"] == "time"
            and mouse.maze.cell_count <= _MOST_CELLS_BY_TIME
        ):
            return Timetable(Pace(mouse.profile))
        return None

    def _open(self, record: "EntryRecord", earlier_s: int) -> None:
        self._record = record
        self._began_ms, self._earlier_s = self._clock.now_ms(), earlier_s

    async def _carry_on(self, calibrate: bool) -> None:
        mouse, record = self._mouse, self._record
        self._rules = self._stored_rules()
        timetable = self.timetable()
        route = await plan_route(mouse.maze, timetable)
        is_last_chance = record["runs"] + 1 >= self._rules["max_runs"]
        if route is None or not (record["searched"] or is_last_chance):
            if not await self._search(timetable, calibrate):
                return
            route = await plan_route(mouse.maze, timetable)
        while route and self._has_a_run_left(route):
            await self._race(route)
        record["ended"] = True
        self._save()

    async def _search(self, timetable: "Timetable | None", calibrate: bool) -> bool:
        mouse, record = self._mouse, self._record
        record["runs"] += 1
        self._save()
        await mouse.explore(
            explorer_named(record["explorer"]),
            calibrate,
            timetable=timetable,
            on_goal=self._keep_first_route,
            should_hurry=lambda: self._left_s() < self._needed_s,
        )
        record["searched"] = self._journal.job["status"] == Status.OK
        mouse.save_map()
        return record["searched"]

    async def _keep_first_route(self) -> None:
        mouse = self._mouse
        await mouse.drive.stop()
        mouse.save_map()
        self._save()
        # To get home from wherever the proving has led, and for two fast runs, there and back.
        trip_s = self._route_s(await plan_route(mouse.maze) or [], _FIRST_LEVEL)
        self._needed_s = 5 * trip_s + 2 * _PLACING_S

    def _has_a_run_left(self, route: "list[int]") -> bool:
        needed_s = _REST_MS / 1000 + self._route_s(route, self._record["level"])
        return self._record["runs"] < self._rules["max_runs"] and needed_s < self._left_s()

    async def _race(self, route: "list[int]") -> None:
        mouse, record = self._mouse, self._record
        level = record["level"]
        record["runs"] += 1
        self._save()
        self._journal.enter(Phase.REST)
        await self._clock.wait_ms(_REST_MS)
        try:
            await mouse.race(route, level)
        except Exception:
            record["level"] = record["top_level"] = max(level - 1, LEVELS[0])
            mouse.drive.halt()  # before a flash write holds up the tick
            self._save()
            raise
        record["level"] = min(level + 1, record["top_level"])
        self._save()
        await mouse.go_home()

    def _route_s(self, route: "list[int]", level: int) -> float:
        return Timetable(Pace(self._mouse.profile, level)).route_ms(route) / 1000

    def _seconds(self) -> int:
        return self._earlier_s + self._clock.since_ms(self._began_ms) // 1000

    def _left_s(self) -> int:
        return self._rules["time_limit_s"] - self._seconds()

    def _stored_rules(self) -> "Rules":
        return self._records.load("rules") or DEFAULT_RULES

    def _save(self) -> None:
        self._record["seconds"] = self._seconds()
        self._records.save("entry", self._record)


def _new_record(explorer: str) -> "EntryRecord":
    return {
        "explorer": explorer,
        "searched": False,
        "ended": False,
        "runs": 0,
        "seconds": 0,
        "level": _FIRST_LEVEL,
        "top_level": LEVELS[-1],
    }
