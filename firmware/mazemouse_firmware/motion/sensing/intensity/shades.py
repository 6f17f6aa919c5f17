"""The shades of a maze's walls. A shade is the logarithm of how much more a wall reflects than
the brightest of the start cell's.

The last few walls' shades are states of the Kalman filter, so that all that is seen of one wall,
by any sensor, counts once. Older ones are remembered for the next visit.

Walls come in batches, so a histogram of the shades so far is the prior for a new one. That is no
normal curve. If a reading gives the shade z, with a variance S from the pose and the sensor, and
the histogram then puts it at m, with a variance V, the normal prior that does the same has

    variance = V S / (S - V)        mean = z - (z - m) S / (S - V)
"""

from math import sqrt

from ....const import const, made_at_boot
from ....maze.directions import EAST, NORTH
from .response import LOG_ONE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ....maze.walls import Maze
    from ...estimate.kalman import Kalman

_HELD = const(4)
_BIN = LOG_ONE // 15
_BINS = const(27)
_USUAL = const(15)  # the bin of shade 0
_MOST_WALLS = const(2 * 17 * 17)  # that are remembered, which is all of a contest maze's
_STEP = LOG_ONE // 100  # of a remembered shade, which is kept in a byte
_NEVER_SEEN = const(0)

# In the histogram, every shade has a weight of 1, and each wall that is seen adds 8 or so.
_KERNEL = (2, 4, 2)
_MOST_WEIGHT = const(2000)  # then all are halved
_FEW_WALLS = const(14)
_RARE_PERCENT = const(3)
_SURE_SIGMA = round(0.11 * LOG_ONE)  # at most, for a shade to be remembered
_REMEMBERED_SIGMA = round(0.065 * LOG_ONE)
_MOST_VARIANCE_SHARE = 0.85  # of S. Between two batches, a reading tells next to nothing
_BELL = (64, 56, 39, 21, 9, 3, 1, 0, 0, 0, 0, 0)  # a normal curve, in steps of half a sigma


def wall_number(maze: "Maze", cell: int, way: int) -> int:
    """The same from both of its cells."""
    cell += cell // maze.width + (way == EAST) + (way == NORTH) * (maze.width + 1)
    return 2 * cell + (way & 1)


@made_at_boot
class Shades:
    """`brightest` is the shade of the brightest batch. `is_rare` tells of the last new wall."""

    def __init__(self, kalman: "Kalman") -> None:
        self._kalman = kalman
        self._states = [kalman.add_state() for _ in range(_HELD)]  # from the longest unseen
        self._remembered = bytearray(_MOST_WALLS)
        self.is_rare = False
        self.forget()

    def forget(self) -> None:
        self._remembered[:] = bytes(_MOST_WALLS)  # which are all _NEVER_SEEN
        self._walls, self._weights, self.wall_count = [-1] * _HELD, [1] * _BINS, 0
        self.count(0)

    def are_few(self) -> bool:
        """Whether a brighter batch may well be yet to come."""
        return self.wall_count < _FEW_WALLS

    def remember(self, wall: int, shade: int) -> None:
        if wall >= _MOST_WALLS or self._remembered[wall] == _NEVER_SEEN:
            self.count(shade)
        if wall < _MOST_WALLS:
            self._remembered[wall] = min(max(shade // _STEP + 128, 1), 255)

    def doubt(self, wall: int = -1) -> None:
        """Forget the shade of a wall that is held, or of all of them."""
        for at, held in enumerate(self._walls):
            if wall in (held, -1):
                self._walls[at] = -1
                if 0 <= held < _MOST_WALLS:
                    self._remembered[held] = _NEVER_SEEN

    def recall(self, wall: int) -> "int | None":
        if wall in self._walls:
            return self._kalman.values[self._states[self._walls.index(wall)]]
        kept = self._remembered[wall] if wall < _MOST_WALLS else _NEVER_SEEN
        return None if kept == _NEVER_SEEN else (kept - 128) * _STEP

    def state_of(self, wall: int) -> "int | None":
        """If its shade is held."""
        if wall not in self._walls:
            return None
        at = self._walls.index(wall)
        self._walls.append(self._walls.pop(at))
        self._states.append(self._states.pop(at))
        return self._states[-1]

    def hold(self, wall: int, seen: int, sigma: int) -> "int | None":
        """`seen` is its shade if the pose is right. Gives its state, or None if no wall is so."""
        self.is_rare, shade, shade_sigma = False, self.recall(wall), _REMEMBERED_SIGMA
        if shade is None or abs(seen - shade) > 5 * (sigma + shade_sigma) // 2:
            shade, shade_sigma = self._prior(seen, sigma)
        if not shade_sigma:
            return None
        kalman, oldest, state = self._kalman, self._walls[0], self._states[0]
        if oldest >= 0 and kalman.sigma(state) < _SURE_SIGMA:
            self.remember(oldest, kalman.values[state])
        self._walls[0] = wall
        kalman.restart(state, shade, shade_sigma)
        return self.state_of(wall)

    def count(self, shade: int) -> None:
        weights, at = self._weights, min(max((shade + _BIN // 2) // _BIN + _USUAL, 1), _BINS - 2)
        for offset in range(3):
            weights[at + offset - 1] += _KERNEL[offset]
        self.wall_count += 1
        self._total = sum(weights)
        if self._total > _MOST_WEIGHT:
            self._weights = weights = [(weight + 1) // 2 for weight in weights]
            self._total = sum(weights)
        self.brightest = self.below(20)

    def below(self, percent: int) -> int:
        """The shade at which so many of the walls are brighter."""
        at, above = _BINS, 0
        while 100 * above <= percent * (self._total - _BINS):
            at -= 1
            above += self._weights[at] - 1
        return (at - _USUAL) * _BIN

    def _prior(self, seen: int, sigma: int) -> "tuple[int, int]":
        """Its mean and sigma, which is 0 if no shade comes near."""
        total = first = second = bells = 0
        sigma = max(sigma, 2 * _BIN // 3)
        nearest, reach = (seen + _BIN // 2) // _BIN + _USUAL, 5 * sigma // (2 * _BIN) + 1
        weights, middle = self._weights, 2 * (seen + _USUAL * _BIN)
        stride = 1 + (sigma > 2 * _BIN)  # a wide curve needs only every other bin
        for at in range(max(nearest - reach, 0), min(nearest + reach + 1, _BINS), stride):
            bell = _BELL[(abs(2 * _BIN * at - middle) + (sigma >> 1)) // sigma]
            bells += bell
            bell *= weights[at]
            total += bell
            first += bell * at
            second += bell * at * at
        if bells < _BELL[2]:
            return 0, 0
        self.is_rare = 100 * stride * total < _RARE_PERCENT * _BELL[0] * self._total
        mean = first / total
        excess = seen - (mean - _USUAL) * _BIN
        # The filter would take a reading that is over 2.4 of the new sigmas out for an outlier.
        most_share = min(max(1 - (excess / sigma / 2.4) ** 2, 0.1), _MOST_VARIANCE_SHARE)
        share = min((second / total - mean * mean + 0.1) * (_BIN / sigma) ** 2, most_share)
        shade = seen - excess / (1 - share)
        return round(shade), min(round(sigma * sqrt(share / (1 - share))), LOG_ONE // 2)
