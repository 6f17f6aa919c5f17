"""Explorers: each is made with the robot's map and chooses the way out of one cell at a time.

Their files import by full names, so that a copy of one runs as a user's own explorer.
"""

# deploy: public (a user's explorer may build on these)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Protocol

    class Explorer(Protocol):
        def choose(self, cell: int, heading: int) -> int:
            """The way to leave `cell`, whose four sides are on the map."""
