"""What each gesture does, and what the LEDs say."""

from ...explorers.user import FILE, USER, explorer_named
from ...planning.pace import DEFAULT_LEVEL
from ..documents import checked_route
from ..mission import Stopped
from .entry import Entry
from .gestures import BOTH, HELD, LEFT, RIGHT, Gestures, buttons_down

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ..mission import Mission

_LEFT_LED, _CENTRE_LED, _RIGHT_LED = 1, 2, 4
ALL_LEDS = 7
# In the order that taps choose them, each with the LEDs that stand for it.
EXPLORER_LEDS = (
    ("flood", _CENTRE_LED),
    ("left-hand", _LEFT_LED),
    ("right-hand", _RIGHT_LED),
    ("least-visited", _LEFT_LED | _RIGHT_LED),
    (USER, _LEFT_LED | _CENTRE_LED),
)
# Two patterns, shown by turns until the next gesture.
_FAILED = (ALL_LEDS, 0)
_FILE_DAMAGED = (_LEFT_LED, _RIGHT_LED)
_NO_ROUTE = (_LEFT_LED | _RIGHT_LED, _CENTRE_LED)

_BLINK_MS = 250
_HAND_CLEAR_MS = 2000


class Console:
    """Give `watch` to the mission's `when_idle`."""

    def __init__(self, mission: "Mission") -> None:
        self._mission = mission
        self._hardware = mission.hardware
        self._gestures = Gestures(mission.hardware)
        self._entry = Entry(mission)
        self._choice = 0
        self._alarm = _FILE_DAMAGED if mission.memory.set_aside else None
        self._job_number = mission.job["number"]
        self._actions: "dict[int, Callable[[], None]]" = {
            LEFT: self._choose_next,
            LEFT + HELD: lambda: self._start("explore", self._search_only),
            RIGHT: lambda: self._start("contest", self._new_maze),
            RIGHT + HELD: lambda: self._start("contest", self._entry.resume),
            BOTH: self._run_pushed_route,
            BOTH + HELD: lambda: self._start("calibrate", mission.calibrate),
        }

    def watch(self) -> None:
        job = self._mission.job
        if job["number"] != self._job_number:
            self._job_number = job["number"]
            self._gestures.ignore_press()
            if job["status"] not in ("ok", "stopped") or job.get("afterwards"):
                self._alarm = _FAILED
        gesture = self._gestures.poll()
        if gesture and not self._mission.is_busy:
            self._alarm = None
            self._actions[gesture]()
        if self._mission.is_busy:
            self._hardware.leds.show(0)
        elif self._gestures.so_far:
            self._hardware.leds.show(ALL_LEDS if self._gestures.so_far & HELD else 0)
        elif self._alarm:
            self._blink(self._alarm)
        else:
            self._hardware.leds.show(EXPLORER_LEDS[self._choice][1])

    def _blink(self, patterns: "tuple[int, int]") -> None:
        self._hardware.leds.show(patterns[self._hardware.clock.now_ms() // _BLINK_MS & 1])

    def _choose_next(self) -> None:
        has_own = self._hardware.storage.read(FILE) is not None
        self._choice = (self._choice + 1) % (len(EXPLORER_LEDS) - (not has_own))

    def _new_maze(self) -> None:
        self._entry.begin(EXPLORER_LEDS[self._choice][0])

    def _search_only(self) -> None:
        mission = self._mission
        mission.start_afresh(mission.maze)
        explorer = explorer_named(EXPLORER_LEDS[self._choice][0])
        mission.explore(explorer, timetable=self._entry.timetable())

    def _run_pushed_route(self) -> None:
        mission = self._mission
        try:
            route = checked_route(mission.maze, mission.memory.load("route") or "?")
        except ValueError:
            self._alarm = _NO_ROUTE
            return

        def race() -> None:
            mission.race(route, mission.memory.load("speed") or DEFAULT_LEVEL)
            mission.go_home()

        self._start("go", race)

    def _start(self, task: str, work: "Callable[[], None]") -> None:
        """After a pause for the hand to clear. Any button stops it, and in the pause undoes it."""
        mission, clock = self._mission, self._hardware.clock

        def job() -> None:
            mission.enter("rest")
            mission.when_busy = self._stop_on_press
            began_ms = clock.now_ms()
            while clock.since_ms(began_ms) < _HAND_CLEAR_MS:
                self._blink((_CENTRE_LED, 0))
                mission.rest(_BLINK_MS // 5)
            self._hardware.leds.show(0)
            mission.forget_position()  # a hand has been on it
            work()

        mission.order(task, job)

    def _stop_on_press(self) -> None:
        if buttons_down(self._hardware):
            raise Stopped
