"""The commands by which a host stores a document, a frame's worth at a time, or drops one."""

import json

from ..maze.geometry import Geometry
from ..maze.routes import checked_route
from .adjusting import adjust, recall
from .documents import settings_of
from .orders import level_in
from .parsing import MAX_SIDE, maze_from
from .records import SHARED_RECORDS
from .setup_checks import checked_rules, checked_wiring, wiring_in
from .stored_profile import deployed_profile
from .words import count_in, one_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from .mouse import Mouse

_MAX_DRAFT = MAX_SIDE * MAX_SIDE  # the longest route


class Storing:
    """Each public method is the command of its name. The `draft` outlasts this object."""

    def __init__(self, mouse: "Mouse", draft: "list[str]") -> None:
        self.storable: "dict[str, Callable[[Any], None]]" = {
            "settings": self._store_settings,
            "route": self._store_route,
            "speed": lambda level: mouse.records.save("speed", level_in(str(level))),
            "rules": lambda rules: mouse.records.save("rules", checked_rules(rules)),
            "wiring": lambda wiring: adjust(mouse, checked_wiring(wiring)),
        }
        self._mouse = mouse
        self._draft = draft

    def write(self, offset: str, piece: str) -> None:
        if count_in(offset) == 0:
            self._draft.clear()
        if count_in(offset) != sum(map(len, self._draft)):
            raise ValueError("a piece is missing")
        if count_in(offset) + len(piece) > _MAX_DRAFT:
            raise ValueError("that is too long for the robot")
        if piece:
            self._draft.append(piece)

    def store(self, name: str, length: str) -> None:
        draft = "".join(self._draft)
        self._draft.clear()
        if count_in(length) != len(draft):
            raise ValueError("a piece is missing")
        self.storable[one_of(self.storable, name)](json.loads(draft))

    def forget(self, name: str) -> None:
        records, mouse = self._mouse.records, self._mouse
        if name == "map":
            mouse.forget_position()
            for record in ("route", "entry", "map", "moves"):
                records.forget(record)
            mouse.chart.recall()
        elif name == "measurements":
            wiring = wiring_in(records.load("adjustments") or {}, deployed_profile(records))
            records.forget("calibration")
            records.save("adjustments", wiring)
        else:
            records.forget(one_of(SHARED_RECORDS, name))
        if name in ("measurements", "adjustments", "calibration"):
            recall(mouse)

    def _store_settings(self, document: object) -> None:
        """The walls still count if only the goal has moved.

        For another geometry it restarts with no answer, and the host asks again.
        """
        mouse, maze = self._mouse, maze_from(document)
        settings, mouse.cell = settings_of(maze), None
        if settings != settings_of(mouse.maze):
            mouse.records.forget("entry")
            mouse.records.save("settings", settings)
            mouse.chart.recall()
        if maze.geometry != Geometry.at_boot:
            from ..drivers.board.restart import restart

            restart()

    def _store_route(self, letters: object) -> None:
        if not isinstance(letters, str):
            raise ValueError("a route is a string of N, E, S and W")
        checked_route(self._mouse.maze, letters)
        self._mouse.records.save("route", letters)
