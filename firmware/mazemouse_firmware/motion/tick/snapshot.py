"""The sensors' readings and the pose at that moment, handed from the tick to the foreground."""

from ..units import INDEX_BITS, INDEX_HALF, INDEX_MASK, QUARTER, SINE

LEFT, FRONT, RIGHT = 0, 1, 2


class Glimpse:
    """The tick writes it only while `fresh` is false, and the foreground reads it only after."""

    def __init__(self) -> None:
        self.fresh = False
        self.sensor = LEFT  # whose turn it is. The front one is read only in its turn
        self.left = self.front = self.right = 0
        self.x = self.y = self.heading = self.travelled = 0

    def reading(self) -> int:
        return (self.left, self.front, self.right)[self.sensor]


def cos_sin(angle: int) -> "tuple[int, int]":
    """Both 14 bits up. Not for the tick, since a tuple is allocated."""
    index = (angle + INDEX_HALF) >> INDEX_BITS & INDEX_MASK
    return SINE[index + QUARTER], SINE[index]
