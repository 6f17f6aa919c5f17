"""Judges a cell's walls from whichever ranges happen to fall on its sides."""

from ....maze.directions import WAYS
from ....maze.walls import UNKNOWN
from ...estimate.wall_reader import WallReader
from ...units import FILTER_MM

_MARGIN_SIGMAS = 2
_READINGS_A_GLANCE = 4  # of each ranger, at rest


class RangeReader(WallReader):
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
                    if walls[way] == UNKNOWN:
                        walls[way] = cone.judge_side(self.position, way, margin)
                self._readings_at_rest += model.control.is_resting()
        return self._readings_at_rest >= _READINGS_A_GLANCE * len(model.cones)
