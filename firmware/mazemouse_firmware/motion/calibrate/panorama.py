"""A sensor's view of the cell as the robot spins, and how far the wheels go before it repeats.

Comparing views needs no threshold, so any curve and any brightness will do.
"""

from array import array

from ...tasks import pause

BINS_A_TURN = 120  # of the turn that the profile expects
LEVELS = 255  # keeps the sums of squares within a small integer

_DOUBT = 0.18  # of a turn: a cell may look much the same after a quarter more, or less
_MOST_MISMATCH = 0.25  # of that between unrelated views


class Panorama:
    """Call `add` while spinning steadily, until `is_full`. `view` then runs from 0 to LEVELS.

    It holds `turns` turns, however long they prove to be, and `overlap` of one more to compare.
    """

    def __init__(self, expected_turn_mm: float, turns: int = 3, overlap: float = 1) -> None:
        self.view = array("H")
        self.span = 0  # from the least reading to the greatest
        self._turns = turns
        self._overlap = round(BINS_A_TURN * overlap)
        self._bins = self._overlap + round(BINS_A_TURN * turns * (1 + _DOUBT))
        self._bin_mm = expected_turn_mm / BINS_A_TURN
        self._total = self._count = 0

    @property
    def length_mm(self) -> float:
        return self._bins * self._bin_mm

    @property
    def is_full(self) -> bool:
        return len(self.view) >= self._bins

    def add(self, spun_mm: float, reading: int) -> None:
        self._total += max(reading, 0)
        self._count += 1
        while spun_mm >= (len(self.view) + 1) * self._bin_mm and not self.is_full:
            self.view.append(self._total // self._count if self._count else max(reading, 0))
            self._total = self._count = 0
            if self.is_full:
                self._stretch_contrast()

    def shows_walls(self) -> bool:
        """Walls change little from one bin to the next, unlike noise."""
        unlike = _mismatch(self.view, self.view, 1, BINS_A_TURN)
        return unlike < _MOST_MISMATCH * self._unrelated_mismatch(BINS_A_TURN)

    async def turn_mm(self) -> "float | None":
        """None if the view does not repeat. One turn gives a first figure, and all a finer one."""
        bins = await self._repeat(BINS_A_TURN, round(BINS_A_TURN * _DOUBT))
        if bins and self._turns > 1:
            bins = await self._repeat(round(self._turns * bins), self._turns + 1)
        return bins * self._bin_mm / self._turns if bins else None

    def _stretch_contrast(self) -> None:
        view, least = self.view, min(self.view)
        self.span = max(view) - least
        for at in range(len(view)):
            view[at] = (view[at] - least) * LEVELS // (self.span or 1)

    async def _repeat(self, middle: int, either_way: int) -> "float | None":
        view, overlap = self.view, self._overlap
        shift = await best_shift(view, view, middle - either_way, middle + either_way, overlap)
        if shift is None:
            return None
        unlike = _mismatch(view, view, round(shift), overlap) / overlap
        unrelated = self._unrelated_mismatch(BINS_A_TURN) / BINS_A_TURN
        return shift if unlike < _MOST_MISMATCH * unrelated else None

    def _unrelated_mismatch(self, bins: int) -> int:
        mean = sum(self.view[:bins]) // bins
        return 2 * sum([(level - mean) ** 2 for level in self.view[:bins]])


async def best_shift(
    view: "array[int]", later: "array[int]", least: int, most: int, bins: int
) -> "float | None":
    """By how many bins `later` lags `view`, or None if by no number from `least` to `most`.

    The fraction comes from a parabola through the three least mismatches.
    """
    mismatches = []
    for shift in range(least, min(most, len(later) - bins) + 1):
        mismatches.append(_mismatch(view, later, shift, bins))
        await pause()
    best = mismatches.index(min(mismatches))
    if not 0 < best < len(mismatches) - 1:
        return None
    before, lowest, after = mismatches[best - 1 : best + 2]
    return least + best + (before - after) / (2 * (before + after - 2 * lowest))


def _mismatch(view: "array[int]", later: "array[int]", shift: int, bins: int) -> int:
    total = 0
    for at in range(bins):
        difference = view[at] - later[at + shift]
        total += difference * difference
    return total
