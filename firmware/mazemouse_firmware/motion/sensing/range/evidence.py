"""Judges a cell's walls from whichever ranges happen to fall on its sides."""

from ....maze.directions import WAYS
from ....maze.walls import UNKNOWN
from ...drive import LIKELY_OPEN
from ...estimate.wall_reader import WallReader
from ...units import FILTER_MM

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .rangefinder import Rangefinder

_MARGIN_SIGMAS = 2
_READINGS_A_GLANCE = 4  # of each ranger, at rest


class RangeReader(WallReader):
    _unsettled: "tuple[int, ...]" = (UNKNOWN, LIKELY_OPEN)

    def begin(self) -> None:
        self._readings_at_rest = 0
        for cone in self.model.cones:
            cone.is_unread = False

    def take_evidence(self, heading: int) -> bool:
        model, walls = self.model, self.walls
        for cone in model.cones:
            if cone.is_unread:
                cone.is_unread = False
                cone.aim(model.control.pose)
                margin = round(_MARGIN_SIGMAS * FILTER_MM * model.filter.sigma_mm())
                for way in WAYS:
                    if walls[way] in self._unsettled:
                        walls[way] = self._verdict(cone, way, margin) or walls[way]
                self._readings_at_rest += model.control.is_resting()
        return self._readings_at_rest >= _READINGS_A_GLANCE * len(model.cones)

    def _verdict(self, cone: "Rangefinder", way: int, margin: int) -> int:
        """A look at rest has the last word, so it takes nothing that is only likely."""
        verdict = cone.judge_side(self.position, way, margin)
        return UNKNOWN if verdict == LIKELY_OPEN and self.model.control.is_resting() else verdict
