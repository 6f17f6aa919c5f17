"""What a host may ask of the robot. docs/protocol.md lists the commands and their answers."""

import json

from ..explorers.user import FILE, checksum, explorer_named
from ..link.frames import PIECE, escape
from ..planning.pace import LEVELS, Pace
from ..planning.timetable import Timetable
from .documents import (
    DEFAULT_RULES,
    MAX_SIDE,
    checked_route,
    checked_rules,
    checked_wiring,
    maze_from,
    settings_of,
    walls_of,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Container
    from typing import Any

    from .mission import Mission

_MAX_DRAFT = MAX_SIDE * MAX_SIDE  # the longest route
_RECORDS = ("route", "calibration", "adjustments", "fault", "damaged")


class Commands:
    """A handler takes the command's words, returns its answer or None, or raises ValueError."""

    def __init__(self, mission: "Mission") -> None:
        self.any_time: "dict[str, Callable[..., str | None]]" = {
            "status": mission.status,
            "stop": self._stop,
            "read": self._read,
            "moves": self._moves,
            "sensors": self._sensors,
        }
        self.at_rest: "dict[str, Callable[..., str | None]]" = {
            "write": self._write,
            "store": self._store,
            "forget": self._forget,
            "explore": self._explore,
            "go": self._go,
            "check": self._check,
            "calibrate": lambda: mission.order("calibrate", mission.calibrate),
        }
        self.readable: "dict[str, Callable[[], Any]]" = {
            "settings": lambda: settings_of(mission.maze),
            "map": lambda: walls_of(mission.maze),
            "job": lambda: mission.job,
            "profile": lambda: mission.profile,
            "rules": lambda: mission.memory.load("rules") or DEFAULT_RULES,
            "explorer": lambda: checksum(mission.hardware.storage.read(FILE)),
        }
        self.storable: "dict[str, Callable[[Any], None]]" = {
            "settings": lambda settings: mission.start_afresh(maze_from(settings)),
            "route": self._store_route,
            "speed": lambda level: mission.memory.save("speed", _level(str(level))),
            "rules": lambda rules: mission.memory.save("rules", checked_rules(rules)),
            "wiring": lambda wiring: mission.adjust(checked_wiring(wiring)),
        }
        self._mission = mission
        self._draft = ""
        self._reading = self._document = ""

    def obey(self, command: str) -> str:
        name, _, rest = command.partition(" ")
        handler = self.any_time.get(name) or self.at_rest.get(name)
        if handler is None:
            return "no unknown command"
        if name in self.at_rest and self._mission.is_busy:
            return "no busy the robot is moving"
        try:
            # A piece of a document keeps its spaces.
            answer = handler(*(rest.split(" ", 1) if name == "write" else rest.split()))
        except (ValueError, TypeError) as error:
            return "no bad " + escape(str(error))
        except Exception as error:  # such as a full flash: the host must hear of it
            return "no failed " + escape(repr(error))
        return "ok" if answer is None else "ok " + answer

    def _stop(self) -> None:
        self._mission.must_stop = True

    def _read(self, name: str, offset: str) -> str:
        """Reading from 0 takes a copy, so that the later pieces fit the first."""
        first = _count(offset)
        if first == 0 or name != self._reading:
            if name in _RECORDS:
                value = self._mission.memory.load(name)
            else:
                value = self.readable[_one_of(self.readable, name)]()
            self._reading, self._document = name, escape(json.dumps(value, separators=(",", ":")))
        return f"{len(self._document)} {self._document[first : first + PIECE]}"

    def _moves(self, offset: str) -> str:
        moves = self._mission.moves
        return f"{moves.count} {moves.letters(_count(offset), PIECE)}"

    def _sensors(self) -> str:
        sensors = self._mission.hardware.sensors
        if self._mission.phase in ("idle", "check"):  # else the tick is keeping them fresh
            sensors.sample()
        return " ".join([str(reading) for reading in sensors.readings])

    def _check(self, step: str) -> None:
        from .check import probe

        self._mission.order("check", lambda: probe(self._mission, step[:20]))

    def _write(self, offset: str, piece: str) -> None:
        if _count(offset) == 0:
            self._draft = ""
        if _count(offset) != len(self._draft):
            raise ValueError("a piece is missing")
        if len(self._draft) + len(piece) > _MAX_DRAFT:
            raise ValueError("that is too long for the robot")
        self._draft += piece

    def _store(self, name: str, length: str) -> None:
        draft, self._draft = self._draft, ""
        if _count(length) != len(draft):
            raise ValueError("a piece is missing")
        self.storable[_one_of(self.storable, name)](json.loads(draft))

    def _store_route(self, letters: "Any") -> None:
        if not isinstance(letters, str):
            raise ValueError("a route is a string of N, E, S and W")
        checked_route(self._mission.maze, letters)
        self._mission.memory.save("route", letters)

    def _forget(self, name: str) -> None:
        self._mission.memory.forget(_one_of(_RECORDS, name))

    def _explore(
        self, algorithm: str, prove: str, planner: str, level: str, max_moves: str, then: str
    ) -> None:
        mission = self._mission
        explorer = explorer_named(algorithm)
        by_time = _one_of(("bfs", "time"), planner) == "time"
        options: "dict[str, Any]" = {
            "prove": _one_of(("prove", "no-prove"), prove) == "prove",
            "timetable": Timetable(Pace(mission.profile, _level(level))) if by_time else None,
            "level": _level(level),
            "max_moves": _count(max_moves),
        }

        def search_afresh() -> None:
            mission.start_afresh(mission.maze)
            mission.explore(explorer, **options)

        self._order("explore", search_afresh, then)

    def _go(self, level: str, then: str) -> None:
        mission = self._mission
        letters = mission.memory.load("route")
        if letters is None:
            raise ValueError("no route is stored")
        route, speed = checked_route(mission.maze, letters), _level(level)
        self._order("go", lambda: mission.race(route, speed), then)

    def _order(self, task: str, work: "Callable[[], None]", then: str) -> None:
        goes_home = _one_of(("home", "stay"), then) == "home"

        def job() -> None:
            work()
            if goes_home:
                self._mission.go_home()

        self._mission.order(task, job)


def _one_of(choices: "Container[str]", word: str) -> str:
    if word not in choices:
        raise ValueError(f"the robot does not know '{word}'")
    return word


def _count(word: str) -> int:
    if not word.isdigit() or len(word) > 10:
        raise ValueError(f"'{word}' is not a count")
    return int(word)


def _level(word: str) -> int:
    if _count(word) not in LEVELS:
        raise ValueError(f"there is no speed level {word}")
    return int(word)
