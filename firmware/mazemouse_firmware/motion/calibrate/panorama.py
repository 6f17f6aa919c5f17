"""How far the wheels go in one turn, from when a sensor's view of the cell repeats.

Comparing the view with itself needs no threshold, so any curve and any brightness will do.
"""

from array import array

from ...tasks import pause

_BINS_A_TURN = 120  # of the turn that the profile expects
_DOUBT = 0.18  # of a turn: a cell may look much the same after a quarter more, or less
_TURNS = 3
_LEVELS = 255  # keeps the sums of squares within a small integer
_MOST_MISMATCH = 0.25  # of that between unrelated views


class Panorama:
    """Call `add` while spinning steadily, until `is_full`."""

    def __init__(self, expected_turn_mm: float) -> None:
        self._bin_mm = expected_turn_mm / _BINS_A_TURN
        self._view = array("H")
        self._total = self._count = 0

    @property
    def is_full(self) -> bool:
        """There is a turn's worth to compare, even after the longest turns that there may be."""
        return len(self._view) >= _BINS_A_TURN * (1 + _TURNS * (1 + _DOUBT))

    def add(self, spun_mm: float, reading: int) -> None:
        self._total += max(reading, 0)
        self._count += 1
        if spun_mm >= (len(self._view) + 1) * self._bin_mm:
            while spun_mm >= (len(self._view) + 1) * self._bin_mm:
                self._view.append(self._total // self._count)
            self._total = self._count = 0
            if self.is_full:
                self._stretch_contrast()

    def shows_walls(self) -> bool:
        """Walls change little from one bin to the next, unlike noise."""
        return self._mismatch(1) < _MOST_MISMATCH * self._unrelated_mismatch()

    async def turn_mm(self) -> "float | None":
        """None if the view does not repeat. One turn gives a first figure, and all a finer one."""
        turn = await self._best_shift(_BINS_A_TURN, round(_BINS_A_TURN * _DOUBT))
        turns = turn and await self._best_shift(round(_TURNS * turn), _TURNS + 1)
        return turns * self._bin_mm / _TURNS if turns else None

    def _stretch_contrast(self) -> None:
        view, least = self._view, min(self._view)
        span = max(view) - least or 1
        for at in range(len(view)):
            view[at] = (view[at] - least) * _LEVELS // span

    async def _best_shift(self, middle: int, either_way: int) -> "float | None":
        """In bins, to a fraction: the bottom of a parabola through the three least mismatches."""
        first, mismatches = middle - either_way, []
        for shift in range(first, min(middle + either_way, len(self._view) - _BINS_A_TURN) + 1):
            mismatches.append(self._mismatch(shift))
            await pause()
        best = mismatches.index(min(mismatches))
        if not 0 < best < len(mismatches) - 1:
            return None
        before, least, after = mismatches[best - 1 : best + 2]
        if least >= _MOST_MISMATCH * self._unrelated_mismatch():
            return None
        return first + best + (before - after) / (2 * (before + after - 2 * least))

    def _mismatch(self, shift: int) -> int:
        view, total = self._view, 0
        for at in range(_BINS_A_TURN):
            difference = view[at] - view[at + shift]
            total += difference * difference
        return total

    def _unrelated_mismatch(self) -> int:
        turn = self._view[:_BINS_A_TURN]
        mean = sum(turn) // _BINS_A_TURN
        return 2 * sum([(level - mean) ** 2 for level in turn])
