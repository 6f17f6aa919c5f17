"""The four compass directions, called ways. North is towards greater y."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

NORTH, EAST, SOUTH, WEST = 0, 1, 2, 3
WAYS = (NORTH, EAST, SOUTH, WEST)
TIE_ORDER = (EAST, SOUTH, WEST, NORTH)  # right, down, left, up on the page
STEP_X = (0, 1, 0, -1)
STEP_Y = (1, 0, -1, 0)
LETTERS = "NESW"

# A hand is the sign of a turn, or of a side: anticlockwise is positive.
LEFT, RIGHT = 1, -1
_HANDS = (0, RIGHT, 0, LEFT)  # by the quarters that the way has gone clockwise


def right_of(way: int) -> int:
    return (way + 1) % 4


def left_of(way: int) -> int:
    return (way - 1) % 4


def opposite(way: int) -> int:
    return (way + 2) % 4


def hand_at(route: "Sequence[int]", index: int) -> int:
    """The hand of the turn in the cell that a route leaves by that move, or 0."""
    return _HANDS[(route[index] - route[index - 1]) & 3] if 0 < index < len(route) else 0
