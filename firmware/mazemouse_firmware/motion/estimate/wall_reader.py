"""Gathers a sensor model's evidence of one cell's walls."""

from ...maze.walls import OPEN, UNKNOWN
from ...tasks import until

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class WallReader:
    """Make one for a cell, and `gather` until there is enough. `walls` has its sides, by way.

    `way_back` is the side by which the robot enters, which needs no evidence.
    """

    def __init__(self, model: "Any", position: "tuple[int, int]", way_back: "int | None") -> None:
        self.walls = [OPEN if way == way_back else UNKNOWN for way in range(4)]
        self.model, self.position = model, position
        self.begin()

    def begin(self) -> None:
        """Only what is read from now on counts."""
        raise NotImplementedError

    def take_evidence(self, heading: int) -> bool:
        """Fill in each side that it is sure of. True if it can tell no more so."""
        raise NotImplementedError

    def gather(self, heading: int) -> bool:
        """Call every few milliseconds. True once no more is needed, or none will come."""
        return self.take_evidence(heading) or UNKNOWN not in self.walls

    async def look_squarely(self, heading: int) -> None:
        """At rest in the middle of the cell, at the side that the robot faces."""
        self.begin()
        await until(lambda: self.gather(heading))
